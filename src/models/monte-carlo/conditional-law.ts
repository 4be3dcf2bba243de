/**
 * From one volatility path to the law of the price at expiry. V is the variance, ξ its forward curve, and B the
 * Brownian motion that drives it. Given all of B, the price is lognormal, and depends on B only through ∫√V dB and ∫V
 * dt.
 */
import { mean } from 'd3-array';
import { totalVariance, type Curve } from '../../curves/curve';
import type { TimeGrid } from './time-grid';

/** What a price depends on besides the kernel. Prices that differ only in these can share their paths. */
export interface PriceProcess {
  readonly rho: number;
  readonly curve: Curve;
  readonly T: number;
  /** Where the paths end, if they are shared with a later expiry. */
  readonly horizon?: number;
}

/**
 * A path is reduced to six weighted sums over its steps. Each step has a vol factor, which is the root of its expected
 * V/ξ given the simulated increments of B. It also has a shock, which is its own increment less a small drift, since
 * the increment raises the vol within the step too.
 */
export interface PathSums<T> {
  /** The move of the log price that the increments explain, which is ρ ∫√V dB. It sums vol factors times shocks. */
  readonly move: T;
  /** The expected ∫V dt. It sums the squared vol factors. */
  readonly variance: T;
  /** The part of that variance which `move` already accounts for. It sums the squared vol factors too. */
  readonly explained: T;
  /** How the increments change that part. It sums the squared vol factors times the increments, less the mean of that. */
  readonly explainedSlope: T;
  /** The cubes of the vol factors set the size of the skew that arises within the steps. */
  readonly cube: T;
  /** Their fourth powers set the size of the kurtosis. */
  readonly fourth: T;
}

export const SUMS = ['move', 'variance', 'explained', 'explainedSlope', 'cube', 'fourth'] as const;

/** A price process on a time grid. */
export interface StepTerms {
  /** The weight of each step, or of the steps of each block, in each sum. */
  readonly weights: PathSums<Float64Array>;
  /** The mean of the sum `variance`. */
  readonly totalVariance: number;
  /** Multiplied by `cube`, this is the log price's third cumulant. */
  readonly skew: number;
  /** Multiplied by `cube`, this is the drift that keeps the skewed price a martingale. */
  readonly skewDrift: number;
  /** The largest share of a path's variance that may count as explained. */
  readonly maxExplained: number;
}

/** The curve is read at this many points in a step, since the mean of √ξ is not the root of the mean of ξ. */
const SUBSTEPS = 4;

/** With fewer `blocks` than steps, the steps of a block share their weights. */
export function stepTerms(
  { rho, curve, T, horizon = T }: PriceProcess,
  grid: TimeGrid,
  blocks = grid.steps,
): StepTerms {
  const { steps, resolvedVol, unresolved } = grid;
  const ownLoading = grid.loadings[0][0] / 2;
  const length = steps / blocks;
  const variance = new Float64Array(blocks);
  const deviation = new Float64Array(blocks);
  for (let i = 0, before = 0; i < blocks * SUBSTEPS; i++) {
    const time = (horizon * (i + 1)) / (blocks * SUBSTEPS);
    const after = totalVariance(curve, Math.min(T, time));
    const block = Math.floor(i / SUBSTEPS);
    variance[block] += (after - before) / length;
    deviation[block] += Math.sqrt(Math.max(0, after - before) / (SUBSTEPS * length));
    before = after;
    if (time < T || T === horizon) continue;
    // The block in which an earlier expiry lies has its variance spread evenly, so that all of it moves with B.
    deviation[block] = Math.sqrt(variance[block]);
    break;
  }
  const move = deviation.map((value, i) => rho * value * mean(resolvedVol.subarray(i * length, (i + 1) * length))!);
  return {
    weights: {
      move,
      variance,
      explained: move.map((value) => value ** 2 * (1 + ownLoading ** 2)),
      explainedSlope: deviation.map((value) => -((rho * value) ** 2) * unresolved.varianceSlope),
      cube: variance.map((value, i) => value * deviation[i]),
      fourth: variance.map((value) => value ** 2 * unresolved.varianceOfVariance),
    },
    totalVariance: totalVariance(curve, T),
    skew: rho ** 3 * unresolved.thirdCumulant + 3 * rho * (1 - rho ** 2) * unresolved.covariance,
    skewDrift: rho ** 3 * (unresolved.thirdCumulant / 6 - unresolved.covariance / 2),
    maxExplained: (1 + rho ** 2) / 2,
  };
}

/** A lognormal law for the price at expiry. */
export interface Lognormal {
  logForward: number;
  deviation: number;
}

/** The mixing variable may move the mean by at most this share of the deviation. */
const MAX_MEAN_SHARE = 0.6;
/** It may give the log of the remaining variance at most this deviation. */
const MAX_VOL_OF_VARIANCE = 1.5;

/**
 * Given the increments, the log price is nearly normal, with a little skew and kurtosis from inside the steps. One more
 * normal variable, `mixing`, supplies both by moving the mean and the variance together. Given that too, the price is
 * lognormal. The result is written to `law`, as this runs once for every path.
 */
export function conditionalLaw(terms: StepTerms, sums: PathSums<number>, mixing: number, law: Lognormal): void {
  const explained = Math.min(Math.max(0, sums.explained + sums.explainedSlope), terms.maxExplained * sums.variance);
  const remaining = sums.variance - explained;
  const deviation = Math.sqrt(remaining);
  const skewness = (terms.skew * sums.cube) / (remaining * deviation);
  // The kurtosis sets the vol of the remaining variance, unless the skewness needs more.
  const wanted = Math.sqrt(Math.log1p(sums.fourth / sums.variance ** 2));
  const volOfVariance = Math.max(wanted, Math.abs(skewness) / (3 * MAX_MEAN_SHARE), 1e-12);
  const meanShare = skewness / (3 * volOfVariance);
  const kept = 1 - meanShare * meanShare;
  const volOfRest = Math.min(MAX_VOL_OF_VARIANCE, volOfVariance / kept);
  const shift = meanShare * deviation;

  // On a path of huge variance the skew's drift would outgrow the usual one, so it may at most cancel it.
  const cubic = terms.skewDrift * sums.cube;
  const drift = cubic > 0 ? -(explained * explained) / (2 * explained + 4 * cubic) : cubic - explained / 2;
  law.logForward = sums.move + drift + shift * (mixing - shift / 2);
  law.deviation = deviation * Math.sqrt(kept) * Math.exp((volOfRest / 2) * (mixing - volOfRest / 2));
}
