/** The VIX at a later time: 100 times the vol of the 30-day log contract, as it will then stand. */
import type { Side } from '../market/surface';
import { impliedDeviation } from '../math/black';

/** In calendar years. */
export const WINDOW = 30 / 365;

/** From the log contract's total variance over the window. */
export const vixOf = (variance: number): number => 100 * Math.sqrt(variance / WINDOW);

/** Means at one expiry, in points and not discounted. */
export interface VixLaw {
  readonly future: number;
  option(type: Side, strike: number): number;
}

/** In points. A quadrature cannot tell a smaller price from none. */
const LEAST_PRICE = 1e-5;

/** Black's vol against the law's own future. It is NaN for a strike that the VIX can hardly reach. */
export function volUnder({ future, option }: VixLaw, T: number, strike: number): number {
  const price = option(strike < future ? 'put' : 'call', strike);
  return price > LEAST_PRICE
    ? impliedDeviation(Math.log(strike / future), Math.log(price / future)) / Math.sqrt(T)
    : NaN;
}
