/**
 * A kernel on a grid of equal steps. Only the Brownian increment of each step is simulated. With a small H, most of the
 * variance of ln V arises within the steps of any affordable grid, so V is never sampled at a point. Each step instead
 * contributes its expectation given the increments. What the increments determine is called resolved. The unresolved
 * rest is put back through its moments.
 */
import { gaussLegendre } from '../../math/gauss';
import { type Kernel, type Mixture, scaledKernel } from './kernel';

/** The moments take in pairs of steps up to this far apart. */
const LAGS = 12;
/** They are computed as if this many steps had gone before. */
const HISTORY = 96;

export interface TimeGrid {
  readonly steps: number;
  /** For B, and then for any second motion. Entry n is how a step's mean ln V rises with the increment n steps before. */
  readonly loadings: readonly Float64Array[];
  /** The variance of each step's mean ln V, as far as the increments determine it. */
  readonly resolvedVariance: Float64Array;
  /** Each step's expected vol over the root of its expected variance. The more V moves within it, the lower this is. */
  readonly resolvedVol: Float64Array;
  readonly unresolved: UnresolvedMoments;
  /** Under a mixture, the fields above describe its main part, and this is the grid of its calm part. */
  readonly calm?: TimeGrid & Mixture;
}

/**
 * Taking expectations removes some randomness from a step's ∫√V dB and ∫V dt. These are the moments of what is removed,
 * in units of the step's variance. Each is the continuous model's moment less the grid's, so adding it back is exact.
 */
export interface UnresolvedMoments {
  /** The variance left in ∫√V dB. */
  readonly variance: number;
  /** How that variance rises with the step's own increment. */
  readonly varianceSlope: number;
  /** The covariance of what is left of the two integrals. */
  readonly covariance: number;
  /** The third cumulant of what is left of ∫√V dB. */
  readonly thirdCumulant: number;
  /** The variance left in ∫V dt. */
  readonly varianceOfVariance: number;
}

/** The first `count` of a motion's loadings, from its kernel's double integral. */
export function loadingsOf(integral: Kernel['doubleIntegral'], steps: number, count: number): Float64Array {
  const at = Float64Array.from({ length: count + 1 }, (_, i) => integral(i / steps));
  return at.subarray(1).map((next, lag) => (next - 2 * at[lag] + (lag > 0 ? at[lag - 1] : 0)) * steps ** 1.5);
}

export function makeGrid(kernel: Kernel, steps: number): TimeGrid {
  const h = 1 / steps;
  const loadings = [kernel.doubleIntegral, kernel.sideIntegral].flatMap((integral) =>
    integral ? [loadingsOf(integral, steps, Math.max(steps, HISTORY + LAGS))] : [],
  );

  const resolvedVariance = new Float64Array(steps);
  const resolvedVol = new Float64Array(steps);
  for (let i = 0, resolved = 0; i < steps; i++) {
    for (const motion of loadings) resolved += motion[i] ** 2;
    resolvedVariance[i] = resolved;
    for (const [t, weight] of stepRule(i)) resolvedVol[i] += weight * Math.exp((resolved - kernel.variance(t * h)) / 8);
  }
  const { mixture } = kernel;
  const calm = mixture && { ...mixture, ...makeGrid(scaledKernel(kernel, mixture.ratio), steps) };
  return { steps, loadings, resolvedVariance, resolvedVol, unresolved: unresolvedMoments(kernel, h, loadings), calm };
}

/**
 * Each moment is the expected product of lognormal factors at two times. Far from time 0, that depends only on the
 * variogram, the variance of the change in ln V between them. So it is one integral over the lag in the model, and one
 * sum over lags on the grid.
 */
function unresolvedMoments(kernel: Kernel, h: number, motions: readonly Float64Array[]): UnresolvedMoments {
  const [loadings] = motions;
  const history = (HISTORY - 0.5) * h;
  let unresolvedVariance = kernel.variance(history);
  for (const motion of motions) for (let i = 0; i < HISTORY; i++) unresolvedVariance -= motion[i] ** 2;

  // A leverage says how an increment moves later vol or variance. Persistence is the autocovariance of the variance.
  const model = { volLeverage: 0, varianceLeverage: 0, persistence: 0 };
  const grid = { ...model };
  for (let lag = 0; lag <= LAGS; lag++) {
    let variogram = 0;
    for (const motion of motions) {
      for (let i = -lag; i < HISTORY; i++) variogram += (motion[i + lag] - (i < 0 ? 0 : motion[i])) ** 2;
    }
    grid.volLeverage += loadings[lag] * Math.exp(-variogram / 8);
    grid.varianceLeverage += loadings[lag] * Math.exp(-variogram / 4);
    grid.persistence += (lag === 0 ? 1 : 2) * Math.exp(-variogram / 2);

    for (const [t, weight] of stepRule(lag)) {
      // Times in two steps that lie LAGS apart can be up to a step further apart, but ever fewer pairs of them are.
      const share = weight * Math.min(1, LAGS + 1 - t);
      const loading = kernel.value(t * h) * Math.sqrt(h);
      const decay = Math.exp(-kernel.variogram(history, t * h) / 8);
      model.volLeverage += share * loading * decay;
      model.varianceLeverage += share * loading * decay ** 2;
      model.persistence += 2 * share * decay ** 4;
    }
  }

  const resolvedVol = Math.exp(-unresolvedVariance / 8);
  const ownLoading = loadings[0] / 2;
  const varianceSlope = model.volLeverage - resolvedVol ** 2 * grid.volLeverage;
  const covariance = model.varianceLeverage / resolvedVol ** 3 - resolvedVol * grid.varianceLeverage;
  const thirdCumulant =
    3 * covariance - 2 * (resolvedVol * ownLoading) ** 3 - 3 * resolvedVol * varianceSlope * (1 + 2 * ownLoading ** 2);
  const variance = Math.max(0, 1 - resolvedVol ** 2 * (1 + ownLoading ** 2));
  const varianceOfVariance = Math.max(0, model.persistence / resolvedVol ** 8 - grid.persistence);
  // A smooth kernel leaves too little variance in ∫√V dB to carry its third cumulant without growing a false tail. The
  // excess is left to the extrapolation: for such a kernel it is of the same order as the rest of the bias.
  const limit = 3 * variance * Math.sqrt(varianceOfVariance);
  return {
    variance,
    varianceSlope,
    covariance,
    thirdCumulant: Math.min(limit, Math.max(-limit, thirdCumulant)),
    varianceOfVariance,
  };
}

type Rule = readonly (readonly [node: number, weight: number])[];

/** A Gauss rule on [0, 1] in the variable t^(1/power). */
function powerRule(points: number, power: number): Rule {
  const { nodes, weights } = gaussLegendre(points);
  return Array.from(nodes, (node, i) => [node ** power, weights[i] * power * node ** (power - 1)]);
}

/** The power crowds the first step's nodes towards 0, where a rough kernel is singular. */
const FIRST_STEP_RULE = powerRule(20, 4);
const LATER_STEP_RULE = powerRule(4, 1);

function stepRule(step: number): Rule {
  return step === 0 ? FIRST_STEP_RULE : LATER_STEP_RULE.map(([t, weight]) => [step + t, weight]);
}
