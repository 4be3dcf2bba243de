/** Puts a day beside those before it: the vol that the spot has realised, and where a figure stands among its past values. */
import { sum } from 'd3-array';
import { TENOR_DAYS } from '../analytics/tenors';
import { DAY_MS } from '../market/days';
import type { Marks } from '../marks/marks';
import { isQuoted, quotedRangeAt } from '../surface/quoted';
import { instantOf, type Snapshot } from '../timeline/snapshot';
import { LONGEST_MOVE, smilesOf, spotMove, termOf, yearsBetween } from './moves';

/** A realised vol needs this many returns, and they must cover this share of its window. */
const LEAST = { returns: 4, share: 0.6 };

/**
 * For each snapshot, the vol that the spot realised over the days of a tenor up to it: the root of the squared log
 * returns for each calendar year, as the marks' vols are. It is NaN where the snapshots cover too little of those days.
 */
export function realisedVols(snapshots: readonly Snapshot[], tenor: keyof typeof TENOR_DAYS): number[] {
  const window = TENOR_DAYS[tenor];
  const instants = snapshots.map(instantOf);
  const returns = snapshots.map((snapshot, i) => {
    const years = i > 0 ? yearsBetween(snapshots[i - 1], snapshot) : NaN;
    const isMove = years > 0 && years <= LONGEST_MOVE;
    return isMove ? { years, square: spotMove(snapshots[i - 1], snapshot) ** 2 } : undefined;
  });
  let first = 0;
  return instants.map((instant, last) => {
    // A window starts half a day early, as clocks change and snapshots are not taken on the minute.
    while (first < last && !(instants[first] >= instant - (window + 0.5) * DAY_MS)) first++;
    const within = returns.slice(first + 1, last + 1).filter((each) => each !== undefined);
    const years = sum(within, (each) => each.years);
    const isEnough = within.length >= LEAST.returns && 365 * years >= LEAST.share * window;
    return isEnough ? Math.sqrt(sum(within, ({ square }) => square) / years) : NaN;
  });
}

/** The six-month vol at the forward less the one-month one. It is NaN unless the quotes reach both. */
export function termSlope(marks: Marks): number {
  const smileAt = smilesOf(marks);
  const [near, far] = [termOf('1M'), termOf('6M')].map((T) =>
    !marks.quoted || isQuoted(quotedRangeAt(marks.quoted, T), 0) ? smileAt(T).vol(0) : NaN,
  );
  return far - near;
}

export interface Standing {
  readonly value: number;
  /** The share of the earlier values that lie below it, with half of those that equal it. */
  readonly percentile: number;
  /** The earlier values that are known, from the lowest to the highest. */
  readonly earlier: readonly number[];
}

/** Where the last of some values stands among the others. NaN marks one that is not known. */
export function standingOf(values: readonly number[]): Standing {
  const value = values.at(-1) ?? NaN;
  const earlier = values
    .slice(0, -1)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const below = sum(earlier, (each) => (1 + Math.sign(value - each)) / 2);
  return { value, percentile: Number.isNaN(value) ? NaN : below / earlier.length, earlier };
}
