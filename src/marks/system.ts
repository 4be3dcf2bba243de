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
    const a = weights[at];
    const b = weights[at + 1];
    const c = weights[at + 2];
    const d = weights[at + 3];
    // Every quote comes through here at every step, so the loops are written out.
    gradient[start] += slope * a;
    gradient[start + 1] += slope * b;
    gradient[start + 2] += slope * c;
    gradient[start + 3] += slope * d;
    let row = rowAt[start] + start;
    values[row] += curvature * a * a;
    row = rowAt[start + 1] + start;
    values[row] += curvature * b * a;
    values[row + 1] += curvature * b * b;
    row = rowAt[start + 2] + start;
    values[row] += curvature * c * a;
    values[row + 1] += curvature * c * b;
    values[row + 2] += curvature * c * c;
    row = rowAt[start + 3] + start;
    values[row] += curvature * d * a;
    values[row + 1] += curvature * d * b;
    values[row + 2] += curvature * d * c;
    values[row + 3] += curvature * d * d;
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
