/** What the user can do to the timeline. Each action is one undo step, but for moving through it. */
import { isVix } from '../../market/vix';
import { areSameQuotes, inPlaceOf, timelinesOf, whyNotPaired, withVix } from '../../timeline/add';
import { carryExclusions } from '../../timeline/exclusions';
import type { Snapshot } from '../../timeline/snapshot';
import { belongsTo } from '../../timeline/timeline';
import { counted, listed } from '../format';
import { runHedging } from '../hedging/run';
import { SAMPLES, type SampleId } from '../samples/samples';
import { describeReleased, heldValues } from '../workspace/held';
import { snapshotLabel } from '../workspace/labels';
import { timelineOnLeaving, withOpen } from '../workspace/moving';
import { describeCarried, withAdded, withOtherQuotes } from '../workspace/new-quotes';
import { hasQuotes, holdsWork, openSnapshot, type WorkSnapshot } from '../workspace/workspace';
import { engine } from './engines';
import { dismiss, messageOf, notify, tell, warn } from './notices';
import { selectMarket } from './snapshot';
import { newSlot } from './storage';
import { getState } from './store';
import { amend, editSnapshot, replace, undo } from './undo';

export function openSnapshotAt(index: number): void {
  const { workspace } = getState();
  if (index === workspace.open || !workspace.timeline[index]) return;
  const released = describeReleased(workspace, heldValues(workspace, workspace.locks));
  dismiss('fit');
  amend(withOpen(workspace, timelineOnLeaving(workspace), index));
  if (released) tell('locks', released);
}

export const stepSnapshot = (steps: number): void => openSnapshotAt(getState().workspace.open + steps);

/** Begins other work under the settings that are in force. The work that was open stays in its own slot. */
export function startWork(snapshots: readonly WorkSnapshot[], generated = false, shown?: WorkSnapshot): void {
  const { workspace } = getState();
  const slot = !workspace.slot || holdsWork(workspace) ? newSlot() : workspace.slot;
  const next = { ...withOtherQuotes(workspace, snapshots, shown), generated, slot };
  replace(next);
  const carried = describeCarried(workspace, next);
  if (carried) tell('market', carried);
}

export async function loadSample(id: SampleId): Promise<void> {
  const market = selectMarket(getState());
  try {
    const { model } = getState().workspace.method;
    const snapshots =
      id === 'history' ? await runHedging(engine, 'sampleHistory') : [await engine.run('sample', SAMPLES[id], model)];
    if (selectMarket(getState()) === market) startWork(snapshots, true);
  } catch (error) {
    warn('market', `The sample could not be generated. ${messageOf(error)}`);
  }
}

/** Puts each new snapshot in the place of the old one that `oldOf` finds, if any, and removes those in `gone`. */
export function replaceSnapshots(
  snapshots: readonly WorkSnapshot[],
  oldOf: (snapshot: WorkSnapshot) => WorkSnapshot | undefined,
  shown = snapshots.at(-1)!,
  isGone: (snapshot: WorkSnapshot) => boolean = () => false,
): void {
  const { workspace } = getState();
  const pairs = snapshots.map((snapshot) => ({ snapshot, old: oldOf(snapshot) }));
  const replaced = new Set(pairs.map(({ old }) => old?.market));
  const kept = timelineOnLeaving(workspace).filter((each) => !replaced.has(each.market) && !isGone(each));
  const next = pairs.flatMap(({ snapshot, old }): WorkSnapshot[] => {
    if (!old) return [snapshot];
    if (isVix(snapshot.market) && old.vix) {
      const exclusions = carryExclusions(old.vix.market, old.vix, snapshot.market);
      return [withVix(old, { ...snapshot, ...exclusions })];
    }
    const placed = inPlaceOf(old, snapshot);
    // A VIX that no longer suits waits in the timeline for its own index.
    return old.vix && !placed.vix ? [old.vix, placed] : [placed];
  });
  const isOther = kept.length > 0 && !belongsTo(kept, shown);
  if (isOther) startWork(next, false, shown);
  else replace(withAdded(workspace, next, shown, kept));
}

/** The snapshot that holds other quotes of the same kind and the same time. */
function rivalOf(timeline: readonly WorkSnapshot[], { market }: Snapshot): WorkSnapshot | undefined {
  return timeline.find((snapshot) => {
    const own = isVix(market) && snapshot.vix ? snapshot.vix.market : snapshot.market;
    const isSameTime = !!market.quoteTime && own.quoteTime === market.quoteTime;
    return isSameTime && isVix(own) === isVix(market) && !snapshot.isOutline && !areSameQuotes(own, market);
  });
}

/** Both are kept until the user says otherwise. */
function offerToReplace(rivals: readonly WorkSnapshot[]): void {
  const isRival = ({ market }: WorkSnapshot): boolean => rivals.some((rival) => rival.market === market);
  const run = (): void => {
    const others = getState().workspace.timeline.filter((snapshot) => !isRival(snapshot));
    replaceSnapshots(rivals, (snapshot) => rivalOf(others, snapshot), undefined, isRival);
  };
  const when =
    rivals.length > 1 ? counted(rivals.length, 'of these times', 'of these times') : snapshotLabel(rivals[0]);
  const text = `The timeline had other quotes for ${when}, and now holds both.`;
  notify({ topic: 'rivals', tone: 'news', text, action: { label: 'Replace the old', run } });
}

function explainLoneVix(before: WorkSnapshot): void {
  const open = openSnapshot(getState().workspace);
  const [index, vix] = isVix(open.market) ? [before, open] : [open, before];
  if (isVix(index.market) || !isVix(vix.market) || index.vix) return;
  const fault = whyNotPaired(index, vix);
  if (fault) tell('vix', `${vix.name} waits in the timeline for the index of its own moment. ${fault}`);
}

/** Adds the snapshots of dropped files to the timeline, or begins other work where they are of another underlying. */
export function addQuotes(snapshots: readonly WorkSnapshot[], shown = snapshots.at(-1)!): void {
  const { workspace } = getState();
  const isOpen = hasQuotes(workspace) && !workspace.generated;
  const timelines = timelinesOf(snapshots);
  const joining = isOpen
    ? timelines.find((each) => belongsTo(workspace.timeline, each.at(-1)!) || belongsTo(workspace.timeline, each[0]))
    : undefined;
  const own = joining ?? timelines[0];
  const last = own.find(({ market }) => market === shown.market) ?? own.at(-1)!;
  if (joining) {
    replace(withAdded(workspace, own, last));
    const rivals = own.filter((snapshot) => rivalOf(workspace.timeline, snapshot));
    const isNamed = workspace.timeline.some(({ market }) => market.underlying);
    if (rivals.length > 0) offerToReplace(rivals);
    else if (isNamed && !last.market.underlying) {
      const text = `${last.name} names no underlying, and joined this timeline by its level.`;
      notify({ topic: 'market', tone: 'news', text, action: { label: 'Open it apart', run: () => openApart(own) } });
    }
    explainLoneVix(openSnapshot(workspace));
  } else startWork(own, false, last);

  const others = timelines.filter((each) => each !== own).flat();
  if (others.length === 0) return;
  const text = `Left out ${listed([...new Set(others.map(({ name }) => name))])}: a timeline holds one underlying.`;
  notify({ topic: 'others', tone: 'problem', text, action: { label: 'Open instead', run: () => addQuotes(others) } });
}

function openApart(snapshots: readonly WorkSnapshot[]): void {
  undo();
  startWork(snapshots);
}

/** The last snapshot cannot be removed. */
export function removeSnapshot(): void {
  const { workspace } = getState();
  const timeline = workspace.timeline.toSpliced(workspace.open, 1);
  if (timeline.length > 0) replace(withOpen(workspace, timeline, Math.max(0, workspace.open - 1)));
}

export const removeVix = (): void => editSnapshot({ vix: undefined });
