/**
 * Black's formula for the out-of-the-money option on a forward of 1, undiscounted. `k` is ln(K/F) and `deviation` is
 * vol × √T. Prices are carried as logarithms, so a wing price of 1e-400 still gives its vol to full precision.
 */
import erfcx from '@stdlib/math-base-special-erfcx';

const SQRT_2_OVER_PI = Math.sqrt(2 / Math.PI);

export function normalCdf(x: number): number {
  const tail = 0.5 * Math.exp(-0.5 * x * x) * erfcx(Math.abs(x) * Math.SQRT1_2);
  return x < 0 ? tail : 1 - tail;
}

export function normalDensity(x: number): number {
  return 0.5 * SQRT_2_OVER_PI * Math.exp(-0.5 * x * x);
}

/** Price over vega (per unit of deviation), a difference of two Mills ratios that neither overflows nor underflows. */
function priceOverVega(k: number, deviation: number): number {
  const distance = Math.abs(k) / deviation;
  const half = deviation / 2;
  return (erfcx((distance - half) * Math.SQRT1_2) - erfcx((distance + half) * Math.SQRT1_2)) / SQRT_2_OVER_PI;
}

/** The logarithm of the price's derivative in `deviation`. */
export function logBlackVega(k: number, deviation: number): number {
  const d1 = deviation / 2 - k / deviation;
  return -0.5 * d1 * d1 - 0.5 * Math.log(2 * Math.PI);
}

export function logBlackPrice(k: number, deviation: number): number {
  return logBlackVega(k, deviation) + Math.log(priceOverVega(k, deviation));
}

export function blackPrice(k: number, deviation: number): number {
  return deviation > 0 ? Math.exp(logBlackPrice(k, deviation)) : 0;
}

export function intrinsicValue(side: 'call' | 'put', strike: number, price: number): number {
  return Math.max(0, side === 'call' ? price - strike : strike - price);
}

/** The undiscounted price of a call or a put, in the strike's currency. NaN where the deviation is. */
export function blackValue(side: 'call' | 'put', strike: number, forward: number, deviation: number): number {
  if (Number.isNaN(deviation)) return NaN;
  return intrinsicValue(side, strike, forward) + forward * blackPrice(Math.log(strike / forward), deviation);
}

/** The deviation at which the option has this log price, or NaN where the price breaks its no-arbitrage bounds. */
export function impliedDeviation(k: number, logPrice: number): number {
  const belowBound = Math.min(k, 0) - logPrice;
  if (!(belowBound > 0 && belowBound < Infinity)) return NaN;
  // Both guesses lie below the root. The log price is concave in the deviation, so Newton's steps rise to it.
  const symmetric = logPrice - k / 2;
  let deviation = Math.max(Math.abs(k) / Math.sqrt(-2 * symmetric), Math.exp(symmetric) * Math.sqrt(2 * Math.PI));
  deviation = Math.min(deviation, Math.sqrt(2 * Math.abs(k)) + Math.sqrt(2 * Math.PI));
  for (let iteration = 0; iteration < 100; iteration++) {
    const ratio = priceOverVega(k, deviation);
    const newton = (logPrice - logBlackVega(k, deviation) - Math.log(ratio)) * ratio;
    const curvature = (k * k) / deviation ** 3 - deviation / 4 - 1 / ratio;
    const step = newton / Math.min(2, Math.max(0.5, 1 + 0.5 * newton * curvature));
    deviation = Math.max(deviation + step, deviation / 2);
    // Halley's correction makes the error cubic in the step.
    if (Math.abs(step) < 1e-6 * deviation) return deviation;
  }
  return NaN;
}
