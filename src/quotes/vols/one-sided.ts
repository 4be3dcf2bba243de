/** Forwards where no strike has both a call and a put. */
import { inPlay, midOf, type Quote, type Series } from '../chain/chain';
import { median } from '../statistics';
import { discountOf, europeanVol } from '../../market/american';
import type { Financing } from '../../market/dividends';
import { bisect } from '../../math/bisect';

const volOf = (quote: Quote, financing: Financing) => europeanVol(quote.side!, quote.strike, financing, midOf(quote));

/**
 * For an expiry that lists puts up to some strike and calls from the next: the forward at which the two halves of the
 * smile meet. NaN for any other expiry.
 */
export function joiningForward({ quotes, T }: Series, rate: number): number {
  const [puts, calls] = ['put', 'call'].map((side) => quotes.filter((quote) => inPlay(quote) && quote.side === side));
  if (puts.length < 2 || calls.length < 2 || puts.at(-1)!.strike >= calls[0].strike) return NaN;
  const [a, b, c, d] = [...puts.slice(-2), ...calls.slice(0, 2)];
  const discount = discountOf({ T, rate });
  const isTooLow = (forward: number): boolean => {
    const financing = { T, rate, forward };
    const slope = (from: Quote, to: Quote) =>
      (volOf(to, financing) - volOf(from, financing)) / (to.strike - from.strike);
    const callsTooHigh = 2 * slope(b, c) - slope(a, b) - slope(c, d);
    return callsTooHigh > 0 || Number.isNaN(volOf(a, financing) + volOf(b, financing));
  };
  // Outside these bounds one of the two middle options would be below its intrinsic value.
  return bisect(isTooLow, b.strike - midOf(b) / discount, c.strike + midOf(c) / discount, 40);
}

/** The spot that the first expiry's deepest options point to, for a file that names none. */
export function roughSpot([{ quotes }]: readonly Series[]): number {
  const deepest = quotes
    .filter(inPlay)
    .sort((a, b) => midOf(b) - midOf(a))
    .slice(0, 3);
  return median(deepest.map((quote) => quote.strike + (quote.side === 'call' ? 1 : -1) * midOf(quote)));
}
