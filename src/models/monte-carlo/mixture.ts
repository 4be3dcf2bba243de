/**
 * A variance that is a mixture, V = main + calm. Each part is lognormal and has a grid of its own. What a step leaves
 * unresolved lies between the two grids' values, by the parts' shares in that step.
 */
import { gaussHermite } from '../../math/gauss';
import type { TimeGrid, UnresolvedMoments } from './time-grid';

/** All but the means are relative to the main part's values, so that a path's sums can take that part's weights. */
export interface CalmPart {
  readonly ratio: number;
  /** For each step, the part's V/ξ where the resolved ln V is 0. */
  readonly means: Float64Array;
  /** A step's squared expected vol is main + vols × calm + crossVols × main × calm / V. That is exact for equal parts too. */
  readonly vols: Float64Array;
  readonly crossVols: Float64Array;
  /** The calm part's weight in the slope of the unresolved variance, in its skew, and in its kurtosis. */
  readonly slope: number;
  readonly tilt: number;
  readonly spread: number;
}

const NORMAL = gaussHermite(16);

/** The expected vol of two equal parts with a mean variance of 1, where the main part's own would be `resolvedVol`. */
function evenMixtureVol(resolvedVol: number, ratio: number): number {
  const deviation = Math.sqrt(Math.max(0, -8 * Math.log(resolvedVol)));
  const part = (x: number, size: number): number => Math.exp(size * (x - size / 2)) / 2;
  return NORMAL.nodes.reduce(
    (mean, x, i) => mean + NORMAL.weights[i] * Math.sqrt(part(x, deviation) + part(x, ratio * deviation)),
    0,
  );
}

export function calmPart({ calm, resolvedVol, unresolved }: TimeGrid): CalmPart | undefined {
  if (!calm) return undefined;
  const { share, ratio } = calm;
  const vols = resolvedVol.map((vol, i) => (calm.resolvedVol[i] / vol) ** 2);
  const relative = (name: keyof UnresolvedMoments): number =>
    unresolved[name] > 0 ? Math.max(0, calm.unresolved[name] / unresolved[name]) : 0;
  return {
    ratio,
    means: calm.resolvedVariance.map((variance) => share * Math.exp(-variance / 2)),
    vols,
    crossVols: resolvedVol.map((vol, i) => 4 * (evenMixtureVol(vol, ratio) / vol) ** 2 - 2 * (1 + vols[i])),
    slope: relative('varianceSlope'),
    tilt: Math.min(1, (relative('covariance') / ratio) ** 2 || 1),
    spread: Math.sqrt(relative('varianceOfVariance')),
  };
}
