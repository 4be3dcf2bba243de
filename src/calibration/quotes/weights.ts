/** How much each quote counts. Every function returns one array for each expiry. */
import { medianOfThree } from '../../math/statistics';
import type { ExpiryQuotes } from './expiry-quotes';

/** The floor under a half-spread, as a share of the at-the-money vol: no model is trusted closer than this. */
const SPREAD_FLOOR = 0.01;
/** The floor doubles this many deviations from the money. Wings have many tight quotes, and no model follows them closely. */
const WING_DEVIATIONS = 2;
/** Cauchy's loss halves the weight of a quote that is missed by this many of its tolerances. */
export const ROBUST_SCALE = 5;
/** Before there is a fit, a quote this far from its neighbours, as a share of their vol, has half its weight. */
export const OUTLIER_SHARE = 0.3;

const cauchy = (error: number, scale: number): number => 1 / (1 + (error / scale) ** 2);

/** One over the square of each quote's tolerance, which is its half-spread with a floor. All are 1 if `isPlain`. */
export function baseWeights(expiries: readonly ExpiryQuotes[], isPlain: boolean): Float64Array[] {
  if (isPlain) return expiries.map(({ mid }) => new Float64Array(mid.length).fill(1));
  return expiries.map(({ T, logMoneyness, bid, ask, atmVol }) => {
    const weights = new Float64Array(bid.length);
    const wing = WING_DEVIATIONS * atmVol * Math.sqrt(T);
    for (let i = 0; i < bid.length; i++) {
      const floor = SPREAD_FLOOR * atmVol * (1 + (logMoneyness[i] / wing) ** 2);
      weights[i] = 1 / (((ask[i] - bid[i]) / 2) ** 2 + floor * floor);
    }
    return weights;
  });
}

/** Lowers the weight of a quote far from the median of three in a row, so that it cannot mislead the first fit. */
export function discountOutliers(expiries: readonly ExpiryQuotes[], base: readonly Float64Array[]): Float64Array[] {
  return expiries.map(({ mid }, slice) => {
    const weights = base[slice].slice();
    for (let i = 0; i < mid.length; i++) {
      const local = medianOfThree(mid, i);
      weights[i] *= cauchy(mid[i] - local, OUTLIER_SHARE * local);
    }
    return weights;
  });
}

/**
 * The weights under which a least-squares step from these model vols lowers the fit error of `misfit.ts`. They are
 * equal if `isPlain`. A quote without a model vol gets none.
 */
export function weightsAtFit(
  expiries: readonly ExpiryQuotes[],
  base: readonly Float64Array[],
  vols: readonly Float64Array[],
  isPlain: boolean,
): Float64Array[] {
  if (isPlain) return vols.map((slice) => slice.map((vol) => (Number.isNaN(vol) ? 0 : 1)));
  return expiries.map(({ mid }, slice) => {
    const weights = base[slice].slice();
    for (let i = 0; i < mid.length; i++)
      weights[i] *= cauchy((vols[slice][i] - mid[i]) * Math.sqrt(weights[i]), ROBUST_SCALE) || 0;
    return weights;
  });
}

/** Scales the weights, in place, to sum to 1, which makes the cost a mean squared error in vol. */
export function normalise(weights: Float64Array[]): Float64Array[] {
  let total = 0;
  for (const slice of weights) for (let i = 0; i < slice.length; i++) total += slice[i];
  for (const slice of weights) for (let i = 0; i < slice.length; i++) slice[i] /= total;
  return weights;
}
