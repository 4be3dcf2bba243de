/**
 * The yield that forwards imply beside the cash dividends: the cost of borrowing the share, and any dividend that is
 * not listed. The reader and the book both take it from here, so a quoted American price is valued as it was read.
 */
import { median } from 'd3-array';
import { type Carry, carryAt } from './carry';
import { dividendValue, type Financing, paidBy } from './dividends';
import { exchangeOf } from './exchanges';
import type { Dividend, Market } from './surface';

/** The forward and the rate to one time. */
export type Term = Pick<Financing, 'T' | 'forward' | 'rate'>;

export interface Share {
  readonly spot: number;
  /** By rising time. */
  readonly dividends: readonly Dividend[];
}

/** An expiry this near, in years, is a better guide to the share's price than a quoted spot, which may be stale. */
export const SOON = 0.05;
const MONTH = 1 / 12;

export function shareFinancing({ T, forward, rate }: Term, { spot, dividends }: Share): Financing {
  const growth = Math.log(forward / (spot - dividendValue(dividends, rate, 0, T))) / T;
  return { T, forward, rate, yield: rate - growth || 0, dividends: paidBy(dividends, T) };
}

/** A future costs nothing to hold, so it is its own forward. */
export const futureFinancing = (term: Term): Financing => ({ ...term, yield: term.rate });

/** The price of the share that the nearest forwards point back to, or `quoted` where none is near. */
function spotBehind(terms: readonly Term[], dividends: readonly Dividend[], quoted: number | undefined): number {
  const [first] = terms;
  if (first.T >= SOON && quoted) return quoted;
  const spotAt = ({ T, forward, rate }: Term, borrow: number): number =>
    forward * Math.exp((borrow - rate) * T) + dividendValue(dividends, rate, 0, T);
  const later = terms.find(({ T }) => T > 2 * first.T + MONTH);
  const borrow = later ? Math.log(spotAt(first, 0) / spotAt(later, 0)) / (later.T - first.T) : 0;
  const near = terms.slice(0, 3).filter(({ T }) => T === first.T || T < SOON);
  return median(near, (term) => spotAt(term, borrow))!;
}

/** Returns a function that gives an American option's financing to any time, from the market's listed `terms`. */
export function americanFinancing(
  terms: readonly Term[],
  { underlying, spot, dividends = [] }: Omit<Market, 'slices'>,
): (term: Term) => Financing {
  if (exchangeOf(underlying).onFutures) return futureFinancing;
  const share = { spot: spotBehind(terms, dividends, spot), dividends };
  return (term) => shareFinancing(term, share);
}

export const termOf = (T: number, { forward, discount = 1 }: Partial<Carry> & Pick<Carry, 'forward'>): Term => ({
  T,
  forward,
  rate: -Math.log(discount) / T,
});

/** Returns a function that gives the carry to any time. Before the first expiry the forward runs from the spot. */
export function carryCurve(market: Market, spot: number): (T: number) => Carry & { readonly yield: number } {
  const terms = market.slices.map((slice) => termOf(slice.T, slice));
  const [first] = terms;
  const financing = americanFinancing(terms, market);
  const firstYield = financing(first).yield!;
  const coming = (from: number): number => dividendValue(market.dividends ?? [], first.rate, from, first.T);
  const start = spot - coming(0);
  return (T) => {
    const carry = carryAt(market, T);
    if (T >= first.T) return { ...carry, yield: financing(termOf(T, carry)).yield! };
    return { ...carry, forward: start * (first.forward / start) ** (T / first.T) + coming(T), yield: firstYield };
  };
}
