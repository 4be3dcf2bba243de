/** Forwards where no strike has both a call and a put. */
import { inPlay, midOf, type Quote, type Series } from '../chain/chain';
import { median } from '../statistics';
import { discountOf, europeanVol } from '../../market/american';
import type { Financing } from '../../market/dividends';

const volOf = (quote: Quote, financing: Financing) => europeanVol(quote.side!, quote.strike, financing, midOf(quote));

/**
 * For an expiry that lists puts up to some strike and calls from the next: the forward at which the two halves of the
 * smile meet. NaN for any other expiry.
 */
export function joiningForward({ quotes, T }: Series, rate: number): number {
  const [puts, calls] = ['put', 'call'].map((side) => quotes.filter((quote) => inPlay(quote) && quote.side === side));
  if (puts.length < 2 || calls.length < 2 || puts.at(-1)!.strike >= calls[0].strike) return NaN;
  const [a, b, c, d] = [...puts.slice(-2), ...calls.slice(0, 2)];
  const discount = discountOf({ T, rate, forward: NaN });
  // Outside these bounds one of the two middle options would be below its intrinsic value.
  let [low, high] = [b.strike - midOf(b) / discount, c.strike + midOf(c) / discount];
  for (let iteration = 0; iteration < 40; iteration++) {
    const financing = { T, rate, forward: (low + high) / 2 };
    const slope = (from: Quote, to: Quote) =>
      (volOf(to, financing) - volOf(from, financing)) / (to.strike - from.strike);
    const callsTooHigh = 2 * slope(b, c) - slope(a, b) - slope(c, d);
    if (callsTooHigh > 0 || Number.isNaN(volOf(a, financing) + volOf(b, financing))) low = financing.forward;
    else high = financing.forward;
  }
  return (low + high) / 2;
}

/** The spot that the first expiry's deepest options point to, for a file that names none. */
export function roughSpot([{ quotes }]: readonly Series[]): number {
  const deepest = quotes
    .filter(inPlay)
    .sort((a, b) => midOf(b) - midOf(a))
    .slice(0, 3);
  return median(deepest.map((quote) => quote.strike + (quote.side === 'call' ? 1 : -1) * midOf(quote)));
}
