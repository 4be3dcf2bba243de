/** Kept between calls, so that only a larger regression allocates. */
let scratch = new Float64Array(0);

/** Multiplies columns `a`, `b` and `c` row by row and adds up the `count` rows. */
function sumOfProducts(table: Float64Array, count: number, a: number, b: number, c: number): number {
  let sum = 0;
  for (let n = 0; n < count; n++) sum += table[a * count + n] * table[b * count + n] * table[c * count + n];
  return sum;
}

/**
 * Weighted least squares of `ys` on a constant and a few `columns`. The first coefficient is the constant. `ridge`
 * times the total weight is added to the cost for the square of each other one. `squares` is the cost that is left.
 *
 * A fit screens hundreds of these, for which ml-matrix's allocations would take longer than the arithmetic.
 */
export function regress(
  columns: readonly ArrayLike<number>[],
  ys: ArrayLike<number>,
  weights?: ArrayLike<number>,
  ridge = 0,
): { coefficients: number[]; squares: number } {
  const last = columns.length + 1;
  const size = last + 1;
  const count = ys.length;
  if (scratch.length < (size + 1) * count) scratch = new Float64Array((size + 1) * count);
  // The constant, the columns, `ys` and the weights, one after another.
  const table = scratch.fill(1, 0, (size + 1) * count);
  for (let i = 1; i < last; i++) table.set(columns[i - 1], i * count);
  table.set(ys, last * count);
  if (weights) table.set(weights, size * count);
  // The weighted sums of products of each two of them, as a square matrix in one array.
  const sums = new Array<number>(size * size).fill(0);
  for (let i = 0; i < size; i++)
    for (let j = i; j < size; j++) sums[i * size + j] = sumOfProducts(table, count, size, i, j);
  for (let i = 1; i < last; i++) sums[i * size + i] += ridge * sums[0];
  // Gaussian elimination. The matrix is symmetric, so its upper triangle is enough, and it needs no pivoting.
  for (let pivot = 0; pivot < last; pivot++) {
    for (let i = pivot + 1; i < size; i++) {
      const factor = sums[pivot * size + i] / sums[pivot * size + pivot];
      for (let j = i; j < size; j++) sums[i * size + j] -= factor * sums[pivot * size + j];
    }
  }
  const coefficients = new Array<number>(last).fill(0);
  for (let i = last - 1; i >= 0; i--) {
    let rest = sums[i * size + last];
    for (let j = i + 1; j < last; j++) rest -= sums[i * size + j] * coefficients[j];
    coefficients[i] = rest / sums[i * size + i];
  }
  return { coefficients, squares: sums[size * size - 1] };
}
