/** A smile with jumps, from one without them that is known only between two strikes. */
import { impliedDeviation } from '../../math/black';
import { JumpAverage } from './average';
import type { Jumps } from './parameters';

export interface DiffusionSmile {
  readonly T: number;
  /** The range of ln(K/F) in which it can be trusted. */
  readonly kMin: number;
  readonly kMax: number;
  /** Vol × √T, which beyond that range follows straight wings. */
  readonly deviationAt: (k: number) => number;
}

export interface Precision {
  /** The points in a panel of the average. */
  readonly points: number;
  /** A price gives a vol only if at most this share of it comes from beyond the trusted range. */
  readonly untrustedShare: number;
}

/** For a network's smiles. The points leave at most 0.3 bp of error. */
export const QUICK: Precision = { points: 4, untrustedShare: 0.005 };

/** Returns the vol with jumps at any ln(K/F), and the `average` that holds the details of the last one. */
export function jumpSmile(
  jumps: Jumps,
  { T, kMin, kMax, deviationAt }: DiffusionSmile,
  { points, untrustedShare }: Precision,
): { average: JumpAverage; vol: (k: number) => number } {
  const average = new JumpAverage(jumps, T, deviationAt, points);
  const { strikes, parts } = average;
  return {
    average,
    vol(k) {
      const price = average.price(k);
      let untrusted = 0;
      for (let i = 0; i < average.count; i++) if (!(strikes[i] >= kMin && strikes[i] <= kMax)) untrusted += parts[i];
      return untrusted <= untrustedShare * price ? impliedDeviation(k, Math.log(price)) / Math.sqrt(T) : NaN;
    },
  };
}
