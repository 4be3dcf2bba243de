/** All that the path engine, the VIX and the hedge ask of a model's variance. Each law supplies it in a file of its own. */
import type { Curve } from '../../curves/curve';
import type { Address, Paths } from '../../machine/machine';
import type { Params } from '../../math/parameter';
import type { Random } from '../../math/random';
import type { Precision, VixLaw, VixWindow } from './vix';

/** How the variance V moves about its forward curve ξ. Times are years on the model's clock. */
export interface VarianceProcess {
  /** Its steps through these times, which start with 0. */
  scheme(curve: Curve, times: readonly number[]): Scheme;
  /** Throws an InputError if the model has no VIX. */
  vix(window: VixWindow, precision: Precision): VixLaw;
  /** What a leverage function is put on: the same with `share` of its vol of vol. At 0 its variance is not random. */
  scaled(share: number): VarianceProcess;
  /** The mean rise in ln ξ, between two times where ξ is `level`, for each unit of a small rise in the log spot. */
  response(from: number, to: number, level: number, spotVol: number): number;
  /** For a model whose parameters hold today's state: the parameters after that rise. */
  paramsAfter?(move: number, spotVol: number): Params;
  /** Whether a step needs a mean over its whole batch, which must then be large and on the processor. */
  readonly needsWholeBatch?: boolean;
  /** V may also be multiplied by e^(growth × t), and by S/F to the power of `elasticity`. */
  readonly growth?: number;
  readonly elasticity?: number;
}

/** A batch of paths. Each array has an entry for each. */
export interface Batch extends Paths {
  /** The size of an array, as the kernels take it. */
  readonly bytes: number;
  /** ln(S/F), against the forward to the time that the paths have reached. */
  readonly logSpots: Address;
  /** Over the step being taken: ∫√V dW and ∫V dt. */
  readonly moves: Address;
  readonly variances: Address;
}

export interface Stepper {
  /** Fills in the batch's variances with what the coming step's are expected to be, but for any elasticity. */
  expect(step: number): void;
  /** Fills in the batch's moves and variances. Steps are taken in turn. */
  take(step: number, normals: readonly Address[]): void;
}

/** A variance process on a grid of times. */
export interface Scheme {
  /** How many normals a step takes. The first moves the variance, and the last moves the spot. */
  readonly motions: number;
  /** The steps' bias falls with their length to this power. */
  readonly biasOrder: number;
  start(batch: Batch, random: Random): Stepper;
  /**
   * A path that strays within a step takes its variance along. This is the rise in the log of that variance for each
   * deviation that it strays upwards: a fixed part, and a part to be divided by the step's deviation.
   */
  tilt(step: number): readonly [fixed: number, perDeviation: number];
}
