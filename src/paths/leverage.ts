/**
 * Local-stochastic vol: the spot's vol is L(t, S) √V, with L² the surface's local variance over E[V | S]. That
 * expectation is taken over the batch's own paths, as in Guyon and Henry-Labordère's particle method.
 */
import { sum } from 'd3-array';
import { CELLS, MIDDLE, type StepTarget } from './leverage-target';
import { allocate, doublesAt, floatsAt, kernels } from './machine';
import type { Batch, Stepper } from './process';

/** One step's L at the nodes. */
export interface LeverageStep {
  readonly width: number;
  readonly values: Float64Array;
  /** For the particles that it was found on: the move that takes the noise out of their mean. */
  readonly shift?: number;
}

/** Starts a batch. The function that it returns gives the coming step's leverage. */
export type Leverage = (batch: Batch, stepper: Stepper) => (step: number) => LeverageStep;

/** A node's E[V | S] leans on its inner neighbour's with the weight of so many paths. */
const NEIGHBOUR_PATHS = 2;
/**
 * Steps of finite length leave the paths' smile beside the surface, by far more when V is wild. So each step also makes
 * up the total variance that the paths' options lack: half of it where so many paths lie beyond their strike, and more with more.
 */
const TAIL_PATHS = 100;
/** That changes a step's local variance by at most this factor. */
const MOST_CATCH_UP = 10;

/** The paths in each cell and the sum of their spots, and each node's share of the paths and of their variances. */
type Tally = Record<'counts' | 'spots' | 'weights' | 'sums', Float64Array>;

function tallier({ bytes, logSpots, variances }: Batch): (width: number) => Tally {
  const size = 5 * (CELLS + 1);
  const [address, scratch] = [allocate(2 * size), allocate(8)];
  return (width) => {
    const cells = doublesAt(address, size).fill(0);
    kernels().tally(bytes, logSpots, variances, address, scratch, width, MIDDLE);
    const [counts, spots, weights, sums] = [0, 0, 0, 0].map(() => new Float64Array(CELLS + 2));
    for (let cell = 0, at = 0; cell <= CELLS; cell++, at += 5) {
      counts[cell] = cells[at];
      spots[cell] = cells[at + 1];
      weights[cell] += cells[at] - (weights[cell + 1] = cells[at + 3]);
      sums[cell] += cells[at + 2] - (sums[cell + 1] = cells[at + 4]);
    }
    return { counts, spots, weights, sums };
  };
}

function fitStep(target: StepTarget, count: number, { counts, spots, weights, sums }: Tally): LeverageStep {
  const { width, strikes, growths, densityRatios, puts, deltas, vegas } = target;
  const forwardError = sum(spots) / count - 1;

  let [below, spotsBelow] = [0, 0];
  const localVariances = growths.map((growth, node) => {
    // The error in the paths' mean is noise, which a delta hedge takes out of the put's price.
    const put = (below * strikes[node] - spotsBelow) / count + deltas[node] * forwardError;
    const beyond = Math.min(below, count - below);
    const lack = (beyond * (puts[node] - put)) / ((beyond + TAIL_PATHS) * vegas[node]) || 0;
    below += counts[node];
    spotsBelow += spots[node];
    return Math.min(MOST_CATCH_UP * growth, Math.max(growth / MOST_CATCH_UP, growth + lack)) / densityRatios[node];
  });

  const values = new Float64Array(CELLS + 2);
  for (const side of [-1, 1]) {
    let [expected, local] = [sum(sums) / count, 0];
    for (let node = MIDDLE; node >= 0 && node <= CELLS; node += side) {
      expected = (sums[node] + NEIGHBOUR_PATHS * expected) / (weights[node] + NEIGHBOUR_PATHS);
      if (localVariances[node] >= 0) local = localVariances[node];
      values[node] = expected > 0 ? Math.sqrt(local / expected) : 0;
    }
  }
  return { width, values, shift: -Math.log1p(forwardError) };
}

/** The leverage under which whatever batch it is given follows the targets. */
export const particleLeverage =
  (targets: readonly StepTarget[]): Leverage =>
  (batch, stepper) => {
    const tally = tallier(batch);
    return (step) => {
      // The step's own variances would be noisier, and would let the leverage foresee the moves that it multiplies.
      stepper.expect(step);
      return fitStep(targets[step], batch.count, tally(targets[step].width));
    };
  };

/** Takes the stepper's steps, with their vol multiplied by the leverage. */
export function levered(stepper: Stepper, leverage: Leverage, batch: Batch): Stepper['take'] {
  const [leverageOf, table] = [leverage(batch, stepper), allocate(CELLS + 2)];
  return (step, normals) => {
    const { width, values, shift = 0 } = leverageOf(step);
    stepper.take(step, normals);
    floatsAt(table, values.length).set(values);
    kernels().applyLeverage(batch.bytes, batch.logSpots, batch.moves, batch.variances, table, width, MIDDLE, shift);
  };
}
