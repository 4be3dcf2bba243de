/** Values that may come from paths. */
import { zip } from 'd3-array';
import { standardError } from '../../math/statistics';

export interface Sampled {
  /** One from each round of paths so far, on steps that all of a unit's shocks share. They are independent. */
  readonly estimates: readonly number[];
  /** What takes the steps' bias out of each round's estimate. It is found without a shock, and holds for them all. */
  readonly corrections: readonly number[];
}

export type Value = number | Sampled;

/** Unlike d3's, it does not pass over a NaN. */
export const average = (estimates: readonly number[]): number =>
  estimates.reduce((total, each) => total + each, 0) / estimates.length;

/** The standard error, widened for the few rounds that it rests on, so that three errors are passed as rarely as three deviations. */
export const errorAmong = (estimates: readonly number[]): number =>
  standardError(estimates) * (1 + 3.5 / (estimates.length - 1));

export const meanValue = (value: Value): number =>
  typeof value === 'number'
    ? value
    : average(value.estimates) + (value.corrections.length > 0 ? average(value.corrections) : 0);

/** The share of a correction that stays in the error, as the rule that gives it holds only roughly. */
const DOUBTFUL = 0.2;

export function errorOf(value: Value): number {
  if (typeof value === 'number') return 0;
  const corrected = zip(value.estimates, value.corrections).map(([estimate, correction]) => estimate + correction);
  return Math.hypot(errorAmong(corrected), DOUBTFUL * average(value.corrections));
}

/**
 * A unit's values in each round that they have all had, for taking differences. In a round, those on paths share some noise
 * and the steps' bias, so an exact value is given the same.
 */
export function byRound(values: readonly Value[]): number[][] {
  const sampled = values.filter((value) => typeof value !== 'number');
  if (sampled.length === 0) return [values as number[]];
  const rounds = Math.min(...sampled.map(({ estimates }) => estimates.length));
  const [first] = values;
  return Array.from({ length: rounds }, (_, round) => {
    const shortfall = typeof first === 'number' ? 0 : meanValue(first) - first.estimates[round];
    return values.map((value) => (typeof value === 'number' ? value - shortfall : value.estimates[round]));
  });
}

/** The gain from a unit's value without a shock to one under a shock, on the rounds that both have had. */
export const gainOver = (before: Value, after: Value): number =>
  average(byRound([before, after]).map(([from, to]) => to - from));
