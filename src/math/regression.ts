/** The constant, the columns, the values and the weights, one after another. */
let table = new Float64Array(0);

/** Of three of the table's columns, each of which has `count` entries. */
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
  // The sums of products of the constant, the columns and `ys`, as a square matrix in one array.
  const last = columns.length + 1;
  const size = last + 1;
  const sums = new Array<number>(size * size).fill(0);
  const count = ys.length;
  if (table.length < (size + 1) * count) table = new Float64Array((size + 1) * count);
  table.fill(1, 0, (size + 1) * count);
  for (let i = 1; i < last; i++) table.set(columns[i - 1], i * count);
  table.set(ys, last * count);
  if (weights) table.set(weights, size * count);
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
