/** Fixing dates at a regular interval. */
import { InputError } from '../errors';
import { DAY_MS, isoDate, parseIso } from '../market/days';
import { exchangeOf } from '../market/exchanges';
import { expiryAfter } from '../market/expiry-dates';
import { isShut } from '../market/instants';
import type { Market } from '../market/surface';
import { MAX_FIXINGS } from '../paths/limits';
import { yearsIn } from './position';

/** Each is a number of days or of months. */
export const INTERVALS = {
  daily: { days: 1 },
  weekly: { days: 7 },
  monthly: { months: 1 },
  quarterly: { months: 3 },
  yearly: { months: 12 },
} as const;
export type Interval = keyof typeof INTERVALS;

function monthsBefore(day: number, months: number): number {
  const date = new Date(day * DAY_MS);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() - months];
  return Math.min(Date.UTC(year, month, date.getUTCDate()), Date.UTC(year, month + 1, 0)) / DAY_MS;
}

/**
 * The times from now to an expiry, counted back from it: ISO dates, or years if the market has no dates. A date on which
 * the exchange is shut moves to the day before. A first period of less than half the interval is joined to the next.
 */
export function schedule(market: Market, written: string | number, interval: Interval): (string | number)[] {
  const { days = 0, months = 0 }: { days?: number; months?: number } = INTERVALS[interval];
  const length = days / 365 + months / 12;
  const term = yearsIn('expiry', written, market);
  const expiry = expiryAfter(market, term)?.slice(0, 10);
  const count = Math.max(1, Math.round(term / length));
  if (count > 1.4 * MAX_FIXINGS) throw new InputError('too-large', `A product has at most ${MAX_FIXINGS} fixings.`);
  const backwards = Array.from({ length: count - 1 }, (_, i) => count - 1 - i);
  if (!expiry) return [...backwards.map((i) => +(term - i * length).toFixed(6)), written];
  const [last, exchange] = [parseIso(expiry).day, exchangeOf(market.underlying)];
  const dates = backwards.map((i) => {
    let day = monthsBefore(last, i * months) - i * days;
    while (isShut(day, exchange)) day--;
    return isoDate(day);
  });
  const today = expiryAfter(market, 0)!.slice(0, 10);
  return [...new Set(dates.filter((date) => date > today && date < expiry)), written];
}
