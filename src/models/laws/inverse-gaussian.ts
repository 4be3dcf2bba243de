/** The inverse Gaussian law with a mean of 1, drawn as a rising function of one normal variable. */
import erfcx from '@stdlib/math-base-special-erfcx';
import { range } from 'd3-array';
import { normalCdf, normalDensity } from '../../math/black';
import { COLUMNS, PER_UNIT, REACH, ROWS } from '../../machine/kernels/quantile-table';
import { table } from '../../machine/machine';

/** The quantiles less 1, by Newton's method in y = (x − 1) / (deviation √x), which is nearly normal. */
function quantiles(deviation: number): Float64Array {
  const valueAt = (y: number): number => Math.exp(2 * Math.asinh((deviation * y) / 2));
  let y = -REACH;
  const row = Float64Array.from({ length: COLUMNS }, (_, column) => {
    const chance = normalCdf(column / PER_UNIT - REACH);
    for (let change = 1; deviation > 0 && Math.abs(change) > 1e-4; y += change) {
      const reflected = (Math.exp((-y * y) / 2) * erfcx(Math.hypot(y, 2 / deviation) * Math.SQRT1_2)) / 2;
      change = ((chance - normalCdf(y) - reflected) * (1 + valueAt(y))) / (2 * normalDensity(y));
    }
    return valueAt(y);
  });
  // The mean of the straight lines between the columns is made exactly 1, so that variance does not drift.
  const ramp = (z: number): number => PER_UNIT * (normalDensity(z) - z * normalCdf(-z));
  let mean = row[0];
  for (let column = 1, z = -REACH; column < COLUMNS; column++, z += 1 / PER_UNIT) {
    mean += (row[column] - row[column - 1]) * (ramp(z) - ramp(z + 1 / PER_UNIT));
  }
  return row.map((value) => value / mean - 1);
}

/** Rows are even in d / (1 + d), where d is the standard deviation, and columns in the normal. The last finite row repeats. */
export const inverseGaussianTable = table(() =>
  range(ROWS + 3).flatMap((row) => [...quantiles(Math.min(row, ROWS - 1) / Math.max(ROWS - row, 1))]),
);
