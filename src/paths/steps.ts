/** The times that paths step through. Each list starts with 0. */
import { pairs, range, sort } from 'd3-array';
import { InputError } from '../errors';
import { evenGrid, interpolate } from '../math/interpolate';
import { type VolPricer, volsAtForward } from '../surface/vol-surface';
import { MAX_FIXINGS } from './limits';
import { expiryOf, type Payoff } from './payoff';

function checkFixings({ length }: readonly number[]): void {
  if (length > MAX_FIXINGS) {
    throw new InputError('too-large', `${length} different fixing times are over the limit of ${MAX_FIXINGS}`);
  }
}

/** Every payoff's times, with enough between them that each payoff's life has at least `perLife` steps. */
export function stepTimes(payoffs: readonly Payoff[], perLife: number): number[] {
  const fixings = sort(new Set(payoffs.flatMap(({ times }) => times.filter((time) => time > 0))));
  checkFixings(fixings);
  const expiries = sort(payoffs.map(expiryOf));
  const steps = pairs([0, ...fixings], (from, to) => {
    const count = Math.max(1, Math.ceil((perLife * (to - from)) / expiries.find((expiry) => expiry >= to)! - 1e-9));
    return [...range(1, count).map((i) => from + ((to - from) * i) / count), to];
  });
  return [0, ...steps.flat()];
}

export const halvedTimes = (times: readonly number[]): number[] => [
  0,
  ...pairs(times, (from, to) => [(from + to) / 2, to]).flat(),
];

/** What places the steps of products that are valued at given vols. */
export interface Grading {
  /** A product of this term gets the steps that are asked for. */
  readonly term: number;
  /** Every time that a payoff reads, rising, before any time has passed. */
  readonly fixings: readonly number[];
  /** The vols once some years have passed. Only those at the forward are read. */
  volsAfter(elapsed: number): VolPricer;
}

/** The at-the-money variance is read at so many times for each step, to place the steps by it. */
const READINGS = 8;

/**
 * The steps are even in the root of the at-the-money variance, as paths that start near a barrier are decided early, and
 * an event needs steps of its own. As time passes, the number of steps stays, and so nearly do the paths.
 */
export async function gradedTimes(
  { term, fixings, volsAfter }: Grading,
  elapsed: number,
  steps: number,
): Promise<number[]> {
  checkFixings(fixings);
  const times = [0];
  let count = 0;
  for (const [from, to] of pairs([0, ...fixings])) {
    count += Math.max(1, Math.ceil((steps * (Math.sqrt(to) - Math.sqrt(from))) / Math.sqrt(term) - 0.25));
    if (to <= elapsed) continue;
    if (count > 1) {
      const roots = evenGrid(Math.sqrt(times.at(-1)!), Math.sqrt(to - elapsed), READINGS * count);
      const vols = await volsAtForward(
        volsAfter(elapsed),
        Array.from(roots, (root) => (root || roots[1]) ** 2),
      );
      // A little of the calendar keeps the steps apart where the variance stands still.
      let highest = 0;
      const deviations = roots.map((root, i) => (highest = Math.max(highest, root * vols[i] || 0)) + 0.01 * root);
      const wanted = evenGrid(deviations[0], deviations.at(-1)!, count + 1).subarray(1, -1);
      for (const deviation of wanted) times.push(interpolate(deviations, roots, deviation) ** 2);
    }
    times.push(to - elapsed);
    count = 0;
  }
  return times;
}
