import { clockTime } from '../../market/clock';
import { type Curve, totalVariance } from '../../curves/curve';
import type { ShownMarket } from './shown-market';
import type { Pin } from './workspace';

/** A pin's curve on the clock in use. From another clock it becomes steps that give each expiry the same total variance. */
export function pinnedCurveOn(market: ShownMarket, { curve, clock }: Pin): Curve {
  const timeOf = clockTime(market, clock);
  if (market.slices.every(({ T, calendarT }) => Math.abs(timeOf(calendarT) - T) < 1e-12)) return curve;
  const slices = market.slices.filter(({ T }, i, all) => T !== all[i - 1]?.T);
  const times = slices.map(({ T }) => T);
  const totals = slices.map(({ calendarT }) => totalVariance(curve, timeOf(calendarT)));
  const levels = times.map((T, i) => (totals[i] - (totals[i - 1] ?? 0)) / (T - (times[i - 1] ?? 0)));
  return { kind: 'piecewise', times, levels };
}
