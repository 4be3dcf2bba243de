/** Between an option's price and its vol. An American price is the European one plus the value of early exercise. */
import { bisect } from '../math/bisect';
import { blackValue, impliedDeviation, intrinsicValue } from '../math/black';
import { type Financing, shareBehind } from './dividends';
import { exercisePremium, type Lattice } from './early-exercise';
import type { Side } from './surface';

export const discountOf = ({ rate, T }: Pick<Financing, 'rate' | 'T'>): number => Math.exp(-rate * T);

export function europeanPrice(side: Side, strike: number, financing: Financing, vol: number): number {
  return discountOf(financing) * blackValue(side, strike, financing.forward, vol * Math.sqrt(financing.T));
}

/** The price with early exercise, where `financing` has a yield. */
export function optionPrice(side: Side, strike: number, financing: Financing, vol: number, lattice?: Lattice): number {
  return europeanPrice(side, strike, financing, vol) + exercisePremium(side, strike, financing, vol, lattice);
}

/** What a European price holds above its intrinsic value. */
export function timeValue(side: Side, strike: number, financing: Financing, price: number): number {
  return price - discountOf(financing) * intrinsicValue(side, strike, financing.forward);
}

/** NaN where the price has none. */
export function europeanVol(side: Side, strike: number, financing: Financing, price: number): number {
  const value = timeValue(side, strike, financing, price) / (discountOf(financing) * financing.forward);
  return impliedDeviation(Math.log(strike / financing.forward), Math.log(value)) / Math.sqrt(financing.T);
}

/** What exercise pays at once. Nothing, for a European option. */
export function exerciseValue(side: Side, strike: number, financing: Financing): number {
  return financing.yield === undefined ? 0 : intrinsicValue(side, strike, shareBehind(financing));
}

/** A step of the search below this share of the time value is its last. The error that is left is far smaller. */
const LAST_STEP = 1e-3;
const SECANTS = 5;
/** A price that needs a lower vol than this is one of certain exercise, and says nothing of the vol. */
const LOWEST_VOL = 0.005;

/** The premium in a price, taken at the price's own vol. NaN where the price does not determine one. */
export function premiumIn(
  side: Side,
  strike: number,
  financing: Financing,
  price: number,
): { vol: number; premium: number } {
  const highest = europeanVol(side, strike, financing, price);
  if (!(highest > 0 && price > exerciseValue(side, strike, financing))) return { vol: NaN, premium: NaN };
  const first = exercisePremium(side, strike, financing, highest);
  if (first === 0) return { vol: highest, premium: 0 };

  // The premium is nearly in proportion to the time value, so a secant or two from that guess settle most prices.
  const whole = timeValue(side, strike, financing, price);
  let last = { premium: 0, miss: first };
  let premium = (first * whole) / (whole + first);
  let step = premium;
  for (let secant = 0; secant < SECANTS; secant++) {
    const vol = europeanVol(side, strike, financing, price - premium);
    if (Number.isNaN(vol)) break;
    if (Math.abs(step) < LAST_STEP * (whole - premium)) return { vol, premium };
    const miss = exercisePremium(side, strike, financing, vol) - premium;
    step = (miss * (premium - last.premium)) / (last.miss - miss);
    last = { premium, miss };
    premium += step;
  }

  const isTooLow = (vol: number): boolean => optionPrice(side, strike, financing, vol) < price;
  const vol = isTooLow(LOWEST_VOL) ? bisect(isTooLow, LOWEST_VOL, highest, 16) : NaN;
  return { vol, premium: price - europeanPrice(side, strike, financing, vol) };
}
