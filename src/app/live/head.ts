/** The head is the snapshot that holds a source's newest quotes. Each update takes its place, or joins after it. */
import { greatest } from 'd3-array';
import type { Slice } from '../../market/surface';
import { faultOf, parametersOf, type Setting, settingOf, valueOf, valuesOf, withValues } from '../../models/setting';
import { inPlaceOf } from '../../timeline/add';
import { countExclusions, NO_EXCLUSIONS } from '../../timeline/exclusions';
import type { Snapshot } from '../../timeline/snapshot';
import { inOrder } from '../../timeline/timeline';
import { timelineOnLeaving, withOpen } from '../workspace/moving';
import { type LiveMark, openSnapshot, unmarked, type WorkSnapshot, type Workspace } from '../workspace/workspace';

/** The head of the latest session, or of the given one. */
export const headOf = ({ timeline }: Workspace, session?: number): WorkSnapshot | undefined =>
  greatest(timeline, ({ live }) => (live && (session ?? live.session) === live.session ? live.serial : NaN));

/** A time to expiry runs down, and three decimals of it last for a third of a day. */
const expiryName = ({ expiry, T }: Slice): string => expiry ?? T.toFixed(3);

/** Every excluded strike by expiry, quoted or not. */
function excludedStrikes({ market, excluded = [], live }: WorkSnapshot): Map<string, readonly number[]> {
  const strikes = new Map(live?.absent);
  excluded.forEach((own, i) => {
    const name = expiryName(market.slices[i]);
    if (own.length > 0) strikes.set(name, [...(strikes.get(name) ?? []), ...own]);
  });
  return strikes;
}

function withExclusionsOf(old: WorkSnapshot, next: Snapshot, live: LiveMark): WorkSnapshot {
  const placed = inPlaceOf(old, next);
  // A source with a column for exclusions has the last word on them.
  const absent = next.excluded ? new Map<string, readonly number[]>() : excludedStrikes(old);
  if (absent.size === 0) return { ...placed, live: { ...live, absent } };
  const excluded = next.market.slices.map((slice, i) => {
    const wanted = absent.get(expiryName(slice)) ?? [];
    const missing = wanted.filter((strike) => !slice.strikes.includes(strike));
    if (missing.length > 0) absent.set(expiryName(slice), missing);
    else absent.delete(expiryName(slice));
    return [...new Set([...(placed.excluded?.[i] ?? []), ...wanted.filter((strike) => !missing.includes(strike))])];
  });
  return { ...placed, excluded, live: { ...live, absent } };
}

/** The workspace with a new head, which has no marks or fit yet. The view moves on with it if it showed the old one. */
export function withHead(
  workspace: Workspace,
  old: WorkSnapshot,
  update: Snapshot,
  serial: number,
  keepsOld: boolean,
): Workspace {
  const head = withExclusionsOf(old, update, { session: old.live!.session, serial });
  const open = openSnapshot(workspace);
  const others = keepsOld ? workspace.timeline : workspace.timeline.filter((snapshot) => snapshot !== old);
  const timeline = inOrder([...others, head]);
  return { ...workspace, timeline, open: timeline.indexOf(open === old ? head : open) };
}

/** The sliders follow the fit, but for the locked ones. Where the user has moved another, they all stay for a what-if. */
export function slidersAfter(workspace: Workspace, next: Setting): Setting {
  const { setting, locks } = workspace;
  const { fit } = openSnapshot(workspace);
  const isMoved = ({ name }: { name: string }): boolean =>
    !!fit && !locks.includes(name) && valueOf(setting, name) !== valueOf(fit, name);
  if (setting.model === next.model && parametersOf(setting).some(isMoved)) return setting;
  const held = valuesOf(setting, locks);
  return locks.length > 0 && !faultOf(next, held) ? withValues(next, held) : settingOf(next);
}

/** An undo step with the quotes that have come since. Updates are no steps, so undo never takes them back. */
export function withLiveQuotes(step: Workspace, present: Workspace): Workspace {
  const old = headOf(step);
  const newest = old && headOf(present, old.live!.session);
  if (!old || !newest || newest.live!.serial <= old.live!.serial) return step;
  const { session, serial } = old.live!;
  const onClock = (snapshot: WorkSnapshot) => (step.clock === present.clock ? snapshot : unmarked(snapshot));
  const kept = present.timeline.filter(
    (snapshot) => snapshot !== newest && snapshot.live?.session === session && snapshot.live.serial >= serial,
  );
  const left = timelineOnLeaving(step);
  const at = step.timeline.indexOf(old);
  const carried = {
    ...withExclusionsOf(old, { ...newest, ...NO_EXCLUSIONS }, newest.live!),
    setting: left[at].setting,
  };
  const head = countExclusions(old) + countExclusions(newest) > 0 ? unmarked(carried) : onClock(carried);
  const timeline = inOrder(left.toSpliced(at, 1, ...kept.map(onClock), head));
  return withOpen(step, timeline, timeline.indexOf(at === step.open ? head : left[step.open]));
}
