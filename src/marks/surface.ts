/** The marks at any strike and time. */
import { bisector } from 'd3-array';
import { InputError } from '../errors';
import { MAX_YEARS, timeOn } from '../market/clock';
import {
  type StrikeDerivatives,
  type Strip,
  surfaceOfVariance,
  type VolPricer,
  type VolSurface,
} from '../surface/vol-surface';
import type { Marks } from './marks';
import { logVariancesAt, type Spline, totalVarianceAt } from './spline';

export function blend(
  a: StrikeDerivatives,
  shareOfA: number,
  b: StrikeDerivatives,
  shareOfB: number,
): StrikeDerivatives {
  return {
    value: shareOfA * a.value + shareOfB * b.value,
    slope: shareOfA * a.slope + shareOfB * b.slope,
    curvature: shareOfA * a.curvature + shareOfB * b.curvature,
  };
}

const byTime = bisector(({ T }: { T: number }) => T);

/** Total variance at one time, as a sum of one or two expiries' with these shares, and of an amount `added` at every strike. */
interface Mixture {
  readonly parts: readonly { readonly spline: Spline; readonly share: number }[];
  readonly added: number;
}

/**
 * At each K/F, total variance is linear in the marks' time between expiries, and from zero to the first. After the last
 * it rises alike at every strike, as fast as it did at the money in that expiry's second half.
 */
function mixtureAt(splines: Marks['splines'], time: number): Mixture {
  const next = byTime.left(splines, time);
  const early = splines[next - 1];
  if (next === splines.length) {
    // Only the VIX's variance can fall from one expiry to the next.
    const growth = Math.max(0, totalVarianceAt(early, 0).value - varianceAt(splines, early.T / 2)(0).value);
    return { parts: [{ spline: early, share: 1 }], added: (growth * (time - early.T)) / (early.T / 2) };
  }
  const late = splines[next];
  const share = (time - (early?.T ?? 0)) / (late.T - (early?.T ?? 0));
  const ofEarly = early && share < 1 ? [{ spline: early, share: 1 - share }] : [];
  return { parts: [...ofEarly, { spline: late, share }], added: 0 };
}

/** Total variance at a time on the marks' clock. */
export function varianceAt(splines: Marks['splines'], time: number): (k: number) => StrikeDerivatives {
  const {
    parts: [first, second],
    added,
  } = mixtureAt(splines, time);
  const flat = { value: added, slope: 0, curvature: 0 };
  return second
    ? (k) => blend(totalVarianceAt(first.spline, k), first.share, totalVarianceAt(second.spline, k), second.share)
    : (k) => blend(totalVarianceAt(first.spline, k), first.share, flat, 1);
}

/** A whole strip of vols, which is quicker without their derivatives. */
function volsOf({ parts, added }: Mixture, { T, logMoneyness }: Strip): Float64Array {
  const vols = new Float64Array(logMoneyness.length).fill(added);
  for (const { spline, share } of parts) {
    const logVariances = logVariancesAt(spline, logMoneyness);
    for (let i = 0; i < vols.length; i++) vols[i] += share * Math.exp(logVariances[i]);
  }
  for (let i = 0; i < vols.length; i++) vols[i] = Math.sqrt(vols[i] / T);
  return vols;
}

/** The marks for a model's clock. Their own is the trading clock, so only calendar time needs converting to. */
export const marksOnClock = ({ splines, clock }: Marks, isTrading: boolean): Pick<Marks, 'splines' | 'clock'> =>
  isTrading ? { splines } : { splines, clock };

/** It covers every strike, and expiries up to 200 years. Times are calendar years. */
export function marksSurface({ splines, clock, quoted }: Pick<Marks, 'splines' | 'clock' | 'quoted'>): VolSurface {
  const onClock = timeOn(clock);
  const timeOf = (T: number): number => {
    if (T > 0 && T <= MAX_YEARS) return onClock(T);
    throw new InputError('bad-expiry', `T is ${T}: it must be above 0 and at most ${MAX_YEARS} years`);
  };
  const { smiles } = surfaceOfVariance(async (expiries) => expiries.map((T) => varianceAt(splines, timeOf(T))));
  const price: VolPricer = async (strips) => strips.map((strip) => volsOf(mixtureAt(splines, timeOf(strip.T)), strip));
  return { smiles, price, quoted };
}
