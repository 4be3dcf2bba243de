/** How new quotes join the work that is open, or begin other work. */
import { JOINT_MODEL } from '../../calibration/vix/joint';
import { addSnapshots, areSameQuotes } from '../../timeline/add';
import { countExclusions } from '../../timeline/exclusions';
import type { NamedQuotes } from '../../timeline/snapshot';
import type { Timeline } from '../../timeline/timeline';
import { group, sum } from 'd3-array';
import { counted, listed } from '../format';
import { timelineOnLeaving, withOpen } from './moving';
import { hasLimits, openSnapshot, type WorkSnapshot, type Workspace } from './workspace';

const holds = ({ market, vix }: WorkSnapshot, quotes: NamedQuotes): boolean =>
  areSameQuotes(market, quotes.market) || (!!vix && areSameQuotes(vix.market, quotes.market));

/** When the VIX first joins the work, the model becomes one that can fit both. */
function withModelFor(workspace: Workspace, timeline: Timeline): Workspace {
  const isFirstVix = timeline.some(({ vix }) => vix) && !workspace.timeline.some(({ vix }) => vix);
  return isFirstVix ? { ...workspace, method: { ...workspace.method, model: JOINT_MODEL } } : workspace;
}

/** Quotes that are dropped again keep their work, and take the name and the file that they have now. */
function withNewFiles(timeline: Timeline<WorkSnapshot>, snapshots: readonly WorkSnapshot[]): Timeline<WorkSnapshot> {
  const byTime = group(snapshots, ({ market }) => market.quoteTime);
  return timeline.map((old) => {
    const again = byTime.get(old.market.quoteTime)?.find(({ market }) => areSameQuotes(market, old.market));
    return again ? { ...old, name: again.name, notes: again.notes, origin: again.origin } : old;
  });
}

/** Adds snapshots to a timeline of the same underlying, and opens `shown`, or the open one if that has gained its VIX. */
export function withAdded(
  workspace: Workspace,
  snapshots: readonly WorkSnapshot[],
  shown = snapshots.at(-1)!,
  kept = timelineOnLeaving(workspace),
): Workspace {
  const open = openSnapshot(workspace);
  // A whole day takes the place of its outline.
  const times = new Set(snapshots.map(({ market }) => `${market.underlying} ${market.quoteTime}`));
  const whole = kept.filter(
    ({ isOutline, market }) => !(isOutline && times.has(`${market.underlying} ${market.quoteTime}`)),
  );
  const timeline = addSnapshots(withNewFiles(whole, snapshots), snapshots, open);
  const gained = timeline.findIndex(
    ({ market, vix }) => market === open.market && snapshots.some((each) => each.market === vix?.market),
  );
  const index = gained >= 0 ? gained : timeline.findLastIndex((snapshot) => holds(snapshot, shown));
  return withOpen(withModelFor(workspace, timeline), timeline, index);
}

/** Other work under the same settings. Events, positions, daily levels and realised ratios belong to the old underlying. */
export function withOtherQuotes(
  workspace: Workspace,
  snapshots: readonly WorkSnapshot[],
  shown?: WorkSnapshot,
): Workspace {
  const fresh = {
    ...workspace,
    clock: { ...workspace.clock, events: [] },
    book: undefined,
    levels: undefined,
    heldRatios: undefined,
  };
  return withAdded(fresh, snapshots, shown, []);
}

/** Says what other work took over and what it did not. It is empty where there was nothing to take. */
export function describeCarried(before: Workspace, after: Workspace): string {
  const some = (count: number, noun: string): string | false => count > 0 && counted(count, noun);
  const kept = [
    some(after.locks.length, 'lock'),
    after.clock.trading && 'trading time',
    after.dynamics !== undefined && 'how vols follow the spot',
    hasLimits(after.range) && 'the limits on expiry and strike',
  ].filter((part) => part !== false);
  const left = [
    before.timeline.length > 1 && !before.generated && counted(before.timeline.length, 'snapshot'),
    some(sum(before.timeline, countExclusions), 'exclusion'),
    some(before.clock.events.length, 'event'),
    some(before.book?.length ?? 0, 'position'),
  ].filter((part) => part !== false);
  return [
    kept.length > 0 && `Kept ${listed(kept)} for the new quotes.`,
    left.length > 0 && `Left ${listed(left)} with ${openSnapshot(before).name}, which File lists.`,
  ]
    .filter(Boolean)
    .join(' ');
}
