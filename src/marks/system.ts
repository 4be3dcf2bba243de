import { Skyline } from '../math/skyline';
import { ROW } from './spline';

/** A cost's gradient and curvature in the coefficients of all expiries, which are numbered one expiry after another. */
export class NewtonSystem {
  readonly gradient: Float64Array;
  readonly hessian: Skyline;

  /** `first` gives the lowest coefficient that each one shares a term with. */
  constructor(first: Int32Array) {
    this.gradient = new Float64Array(first.length);
    this.hessian = new Skyline(first);
  }

  /**
   * Adds a term that depends on one weighted sum of the four coefficients from `start`. `slope` and `curvature` are its
   * derivatives in that sum, whose weights begin at `at`.
   */
  add(start: number, weights: Float64Array, at: number, slope: number, curvature: number): void {
    const { gradient } = this;
    const { values, rowAt } = this.hessian;
    for (let i = 0; i < 4; i++) {
      const row = rowAt[start + i] + start;
      const scaled = curvature * weights[at + i];
      gradient[start + i] += slope * weights[at + i];
      for (let j = 0; j <= i; j++) values[row + j] += scaled * weights[at + j];
    }
  }

  /** The same for a term in the difference of two sums: a later expiry's at `at`, less an earlier one's after it. */
  addDifference(
    start: number,
    earlier: number,
    weights: Float64Array,
    at: number,
    slope: number,
    curvature: number,
  ): void {
    const { values, rowAt } = this.hessian;
    this.add(start, weights, at, slope, curvature);
    this.add(earlier, weights, at + ROW, -slope, curvature);
    for (let i = 0; i < 4; i++) {
      const row = rowAt[start + i] + earlier;
      const scaled = curvature * weights[at + i];
      for (let j = 0; j < 4; j++) values[row + j] -= scaled * weights[at + ROW + j];
    }
  }
}
