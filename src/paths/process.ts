/** A model as the path engine sees it. */
import { type Curve, varianceBetween } from '../curves/curve';
import { type Jumps, jumpsIn } from '../models/jumps/parameters';
import type { VarianceProcess } from '../models/model';
import { scaledKernel } from '../models/monte-carlo/kernel';
import { curveFor } from '../models/own-curve';
import { modelById } from '../models/registry';
import type { Setting } from '../models/setting';
import type { Address, Machine } from './machine';

export interface Process extends VarianceProcess {
  readonly curve: Curve;
  readonly jumps?: Jumps;
  /** From calendar years to years on the model's clock. */
  readonly timeOf: (T: number) => number;
}

export function processOf({ model: id, params, curve }: Setting, timeOf: Process['timeOf'] = (T) => T): Process {
  const model = modelById(id);
  const jumps = model.diffusion && jumpsIn(params);
  return { ...model.variance(params), curve: curveFor(model, params, curve), jumps, timeOf };
}

/**
 * What a leverage function is put on: the process without its jumps, and with `share` of its vol of vol. At 0 its
 * variance is not random. Any elasticity would only be undone by the leverage.
 */
export function diffusionOf(process: Process, share: number): Process {
  const { kernel, growth = 0 } = process;
  return {
    ...process,
    kernel: { ...scaledKernel(kernel, share), mixture: kernel.mixture },
    growth: share * share * growth,
    elasticity: 0,
    jumps: undefined,
  };
}

/** The integral of the forward variance over a step. */
export const stepVariance = ({ curve }: Process, from: number, to: number): number =>
  Math.max(0, varianceBetween(curve, from, to));

/** A batch of paths. Each array has an entry for each. */
export interface Batch {
  readonly machine: Machine;
  readonly count: number;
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
  /** How many normals a step takes. The first is B's, and the last is the spot's own. */
  readonly motions: number;
  start(batch: Batch): Stepper;
  /**
   * A path that strays within a step takes its variance along. This is the rise in the log of that variance for each
   * deviation that it strays upwards: a fixed part, and a part to be divided by the step's deviation.
   */
  tilt(step: number): readonly [fixed: number, perDeviation: number];
}

/** How a step's mean of ∫ k dB rises with a normal that lifts the middle of B's path over it, and not its ends. */
export const strayLoading = ({ kernel: { doubleIntegral } }: Process, length: number): number =>
  (2 * (doubleIntegral(length) - 2 * doubleIntegral(length / 2))) / length ** 1.5;

/** The power of a step's length that its bias falls with: 1, or down to ½ where the kernel is rough on that scale. */
export function biasOrder({ kernel: { doubleIntegral } }: Process, length: number): number {
  return Math.min(1, Math.max(0.5, Math.log2(doubleIntegral(length) / doubleIntegral(length / 2)) - 1)) || 1;
}
