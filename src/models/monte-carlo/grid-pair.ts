/** The same paths on two grids, one twice as fine as the other. */
import * as tf from '@tensorflow/tfjs-core';
import type { Random } from '../../math/random';
import { type PathSums, type PriceProcess, type StepTerms, stepTerms, SUMS } from './conditional-law';
import { dimensionsOf } from './waves';
import { FactorWalk, walkFactors } from './factor-paths';
import type { Kernel } from './kernel';
import { discretise, outlinePaths, type PathBatch, type Scheme, sumPaths, weighTerms } from './paths';
import { makeGrid, type TimeGrid } from './time-grid';

/** Each list has the fine grid's entry and then the coarse one's. */
export interface GridPair {
  /** The number of a path's coordinates, and a small scheme in which to look for their drifts. */
  readonly dimensions: number;
  readonly sketch: Scheme;
  readonly processes: readonly (readonly StepTerms[])[];
  sums(batch: PathBatch, random: Random): Promise<PathSums<Float32Array>[]>;
}

/** Sobol points set a factor's path at this many times. Finer detail gains nothing from them. */
const OUTLINE_STEPS = 32;
/** The curve is followed in at most this many blocks of a factor's steps. */
export const BLOCKS = 128;

export function gridPair(kernel: Kernel, fine: TimeGrid, requests: readonly PriceProcess[]): GridPair {
  const grids = [fine, makeGrid(kernel, fine.steps / 2)];
  const { factors } = kernel;
  if (!factors) {
    const schemes = grids.map((grid) => discretise(grid, requests));
    return {
      dimensions: dimensionsOf(fine),
      sketch: schemes[1],
      processes: schemes.map(({ processes }) => processes),
      sums: (batch) => Promise.all(schemes.map((scheme) => sumPaths(scheme, batch))),
    };
  }

  const sketch = discretise(makeGrid(kernel, OUTLINE_STEPS), requests);
  const [first, second] = grids.map((grid) => new FactorWalk(factors, grid, Math.min(BLOCKS, grid.steps)));
  const processes = [first, second].map(({ grid, blocks }) => requests.map((each) => stepTerms(each, grid, blocks)));
  return {
    dimensions: dimensionsOf(sketch.grid),
    sketch,
    processes,
    async sums(batch, random) {
      const { count } = batch;
      const walked = walkFactors([first, second], await outlinePaths(sketch, batch), count, random);
      const matrix = (values: Float32Array): tf.Tensor => tf.tensor2d(values, [count, values.length / count]);
      return Promise.all(
        walked.map((terms, i) => weighTerms(processes[i], () => SUMS.map((name) => matrix(terms[name])))),
      );
    },
  };
}
