/** What the laws with a kernel share. A kernel that is a sum of exponentials needs no history: each factor remembers one number for each path. */
import { min, pairs, range } from 'd3-array';
import type { Factor, Kernel } from '../monte-carlo/kernel';
import type { Address, Machine } from '../../machine/machine';

/** The kernel's factors for paths on these times. */
export const factorsOn = (kernel: Kernel, times: readonly number[]): readonly Factor[] =>
  kernel.asFactors(Math.max(min(pairs(times, (from, to) => to - from))!, 1e-5 * times.at(-1)!), times.at(-1)!);

/**
 * Suppose that the motion B bulges in the middle of a step, by one deviation, and keeps both its ends. The step's mean
 * of ∫ k dB then rises by this much.
 */
export const strayLoading = ({ doubleIntegral }: Kernel, length: number): number =>
  (2 * (doubleIntegral(length) - 2 * doubleIntegral(length / 2))) / length ** 1.5;

/** The power of a step's length that its bias falls with: 1, or down to ½ where the kernel is rough on that scale. */
export function biasOrderOn({ doubleIntegral }: Kernel, times: readonly number[]): number {
  const length = times.at(-1)! / (times.length - 1);
  return Math.min(1, Math.max(0.5, Math.log2(doubleIntegral(length) / doubleIntegral(length / 2)) - 1)) || 1;
}

/** The kernel's mean over a span of lags. */
export const meanKernel = ({ integral, value }: Kernel, from: number, to: number): number =>
  to > from ? (integral(to) - integral(from)) / (to - from) : value(from);

/** What a step does to a factor. */
export interface Update {
  /** The share of its value that outlasts the step. */
  readonly fade: number;
  /** What it gains from the step's shocks, along B and along the second motion. */
  readonly gain: number;
  readonly sideGain: number;
  /** The weight of its new value in the next step. */
  readonly weight: number;
}

export class Memory {
  /** The weighted sum of the factors, for the coming step. */
  readonly past: Address;
  private readonly values: Address[];

  constructor(
    private readonly machine: Machine,
    factors: number,
    private readonly count: number,
  ) {
    this.past = machine.allocate(count);
    this.values = range(factors).map(() => machine.allocate(count));
  }

  remember(updates: readonly Update[], shocks: Address, sideShocks = shocks): void {
    const { count, values, past } = this;
    updates.forEach(({ fade, gain, sideGain, weight }, i) =>
      this.machine.kernels.remember(
        4 * count,
        values[i],
        past,
        shocks,
        sideShocks,
        fade,
        gain,
        sideGain,
        weight,
        i > 0 ? 1 : 0,
      ),
    );
  }
}
