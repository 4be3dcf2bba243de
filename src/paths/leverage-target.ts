/** What a surface of vols asks of each step of local-stochastic vol, at nodes in ln(S/F). */
import { pairs } from 'd3-array';
import { InputError } from '../errors';
import { blackPrice, logBlackVega, normalCdf } from '../math/black';
import { evenGrid } from '../math/interpolate';
import { densityRatio } from '../surface/density';
import type { VolPricer } from '../surface/vol-surface';

/** The nodes are even in k / (width + |k|), so they crowd at the forward. The first and the last lie at infinity. */
export const CELLS = 64;
export const MIDDLE = CELLS / 2;
/** In at-the-money deviations. */
const WIDTH = 3;
/** A bumped surface may leave next to no density at a strike. Local variance stops at 1 / this times the implied one. */
const LEAST_DENSITY_RATIO = 0.01;
/** Stands for a total variance of 0. */
const NO_VARIANCE = 1e-16;

/** ln(S/F) at the nodes that are finite. */
export const nodesOf = (width: number): Float64Array =>
  evenGrid(1 - MIDDLE, MIDDLE - 1, CELLS - 1).map((place) => (width * place) / (MIDDLE - Math.abs(place)));

/** Each array has an entry for each node. It is NaN at infinity, and where the surface has no vol. */
export interface StepTarget {
  readonly width: number;
  /** K/F. */
  readonly strikes: Float64Array;
  /** The total implied variance that the step adds. Over `densityRatios` it is Dupire's local variance of the step. */
  readonly growths: Float64Array;
  readonly densityRatios: Float64Array;
  /** As the step begins: the put's price, its delta without the sign, and its derivative in total variance. */
  readonly puts: Float64Array;
  readonly deltas: Float64Array;
  readonly vegas: Float64Array;
}

function stepTarget(width: number, ks: Float64Array, before: Float64Array, after: Float64Array): StepTarget {
  const [strikes, growths, densityRatios, puts, deltas, vegas] = Array.from({ length: 6 }, () =>
    new Float64Array(CELLS + 1).fill(NaN),
  );
  const midway = before.map((variance, i) => (variance + after[i]) / 2);
  ks.forEach((k, i) => {
    const [left, right] = [k - ks[i - 1], ks[i + 1] - k];
    const [leftSlope, rightSlope] = [(midway[i] - midway[i - 1]) / left, (midway[i + 1] - midway[i]) / right];
    const slope = (right * leftSlope + left * rightSlope) / (left + right);
    const curvature = (2 * (rightSlope - leftSlope)) / (left + right);
    const deviation = Math.sqrt(before[i]);
    strikes[i + 1] = Math.exp(k);
    growths[i + 1] = Math.max(0, after[i] - before[i]);
    densityRatios[i + 1] = Math.max(LEAST_DENSITY_RATIO, densityRatio({ value: midway[i], slope, curvature }, k));
    puts[i + 1] = blackPrice(k, deviation) + Math.max(0, Math.expm1(k));
    deltas[i + 1] = normalCdf(k / deviation - deviation / 2);
    vegas[i + 1] = Math.exp(logBlackVega(k, deviation)) / (2 * deviation);
  });
  return { width, strikes, growths, densityRatios, puts, deltas, vegas };
}

/** `price` and `times` are in calendar years. */
export async function leverageTargets(price: VolPricer, times: readonly number[]): Promise<StepTarget[]> {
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
  return widths.map((width, step) => stepTarget(width, nodes[step], befores[step], afters[step]));
}
