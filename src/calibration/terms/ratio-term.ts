/** The term of the cost that holds a model's skew-stickiness ratios to those that the market has shown. */
import { stepTimes, totalVariance } from '../../curves/curve';
import { refusalOf } from '../../models/check';
import { jumpsIn, varianceRate } from '../../models/jumps/parameters';
import type { Network } from '../../network/network';
import { modelRatios } from '../../pricing/spot-response';
import type { FitSpace, Point } from '../search/space';
import type { Term, Trial } from './term';

export interface RatioTarget {
  /** In years. */
  readonly T: number;
  readonly ratio: number;
  /** Its standard error. The smaller that is, the harder the fit is held. */
  readonly error: number;
}

/** A fit that is held to ratios, beside the free one. */
export interface HeldRatios {
  readonly targets: readonly RatioTarget[];
  /** The two fits' ratios, in step with the targets. */
  readonly ratios: readonly number[];
  readonly freeRatios: readonly number[];
  /** Their fit errors. */
  readonly error: number;
  readonly freeError: number;
}

/** To miss every ratio by its standard error costs this share of the free fit's cost. */
const SHARE = 0.25;
/** Where the free fit is nearly exact, its cost counts as that of this error, or else the ratios would count for nothing. */
const LEAST_FIT_ERROR = 1e-3;
/** A ratio drifts by about this much within months, however well its past is measured. */
const LEAST_RATIO_ERROR = 0.05;
/** A ratio is itself a difference of the network's vols, so a smaller step would show their rounding. */
const BUMP = 5e-3;

const ratiosAt = (network: Network, point: Point, targets: readonly RatioTarget[]): Promise<number[]> =>
  modelRatios(
    network,
    point,
    targets.map(({ T }) => T),
  );

/**
 * A huge jump that hardly ever happens would lower the ratios at little cost in fit error, and lift every variance swap
 * by points. So the swaps are held to the free fit's, with this share of the quotes' weight.
 */
const SWAP_WEIGHT = 0.1;

export function ratioTerm(
  network: Network,
  space: FitSpace,
  targets: readonly RatioTarget[],
  free: Point,
  freeCost: number,
): Term {
  const swapVols = ({ params, curve }: Point): number[] => {
    const ofJumps = varianceRate(space.model.diffusion && jumpsIn(params));
    return targets.map(({ T }) => Math.sqrt(totalVariance(curve, T) / T + ofJumps));
  };
  const figuresAt = async (point: Point): Promise<number[]> => [
    ...(await ratiosAt(network, point, targets)),
    ...swapVols(point),
  ];
  const aims = [...targets.map(({ ratio }) => ratio), ...swapVols(free)];
  const cost = SHARE * Math.max(freeCost, LEAST_FIT_ERROR ** 2);
  const weights = [
    ...targets.map(({ error }) => cost / Math.max(error, LEAST_RATIO_ERROR) ** 2),
    ...targets.map(() => SWAP_WEIGHT),
  ].map((weight) => weight / targets.length);
  // The curve's steps that begin after the last term do not move any ratio.
  const longest = Math.max(...targets.map(({ T }) => T));
  const seenSteps = 1 + stepTimes(space.template).filter((time) => time < longest).length;
  const count = Math.min(space.size, space.beforeSteps + seenSteps);

  async function add(trial: Trial): Promise<void> {
    const figures = await figuresAt(trial);
    const slopes = aims.map(() => new Float64Array(space.size));
    for (let coordinate = 0; coordinate < count; coordinate++) {
      const { point, step } = space.bump(trial.x, coordinate, BUMP);
      if (refusalOf(space.model, point.params, point.curve)) continue;
      const bumped = await figuresAt(point);
      bumped.forEach((figure, i) => (slopes[i][coordinate] = (figure - figures[i]) / step || 0));
    }
    aims.forEach((aim, i) => trial.equations.add(figures[i] - aim, weights[i], slopes[i], count));
  }
  return async (trials) => {
    for (const trial of trials) await add(trial);
  };
}

type Fitted = Point & { readonly misfit: { readonly error: number } };

export async function heldRatios(
  network: Network,
  targets: readonly RatioTarget[],
  held: Fitted,
  free: Fitted,
): Promise<HeldRatios> {
  return {
    targets,
    ratios: await ratiosAt(network, held, targets),
    freeRatios: await ratiosAt(network, free, targets),
    error: held.misfit.error,
    freeError: free.misfit.error,
  };
}
