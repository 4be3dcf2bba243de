/**
 * Normals that reach far into the tails. The spot has no noise of its own to average over, so a far strike is priced
 * only by the paths that end beyond it. The paths are therefore spread more widely along one direction, and each carries
 * the weight that undoes this.
 */
import { sum } from 'd3-array';
import { Random } from '../../math/random';
import type { Address, Paths } from '../../machine/machine';
import { drawOutlines, fillIn, halved, type Noise } from '../../machine/noise';
import { kernels } from './factors';

/**
 * Along the direction, the paths have such a mean and deviation in place of 0 and 1. Falls raise the vol, so they usually
 * get more. A steady rise lowers it, so it takes a very long one to reach a far call.
 */
const SPREADS = { usual: { mean: -0.25, deviation: 1.7 }, forCalls: { mean: 0.8, deviation: 2.4 } };

/** Names a batch's random numbers. */
export interface Draw {
  readonly random: Random;
  /** A power of two. */
  readonly paths: number;
  /** Whether each step is halved. The paths then follow those that the same draw gives on whole steps. */
  readonly isHalved?: boolean;
  readonly spread?: keyof typeof SPREADS;
}

/**
 * `influence` says how much the motion at a share of the way through the steps matters to what is being priced. The
 * weights add up to 1.
 */
export function weightedNoise(
  paths: Paths,
  steps: number,
  { random, isHalved, spread = 'usual' }: Draw,
  influence: (share: number) => number,
): { noise: Noise; weights: Address } {
  const { combine, dot, exponentiate, multiply } = kernels();
  const { machine, count } = paths;
  const { mean, deviation } = SPREADS[spread];
  const bytes = 4 * count;
  const [runs] = drawOutlines(paths, steps, 1, random);
  const influences = runs.map((_, i) => influence((i + 0.5) / runs.length));
  const direction = influences.map((each) => each / Math.sqrt(sum(influences, (other) => other ** 2)));

  const along = machine.allocate(count);
  runs.forEach((run, i) => combine(bytes, along, 0, 1, along, direction[i], run));
  runs.forEach((run, i) => combine(bytes, run, direction[i] * mean, 1, run, direction[i] * (deviation - 1), along));

  // A weight is the normal density at the moved point over that at the drawn one, but for a constant.
  const weights = machine.allocate(count);
  multiply(bytes, weights, along, along);
  combine(bytes, weights, 0, (1 - deviation ** 2) / 2, weights, -mean * deviation, along);
  exponentiate(bytes, weights, weights);
  combine(bytes, weights, 0, 1 / dot(bytes, weights, machine.allocate(count, 1)), weights, 0, weights);

  const forHalves = new Random(random.index(2 ** 32));
  const noise = fillIn([runs], paths, steps, random);
  return { noise: isHalved ? halved(noise, paths, 1, forHalves) : noise, weights };
}
