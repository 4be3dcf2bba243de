/** The marks at any strike and time. */
import { bisector } from 'd3-array';
import { InputError } from '../errors';
import { MAX_YEARS, timeOn } from '../market/clock';
import { type StrikeDerivatives, surfaceOfVariance, type VolSurface } from '../surface/vol-surface';
import type { Marks } from './marks';
import { totalVarianceAt } from './spline';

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

/**
 * Total variance at a time on the marks' clock. At each K/F it is linear in time between expiries, and from zero to the
 * first. After the last it rises alike at every strike, as fast as it did at the money in that expiry's second half.
 */
export function varianceAt(splines: Marks['splines'], time: number): (k: number) => StrikeDerivatives {
  const next = byTime.left(splines, time);
  if (next === splines.length) {
    const last = splines[next - 1];
    // Only the VIX's variance can fall from one expiry to the next.
    const growth = Math.max(0, totalVarianceAt(last, 0).value - varianceAt(splines, last.T / 2)(0).value);
    const added = { value: (growth * (time - last.T)) / (last.T / 2), slope: 0, curvature: 0 };
    return (k) => blend(totalVarianceAt(last, k), 1, added, 1);
  }
  const [early, late] = [splines[next - 1], splines[next]];
  if (time === late.T) return (k) => totalVarianceAt(late, k);
  const share = (time - (early?.T ?? 0)) / (late.T - (early?.T ?? 0));
  const today = { value: 0, slope: 0, curvature: 0 };
  return (k) => blend(early ? totalVarianceAt(early, k) : today, 1 - share, totalVarianceAt(late, k), share);
}

/** The marks for a model's clock. Their own is the trading clock, so only calendar time needs converting to. */
export const marksOnClock = ({ splines, clock }: Marks, isTrading: boolean): Pick<Marks, 'splines' | 'clock'> =>
  isTrading ? { splines } : { splines, clock };

/** It covers every strike, and expiries up to 200 years. Times are calendar years. */
export function marksSurface({ splines, clock, quoted }: Pick<Marks, 'splines' | 'clock' | 'quoted'>): VolSurface {
  const timeOf = timeOn(clock);
  const surface = surfaceOfVariance(async (expiries) =>
    expiries.map((T) => {
      if (T > 0 && T <= MAX_YEARS) return varianceAt(splines, timeOf(T));
      throw new InputError('bad-expiry', `T is ${T}: it must be above 0 and at most ${MAX_YEARS} years`);
    }),
  );
  return { ...surface, quoted };
}
