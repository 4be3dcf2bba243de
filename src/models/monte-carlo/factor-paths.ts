/**
 * Paths of a kernel that is a sum of exponentials. Each factor remembers only its last value, so a path costs in
 * proportion to its steps, where a general kernel costs their square. A fast factor needs that: it takes up to a thousand.
 */
import { quickExp } from '../../math/tabulated';
import { type Random, scramble } from '../../math/random';
import { type PathSums, SUMS } from './conditional-law';
import { exponentialKernel, type Factor } from './kernel';
import { calmPart, type CalmPart } from './mixture';
import { normalTable } from '../../machine/sobol';
import { loadingsOf, type TimeGrid } from './time-grid';

/** A factor on a grid: how its own increment is made of the two motions', and how that moves ln V now and later. */
interface Recursion {
  readonly cos: number;
  readonly sin: number;
  readonly now: number;
  readonly next: number;
  readonly fade: number;
}

function recursionOf(factor: Factor | undefined, steps: number): Recursion {
  const { reversion = 0, volOfVol = 0, angle = 0 } = factor ?? {};
  const [now, next] = loadingsOf(exponentialKernel({ reversion, volOfVol }).doubleIntegral, steps, 2);
  return { cos: Math.cos(angle), sin: Math.sin(angle), now, next, fade: Math.exp(-reversion / steps) };
}

/** Walks paths along one grid, and adds up the terms of their sums within each of `blocks` runs of steps. */
export class FactorWalk {
  private readonly first: Recursion;
  private readonly second: Recursion;
  private readonly mainVols: Float64Array;
  private readonly calm: CalmPart | undefined;

  constructor(
    factors: readonly Factor[],
    readonly grid: TimeGrid,
    readonly blocks: number,
  ) {
    [this.first, this.second] = [0, 1].map((i) => recursionOf(factors[i], grid.steps));
    const mainShare = 1 - (grid.calm?.share ?? 0);
    this.mainVols = grid.resolvedVariance.map((variance) => Math.sqrt(mainShare) * Math.exp(-variance / 4));
    this.calm = calmPart(grid);
  }

  /** Room for the terms of so many paths, with a row for each path and a column for each block. */
  allocate(count: number): PathSums<Float32Array> {
    const entries = SUMS.map((name) => [name, new Float32Array(count * this.blocks)]);
    return Object.fromEntries(entries);
  }

  /** `increments` holds those of B and of the second motion in turn. */
  walk(increments: Float64Array, terms: PathSums<Float32Array>, row: number): void {
    const { first, second, mainVols, calm, blocks } = this;
    const loading = this.grid.loadings[0][0];
    const length = this.grid.steps / blocks;
    const explainedScale = 1 / (1 + (loading * loading) / 4);
    let firstPast = 0;
    let secondPast = 0;
    for (let i = 0, at = row * blocks; i < mainVols.length; at++) {
      let move = 0;
      let variance = 0;
      let explained = 0;
      let explainedSlope = 0;
      let cube = 0;
      let fourth = 0;
      for (const end = i + length; i < end; i++) {
        const increment = increments[2 * i];
        const firstShock = first.cos * increment + first.sin * increments[2 * i + 1];
        const secondShock = second.cos * increment + second.sin * increments[2 * i + 1];
        const resolved = firstPast + first.now * firstShock + secondPast + second.now * secondShock;
        firstPast = first.fade * firstPast + first.next * firstShock;
        secondPast = second.fade * secondPast + second.next * secondShock;
        const mainVol = mainVols[i] * quickExp(resolved / 2);
        const main = mainVol * mainVol;
        if (calm === undefined) {
          move += mainVol * (increment - loading / 2);
          variance += main;
          explained += main;
          explainedSlope += main * (increment - loading);
          cube += main * mainVol;
          fourth += main * main;
          continue;
        }
        const { ratio } = calm;
        const calmVariance = calm.means[i] * quickExp(ratio * resolved);
        const inverse = 1 / (main + calmVariance);
        // A derivative in the resolved ln V, times the loading, is the drift that centres a product with the increment.
        const rise = main + ratio * calmVariance;
        const cross = calm.crossVols[i] * main * calmVariance * inverse;
        const vol = Math.sqrt(main + calm.vols[i] * calmVariance + cross);
        const drift =
          (loading * (main + ratio * calm.vols[i] * calmVariance + cross * (1 + ratio - rise * inverse))) / (2 * vol);
        move += vol * increment - drift;
        variance += main + calmVariance;
        explained += (vol * vol + drift * drift) * explainedScale;
        explainedSlope +=
          (main + calm.slope * calmVariance) * increment - loading * (main + ratio * calm.slope * calmVariance);
        cube += Math.sqrt(main + calm.tilt * calmVariance) * rise;
        fourth += (main + calm.spread * calmVariance) * (main + calm.spread * calmVariance);
      }
      terms.move[at] = move;
      terms.variance[at] = variance;
      terms.explained[at] = explained;
      terms.explainedSlope[at] = explainedSlope;
      terms.cube[at] = cube;
      terms.fourth[at] = fourth;
    }
  }
}

/** Splits each of a row's pairs of increments into `parts` pairs, by a Brownian bridge. Returns the next `counter`. */
function refine(outline: Float32Array, parts: number, counter: number, out: Float64Array): number {
  const normals = normalTable();
  const scale = 1 / Math.sqrt(parts);
  for (let step = 0; step < outline.length; step += 2) {
    const [from, to] = [step * parts, (step + 2) * parts];
    let main = outline[step] * scale;
    let side = outline[step + 1] * scale;
    for (let at = from; at < to; at += 2) {
      const bits = scramble((counter = (counter + 0x9e3779b1) | 0));
      main -= (out[at] = normals[bits & 0xffff]) * (scale * scale);
      side -= (out[at + 1] = normals[bits >>> 16]) * (scale * scale);
    }
    for (let at = from; at < to; at += 2) {
      out[at] += main;
      out[at + 1] += side;
    }
  }
  return counter;
}

/**
 * The terms of the same paths on a fine grid and on one with half its steps. `outlines` has a row for each path, with
 * the two motions' increments on a grid of at most the fine one's steps. Plain random numbers fill in the rest.
 */
export function walkFactors(
  walks: readonly [fine: FactorWalk, coarse: FactorWalk],
  outlines: Float32Array,
  count: number,
  random: Random,
): PathSums<Float32Array>[] {
  const terms = walks.map((walk) => walk.allocate(count));
  const increments = new Float64Array(2 * walks[0].grid.steps);
  const width = outlines.length / count;
  for (let row = 0, counter = random.index(2 ** 32) | 0; row < count; row++) {
    counter = refine(outlines.subarray(row * width, (row + 1) * width), increments.length / width, counter, increments);
    walks[0].walk(increments, terms[0], row);
    for (let at = 0; 2 * at < increments.length; at += 2) {
      increments[at] = Math.SQRT1_2 * (increments[2 * at] + increments[2 * at + 2]);
      increments[at + 1] = Math.SQRT1_2 * (increments[2 * at + 1] + increments[2 * at + 3]);
    }
    walks[1].walk(increments, terms[1], row);
  }
  return terms;
}
