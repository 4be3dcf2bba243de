/** Today's trends as the past returns give them, to set beside the fitted ones. */
import { pairs, sum } from 'd3-array';
import { meanDecay } from '../../curves/curve';
import type { Params } from '../../math/parameter';
import type { PastClose } from '../model';

/** Fewer returns say too little of the vol by which they are measured. */
const FEWEST_RETURNS = 10;
/** The closes must go back this many of a trend's lives, which hold 86% of its weight. */
const LIVES = 2;
/** In years. Closes further apart than this hide the path between them, and those before such a gap are not used. */
const LONGEST_GAP = 6 / 365;

/**
 * A trend is λ times the sum of the returns, each faded by its age. The model measures returns in units of the recent vol,
 * since its activities start at 1. It gives only the starts whose trends the closes go back far enough for.
 */
export function startsFromPast(params: Params, closes: readonly PastClose[]): Params {
  const all = pairs(closes, (before, after) => ({
    age: after.age,
    length: before.age - after.age,
    size: Math.log(after.spot / before.spot),
  }));
  const returns = all.slice(1 + all.findLastIndex(({ length }) => length > LONGEST_GAP));
  if (returns.length < FEWEST_RETURNS) return {};
  const faded = (rate: number, valueOf: (each: (typeof returns)[number]) => number): number =>
    rate * sum(returns, (each) => Math.exp(-rate * each.age) * meanDecay(rate * each.length) * valueOf(each));
  const variance = (rate: number): number => faded(rate, ({ size }) => size ** 2) / faded(rate, ({ length }) => length);
  const { trendFast, trendSlow, activityFast, activitySlow, activityShare } = params;
  const vol = Math.sqrt((1 - activityShare) * variance(activityFast) + activityShare * variance(activitySlow));
  const span = sum(returns, ({ length }) => length);
  const known = Object.entries({ fastStart: trendFast, slowStart: trendSlow }).filter(
    ([, rate]) => rate * span >= LIVES && vol > 0,
  );
  return Object.fromEntries(known.map(([name, rate]) => [name, faded(rate, ({ size }) => size) / vol]));
}
