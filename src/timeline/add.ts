/** How snapshots join a timeline, and how the VIX's find the index's, in whichever order they arrive. */
import { group, least } from 'd3-array';
import type { Market } from '../market/surface';
import { doubtAboutPair, faultInPair, isVix, SAME_MOMENT_MS } from '../market/vix';
import { carryExclusions } from './exclusions';
import { instantOf, type NamedQuotes, type Snapshot } from './snapshot';
import { belongsTo, inOrder, type Timeline } from './timeline';

const areEqual = (a: Float64Array, b: Float64Array): boolean =>
  a.length === b.length && a.every((value, i) => value === b[i]);

export function areSameQuotes(a: Market, b: Market): boolean {
  return (
    a.quoteTime === b.quoteTime &&
    a.slices.length === b.slices.length &&
    a.slices.every(({ T, forward, strikes, bid, ask }, i) => {
      const other = b.slices[i];
      const isSameExpiry = T === other.T && forward === other.forward;
      return isSameExpiry && areEqual(strikes, other.strikes) && areEqual(bid, other.bid) && areEqual(ask, other.ask);
    })
  );
}

/** Why these cannot be the VIX to that index, if that is so. */
export const whyNotPaired = (index: NamedQuotes, vix: NamedQuotes): string | undefined =>
  faultInPair(index.market, vix.market) ?? doubtAboutPair(index.market, vix.market);

export function withVix<S extends Snapshot>(index: S, vix: NamedQuotes): S {
  const { name, market, notes, excluded, excludedExpiries } = vix;
  return { ...index, vix: { name, market, notes, excluded, excludedExpiries } };
}

/**
 * Gives each snapshot of the VIX alone to the index's of the same moment. Quotes with no time may be of any moment, so
 * they are paired only among the `recent` markets, and only where one index suits.
 */
function paired<S extends Snapshot>(timeline: Timeline<S>, recent: ReadonlySet<Market>): Timeline<S> {
  const waiting = timeline.filter(({ market }) => isVix(market));
  if (waiting.length === 0) return timeline;
  const free = new Map(
    timeline.filter(({ market, vix }) => !isVix(market) && !vix).map((each) => [each, instantOf(each)]),
  );
  const joined = new Map<S, S[]>();
  for (const vix of waiting) {
    const instant = instantOf(vix);
    const gapTo = (index: S): number => Math.abs(free.get(index)! - instant);
    const isCandidate = (index: S): boolean =>
      Number.isNaN(gapTo(index)) ? recent.has(index.market) && recent.has(vix.market) : gapTo(index) <= SAME_MOMENT_MS;
    const suited = [...free.keys()].filter((index) => isCandidate(index) && !whyNotPaired(index, vix));
    const index = suited.length === 1 ? suited[0] : least(suited, gapTo);
    if (!index) continue;
    free.delete(index);
    joined.set(index, [withVix(index, vix)]).set(vix, []);
  }
  return timeline.flatMap((snapshot) => joined.get(snapshot) ?? snapshot);
}

/** The timeline with these snapshots too, but for those whose very quotes it holds already. `open` is the one in view. */
export function addSnapshots<S extends Snapshot>(
  timeline: Timeline<S>,
  snapshots: readonly S[],
  open?: S,
): Timeline<S> {
  const held = group(
    timeline.flatMap(({ market, vix }) => (vix ? [market, vix.market] : market)),
    ({ quoteTime }) => quoteTime,
  );
  const isHeld = ({ market }: NamedQuotes): boolean =>
    !!held.get(market.quoteTime)?.some((other) => areSameQuotes(other, market));
  const added = snapshots.flatMap((snapshot): S[] => {
    if (!isHeld(snapshot)) return [snapshot];
    return snapshot.vix && !isHeld(snapshot.vix) ? [snapshot.vix as S] : [];
  });
  const recent = new Set([...added, ...(open ? [open] : [])].map(({ market }) => market));
  return paired(inOrder([...timeline, ...added]), recent);
}

/** One timeline for each underlying, in order of first appearance. */
export function timelinesOf<S extends Snapshot>(snapshots: readonly S[]): Timeline<S>[] {
  const groups: S[][] = [];
  for (const snapshot of snapshots) {
    const own = groups.find((members) => belongsTo(members, snapshot));
    if (own) own.push(snapshot);
    else groups.push([snapshot]);
  }
  return groups.map((members) => addSnapshots([], members));
}

/** Newer or corrected quotes in a snapshot's place. Its exclusions follow their contracts, and its VIX stays if it suits. */
export function inPlaceOf<S extends Snapshot>(old: Snapshot, next: S): S {
  const carried = <Q extends NamedQuotes>(from: NamedQuotes | undefined, to: Q): Q =>
    from && !to.excluded ? { ...to, ...carryExclusions(from.market, from, to.market) } : to;
  const vix = next.vix ? carried(old.vix, next.vix) : old.vix && !whyNotPaired(next, old.vix) ? old.vix : undefined;
  return { ...carried(old, next), vix, quoteDate: next.market.quoteTime ? undefined : old.quoteDate };
}
