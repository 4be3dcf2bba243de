/** What jumps add to the prices of a surface's options, and how many of a model's jumps the surface has room for. */
import { min } from 'd3-array';
import { blackPrice, normalCdf, normalDensity } from '../math/black';
import { evenGrid } from '../math/interpolate';
import type { Jumps } from '../models/jumps/parameters';
import { type VolPricer, volsAtForward } from '../surface/vol-surface';
import type { Process } from './process';

/** The chance that ln(S/F) lies below each of some rising values, from the total implied variances there. */
function chancesBelow(ks: Float64Array, variances: Float64Array): Float64Array {
  return ks.map((k, i) => {
    const left = Math.max(0, i - 1);
    const right = Math.min(ks.length - 1, i + 1);
    const slope = (variances[right] - variances[left]) / (ks[right] - ks[left]);
    const deviation = Math.sqrt(variances[i]);
    const z = k / deviation + deviation / 2;
    return normalCdf(z) + (normalDensity(z) * slope) / (2 * deviation);
  });
}

/**
 * What a year's jumps would add to the option of each strike, on a forward of 1, if the spot kept the law that these
 * variances give it. It comes from the jumps that cross the strike. Their sizes are exponential, so the weight of the
 * spots on one side of a strike follows from that at its neighbour.
 */
export function jumpGains(jumps: Jumps, ks: Float64Array, variances: Float64Array): Float64Array {
  const below = chancesBelow(ks, variances);
  const gains = new Float64Array(ks.length);
  const addSide = (rate: number, size: number, direction: number): void => {
    if (!(rate * size > 0)) return;
    let weight = 0;
    for (let i = direction > 0 ? 1 : ks.length - 2; i >= 0 && i < ks.length; i += direction) {
      const width = Math.abs(ks[i] - ks[i - direction]) / size;
      const mass = Math.max(0, direction * (below[i] - below[i - direction])) || 0;
      weight = weight * Math.exp(-width) - (mass * Math.expm1(-width)) / width;
      gains[i] += (rate * Math.exp(ks[i]) * weight * size) / (1 - direction * size);
    }
  };
  addSide(jumps.downRate, jumps.downSize, -1);
  addSide(jumps.upRate, jumps.upSize, 1);
  return gains;
}

/** A share of the jumps on each side, from 0 to 1. */
export interface JumpShares {
  readonly down: number;
  readonly up: number;
}

export const scaledJumps = (jumps: Jumps, { down, up }: JumpShares): Jumps => ({
  ...jumps,
  downRate: down * jumps.downRate,
  upRate: up * jumps.upRate,
});

/** The ends of the periods that are looked at, as shares of the term. Marks may have no room on one day, and make it up on the next. */
const PERIODS = [1 / 8, 1 / 2, 2];
/** In at-the-money deviations: where the law is read, and where the jumps must fit. */
const DEVIATIONS = evenGrid(-3, 3, 61).map(Math.sinh);
const JUDGED = { from: -3, to: 2 };
/** The share of an option's gain in price that jumps may make. The rest is for the diffusion. */
const MOST_OF_GAIN = 0.95;

/** The shares of a process's jumps that some vols have room for at terms around this one. */
export async function jumpRoom({ jumps, timeOf }: Process, vols: VolPricer, term: number): Promise<JumpShares> {
  const ends = PERIODS.map((share) => share * term);
  const atTheMoney = await volsAtForward(vols, ends);
  const room = { down: 1, up: 1 };
  for (const [period, end] of ends.entries()) {
    const start = ends[period - 1] ?? end / 100;
    const ks = DEVIATIONS.map((z) => z * atTheMoney[period] * Math.sqrt(end));
    const times = [start, (start + end) / 2, end];
    const found = await vols(times.map((T) => ({ T, logMoneyness: ks })));
    const [before, midway, after] = found.map((smile, i) => smile.map((vol) => vol * vol * times[i]));
    const shares = jumpGains(jumps!, ks, midway).map((gain, i) => {
      if (DEVIATIONS[i] < JUDGED.from || DEVIATIONS[i] > JUDGED.to) return NaN;
      const marked = blackPrice(ks[i], Math.sqrt(after[i])) - blackPrice(ks[i], Math.sqrt(before[i]));
      return (MOST_OF_GAIN * marked) / (gain * (timeOf(end) - timeOf(start)));
    });
    const onSide = (sign: number): number => Math.max(0, min(shares.filter((_, i) => sign * ks[i] > 0)) ?? 1);
    room.down = Math.min(room.down, onSide(-1));
    room.up = Math.min(room.up, onSide(1));
  }
  return room;
}
