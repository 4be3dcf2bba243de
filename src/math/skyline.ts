/**
 * A symmetric positive definite matrix whose rows each begin near the diagonal. Cholesky's factor fills nothing in
 * before a row's first entry, so solving costs the size times the square of the band's width, and not the size cubed.
 */
export class Skyline {
  /** The lower triangle, row after row. */
  readonly values: Float64Array;
  /** Entry (i, j) lies at `rowAt[i] + j`, for j from `first[i]` to i. */
  readonly rowAt: Int32Array;

  /** `first` gives the first column that each row may have. */
  constructor(readonly first: Int32Array) {
    let count = 0;
    this.rowAt = first.map((column, i) => (count += i - column + 1) - 1 - i);
    this.values = new Float64Array(count);
  }

  /** Adds the matrix times `x` to `out`. */
  addProduct(x: Float64Array, out: Float64Array): void {
    const { values, rowAt, first } = this;
    for (let i = 0; i < first.length; i++) {
      const row = rowAt[i];
      let sum = values[row + i] * x[i];
      for (let j = first[i]; j < i; j++) {
        sum += values[row + j] * x[j];
        out[j] += values[row + j] * x[i];
      }
      out[i] += sum;
    }
  }

  /** Overwrites `b` with the solution of A x = b, and the matrix with its Cholesky factor. */
  solve(b: Float64Array): void {
    const { values, rowAt, first } = this;
    this.factor();
    this.divideByFactor(b);
    for (let i = first.length - 1; i >= 0; i--) {
      const row = rowAt[i];
      const x = (b[i] *= values[row + i]);
      for (let j = first[i]; j < i; j++) b[j] -= values[row + j] * x;
    }
  }

  /** After `factor`, overwrites `b` with L⁻¹ b, whose squared length is b A⁻¹ b. */
  divideByFactor(b: Float64Array): void {
    const { values, rowAt, first } = this;
    // The zeros that `b` begins with stay as they are.
    let from = 0;
    while (b[from] === 0) from++;
    for (let i = from; i < first.length; i++) {
      const row = rowAt[i];
      let rest = b[i];
      for (let j = Math.max(from, first[i]); j < i; j++) rest -= values[row + j] * b[j];
      b[i] = rest * values[row + i];
    }
  }

  /** Overwrites the matrix with its Cholesky factor L, and returns whether it was positive definite. */
  factor(): boolean {
    const { values, rowAt, first } = this;
    let isDefinite = true;
    for (let i = 0; i < first.length; i++) {
      const row = rowAt[i];
      const start = first[i];
      let pivot = values[row + i];
      for (let j = start; j < i; j++) {
        const above = rowAt[j];
        let sum = values[row + j];
        let other = 0;
        let k = Math.max(start, first[j]);
        // Two sums run side by side, since each addition must wait for the one before it.
        for (; k + 1 < j; k += 2) {
          sum -= values[row + k] * values[above + k];
          other -= values[row + k + 1] * values[above + k + 1];
        }
        if (k < j) sum -= values[row + k] * values[above + k];
        // The diagonal holds its own reciprocal.
        sum = (sum + other) * values[above + j];
        values[row + j] = sum;
        pivot -= sum * sum;
      }
      values[row + i] = 1 / Math.sqrt(pivot);
      isDefinite &&= pivot > 0;
    }
    return isDefinite;
  }
}
