/** The work on paths, as batched tensor operations on whichever TensorFlow.js back end is active. */
import * as tf from '@tensorflow/tfjs-core';
import type { Random } from '../../math/random';
import { type Waves, makeWaves } from './waves';
import { norm, RUNS, type Drift } from './drifts';
import type { TimeGrid } from './time-grid';
import { type PathSums, type PriceProcess, type StepTerms, stepTerms, SUMS } from './conditional-law';
import { sobolNormals } from '../../machine/sobol';

/** Price processes that share a kernel, made ready to be simulated on one grid. */
export interface Scheme {
  readonly grid: TimeGrid;
  readonly waves: Waves;
  readonly processes: readonly StepTerms[];
}

export function discretise(grid: TimeGrid, processes: readonly PriceProcess[]): Scheme {
  return { grid, waves: makeWaves(grid), processes: processes.map((process) => stepTerms(process, grid)) };
}

/** A batch of paths. The coordinates have a row for each path. */
export interface PathBatch {
  readonly count: number;
  readonly dimensions: number;
  readonly coordinates: Float32Array;
  /** Each path's likelihood ratio. They add up to 1. */
  readonly weights: Float64Array;
}

/** `count` is a power of two, and at least `RUNS`. */
export async function drawPaths(
  count: number,
  dimensions: number,
  drifts: readonly Drift[],
  random: Random,
): Promise<PathBatch> {
  const drifted = drifts[0].shift.length;
  const coordinates = sobolNormals(count, dimensions, random);
  const leading = new Float32Array(count * drifted);
  let row = 0;
  for (const { shift, runs } of drifts) {
    for (const end = row + (runs * count) / RUNS; row < end; row++) {
      for (let c = 0; c < drifted; c++) leading[row * drifted + c] = coordinates[row * dimensions + c] += shift[c];
    }
  }

  // A path's weight comes from the mixture of all drifts, not from its own drift alone, so no weight can be huge.
  const [logDensities] = await read(() => {
    const overlaps = tf.matMul(tf.tensor2d(leading, [count, drifted]), columns(drifts.map(({ shift }) => shift)));
    const offsets = drifts.map(({ shift, runs }) => Math.log(runs) - norm(shift) ** 2 / 2);
    return [tf.logSumExp(tf.add(overlaps, offsets), 1)];
  });
  const weights = new Float64Array(count);
  let total = 0;
  for (let row = 0; row < count; row++) total += weights[row] = Math.exp(-logDensities[row]);
  for (let row = 0; row < count; row++) weights[row] /= total;
  return { count, dimensions, coordinates, weights };
}

/** From rows of coordinates to rows of steps, by one of the waves' matrices. */
function alongWaves(paths: tf.Tensor2D, matrix: Float32Array, offsets?: Float32Array): tf.Tensor {
  const rows = paths.shape[1];
  return tf.fused.matMul({
    a: paths,
    b: tf.tensor2d(matrix, [rows, matrix.length / rows]),
    bias: offsets && tf.tensor1d(offsets),
  });
}

/** The vol factor and the shock of every step of every path, as `PathSums` describes them. */
function volPaths({ grid, waves }: Scheme, paths: tf.Tensor2D): [vols: tf.Tensor, shocks: tf.Tensor] {
  const logVolOffsets = Float32Array.from(grid.resolvedVariance, (variance) => -variance / 4);
  const shockOffsets = new Float32Array(grid.steps).fill(-grid.loadings[0][0] / 2);
  return [tf.exp(alongWaves(paths, waves.logVols, logVolOffsets)), alongWaves(paths, waves.increments, shockOffsets)];
}

/**
 * The sums of `terms`, which are in the order of `SUMS` and have a row for each path. Each sum has a column for each
 * process.
 */
export async function weighTerms(
  processes: readonly StepTerms[],
  terms: () => readonly tf.Tensor[],
): Promise<PathSums<Float32Array>> {
  const [move, variance, explained, explainedSlope, cube, fourth] = await read(() =>
    terms().map((term, i) => tf.matMul(term, columns(processes.map(({ weights }) => weights[SUMS[i]])))),
  );
  return { move, variance, explained, explainedSlope, cube, fourth };
}

/** For payoffs at expiry. */
export function sumPaths(
  scheme: Scheme,
  { count, dimensions, coordinates }: PathBatch,
): Promise<PathSums<Float32Array>> {
  return weighTerms(scheme.processes, () => {
    const all = tf.tensor2d(coordinates, [count, dimensions]);
    // A coarser grid ignores the faster waves.
    const used = scheme.grid.steps + 1;
    const [vols, shocks] = volPaths(scheme, dimensions > used ? tf.slice(all, [0, 0], [count, used]) : all);
    const variances = tf.mul(vols, vols);
    const slopes = tf.mul(variances, tf.sub(shocks, scheme.grid.loadings[0][0] / 2));
    return [tf.mul(vols, shocks), variances, variances, slopes, tf.mul(variances, vols), tf.mul(variances, variances)];
  });
}

/** The increments of B and of the second motion in turn, on the scheme's grid, with a row for each path. */
export async function outlinePaths(
  { grid, waves }: Scheme,
  { count, dimensions, coordinates }: PathBatch,
): Promise<Float32Array> {
  const both = new Float32Array(2 * waves.increments.length);
  // A wave of the second motion has the shape of B's wave before it.
  const lag = grid.loadings.length > 1 ? grid.steps : Infinity;
  waves.increments.forEach((value, at) => both.set([value, waves.increments[at - lag] ?? 0], 2 * at));
  const [outlines] = await read(() => [alongWaves(tf.tensor2d(coordinates, [count, dimensions]), both)]);
  return outlines;
}

/** A matrix with these columns. A transpose flag on `matMul` would make it ten times slower on WASM. */
function columns(vectors: readonly Float64Array[]): tf.Tensor2D {
  const values = new Float32Array(vectors.length * vectors[0].length);
  vectors.forEach((vector, column) => vector.forEach((value, row) => (values[row * vectors.length + column] = value)));
  return tf.tensor2d(values, [vectors[0].length, vectors.length]);
}

async function read(compute: () => tf.Tensor[]): Promise<Float32Array[]> {
  const tensors = tf.tidy(compute);
  try {
    return await Promise.all(tensors.map((tensor) => tensor.data<'float32'>()));
  } finally {
    tf.dispose(tensors);
  }
}
