/** Turns dates as written into instants, which are milliseconds since 1970 and the same in every time zone. */
import { tzOffset } from '@date-fns/tz/tzOffset';
import { isSaturday, isUsHalfDay, isUsHoliday, isWeekend, monthOf, thirdFriday, vixSettlement } from './calendar';
import { DAY_MINUTES, DAY_MS, type Stamp } from './days';
import { type Exchange, morningSeries } from './exchanges';

export const MINUTE_MS = 60_000;
export const YEAR_MS = 365 * DAY_MS;
const HOUR_MS = 60 * MINUTE_MS;
const HALF_DAY_CLOSE = 13 * 60;

export type Settlement = 'am' | 'pm';

/** Asking the platform for an offset is slow, and a file may stamp each of a million rows. */
const offsets = new Map<string, Map<number, number>>();

function offsetAt(zone: string | number, instant: number): number {
  if (typeof zone === 'number') return zone;
  const byHour = offsets.get(zone) ?? offsets.set(zone, new Map()).get(zone)!;
  const hour = Math.floor(instant / HOUR_MS);
  return byHour.get(hour) ?? byHour.set(hour, tzOffset(zone, new Date(instant))).get(hour)!;
}

function instantOf(day: number, minute: number, zone: string | number): number {
  const wall = day * DAY_MS + Math.round(minute * MINUTE_MS);
  return wall - MINUTE_MS * offsetAt(zone, wall - MINUTE_MS * offsetAt(zone, wall));
}

/** The instant of a stamp that has a time. One that names no zone is in the exchange's. */
export function stampInstant({ day, minute = 0, zone }: Stamp, exchange: Exchange): number {
  return instantOf(day, minute, zone ?? exchange.zone);
}

/** The exchange's date at an instant. */
export function localDay(instant: number, exchange: Exchange): number {
  return Math.floor((instant + MINUTE_MS * offsetAt(exchange.zone, instant)) / DAY_MS);
}

/** ISO, to the minute, with the exchange's offset. */
export function formatInstant(instant: number, exchange: Exchange): string {
  const offset = offsetAt(exchange.zone, instant);
  const clock = (time: number, from: number) => new Date(time).toISOString().slice(from, 16);
  return `${clock(instant + offset * MINUTE_MS, 0)}${offset < 0 ? '-' : '+'}${clock(Math.abs(offset) * MINUTE_MS, 11)}`;
}

export function isShut(day: number, { closed }: Exchange): boolean {
  return closed !== 'never' && (isWeekend(day) || (closed === 'us-holidays' && isUsHoliday(day)));
}

function lastTradingDay(day: number, exchange: Exchange): number {
  while (isShut(day, exchange)) day--;
  return day;
}

function isHalfDay(day: number, exchange: Exchange): boolean {
  return exchange.closed === 'us-holidays' && isUsHalfDay(day) && !isShut(day, exchange);
}

export function closeOn(day: number, exchange: Exchange): number {
  return instantOf(day, isHalfDay(day, exchange) ? HALF_DAY_CLOSE : exchange.close, exchange.zone);
}

/** When the exchange's options of that date expire, unless they belong to a series that settles at the open. */
export function expiryOn(day: number, exchange: Exchange): number {
  return exchange.expiry === undefined ? closeOn(day, exchange) : instantOf(day, exchange.expiry, exchange.zone);
}

/** When the quotes under a stamp were live: at the stamp in trading hours, and otherwise at the last close. */
export function quoteInstant(stamp: Stamp, exchange: Exchange): number {
  if (stamp.minute === undefined) return closeOn(lastTradingDay(stamp.day, exchange), exchange);
  const instant = stampInstant(stamp, exchange);
  if (exchange.closed === 'never') return instant;
  const today = localDay(instant, exchange);
  const isLive = [today, today + 1, today - 1].some((day) => {
    const [from, to] = exchange.session?.(day) ?? [exchange.open, exchange.close];
    const end = isHalfDay(day, exchange) ? Math.min(to - exchange.close, 15) + HALF_DAY_CLOSE : to;
    const { zone } = exchange;
    return instant >= instantOf(day, from, zone) && instant <= instantOf(day, end, zone) && !isShut(day, exchange);
  });
  return isLive
    ? instant
    : closeOn(lastTradingDay(instant > closeOn(today, exchange) ? today : today - 1, exchange), exchange);
}

/** When a series expires. `settlement` is what the file says, if anything. */
export function expiryInstant(stamp: Stamp, exchange: Exchange, root?: string, settlement?: Settlement): number {
  // Midnight is how programs write a plain date.
  const stated = stamp.minute ? stampInstant(stamp, exchange) : undefined;
  const written = stated === undefined || stamp.zone !== 0 ? stamp.day : localDay(stated, exchange);
  // Until 2015 monthly options expired, on paper, on the Saturday after their last trading day.
  const day =
    isSaturday(written) || written === thirdFriday(...monthOf(written)) ? lastTradingDay(written, exchange) : written;
  const series = morningSeries(root);
  const monthly = day === lastTradingDay(thirdFriday(...monthOf(day)), exchange);
  if (settlement ? settlement === 'am' : series === 'all' || (series === 'monthly' && monthly)) {
    return instantOf(series === 'all' ? vixSettlement(day) : day, exchange.open, exchange.zone);
  }
  // Some vendors write the end of the day, which is no more a time of expiry than midnight is.
  if (stated !== undefined && day === written && stamp.minute! < DAY_MINUTES - 1) return stated;
  return expiryOn(day, exchange);
}
