/** Control variates, as a change to the paths' weights. That serves every strike at once. */
import { Skyline } from '../../math/skyline';

/**
 * The weights, still adding up to 1, that are nearest to the given ones and give each control a mean of 0, as it truly
 * has. Each control has a value for each path.
 */
export function controlledWeights(weights: Float64Array, controls: readonly Float64Array[]): Float64Array {
  const dot = (a: Float64Array, b: Float64Array): number => {
    let sum = 0;
    for (let row = 0; row < a.length; row++) sum += a[row] * b[row];
    return sum;
  };
  const slopes = Float64Array.from(controls, (control) => dot(weights, control));
  // What each path adds to the error of each mean.
  const parts = controls.map((control, i) => control.map((value, row) => weights[row] * (value - slopes[i])));
  const covariance = new Skyline(new Int32Array(controls.length));
  parts.forEach((part, i) => {
    for (let j = 0; j <= i; j++) covariance.values[covariance.rowAt[i] + j] = dot(part, parts[j]);
    // The ridge passes over a control that is constant, or that repeats the others.
    covariance.values[covariance.rowAt[i] + i] *= 1 + 1e-9;
    covariance.values[covariance.rowAt[i] + i] += 1e-18;
  });
  covariance.solve(slopes);

  const changed = weights.slice();
  parts.forEach((part, i) => {
    for (let row = 0; row < part.length; row++) changed[row] -= weights[row] * slopes[i] * part[row];
  });
  const total = changed.reduce((sum, weight) => sum + weight);
  return changed.map((weight) => weight / total);
}
