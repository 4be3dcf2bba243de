import { rollup } from 'd3-array';
import { type Curve, forwardVariance, stepTimes, totalVariance } from '../../../curves/curve';
import { evenGrid } from '../../../math/interpolate';

const POINTS = 120;
const WEEK = 7 / 365;
/** A week with this many steps has daily expiries, whose weekends would make the line a scribble. */
const CROWDED = 3;
/** A shorter step runs from a morning expiry to that afternoon's. It holds a whole day's trading, and would be a spike. */
const HALF_DAY = 0.5 / 365;

/** A curve's points, even on a square-root axis and with both corners of every step. A crowded week is drawn at its mean. */
export function trace(curve: Curve, end: number): { xs: Float64Array; ys: Float64Array } {
  const weekOf = (t: number): number => Math.max(0, Math.ceil(t / WEEK - 1e-10) - 1);
  const steps = stepTimes(curve).filter((t) => t < end);
  const counts = rollup(steps, ({ length }) => length, weekOf);
  const spiked = steps.filter((t, i) => t - steps[i - 1] < HALF_DAY).map(weekOf);
  const isCrowded = (week: number): boolean => (counts.get(week) ?? 0) >= CROWDED || spiked.includes(week);
  const corners = steps
    .flatMap((t) => (isCrowded(weekOf(t)) ? [weekOf(t) * WEEK, (weekOf(t) + 1) * WEEK] : t))
    .flatMap((t) => [t, t * (1 + 1e-9)]);
  const even = evenGrid(0, Math.sqrt(end), POINTS).map((root) => root ** 2);
  const xs = Float64Array.from([...even, ...new Set(corners)]).sort();
  const meanOf = (week: number): number =>
    (totalVariance(curve, (week + 1) * WEEK) - (week > 0 ? totalVariance(curve, week * WEEK) : 0)) / WEEK;
  return { xs, ys: xs.map((t) => (isCrowded(weekOf(t)) ? meanOf(weekOf(t)) : forwardVariance(curve, t))) };
}
