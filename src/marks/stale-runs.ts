/**
 * Finds runs of neighbouring quotes that have gone stale together. Each lies smoothly among the others, so only the two
 * steps at the run's ends give it away: one off the smile, and a like one back.
 */
import { median } from 'd3-array';

/** The step back is between these multiples of the step away. */
const ALIKE = [0.5, 2];

const slopeBefore = (ks: Float64Array, values: Float64Array, i: number): number =>
  (values[i] - values[i - 1]) / (ks[i] - ks[i - 1]);

const usualSlope = (ks: Float64Array, values: Float64Array, i: number): number =>
  median([i - 2, i - 1, i, i + 1, i + 2], (j) => slopeBefore(ks, values, j))!;

/**
 * How much more ln(total variance) rises from the quote before to this one than the slopes on either side explain. It
 * is 0 unless that is too much for the spreads, and too abrupt for any smile whose density is positive.
 */
function stepAt(ks: Float64Array, values: Float64Array, halfWidth: Float64Array, i: number): number {
  const gap = ks[i] - ks[i - 1];
  const allowed = 2 * (halfWidth[i] + halfWidth[i - 1]);
  const slope = slopeBefore(ks, values, i);
  if (!(Math.abs(slope - slopeBefore(ks, values, i - 1)) * gap > allowed)) return 0;
  const step = (slope - usualSlope(ks, values, i)) * gap;
  return Math.abs(step) > allowed + (gap * gap) / Math.exp(values[i]) ? step : 0;
}

/** 1 for each quote of such a run. `values` are the logarithms of total variance. A run is under half of the smile. */
export function staleRuns(ks: Float64Array, values: Float64Array, halfWidth: Float64Array): Uint8Array {
  const isStale = new Uint8Array(ks.length);
  let away: { at: number; step: number } | undefined;
  for (let i = 2; i < ks.length - 1; i++) {
    const step = stepAt(ks, values, halfWidth, i);
    if (step === 0) continue;
    const back = away ? -step / away.step : NaN;
    if (away && back > ALIKE[0] && back < ALIKE[1] && i - away.at < ks.length / 2) {
      isStale.fill(1, away.at, i);
      away = undefined;
    } else away = { at: i, step };
  }
  return isStale;
}
