import { logBlackPrice } from '../math/black';
import type { Smile } from './vol-surface';

/** The trapezoid rule's step in asinh of deviations from the forward, and its reach, which is 200 deviations. */
const STEP = 0.04;
const REACH = 6;
/** A wing is followed until a step adds less than this share of the sum. */
const NEGLIGIBLE = 1e-9;
/** A smile may end where a step adds less than this share. The rest of the wing is then worth about 1 bp of vol. */
const MAY_END = 1e-4;

/**
 * The total variance, vol² × T, of the log contract: 2 ∫ price(k) e^(−k) dk over out-of-the-money options. It is NaN
 * if the smile ends at a strike whose options still matter.
 */
export function varianceSwap(smile: Pick<Smile, 'T' | 'vol'>): number {
  const root = Math.sqrt(smile.T);
  const deviation = smile.vol(0) * root;
  const termAt = (x: number): number => {
    const k = deviation * Math.sinh(x);
    const vol = smile.vol(k);
    return vol > 0 ? Math.exp(logBlackPrice(k, vol * root) - k) * Math.cosh(x) : NaN;
  };
  let sum = termAt(0);
  for (const side of [-1, 1]) {
    for (let i = 1, last = sum; i <= REACH / STEP && last > NEGLIGIBLE * sum; i++) {
      const term = termAt(side * i * STEP);
      if (Number.isNaN(term) && last > MAY_END * sum) return NaN;
      sum += last = term || 0;
    }
  }
  // The price's slope jumps by 1 at the forward, for which Euler and Maclaurin's formula corrects.
  const width = deviation * STEP;
  return 2 * (width * sum - (width * width) / 12);
}

const INTERVALS = 32;

/** The part of that total variance that comes from the strikes between two values of ln(K/F). */
export function varianceBetween(smile: Pick<Smile, 'T' | 'vol'>, low: number, high: number): number {
  const root = Math.sqrt(smile.T);
  const deviation = smile.vol(0) * root;
  // Simpson's rule, on each side of the forward by itself.
  const integral = (from: number, to: number): number => {
    const start = Math.asinh(from / deviation);
    const step = (Math.asinh(to / deviation) - start) / INTERVALS;
    let sum = 0;
    for (let i = 0; i <= INTERVALS; i++) {
      const x = start + i * step;
      const k = deviation * Math.sinh(x);
      const weight = i === 0 || i === INTERVALS ? 1 : i % 2 ? 4 : 2;
      sum += weight * (Math.exp(logBlackPrice(k, smile.vol(k) * root) - k) * Math.cosh(x) || 0);
    }
    return (deviation * step * sum) / 3;
  };
  const middle = Math.min(Math.max(0, low), high);
  return 2 * (integral(low, middle) + integral(middle, high));
}
