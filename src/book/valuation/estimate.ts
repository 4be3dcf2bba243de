import { standardError } from '../../math/statistics';

/** An exact value, or an independent estimate from each round of paths so far. */
export type Value = number | readonly number[];

export const meanValue = (value: Value): number =>
  typeof value === 'number' ? value : value.reduce((total, each) => total + each, 0) / value.length;

/** The standard error, widened for the few rounds that it rests on, so that three errors are passed as rarely as three deviations. */
export const errorOf = (value: Value): number =>
  typeof value === 'number' ? 0 : standardError(value) * (1 + 3.5 / (value.length - 1));
