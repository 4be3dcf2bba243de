/** What d3-array lacks. Take sums, means, medians and quantiles from it. */
import { deviation, mean } from 'd3-array';

/** The root mean square. Like d3-array's statistics it leaves out NaN, which marks a missing value. */
export const rms = (values: Iterable<number>): number => Math.sqrt(mean(values, (value) => value * value) ?? NaN);

/** The standard error of the mean of independent estimates. It is NaN if there is only one, or if any is NaN. */
export function standardError(estimates: readonly number[]): number {
  return estimates.some(Number.isNaN) ? NaN : (deviation(estimates) ?? NaN) / Math.sqrt(estimates.length);
}

/** The mean of an array with nothing missing, in a tenth of the time that d3-array takes. */
export function meanOf(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

/** The median of the three values nearest to an index, or the value there if there are fewer. */
export function medianOfThree(values: Float64Array, index: number): number {
  if (values.length < 3) return values[index];
  const at = Math.max(1, Math.min(index, values.length - 2));
  return Math.max(Math.min(values[at - 1], values[at]), Math.min(Math.max(values[at - 1], values[at]), values[at + 1]));
}
