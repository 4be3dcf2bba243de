import type { Surface } from './surface';
import { interpolate } from '../math/interpolate';

export interface Carry {
  readonly forward: number;
  /** 1 where the quotes imply no discount factor. */
  readonly discount: number;
}

/**
 * The forward and discount factor at any expiry, log-linear between the quoted ones. Before the first expiry the
 * forward is that expiry's; beyond the last, the mean carry from first to last goes on.
 */
export function carryAt({ slices }: Surface, T: number): Carry {
  const times = slices.map((slice) => slice.T);
  const logForwards = slices.map((slice) => Math.log(slice.forward));
  const rates = slices.map((slice) => -Math.log(slice.discount ?? 1) / slice.T);
  const last = slices.length - 1;
  const within = Math.min(Math.max(T, times[0]), times[last]);
  const meanCarry = last > 0 ? (logForwards[last] - logForwards[0]) / (times[last] - times[0]) : 0;
  return {
    forward: Math.exp(interpolate(times, logForwards, within) + meanCarry * Math.max(0, T - times[last])),
    discount: Math.exp(-interpolate(times, rates, within) * T),
  };
}

/** A spot of 1 with no rates. */
export const noCarry = (): Carry => ({ forward: 1, discount: 1 });
