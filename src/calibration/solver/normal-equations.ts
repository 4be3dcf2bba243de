/** A sum of squared residuals near one point: cost + 2 gradient·step + step·hessian·step, by Gauss–Newton. */
export class NormalEquations {
  cost = 0;
  readonly gradient: Float64Array;
  /** Row-major, and only the lower triangle is kept. */
  private readonly lower: Float64Array;

  constructor(readonly size: number) {
    this.gradient = new Float64Array(size);
    this.lower = new Float64Array(size * size);
  }

  /** Adds weight × residual². `slopes` are the residual's derivatives, of which those from `count` on are zero. */
  add(residual: number, weight: number, slopes: Float64Array, count = this.size): void {
    const { gradient, lower, size } = this;
    this.cost += weight * residual * residual;
    for (let i = 0; i < count; i++) {
      const weighted = weight * slopes[i];
      gradient[i] += weighted * residual;
      for (let j = 0; j <= i; j++) lower[i * size + j] += weighted * slopes[j];
    }
  }

  /** `add` for `many` residuals that are weighted already. `slopes` has a row of `size` for each. */
  addMany(residuals: Float64Array, many: number, slopes: Float64Array, count: number): void {
    const { gradient, lower, size } = this;
    for (let r = 0; r < many; r++) {
      this.cost += residuals[r] * residuals[r];
      for (let i = 0; i < count; i++) gradient[i] += residuals[r] * slopes[r * size + i];
    }
    // Three at a time, so that each entry is read and written less often. Any that are lacking count for nothing.
    for (let r = 0; r < many; r += 3) {
      const first = r * size;
      const second = r + 1 < many ? first + size : first;
      const third = r + 2 < many ? second + size : first;
      for (let i = 0; i < count; i++) {
        const a = slopes[first + i];
        const b = second > first ? slopes[second + i] : 0;
        const c = third > first ? slopes[third + i] : 0;
        for (let j = 0, at = i * size; j <= i; j++)
          lower[at + j] += a * slopes[first + j] + b * slopes[second + j] + c * slopes[third + j];
      }
    }
  }

  /** `add` for a residual that depends on coordinate `i` alone, or also on an earlier one, `j`. */
  addLocal(residual: number, weight: number, i: number, slope: number, j = i, otherSlope = 0): void {
    const { gradient, lower, size } = this;
    this.cost += weight * residual * residual;
    gradient[i] += weight * residual * slope;
    gradient[j] += weight * residual * otherSlope;
    lower[i * size + i] += weight * slope * slope;
    lower[j * size + j] += weight * otherSlope * otherSlope;
    lower[i * size + j] += weight * slope * otherSlope;
  }

  /** `add` for a residual that depends on the first `count` coordinates, and on one later one, `i`. */
  addBordered(residual: number, weight: number, slopes: Float64Array, count: number, i: number): void {
    this.add(residual, weight, slopes, count);
    this.gradient[i] += weight * residual * slopes[i];
    this.lower[i * this.size + i] += weight * slopes[i] * slopes[i];
    for (let j = 0; j < count; j++) this.lower[i * this.size + j] += weight * slopes[i] * slopes[j];
  }

  hessian(i: number, j: number): number {
    return this.lower[i > j ? i * this.size + j : j * this.size + i];
  }

  /** The fall in cost that the quadratic predicts for this step. */
  predictedFall(step: Float64Array): number {
    let change = 0;
    for (let i = 0; i < this.size; i++) {
      let row = this.gradient[i] + (this.hessian(i, i) * step[i]) / 2;
      for (let j = 0; j < i; j++) row += this.hessian(i, j) * step[j];
      change += 2 * row * step[i];
    }
    return -change;
  }
}
