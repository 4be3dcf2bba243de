import type { Curve } from '../curves/curve';
import type { RunningClock } from '../market/clock';
import type { Market } from '../market/surface';
import type { Params } from '../math/parameter';
import type { VixMisfit } from '../vix/misfit';
import type { StopReason } from './solver/levenberg-marquardt';
import type { HeldRatios, RatioTarget } from './terms/ratio-term';

export type { StopReason };

export const CURVE_CHOICES = ['adjusted', 'flat', 'parametric', 'piecewise', 'per-expiry', 'variance-swap'] as const;
export type CurveChoice = (typeof CURVE_CHOICES)[number];

export const WEIGHT_CHOICES = ['spread', 'equal'] as const;
export type WeightChoice = (typeof WEIGHT_CHOICES)[number];

export const PRICER_CHOICES = ['network', 'exact'] as const;
export type PricerChoice = (typeof PRICER_CHOICES)[number];

export const MAX_STARTS = 1000;
export const MAX_VIX_WEIGHT = 100;

export interface CalibrationOptions {
  /** Default `network`. `exact` uses no network, takes seconds, and needs a model with a Fourier pricer. */
  readonly pricer?: PricerChoice;
  /**
   * Default `adjusted`: the parametric curve, times what each expiry needs. It does not apply to a model with a curve of
   * its own.
   */
  readonly curve?: CurveChoice;
  /** Default `spread`: by bid-ask spread, with a floor, under a robust loss. `equal` is plain least squares. */
  readonly weights?: WeightChoice;
  /**
   * Parameters to hold, by name: the model's, `beta0` to `tau2`, `factor1`, `factor2`, … for an adjusted
   * curve's steps, `level` for a flat curve, and `level1`, `level2`, … for a stepped one.
   */
  readonly fixed?: Params;
  /** Refit from here alone, instead of searching. A start whose curve does not suit the fit is passed over. */
  readonly start?: { readonly params: Params; readonly curve?: Curve };
  /** An earlier fit of the same model. Each parameter stays near it, unless the quotes call for a move. */
  readonly anchor?: { readonly params: Params; readonly curve: Curve };
  /** Skew-stickiness ratios to hold the fit to, such as `realisedRatios` measures. They cost some fit error. */
  readonly ratios?: readonly RatioTarget[];
  /** The ISO days of known events. An adjusted curve gives each its own step. */
  readonly eventDates?: readonly string[];
  /** VIX options of the same moment, in calendar time, to fit as well. Each slice's forward is its future. */
  readonly vix?: Market;
  /** What the VIX's misses are multiplied by, from 0 to 100. Default 1. */
  readonly vixWeight?: number;
  /** With `vix`: the trading clock that the surface was put on, if any. */
  readonly clock?: RunningClock;
  /** The number of starts to run side by side. The default depends on the curve. */
  readonly starts?: number;
  /** Seeds the starts. Default 1. */
  readonly seed?: number;
  /** Aborting rejects the calibration with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called and awaited after each step: a worker yields here to hear a cancellation. */
  readonly onProgress?: (progress: Progress) => void | Promise<void>;
}

/** The best fit so far. */
export interface Progress {
  readonly evaluations: number;
  readonly params: Params;
  readonly curve: Curve;
  /** The root of the present step's weighted cost. It only shows progress: the result's measure is `misfit.error`. */
  readonly rmse: number;
}

/** Something a user should know before trusting the fit. */
export interface Flag {
  readonly code:
    | 'at-bound'
    | 'undetermined'
    | 'idle'
    | 'not-converged'
    | 'outside-network'
    | 'left-out'
    | 'too-few-quotes'
    | 'thin-market'
    | 'poor-fit'
    | 'arbitrage';
  readonly parameter?: string;
  /** A sentence in plain words. */
  readonly message: string;
}

/** Errors are against mid vols, in vol. One that has no quotes to go by is NaN. */
export interface Misfit {
  /**
   * The fit error, which is what a fit minimises: the typical miss, with tight quotes near the money counting most
   * and far misses damped. Under equal weights it is the plain RMSE. Either way, a quote that the model cannot price
   * counts as missed by its whole vol, so that no model gains by leaving one out.
   */
  readonly error: number;
  /** The plain RMSE of the priced quotes: of all, of those within one deviation of the forward, and of the rest. */
  readonly rmse: number;
  readonly nearMoney: number;
  readonly wings: number;
  /** The share of the quotes with a spread whose spread holds the model's vol. */
  readonly inside: number;
  /** The quotes with a model vol and without, the priced ones near the money, and all that have a spread. */
  readonly counts: Readonly<Record<'priced' | 'unpriced' | 'nearMoney' | 'twoSided', number>>;
}

export interface SliceFit {
  readonly T: number;
  readonly rmse: number;
  readonly misfit: Misfit;
  /** The model's vol at each quote, NaN for a quote that no pricer could vouch for and that was left out. */
  readonly vols: Float64Array;
}

/** An anchored fit beside the free one. A move is from the anchor: the RMS over the parameters, each in its own unit. */
export interface Anchoring {
  /** Of the model's parameters, and then of the curve's. */
  readonly move: number;
  readonly freeMove: number;
  readonly curveMove: number;
  readonly freeCurveMove: number;
  /** Their fit errors. */
  readonly error: number;
  readonly freeError: number;
}

export interface Fit {
  readonly model: string;
  readonly params: Params;
  readonly curve: Curve;
  /** The unweighted error against mid vols, over all quotes used. */
  readonly rmse: number;
  /** `misfit.error` is the measure that the fit minimised. */
  readonly misfit: Misfit;
  /** By the names that `fixed` takes. Held parameters have none, and undetermined ones may have Infinity. */
  readonly standardErrors: Params;
  readonly stopReason: StopReason;
  readonly flags: readonly Flag[];
  /** How many quotes were used, how many of those the exact pricer priced, and how many were left out. */
  readonly quotes: { readonly used: number; readonly exact: number; readonly leftOut: number };
  /** In step with the surface's slices. */
  readonly slices: readonly SliceFit[];
  /** Only where the VIX was fitted too. `jointError` is what that fit minimised: `misfit.error` with the VIX's misses. */
  readonly vix?: VixMisfit & { readonly jointError: number };
  /** Only where the fit was given an anchor. */
  readonly anchoring?: Anchoring;
  /** Only where the fit was held to ratios. */
  readonly heldRatios?: HeldRatios;
  /** Batched passes through the pricer. */
  readonly evaluations: number;
  /** Where the network ran, if one did: `wasm`, `webgl` or `webgpu`. */
  readonly backend?: string;
  readonly elapsedMs: number;
}
