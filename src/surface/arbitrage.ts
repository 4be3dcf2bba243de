/** Static arbitrage: spreads of options that have a negative price. */
import { range } from 'd3-array';
import { quickCdf } from '../math/tabulated';
import type { VolSurface } from './vol-surface';
import { type Side } from '../market/surface';

export interface Violation {
  readonly kind: 'butterfly' | 'vertical' | 'calendar';
  /** For a calendar spread, the later expiry. */
  readonly T: number;
  readonly logMoneyness: number;
  /** How far below zero the spread's price is, as a share of the forward. */
  readonly size: number;
  /** For a vertical spread on a surface's grid: whose price is below zero. */
  readonly side?: Side;
}

/** Smaller violations are within the noise of float32. */
export const ARBITRAGE_TOLERANCE = 1e-7;
const STRIKE_STEP = 0.01;
/** The paper's strikes lie within these multiples of √T below and above the forward. */
export const [BELOW, ABOVE] = [0.55, 0.3];
/** The strikes that `surfaceArbitrage` tests, in words. */
export const TESTED_STRIKES = `from 1 − ${BELOW} √T to 1 + ${ABOVE} √T times the forward`;

/** An undiscounted call on a forward of 1, to ten decimals. */
export function callPrice(k: number, deviation: number, strike = Math.exp(k)): number {
  if (!(deviation > 0)) return deviation === 0 ? Math.max(0, 1 - strike) : NaN;
  const distance = deviation / 2 - k / deviation;
  return quickCdf(distance) - strike * quickCdf(distance - deviation);
}

/**
 * The cost of the cheaper of the two vertical spreads between two strikes, `gap` apart: negative where there is
 * arbitrage. The option that is deeper in the money must be worth no less than the other, and no more than the other
 * plus the gap. Prices are undiscounted, and of two calls or of two puts.
 */
export function verticalSpreadCost(
  deeperBid: number,
  deeperAsk: number,
  otherBid: number,
  otherAsk: number,
  gap: number,
): number {
  return Math.min(deeperAsk - otherBid, gap - deeperBid + otherAsk);
}

/**
 * Every butterfly, vertical and calendar spread with a negative price, largest first, on the grid of Appendix B of
 * Baschetti, Bormetti and Rossi: daily expiries from two days to `lastExpiry`, and strikes 1% of the forward apart.
 * Points at which the surface has no vol are not tested.
 */
export async function surfaceArbitrage({ price }: Pick<VolSurface, 'price'>, lastExpiry = 2.5): Promise<Violation[]> {
  return arbitrageOn(price, range(2, Math.floor(365 * lastExpiry) + 1));
}

/** The same on some of those days, which must rise. */
export async function arbitrageOn(price: VolSurface['price'], days: readonly number[]): Promise<Violation[]> {
  const lastExpiry = (days.at(-1) ?? 0) / 365;
  const forward = Math.round(1 / STRIKE_STEP);
  const logStrikes = Float64Array.from({ length: forward * (1 + ABOVE * Math.sqrt(lastExpiry)) + 1 }, (_, i) =>
    Math.log(i / forward),
  );
  const strips = days.map((day) => {
    const T = day / 365;
    const first = Math.max(1, Math.ceil(forward * (1 - BELOW * Math.sqrt(T))));
    return { T, first, logMoneyness: logStrikes.subarray(first, forward * (1 + ABOVE * Math.sqrt(T)) + 1) };
  });
  const violations: Violation[] = [];
  const test = (kind: Violation['kind'], T: number, i: number, cost: number, isInCalls = false): void => {
    if (!(cost < -ARBITRAGE_TOLERANCE)) return;
    const side = kind === 'vertical' && { side: isInCalls ? ('call' as const) : ('put' as const) };
    violations.push({ kind, T, logMoneyness: logStrikes[i], size: -cost, ...side });
  };

  const calls = logStrikes.map(() => NaN);
  (await price(strips)).forEach((vols, day) => {
    const { T, first } = strips[day];
    for (let i = first; i < first + vols.length; i++) {
      const yesterday = calls[i];
      const below = calls[i - 1];
      const call = (calls[i] = callPrice(logStrikes[i], vols[i - first] * Math.sqrt(T), i / forward));
      test('calendar', T, i, call - yesterday);
      if (i > first) test('vertical', T, i, verticalSpreadCost(below, below, call, call, STRIKE_STEP), call > below);
      if (i > first + 1) test('butterfly', T, i - 1, calls[i - 2] - 2 * below + call);
    }
  });
  return violations.sort((a, b) => b.size - a.size);
}

export interface SpreadLeg {
  /** Negative for the option that is sold. */
  readonly lots: number;
  readonly type: Side;
  /** K/F. */
  readonly moneyness: number;
  readonly T: number;
}

/** The options behind one of `surfaceArbitrage`'s violations, the one that is sold first. */
export function spreadOf({ kind, T, logMoneyness, side }: Violation): SpreadLeg[] {
  const type = side ?? (logMoneyness < 0 ? 'put' : 'call');
  const leg = (lots: number, steps: number, days = 0): SpreadLeg => ({
    lots,
    type,
    moneyness: Math.exp(logMoneyness) + steps * STRIKE_STEP,
    T: T + days / 365,
  });
  if (kind === 'butterfly') return [leg(-2, 0), leg(1, -1), leg(1, 1)];
  if (kind === 'calendar') return [leg(-1, 0, -1), leg(1, 0)];
  return type === 'call' ? [leg(-1, 0), leg(1, -1)] : [leg(-1, -1), leg(1, 0)];
}
