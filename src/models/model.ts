import type { Curve } from '../curves/curve';
import type { Parameter, Params } from '../math/parameter';
import type { Cumulant, Cumulants } from './fourier/cumulant';
import type { VarianceProcess } from './laws/process';
import type { LearnedVix } from './laws/vix';
import type { Kernel } from './monte-carlo/kernel';
import type { Strip } from '../surface/vol-surface';

/** An exact pricer's answer for one strip. */
export interface ExactSmile {
  /** Implied vols, NaN where the pricer cannot vouch for one. */
  readonly vols: Float64Array;
  /** From a pricer on paths or on a grid: each vol's error, from sampling and from the steps together. */
  readonly errors?: Float64Array;
}

/** A vol whose error is above this share of it is given as NaN. */
const MAX_ERROR = 0.03;

/** Turns the vols that are too uncertain into NaN, and their errors too. */
export function reliable(vols: Float64Array, errors: Float64Array): Required<ExactSmile> {
  const keep = (value: number, i: number): number => (errors[i] <= MAX_ERROR * vols[i] ? value : NaN);
  return { vols: vols.map(keep), errors: errors.map(keep) };
}

export interface ExactOptions {
  /** For a Monte Carlo pricer. */
  readonly seed?: number;
  readonly paths?: number;
  /** Keeps the vols that are too uncertain to stand alone, for a caller that carries their errors into its own. */
  readonly keepsUncertain?: boolean;
  readonly signal?: AbortSignal;
  /** Called with the share of the work that is done, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

/**
 * One of the quantities that a smile depends on once vol and time are scaled out. `variance` is w(T)/T, the mean
 * forward variance to expiry. Every network also sees √w and the curve's shape, which no model needs to declare.
 */
export interface ScaleFreeInput {
  readonly name: string;
  /** The network's domain. */
  readonly min: number;
  readonly max: number;
  /** The network sees asinh(value / knee): linear below the knee, logarithmic above. Without one, it sees the value. */
  readonly knee?: number;
  value(params: Params, T: number, variance: number): number;
  /** The derivatives of `value` that are not zero: by parameter name, and by `variance`. */
  gradient(params: Params, T: number, variance: number): Params;
}

/** A condition on several parameters, or on the parameters and the curve together, that their ranges cannot express. */
export interface Constraint {
  /** Numbers of a size near 1, none of which is negative where the condition holds. */
  margins(params: Params, curve: Curve): number[];
  /**
   * The sentence with which pricers and sliders refuse a point that breaks the condition. No fit then steps there.
   * Without one, such a point still has prices, and a default fit avoids it only where they show arbitrage.
   */
  readonly refusal?: string;
}

/** What the Monte Carlo pricer of smiles needs of a model whose variance is lognormal. */
export interface Dynamics {
  readonly rho: number;
  kernel(T: number): Kernel;
}

/** The spot at a close, so many calendar years ago. */
export interface PastClose {
  readonly age: number;
  readonly spot: number;
}

/** What a model declares about itself. It needs at least one of `cumulant`, `paths`, `smile` and `exact`. */
export interface ModelDefinition {
  readonly id: string;
  readonly label: string;
  readonly parameters: readonly Parameter[];
  readonly inputs: readonly ScaleFreeInput[];
  /** The network's domain in √w, from 0, and in z = ln(K/F)/√w. */
  readonly limits: { readonly deviation: number; readonly zMin: number; readonly zMax: number };
  /** The powers of ξ whose averages describe the curve's shape to the network. */
  readonly shapePowers: readonly number[];
  /**
   * The furthest that the curve may fall before an expiry which the network is to price, as the logarithm of a ratio of
   * its averages. Without it there is no such limit.
   */
  steepestFall?(params: Params): number;
  /** For a model whose parameters fix its forward variance curve. Only `own-curve.ts` reads it. */
  ownCurve?(params: Params): Curve;
  /** What that curve is, in a few words, where it is not the model's forward variance. */
  readonly curveNote?: string;
  /** For such a model: where a fit starts, given the mean variance to the first expiry and to the last. */
  guess?(shortVariance: number, longVariance: number): Params;
  readonly constraints?: readonly Constraint[];
  /** The cumulant function of ln S. Prices from it are smooth and quick enough to use inside a fit or a drag. */
  cumulant?(params: Params, curve: Curve): Cumulants;
  /** The same for the return from `start` to `T`. */
  laterCumulant?(params: Params, start: number, T: number): Cumulant;
  /** How to simulate the model. Prices from paths are too noisy and slow for that. */
  paths?(params: Params): Dynamics;
  /** How its variance moves, for the path engine, the VIX and the hedge. A model with `paths` need not say it again. */
  variance?(params: Params): VarianceProcess;
  /** A pricer of the model's own, which is too slow for that too. */
  smile?(params: Params, strip: Strip): ExactSmile;
  /** Or one on paths of its own, which prices all the strips together. */
  exact?: Model['exact'];
  /** For a model whose exact VIX is too slow for a fit or a drag. */
  readonly learnedVix?: LearnedVix;
  /** A well-known approximation, to show beside the model. */
  readonly formula?: { readonly label: string; vol(params: Params, T: number, k: number): number };
  /** Whether one expiry's quotes are enough to determine it. */
  readonly suitsOneExpiry?: boolean;
  /** For a model whose fits have several minima: changes to the initial parameters that lead to each. */
  readonly starts?: readonly Params[];
  /** For a model whose parameters are never all determined: the weight of its prior, in place of the usual mild one. */
  readonly priorShare?: number;
  /** For a model with a memory: the parameters that the closes imply, where they are enough. They come oldest first, and end with today's spot. */
  impliedByPast?(params: Params, closes: readonly PastClose[]): Params;
  /** How many of its first parameters a trader would drag, if not all. */
  readonly leading?: number;
  /** For a model with jumps: the same without them. */
  readonly diffusion?: Model;
}

export interface Model extends ModelDefinition {
  variance(params: Params): VarianceProcess;
  /** Vols from the cumulant, or else from the model's own pricer or its paths. Unlike `priceExactly`, it does not check its arguments. */
  exact(params: Params, curve: Curve, strips: readonly Strip[], options?: ExactOptions): Promise<ExactSmile[]>;
}
