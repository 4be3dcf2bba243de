/** The law of the variance that the model will expect, at an expiry, over the window that follows it. */
import { extent, pairs, range, sum } from 'd3-array';
import type { Params } from '../../math/parameter';
import { Random } from '../../math/random';
import { floatsAt, freshProcessor } from '../../machine/machine';
import type { VixWindow } from '../laws/vix';
import { comingVariances } from './coming-variance';
import { Factors, kernels } from './factors';
import { spansTo } from './options';
import { type Draw, weightedNoise } from './weighted-noise';

/** The ends of the window's cells, as shares of it. They are closest at its start, where the state matters most. */
export const CELL_ENDS = range(9).map((i) => (i / 8) ** 2);

/** The mean variance of each part of the window, between these shares of it. */
export const massesOf = ({ start, length, variance }: VixWindow, ends: readonly number[]): number[] =>
  pairs(ends, (from, to) => variance(start + from * length, start + to * length));

/** What raises the VIX is mostly the moves of so many years before its expiry. */
const MEMORY = 0.12;
const BINS = 2048;

/** The window's variance over its mean, as narrow bins in rising order. */
export interface Histogram {
  readonly chances: Float64Array;
  /** The mean within each bin. */
  readonly ratios: Float64Array;
}

function histogramOf(ratios: Float32Array, weights: Float32Array): Histogram {
  const [low, high] = extent(ratios).map((ratio) => Math.log(ratio!));
  const perLog = (BINS - 1) / (high - low + 1e-9);
  const chances = new Float64Array(BINS);
  const sums = new Float64Array(BINS);
  for (let path = 0; path < ratios.length; path++) {
    const bin = Math.floor(perLog * (Math.log(ratios[path]) - low));
    chances[bin] += weights[path];
    sums[bin] += weights[path] * ratios[path];
  }
  const isUsed = (_: number, bin: number): boolean => chances[bin] > 0;
  return { chances: chances.filter(isUsed), ratios: sums.map((each, bin) => each / chances[bin]).filter(isUsed) };
}

/**
 * One batch's histogram for each of the `shapes`, which are the cells' mean variances. The window has this `length` from
 * `start`, on the model's clock. `onwardPaths` are taken through it from each of a few states.
 */
export function windowHistograms(
  params: Params,
  { start, length }: Pick<VixWindow, 'start' | 'length'>,
  shapes: readonly (readonly number[])[],
  draw: Draw,
  onwardPaths: number,
): Histogram[] {
  const { combine, dot } = kernels();
  const paths = { machine: freshProcessor(), count: draw.paths };
  const bytes = 4 * paths.count;
  const [{ steps }] = spansTo(params, [start]);
  const { noise, weights } = weightedNoise(paths, steps, draw, (share) => Math.exp(((share - 1) * start) / MEMORY));
  const forPieces = new Random(draw.random.index(2 ** 32));
  const forOnwards = new Random(draw.random.index(2 ** 32));
  const factors = new Factors(params, paths);
  const fineness = draw.isHalved ? 2 : 1;
  const step = factors.stepper(start / (fineness * steps), fineness);
  for (let i = 0; i < fineness * steps; i++) step(noise()[0], forPieces);

  const cells = pairs(CELL_ENDS, (from, to) => length * (to - from));
  const variances = comingVariances(params, factors, paths, cells, { ...draw, random: forOnwards, paths: onwardPaths });
  const means = variances.map((cell) => dot(bytes, cell, weights));
  return shapes.map((masses) => {
    const ratios = paths.machine.allocate(paths.count);
    variances.forEach((cell, i) => combine(bytes, ratios, 0, 1, ratios, masses[i] / (sum(masses) * means[i]), cell));
    return histogramOf(floatsAt(ratios, paths.count), floatsAt(weights, paths.count));
  });
}
