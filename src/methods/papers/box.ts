/** The parameters that a paper's network takes, and the ranges that it is trained and fitted in. */
import type { Bounds } from '../../calibration/solver/levenberg-marquardt';
import type { Point } from '../../calibration/search/space';
import { type Curve, lowestPoint } from '../../curves/curve';
import type { Random } from '../../math/random';
import type { Model } from '../../models/model';

type Range = readonly [symbol: string, low: number, high: number];

/** Table 5 of the random-grids paper. */
const MODEL_RANGES: Record<string, Record<string, readonly [low: number, high: number]>> = {
  rheston: { H: [0.01, 0.25], nu: [0.15, 0.65], rho: [-0.95, -0.5] },
  rbergomi: { H: [0.025, 0.5], eta: [0.5, 4], rho: [-0.95, -0.1] },
};

/** These are its Table 2, for the parametric curve ξ(t) = β₀ + β₁ e^(−t/τ₁) + β₂ (t/τ₂) e^(−t/τ₂). */
const PARAMETRIC_RANGES: readonly Range[] = [
  ['β₀', 0.025, 0.16],
  ['β₀ + β₁', 0.005, 0.13],
  ['β₂', -0.15, 0.25],
  ['τ₁', 0.001, 1.35],
  ['τ₂', 0.001, 0.125],
];

/** The paper's text gives no range for a piecewise level. This is the span of Table 2's two ends of the curve. */
export const LEVELS = [0.005, 0.16] as const;

/** A point's coordinates are the model's parameters, and then the curve's. */
export class Box implements Bounds {
  readonly symbols: readonly string[];
  readonly lower: readonly number[];
  readonly upper: readonly number[];

  /** The curve steps at `times`, and without them follows the parametric curve. */
  constructor(
    readonly model: Model,
    readonly times?: readonly number[],
  ) {
    const own = model.parameters.map(({ name, symbol }): Range => [symbol, ...MODEL_RANGES[model.id][name]]);
    const curve = times?.map((_, i): Range => [`ξ${i + 1}`, ...LEVELS]) ?? PARAMETRIC_RANGES;
    const ranges = [...own, ...curve];
    this.symbols = ranges.map(([symbol]) => symbol);
    this.lower = ranges.map(([, low]) => low);
    this.upper = ranges.map(([, , high]) => high);
  }

  get centre(): Float64Array {
    return Float64Array.from(this.lower, (low, i) => (low + this.upper[i]) / 2);
  }

  decode(x: ArrayLike<number>): Point {
    const { model, times } = this;
    const levels = Array.from(x).slice(model.parameters.length);
    const [beta0, start, beta2, tau1, tau2] = levels;
    const curve: Curve = times
      ? { kind: 'piecewise', times, levels }
      : { kind: 'parametric', beta0, beta1: start - beta0, beta2, tau1, tau2 };
    return { params: Object.fromEntries(model.parameters.map(({ name }, i) => [name, x[i]])), curve };
  }

  /** The parametric curve can dip below zero inside its ranges, and no network has seen such a curve. */
  allows(x: ArrayLike<number>): boolean {
    return lowestPoint(this.decode(x).curve).level > 0;
  }

  draw(random: Random): number[] {
    for (;;) {
      const x = this.lower.map((low, i) => random.uniform(low, this.upper[i]));
      if (this.allows(x)) return x;
    }
  }
}
