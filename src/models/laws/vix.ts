/** The VIX at a later time: 100 times the vol of the 30-day log contract, as it will then stand. */
import type { Side } from '../../market/surface';
import type { Params } from '../../math/parameter';

/** In calendar years. */
export const WINDOW = 30 / 365;

/** From the log contract's total variance over the window. */
export const vixOf = (variance: number): number => 100 * Math.sqrt(variance / WINDOW);

/** One expiry's 30 days, on the model's clock. */
export interface VixWindow {
  readonly start: number;
  readonly length: number;
  /** The integral of the forward variance between any two times. */
  variance(from: number, to: number): number;
  /** The window's variance that is not random. */
  readonly fromJumps: number;
}

/** For values, for smiles that must follow a drag, and for the steps of a fit. */
export type Precision = 'fine' | 'quick' | 'rough';

/** Means at one expiry, in points and not discounted. */
export interface VixLaw {
  readonly future: number;
  option(type: Side, strike: number): number;
  /** From a law on paths: that option's error. The future's is that of a call struck at 0. */
  errorOf?(type: Side, strike: number): number;
}

/** What a model's VIX network sees, and what its outputs mean. */
export interface LearnedVix {
  readonly inputs: number;
  readonly outputs: number;
  /** Whether the network was trained on such a window. */
  covers(window: Pick<VixWindow, 'start' | 'length'>): boolean;
  inputsOf(params: Params, window: VixWindow): number[];
  lawOf(outputs: Float32Array, window: VixWindow): VixLaw;
}

/**
 * The law of a VIX that is a smooth function of a normal variable, from its `levels` on an even grid of that variable,
 * whose `weights` are the trapezoid rule's. There is a row of levels for each of the `rowWeights`.
 */
export function lawOnGrid(levels: readonly number[], weights: Float64Array, rowWeights: ArrayLike<number>): VixLaw {
  const count = weights.length;
  const mean = (sign: number, strike: number): number => {
    let total = 0;
    for (let row = 0, at = 0; at < levels.length; row++, at += count) {
      let [sum, before] = [0, sign * (levels[at] - strike)];
      for (let i = 1; i < count; i++) {
        const paid = sign * (levels[at + i] - strike);
        if (paid > 0) sum += weights[i] * paid;
        if (paid > 0 !== before > 0 && i > 1 && i < count - 1) {
          // Euler and Maclaurin's correction for a kink that lies this share of a step past a node.
          const past = before / (before - paid);
          const [early, late] = [levels[at + i] - levels[at + i - 2], levels[at + i + 1] - levels[at + i - 1]];
          const slope = ((1 - past) * weights[i - 1] * Math.abs(early) + past * weights[i] * Math.abs(late)) / 2;
          sum += (slope * (past * past - past + 1 / 6)) / 2;
        }
        before = paid;
      }
      total += rowWeights[row] * sum;
    }
    return total;
  };
  return { future: mean(1, 0), option: (type, strike) => mean(type === 'call' ? 1 : -1, strike) };
}
