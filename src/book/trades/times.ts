/** Reads a position's dates and tenors. A day is a count of days since 1970-01-01, and a time is years from the quotes. */
import { DAY_MS, isoDate, parseIso } from '../../market/days';
import { exchangeOf } from '../../market/exchanges';
import { expiryAfter, yearsToExpiry } from '../../market/expiry-dates';
import { closeOn, expiryInstant, formatInstant, isShut } from '../../market/instants';
import type { Market } from '../../market/surface';
import { dateOrderOf, parseDate, parseTenor } from '../../quotes/cells/dates';
import { parseNumber } from '../../quotes/cells/numbers';
import { numberIn, refuse } from '../position';

/** A larger whole number with no unit is as likely to count days. */
const MOST_BARE_YEARS = 3;

/** The date of a time, where the quotes have dates. */
export const dateAt = (market: Market, T: number): string | undefined => expiryAfter(market, T)?.slice(0, 10);

export function dayAt(market: Market, T: number): number | undefined {
  const date = dateAt(market, T);
  return date === undefined ? undefined : parseIso(date).day;
}

/** The time of a day's close. The market must have dates. */
export function closeTime(market: Market, day: number): number {
  const exchange = exchangeOf(market.underlying);
  return yearsToExpiry(
    { ...market, slices: market.quoteTime ? [] : market.slices },
    formatInstant(closeOn(day, exchange), exchange),
  )!;
}

/** The day itself if the exchange is open then, and otherwise the nearest such day in a direction. */
export function tradingDay(market: Market, day: number, direction: 1 | -1): number {
  const exchange = exchangeOf(market.underlying);
  while (isShut(day, exchange)) day += direction;
  return day;
}

/** Whole months go by the calendar, and end with the month if it is too short. The years may be negative. */
export function dayAfter(day: number, years: number): number {
  const months = Math.round(12 * years);
  if (Math.abs(12 * years - months) > 1e-9) return day + Math.round(365 * years);
  const date = new Date(day * DAY_MS);
  const year = date.getUTCFullYear();
  const month = date.getUTCMonth() + months;
  return Math.min(Date.UTC(year, month, date.getUTCDate()), Date.UTC(year, month + 1, 0)) / DAY_MS;
}

/** The trade's day and time, from which its tenors count. */
export interface Origin {
  readonly T: number;
  /** Absent where the quotes have no dates. */
  readonly day?: number;
}

function readTime(field: string, text: string, market: Market, origin?: Origin): number {
  const order = dateOrderOf(text);
  if (order === 'either') refuse(field, text, 'day and month could be either way round, so write it as 2025-03-14');
  const stamp = parseDate(text, order ?? 'mdy');
  if (stamp) {
    const exchange = exchangeOf(market.underlying);
    const date = stamp.minute ? formatInstant(expiryInstant(stamp, exchange), exchange) : isoDate(stamp.day);
    return yearsToExpiry(market, date) ?? refuse(field, text, 'the quotes have no date, so give a tenor such as 3M');
  }
  if (/^\s*\d+\s*$/.test(text) && +text > MOST_BARE_YEARS) {
    refuse(field, text, `it could be days or years, so write ${+text}D or ${+text}Y`);
  }
  const tenor = parseTenor(text);
  if (tenor < 100 && origin?.day !== undefined) {
    return yearsToExpiry(market, isoDate(tradingDay(market, dayAfter(origin.day, tenor), 1)))!;
  }
  const years = tenor || parseNumber(text.trim());
  if (Number.isNaN(years)) refuse(field, text, 'expected a date, a tenor such as 3M, or years');
  return (origin?.T ?? 0) + years;
}

/** A book names the same few dates thousands of times. */
const known = new WeakMap<Market, Map<string, number>>();

/** A date, a tenor or a number of years. A tenor from a trade's day is a date, and without one it counts from the quotes. */
export function timeIn(field: string, value: unknown, market: Market, origin?: Origin): number {
  if (typeof value !== 'string') return (origin?.T ?? 0) + numberIn(field, value);
  const times = known.get(market) ?? known.set(market, new Map()).get(market)!;
  const key = `${value} ${origin?.T} ${origin?.day}`;
  return times.get(key) ?? times.set(key, readTime(field, value, market, origin)).get(key)!;
}
