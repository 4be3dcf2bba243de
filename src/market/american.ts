/**
 * The value of early exercise, by the corrected quadratic approximation of Ju and Zhong, "An approximate formula for
 * pricing American options" (1999). It needs dividends to be a continuous yield, so cash dividends go to a lattice.
 */
import type { Dividend, Side } from './surface';
import { blackPrice, impliedDeviation, normalCdf, normalDensity } from '../math/black';
import { dividendValue, type Financing, latticePremium, paidBy } from './dividends';

/** What is known of the underlying. */
export interface Stock {
  /** Its forward to `T`, which is 0 for the spot itself. NaN where it is not known. */
  readonly price: number;
  readonly T: number;
  readonly yield?: number;
  /** Cash dividends, by rising time. */
  readonly dividends: readonly Dividend[];
}

/** The rate at which the stock, less its cash dividends, grows into the forward. */
export function growthTo(T: number, forward: number, rate: number, stock: Stock): number {
  const rest = stock.price - dividendValue(stock.dividends, rate, stock.T, T);
  return T > stock.T ? Math.log(forward / rest) / (T - stock.T) : NaN;
}

/** An American option needs a yield too. It is the rate at which the forward falls short of the spot with interest. */
export function americanFinancing(T: number, forward: number, rate: number, stock: Stock): Financing {
  // Over a few days that is mostly noise in the spot, and beyond these bounds it is all noise.
  const implied = Math.min(0.5, Math.max(0, rate - growthTo(T, forward, rate, stock)));
  return { T, forward, rate, yield: stock.yield ?? (implied || 0), dividends: paidBy(stock.dividends, T) };
}

export const discountOf = ({ rate, T }: Financing): number => Math.exp(-rate * T);

function intrinsicValue(side: Side, strike: number, forward: number): number {
  return Math.max(0, side === 'call' ? forward - strike : strike - forward);
}

export function europeanPrice(side: Side, strike: number, financing: Financing, vol: number): number {
  const { forward, T } = financing;
  return (
    discountOf(financing) *
    (intrinsicValue(side, strike, forward) + forward * blackPrice(Math.log(strike / forward), vol * Math.sqrt(T)))
  );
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
  const { T, forward, rate, yield: q, dividends = [] } = financing;
  if (q === undefined) return 0;
  return intrinsicValue(side, strike, forward * Math.exp((q - rate) * T) + dividendValue(dividends, rate, 0, T));
}

export function exercisePremium(side: Side, strike: number, financing: Financing, vol: number): number {
  if (financing.dividends) return latticePremium(side, strike, financing, vol);
  const { T, yield: q } = financing;
  if (q === undefined || (side === 'call' ? q : financing.rate) * T < 1e-6) return 0;
  // The formula has a removable singularity at a rate of zero.
  const r = Math.max(financing.rate, 1e-7);
  const sign = side === 'call' ? 1 : -1;
  const [discount, yieldDiscount, deviation] = [Math.exp(-r * T), Math.exp(-q * T), vol * Math.sqrt(T)];
  const h = -Math.expm1(-r * T);
  const alpha = (2 * r) / vol ** 2;
  const beta = (2 * (r - q)) / vol ** 2;
  const root = Math.sqrt((beta - 1) ** 2 + (4 * alpha) / h);
  const power = (1 - beta + sign * root) / 2;

  // Newton's method for the spot, in strikes, at which the holder exercises. It starts where exercise first pays.
  let boundary = side === 'call' ? Math.max(1, r / q) : Math.min(1, r / Math.max(q, 1e-9));
  let [d1, delta, exercised, gain] = [0, 0, 0, 0];
  for (let iteration = 0; iteration < 50; iteration++) {
    d1 = (Math.log(boundary) + (r - q) * T) / deviation + deviation / 2;
    delta = yieldDiscount * normalCdf(sign * d1);
    exercised = normalCdf(sign * (d1 - deviation));
    gain = sign * (boundary * (1 - delta) - 1 + discount * exercised);
    const gap = gain - (sign * boundary * (1 - delta)) / power;
    const slope = sign * (1 - delta) * (1 - 1 / power) + (yieldDiscount * normalDensity(d1)) / (deviation * power);
    if (!(Math.abs(gap / slope) > 1e-7 * boundary)) break;
    boundary = Math.max(boundary - gap / slope, boundary / 2);
  }

  const spot = (financing.forward * discount) / yieldDiscount;
  const distance = Math.log(spot / (strike * boundary));
  if (sign * distance >= 0) return Math.max(0, sign * (spot - strike) - europeanPrice(side, strike, financing, vol));
  if (!(gain > 0)) return 0;

  const powerSlope = (-sign * alpha) / (h * h * root);
  const decay =
    (boundary * ((yieldDiscount * normalDensity(d1) * deviation) / (2 * T) - sign * q * delta)) / (r * discount) +
    sign * exercised;
  const scale = (discount * alpha) / (sign * root);
  const correction =
    (scale * powerSlope * distance ** 2) / 2 - scale * (decay / gain + 1 / h + powerSlope / (sign * root)) * distance;
  // The correction is a first-order one, and far from the boundary, where the premium is negligible, it can pass 1.
  return (strike * gain * Math.exp(power * distance)) / Math.max(1 - correction, 0.5);
}

/** Before a dividend the premium may be most of the price, so the vol is found by secants, from above. */
function premiumOverDividends(side: Side, strike: number, financing: Financing, price: number) {
  const excess = (vol: number) =>
    europeanPrice(side, strike, financing, vol) + latticePremium(side, strike, financing, vol) - price;
  const highest = europeanVol(side, strike, financing, price);
  let [last, vol, lastExcess] = [highest, 0.9 * highest, excess(highest)];
  if (lastExcess < 1e-7 * strike) return { vol: highest, premium: 0 };
  for (let iteration = 0; iteration < 15 && vol > 0.005; iteration++) {
    const now = excess(vol);
    const step = (now * (vol - last)) / (now - lastExcess);
    [last, lastExcess, vol] = [vol, now, Math.min(highest, Math.max(vol - step, vol / 2))];
    if (Math.abs(step) < 1e-4 * vol) return { vol, premium: price - europeanPrice(side, strike, financing, vol) };
  }
  return { vol: NaN, premium: NaN };
}

/** The premium in a price, taken at the price's own vol. NaN where the price does not determine one. */
export function premiumIn(
  side: Side,
  strike: number,
  financing: Financing,
  price: number,
): { vol: number; premium: number } {
  if (financing.dividends) return premiumOverDividends(side, strike, financing, price);
  let premium = 0;
  for (let iteration = 0; iteration < 30; iteration++) {
    const vol = europeanVol(side, strike, financing, price - premium);
    if (Number.isNaN(vol)) break;
    const next = exercisePremium(side, strike, financing, vol);
    if (Math.abs(next - premium) <= 1e-4 * timeValue(side, strike, financing, price - premium))
      return { vol, premium: next };
    premium = next;
  }
  return { vol: NaN, premium: NaN };
}
