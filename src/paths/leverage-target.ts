/** What a surface of vols asks of each step of local-stochastic vol, at nodes in ln(S/F). */
import { pairs } from 'd3-array';
import { InputError } from '../errors';
import { blackPrice, impliedDeviation, logBlackVega, normalCdf } from '../math/black';
import { evenGrid } from '../math/interpolate';
import type { Jumps } from '../models/jumps/parameters';
import { jumpGains } from './jump-room';
import type { Process } from './process';
import { densityRatio } from '../surface/density';
import type { VolPricer } from '../surface/vol-surface';
import { CELLS, MIDDLE, TARGETS } from '../machine/kernels/leverage-table';

/** In at-the-money deviations. */
const WIDTH = 3;
/** A bumped surface may leave next to no density at a strike. Local variance stops at 1 / this times the implied one. */
const LEAST_DENSITY_RATIO = 0.01;
/** Stands for a total variance of 0. */
const NO_VARIANCE = 1e-16;

/** ln(S/F) at the nodes that are finite. */
export const nodesOf = (width: number): Float64Array =>
  evenGrid(1 - MIDDLE, MIDDLE - 1, CELLS - 1).map((place) => (width * place) / (MIDDLE - Math.abs(place)));

export interface StepTarget {
  readonly width: number;
  /**
   * Each node has the total implied variance that the step's diffusion adds, and the density ratio over which that is Dupire's local
   * variance. Then come K/F and, as the step begins, the put's price, its delta without the sign, and 1 over its
   * derivative in total variance.
   */
  readonly nodes: Float32Array;
}

/** At infinity, and where the surface has no vol. A GPU has no NaN that can be relied on. */
const NO_TARGET = [-1, 1, 0, 0, 0, 0];
/** These keep the kernel's products within single precision. */
const LARGEST = { logMoneyness: 40, perVega: 1e18 };

/** However much the jumps take, a step keeps this share of its variance. Later steps make up for it. */
const LEAST_DIFFUSION = 0.02;

/** The total implied variances once the jumps of a step have been made, which is before its diffusion. */
function afterJumps(
  jumps: Jumps,
  years: number,
  ks: Float64Array,
  before: Float64Array,
  after: Float64Array,
): Float64Array {
  return jumpGains(jumps, ks, before).map((gain, i) => {
    const price = blackPrice(ks[i], Math.sqrt(before[i])) + years * gain;
    const variance = impliedDeviation(ks[i], Math.log(price)) ** 2 || before[i];
    return Math.min(variance, after[i] - LEAST_DIFFUSION * Math.max(0, after[i] - before[i]));
  });
}

function stepTarget(
  width: number,
  ks: Float64Array,
  before: Float64Array,
  jumped: Float64Array,
  after: Float64Array,
): StepTarget {
  const nodes = new Float32Array(TARGETS * (CELLS + 1));
  for (let node = 0; node <= CELLS; node++) nodes.set(NO_TARGET, TARGETS * node);
  const midway = before.map((variance, i) => (variance + after[i]) / 2);
  ks.forEach((k, i) => {
    const [left, right] = [k - ks[i - 1], ks[i + 1] - k];
    const [leftSlope, rightSlope] = [(midway[i] - midway[i - 1]) / left, (midway[i + 1] - midway[i]) / right];
    const slope = (right * leftSlope + left * rightSlope) / (left + right);
    const curvature = (2 * (rightSlope - leftSlope)) / (left + right);
    const deviation = Math.sqrt(jumped[i]);
    const target = [
      Math.max(0, after[i] - jumped[i]),
      Math.max(LEAST_DENSITY_RATIO, densityRatio({ value: midway[i], slope, curvature }, k)),
      Math.exp(k),
      blackPrice(k, deviation) + Math.max(0, Math.expm1(k)),
      normalCdf(k / deviation - deviation / 2),
      Math.min(LARGEST.perVega, 2 * deviation * Math.exp(-logBlackVega(k, deviation))),
    ];
    if (k < LARGEST.logMoneyness && target.every(Number.isFinite)) nodes.set(target, TARGETS * (i + 1));
  });
  return { width, nodes };
}

/** `price` and `times` are in calendar years. */
export async function leverageTargets(
  price: VolPricer,
  times: readonly number[],
  { jumps, timeOf }: Process,
): Promise<StepTarget[]> {
  const ends = times.slice(1);
  const variancesAt = async (Ts: readonly number[], strikes: readonly Float64Array[]): Promise<Float64Array[]> =>
    (await price(Ts.map((T, i) => ({ T, logMoneyness: strikes[i] })))).map((vols, i) =>
      vols.map((vol) => vol * vol * Ts[i] + NO_VARIANCE),
    );
  const atTheMoney = await variancesAt(
    ends,
    ends.map(() => Float64Array.of(0)),
  );
  const missing = atTheMoney.findIndex(([variance]) => !(variance > 0));
  if (missing >= 0) {
    throw new InputError('no-vol', `There is no vol at the money at ${+ends[missing].toPrecision(3)} years.`);
  }
  const widths = pairs([[0], ...atTheMoney], ([before], [after]) => WIDTH * Math.sqrt((before + after) / 2));
  const nodes = widths.map(nodesOf);
  const afters = await variancesAt(ends, nodes);
  const befores = [nodes[0].map(() => NO_VARIANCE), ...(await variancesAt(ends.slice(0, -1), nodes.slice(1)))];
  return widths.map((width, step) => {
    const years = timeOf(times[step + 1]) - timeOf(times[step]);
    const jumped = jumps ? afterJumps(jumps, years, nodes[step], befores[step], afters[step]) : befores[step];
    return stepTarget(width, nodes[step], befores[step], jumped, afters[step]);
  });
}
