import { dividendValue } from './dividends';
import type { Market } from './surface';
import { interpolate } from '../math/interpolate';

export interface Carry {
  readonly forward: number;
  /** 1 where the quotes imply no discount factor. */
  readonly discount: number;
}

/**
 * The forward and discount factor at any expiry, log-linear between the quoted ones, but for the forward's drop at each
 * cash dividend. Before the first expiry the forward is that expiry's; beyond the last, the mean carry from first to
 * last goes on.
 */
export function carryAt({ slices, dividends = [] }: Market, T: number): Carry {
  const times = slices.map((slice) => slice.T);
  const rates = slices.map((slice) => -Math.log(slice.discount ?? 1) / slice.T);
  const first = slices[0];
  const last = slices.at(-1)!;
  const rate = interpolate(times, rates, Math.min(Math.max(T, first.T), last.T));
  const discount = Math.exp(-rate * T);
  const next = slices.findIndex((slice) => slice.T >= T);
  if (next < 0) {
    const meanCarry = last === first ? 0 : Math.log(last.forward / first.forward) / (last.T - first.T);
    return { forward: last.forward * Math.exp(meanCarry * (T - last.T)), discount };
  }
  const after = slices[next];
  const coming = (from: number): number => dividendValue(dividends, rate, from, after.T);
  if (next === 0) return { forward: after.forward + coming(T), discount };
  const before = slices[next - 1];
  const growth = after.forward / (before.forward - coming(before.T));
  return { forward: after.forward / growth ** ((after.T - T) / (after.T - before.T)) + coming(T), discount };
}

/** A spot of 1 with no rates. */
export const noCarry = (): Carry => ({ forward: 1, discount: 1 });
