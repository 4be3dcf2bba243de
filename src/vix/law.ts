/** Black's vol of an option on the VIX. */
import { impliedDeviation } from '../math/black';
import type { VixLaw } from '../models/laws/vix';

export { type VixLaw, vixOf, WINDOW } from '../models/laws/vix';

/** In points. A quadrature cannot tell a smaller price from none. */
export const LEAST_PRICE = 1e-5;

/** Black's vol against the law's own future. It is NaN for a strike that the VIX can hardly reach. */
export function volUnder({ future, option }: VixLaw, T: number, strike: number): number {
  const price = option(strike < future ? 'put' : 'call', strike);
  return price > LEAST_PRICE
    ? impliedDeviation(Math.log(strike / future), Math.log(price / future)) / Math.sqrt(T)
    : NaN;
}
