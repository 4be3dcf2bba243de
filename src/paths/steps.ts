/** The times that paths step through. Each list starts with 0. */
import { pairs, range, sort } from 'd3-array';
import { InputError } from '../errors';
import { MAX_FIXINGS } from './limits';
import { expiryOf, type Payoff } from './payoff';

/** Every payoff's times, with enough between them that each payoff's life has at least `perLife` steps. */
export function stepTimes(payoffs: readonly Payoff[], perLife: number): number[] {
  const fixings = sort(new Set(payoffs.flatMap(({ times }) => times.filter((time) => time > 0))));
  if (fixings.length > MAX_FIXINGS) {
    throw new InputError('too-large', `${fixings.length} different fixing times are over the limit of ${MAX_FIXINGS}`);
  }
  const expiries = sort(payoffs.map(expiryOf));
  const steps = pairs([0, ...fixings], (from, to) => {
    const count = Math.max(1, Math.ceil((perLife * (to - from)) / expiries.find((expiry) => expiry >= to)! - 1e-9));
    return [...range(1, count).map((i) => from + ((to - from) * i) / count), to];
  });
  return [0, ...steps.flat()];
}

export const halvedTimes = (times: readonly number[]): number[] => [
  0,
  ...pairs(times, (from, to) => [(from + to) / 2, to]).flat(),
];
