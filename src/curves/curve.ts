/** Forward variance curves ξ(t) = E[Vₜ]. Times are years, and levels are variances: 0.04 is a vol of 20%. */
import { bisectLeft } from 'd3-array';

export interface FlatCurve {
  readonly kind: 'flat';
  readonly level: number;
}

/** A level holds up to its time, and the last one beyond it. */
export interface PiecewiseCurve {
  readonly kind: 'piecewise';
  readonly times: readonly number[];
  readonly levels: readonly number[];
}

/** The parametric curve, ξ(t) = β₀ + β₁ e^(−t/τ₁) + β₂ (t/τ₂) e^(−t/τ₂): Eq. (4) of Baschetti, Bormetti and Rossi. */
export interface ParametricCurve {
  readonly kind: 'parametric';
  readonly beta0: number;
  readonly beta1: number;
  readonly beta2: number;
  readonly tau1: number;
  readonly tau2: number;
}

/** A parametric curve, its backbone, times a factor that steps. A factor holds up to its time, and the last one beyond it. */
export interface AdjustedCurve extends Omit<ParametricCurve, 'kind'> {
  readonly kind: 'adjusted';
  readonly times: readonly number[];
  readonly factors: readonly number[];
}

export type Curve = FlatCurve | PiecewiseCurve | ParametricCurve | AdjustedCurve;

/** The parametric curve that a curve is or rests on, if any. */
export function backboneOf(curve: ParametricCurve | AdjustedCurve): ParametricCurve;
export function backboneOf(curve: Curve): ParametricCurve | undefined;
export function backboneOf(curve: Curve): ParametricCurve | undefined {
  if (curve.kind !== 'adjusted') return curve.kind === 'parametric' ? curve : undefined;
  const { beta0, beta1, beta2, tau1, tau2 } = curve;
  return { kind: 'parametric', beta0, beta1, beta2, tau1, tau2 };
}

const NO_STEPS: readonly number[] = [];

/** The times up to which the curve's steps hold. A smooth curve has none. */
export const stepTimes = (curve: Curve): readonly number[] => ('times' in curve ? curve.times : NO_STEPS);

/** The step that holds at time `t`. */
export function stepAt(times: readonly number[], t: number): number {
  return Math.min(bisectLeft(times, t), times.length - 1);
}

/** The curve's mean over each step up to `times`. */
export function stepMeans(curve: Curve, times: readonly number[]): number[] {
  let [from, before] = [0, 0];
  return times.map((time) => {
    const total = totalVariance(curve, time);
    const mean = (total - before) / (time - from);
    [from, before] = [time, total];
    return mean;
  });
}

/** The backbone with the factors that give it the total variance of `target` at each of `times`. */
export function adjustedTo(backbone: ParametricCurve, times: readonly number[], target: Curve): AdjustedCurve {
  const means = stepMeans(backbone, times);
  return { ...backbone, kind: 'adjusted', times, factors: stepMeans(target, times).map((mean, i) => mean / means[i]) };
}

/** The shape of the slope term of the parametric curve at x = t/τ₁. */
export const decay = (x: number): number => Math.exp(-x);
/** The shape of the hump term of the parametric curve at x = t/τ₂. */
export const hump = (x: number): number => x * Math.exp(-x);
/** The average of `decay` from 0 to x. */
export const meanDecay = (x: number): number => (x === 0 ? 1 : -Math.expm1(-x) / x);
/** The average of `hump` from 0 to x. */
export const meanHump = (x: number): number => meanDecay(x) - decay(x);

export function forwardVariance(curve: Curve, t: number): number {
  switch (curve.kind) {
    case 'flat':
      return curve.level;
    case 'piecewise':
      return curve.levels[stepAt(curve.times, t)];
    case 'adjusted':
      return curve.factors[stepAt(curve.times, t)] * forwardVariance(backboneOf(curve), t);
    case 'parametric':
      return curve.beta0 + curve.beta1 * decay(t / curve.tau1) + curve.beta2 * hump(t / curve.tau2);
  }
}

/** w(T), the integral of ξ from 0 to T. */
export function totalVariance(curve: Curve, T: number): number {
  return meanTotalVariance(curve, T, T);
}

/** The integral of ξ from `start` to `end`. It visits only the steps in between, and rounding never makes it negative. */
export function varianceBetween(curve: Curve, start: number, end: number): number {
  if (!('times' in curve)) return Math.max(0, totalVariance(curve, end) - totalVariance(curve, start));
  const [backbone, heights] =
    curve.kind === 'adjusted' ? [backboneOf(curve), curve.factors] : [undefined, curve.levels];
  let [sum, before] = [0, backbone ? totalVariance(backbone, start) : start];
  for (let step = stepAt(curve.times, start), last = stepAt(curve.times, end); step <= last; step++) {
    const until = step === last ? end : curve.times[step];
    const total = backbone ? totalVariance(backbone, until) : until;
    sum += heights[step] * (total - before);
    before = total;
  }
  return Math.max(0, sum);
}

/** The average of w(t) over t from `start` to `end`. It keeps its precision on the shortest intervals. */
export function meanTotalVariance(curve: Curve, start: number, end: number): number {
  const middle = (start + end) / 2;
  switch (curve.kind) {
    case 'flat':
      return curve.level * middle;
    case 'piecewise': {
      const { times, levels } = curve;
      let sum = levels[0] * middle;
      for (let i = 1; i < levels.length && times[i - 1] < end; i++) {
        const jump = times[i - 1];
        const meanTimeSinceJump = jump <= start ? middle - jump : (end - jump) ** 2 / (2 * (end - start));
        sum += (levels[i] - levels[i - 1]) * meanTimeSinceJump;
      }
      return sum;
    }
    case 'adjusted': {
      const [backbone, { times, factors }] = [backboneOf(curve), curve];
      const whole = meanTotalVariance(backbone, start, end);
      let sum = factors[0] * whole;
      for (let i = 1; i < factors.length && times[i - 1] < end; i++) {
        const jump = times[i - 1];
        const { beta0, beta1, beta2, tau1, tau2 } = backbone;
        const before = jump * (beta0 + beta1 * meanDecay(jump / tau1) + beta2 * meanHump(jump / tau2));
        const sinceJump =
          jump <= start
            ? whole - before
            : ((meanTotalVariance(backbone, jump, end) - before) * (end - jump)) / (end - start);
        sum += (factors[i] - factors[i - 1]) * sinceJump;
      }
      return sum;
    }
    case 'parametric': {
      const { beta0, beta1, beta2, tau1, tau2 } = curve;
      const [x1, x2] = [start / tau1, start / tau2];
      const [width1, width2] = [(end - start) / tau1, (end - start) / tau2];
      const slopeTerm = x1 * meanDecay(x1) + decay(x1) * (1 - meanDecay(width1));
      const humpTerm = x2 * meanHump(x2) + decay(x2) * ((1 + x2) * (1 - meanDecay(width2)) - meanHump(width2));
      return beta0 * middle + beta1 * tau1 * slopeTerm + beta2 * tau2 * humpTerm;
    }
  }
}

/**
 * The curve's lowest level and where it lies. The time is Infinity where the curve only tends to that level. For an
 * adjusted curve it is the backbone's, which decides whether the curve is positive.
 */
export function lowestPoint(curve: Curve): { time: number; level: number } {
  if (curve.kind === 'flat') return { time: 0, level: curve.level };
  if (curve.kind === 'piecewise') {
    const level = Math.min(...curve.levels);
    return { time: curve.times[curve.levels.indexOf(level)], level };
  }
  // Only a negative hump can dig below both ends, and it has faded by 30 τ₂. The search narrows a grid in ln t.
  const start = curve.beta0 + curve.beta1;
  let lowest = start < curve.beta0 ? { time: 0, level: start } : { time: Infinity, level: curve.beta0 };
  if (curve.beta2 >= 0) return lowest;
  let dip = { time: 0, level: Infinity };
  let [from, to] = [1e-3 * Math.min(curve.tau1, curve.tau2), 30 * curve.tau2];
  for (const points of [48, 8, 8, 8, 8, 8]) {
    const ratio = (to / from) ** (1 / points);
    for (let i = 0, time = from; i <= points; i++, time *= ratio) {
      const level = forwardVariance(curve, time);
      if (level < dip.level) dip = { time, level };
    }
    [from, to] = [dip.time / ratio, dip.time * ratio];
  }
  if (dip.level < lowest.level) lowest = dip;
  return lowest;
}
