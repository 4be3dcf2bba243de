/** A timeline holds the snapshots of one underlying in order of time: any number of days, and several in a day. */
import { least } from 'd3-array';
import type { DailyLevel } from '../market/levels';
import type { Market } from '../market/surface';
import { isVix, mayHaveVix } from '../market/vix';
import { dayOf, instantOf, type Snapshot } from './snapshot';

/** Snapshots without a date come last, in the order in which they arrived. One of the VIX alone waits for its index. */
export type Timeline<S extends Snapshot = Snapshot> = readonly S[];

export function inOrder<S extends Snapshot>(snapshots: readonly S[]): S[] {
  const timed = snapshots.map((snapshot) => ({ snapshot, time: instantOf(snapshot) || Number.MAX_VALUE }));
  return timed.sort((a, b) => a.time - b.time).map(({ snapshot }) => snapshot);
}

/** Where quotes name no underlying, forwards this many times apart are taken for those of two. */
const OTHER_LEVEL = 1.5;

export function isSameUnderlying(a: Market, b: Market): boolean {
  if (a.underlying && b.underlying) return a.underlying === b.underlying;
  if (isVix(a) || isVix(b)) return false;
  return Math.abs(Math.log(a.slices[0].forward / b.slices[0].forward)) <= Math.log(OTHER_LEVEL);
}

/** Whether a snapshot is of the timeline's underlying or of its VIX. Without names, the nearest in time decides. */
export function belongsTo(timeline: Timeline, snapshot: Snapshot): boolean {
  const { market } = snapshot;
  const named = timeline.find((each) => each.market.underlying && !isVix(each.market));
  if (isVix(market)) return !named || mayHaveVix(named.market);
  if (named && market.underlying) return named.market.underlying === market.underlying;
  const own = timeline.filter((each) => !isVix(each.market));
  if (own.length === 0) return mayHaveVix(market);
  const instant = instantOf(snapshot);
  const nearest = least(own, (each) => Math.abs(instantOf(each) - instant)) ?? own.at(-1)!;
  return isSameUnderlying(nearest.market, market);
}

/** Whether one snapshot can be said to follow another that lies before it in a timeline. A dated and an undated one cannot. */
const areComparable = (a: Snapshot, b: Snapshot): boolean =>
  isVix(a.market) === isVix(b.market) && !dayOf(a) === !dayOf(b) && instantOf(a) !== instantOf(b);

/** The index of the snapshot before this one, or −1. */
export function indexBefore(timeline: Timeline, index: number): number {
  let before = index - 1;
  while (before >= 0 && !areComparable(timeline[before], timeline[index])) before--;
  return before;
}

/** The snapshots that are known to come before this one, the earliest first. */
export const earlierSnapshots = <S extends Snapshot>(timeline: Timeline<S>, index: number): S[] =>
  timeline.slice(0, index).filter((each) => areComparable(each, timeline[index]));

/** The spots seen up to this snapshot and never later, as one level a day. Without a spot, the first forward stands for it. */
export function seenLevels(timeline: Timeline, index = timeline.length - 1): DailyLevel[] {
  const levels = new Map<string, DailyLevel>();
  for (const snapshot of [...earlierSnapshots(timeline, index), timeline[index]]) {
    const date = dayOf(snapshot);
    if (!date) continue;
    const close = snapshot.market.spot ?? snapshot.market.slices[0].forward;
    const { high = close, low = close } = levels.get(date) ?? {};
    levels.set(date, { date, close, high: Math.max(high, close), low: Math.min(low, close), isSampled: true });
  }
  return [...levels.values()];
}
