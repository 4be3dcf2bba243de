/** A market's dividends and borrow cost, as people read and correct them. */
import { americanFinancing, termOf } from './borrow';
import { exchangeOf } from './exchanges';
import { expiryAfter } from './expiry-dates';
import type { Market } from './surface';

export interface DividendTable {
  /** By rising time. `date` is the ISO ex-dividend date, where the quotes have dates. */
  readonly dividends: readonly { readonly date?: string; readonly T: number; readonly amount: number }[];
  /** The yearly rate by which each expiry's forward falls short, after interest and the cash dividends. */
  readonly borrow: readonly { readonly expiry?: string; readonly T: number; readonly rate: number }[];
}

/** Over a shorter time, a day's interest or a cent in the forward would be most of the borrow cost. */
const SHORTEST = 21 / 365;

/** A share goes ex-dividend at the start of a day. Any other time was given so, and is kept. */
const dated = (market: Market): DividendTable['dividends'] =>
  (market.dividends ?? []).map(({ T, amount }) => ({
    date: expiryAfter(market, T)?.replace(/T00:00.*/, ''),
    T,
    amount,
  }));

/** Both lists are empty unless the options are American and on a share. */
export function dividendTable(market: Market): DividendTable {
  if (market.exercise !== 'american' || exchangeOf(market.underlying).onFutures) return { dividends: [], borrow: [] };
  const finance = americanFinancing(
    market.slices.map((slice) => termOf(slice.T, slice)),
    market,
  );
  const borrow = market.slices
    .filter(({ T, discount }) => T >= SHORTEST && discount !== undefined)
    .map((slice) => ({ expiry: slice.expiry, T: slice.T, rate: finance(termOf(slice.T, slice)).yield! }));
  return { dividends: dated(market), borrow };
}

/** The dividends in one cell of an export, as in "2025-04-11=1.25 2025-07-11=1.3". Years stand in for unknown dates. */
export function dividendSchedule(market: Market): string | undefined {
  const entries = dated(market).map(({ date, T, amount }) => `${date ?? T}=${amount}`);
  return entries.join(' ') || undefined;
}
