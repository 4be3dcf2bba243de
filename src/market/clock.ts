import { DAY_MS, parseIso } from './days';
import { type Exchange, exchangeOf } from './exchanges';
import { closeOn, formatInstant, isShut, stampInstant, YEAR_MS } from './instants';
import type { Market, Surface } from './surface';

/**
 * Trading time: each day counts by its weight, and an ordinary weekday has weight 1. A day runs from the close before
 * it to its own, so an event before the open counts for that day's expiry.
 */
export interface TradingClock {
  /** The weight of a day on which the exchange is shut, above 0. A market that never closes has no such day. */
  readonly weekendWeight: number;
  /** Days with a weight of their own, by ISO date: above 1 for an event, and below 1 for a quiet day. */
  readonly events: readonly { readonly date: string; readonly weight: number }[];
}

/** The user's choice between calendar time and trading time. */
export interface Clock extends TradingClock {
  readonly trading: boolean;
  /** The ISO date that the user gave for quotes that have none. */
  readonly quoteDate?: string;
}

/** The same for any day of an underlying. An event without a weight takes one from each day's own quotes. */
export interface ClockChoice {
  readonly trading: boolean;
  readonly weekendWeight: number;
  readonly events: readonly { readonly date: string; readonly weight?: number }[];
}

export const DEFAULT_CLOCK: Clock = { trading: false, weekendWeight: 0.1, events: [] };
export const DAY_WEIGHTS = { min: 0.001, max: 1000 };
/** Bounds the days that a trading clock walks through. */
export const MAX_YEARS = 200;

/** With no underlying, days end at 16:00 on the quote time's own wall clock, and there are no holidays. */
const WALL_CLOCK: Exchange = { ...exchangeOf(undefined), zone: 'UTC' };

/** Each day's close and running total are worked out once, when first needed, so that a call is a few look-ups. */
function tradingYears(clock: TradingClock, quoteTime: string, underlying?: string): (T: number) => number {
  const exchange = underlying ? exchangeOf(underlying) : WALL_CLOCK;
  const stamp = parseIso(quoteTime);
  const start = stampInstant(underlying ? stamp : { ...stamp, zone: 0 }, exchange);
  const events = new Map(clock.events.map(({ date, weight }) => [Date.parse(date) / DAY_MS, weight]));
  const week = exchange.closed === 'never' ? 7 : 5 + 2 * clock.weekendWeight;

  // Both lists count days from this one, whose close lies before the start in every time zone.
  const first = Math.floor(start / DAY_MS) - 2;
  const closes = new Map<number, number>();
  const totals = [0];
  const close = (n: number) => closes.get(n) ?? closes.set(n, closeOn(first + n, exchange)).get(n)!;
  const firstClose = close(0);
  const weightUntil = (instant: number) => {
    let n = Math.ceil((instant - firstClose) / DAY_MS);
    // Daylight saving and half days move a close by some hours.
    if (instant > close(n)) n++;
    else if (instant <= close(n - 1)) n--;
    for (let day = first + totals.length; day <= first + n; day++) {
      totals.push(totals[totals.length - 1] + (events.get(day) ?? (isShut(day, exchange) ? clock.weekendWeight : 1)));
    }
    const [from, to] = [close(n - 1), close(n)];
    return totals[n - 1] + ((totals[n] - totals[n - 1]) * (instant - from)) / (to - from);
  };
  const atStart = weightUntil(start);
  return (T) => (T > 0 ? ((weightUntil(start + T * YEAR_MS) - atStart) * 7) / week / 365 : 0);
}

/**
 * The trading years between `quoteTime` (ISO) and `T` calendar years later. A week without events or holidays is as
 * long on both clocks, so long-dated vols read alike on each. An `underlying` brings its exchange's time zone, close
 * and holidays. For many values of `T`, use `clockTime`.
 */
export function tradingTime(clock: TradingClock, quoteTime: string, T: number, underlying?: string): number {
  return tradingYears(clock, quoteTime, underlying)(T);
}

/** The time from which a trading clock runs. Undefined means calendar time, by choice or for want of a date. */
export function clockStart({ quoteTime, underlying }: Market, { trading, quoteDate }: Clock): string | undefined {
  if (!trading || quoteTime || !quoteDate) return trading ? quoteTime : undefined;
  const exchange = exchangeOf(underlying);
  const close = formatInstant(closeOn(parseIso(quoteDate).day, exchange), exchange);
  return underlying ? close : close.slice(0, 16);
}

/** The map from calendar years to years on the clock. Make it once: each call of it is then cheap. */
export function clockTime(market: Market, clock: Clock): (T: number) => number {
  return timeOn(clockRecord(market, clock));
}

/** A trading clock with all that it needs to run. */
export interface RunningClock extends TradingClock {
  /** The quote time, in ISO form. */
  readonly start: string;
  readonly underlying?: string;
}

/** The clock as it is stored beside what was fitted on it. Undefined means calendar time. */
export function clockRecord(market: Market, clock: Clock): RunningClock | undefined {
  const start = clockStart(market, clock);
  const { weekendWeight, events } = clock;
  return start === undefined ? undefined : { start, underlying: market.underlying, weekendWeight, events };
}

/** The map from calendar years to years on a running clock, or to themselves without one. */
export function timeOn(clock: RunningClock | undefined): (T: number) => number {
  return clock ? tradingYears(clock, clock.start, clock.underlying) : (T) => T;
}

/** The same option prices on another clock: each vol is rescaled so that its total variance stays as it is. */
export function retime<S extends Surface>(surface: S, timeOf: (T: number) => number): Omit<S, 'slices'> & Surface {
  const slices = surface.slices.map((slice) => {
    const T = timeOf(slice.T);
    const scale = Math.sqrt(slice.T / T);
    const [bid, mid, ask] = [slice.bid, slice.mid, slice.ask].map((vols) =>
      scale === 1 ? vols : vols.map((vol) => vol * scale),
    );
    return { ...slice, T, bid, mid, ask };
  });
  return { ...surface, slices };
}
