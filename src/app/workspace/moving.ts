/** How the workspace moves from one snapshot to another. */
import { faultOf, sameSetting, settingOf, valuesOf, withValues } from '../../models/setting';
import type { Timeline } from '../../timeline/timeline';
import { standingsOf } from './fits';
import { heldValues } from './held';
import { openSnapshot, withSnapshot, type WorkSnapshot, type Workspace } from './workspace';

/** The timeline as the user leaves it: the open snapshot keeps the sliders where they stand, if that is away from its fit. */
export function timelineOnLeaving(workspace: Workspace): Timeline<WorkSnapshot> {
  const { setting, fitStatus, timeline } = workspace;
  const { fit } = openSnapshot(workspace);
  const isMoved = fitStatus === 'current' && fit && !sameSetting(fit, setting);
  return isMoved ? withSnapshot(workspace, { setting }).timeline : timeline;
}

/** Opens a snapshot at its own fit if that still holds, and otherwise asks for one. Locks on a curve's steps are released. */
export function withOpen(workspace: Workspace, timeline: Timeline<WorkSnapshot>, open: number): Workspace {
  const { fit, setting: left, isOutline } = timeline[open];
  const held = heldValues(workspace, workspace.locks);
  const locks = Object.keys(held);
  let next: Workspace = { ...workspace, timeline, open, locks, fitStatus: 'due' };
  if (isOutline) return { ...next, fitStatus: 'outdated' };
  if (left) next = withSnapshot(next, { setting: undefined });
  if (!fit) return next;
  if (standingsOf(next)[open].fit) {
    const keepsLocks = left && Object.entries(valuesOf(left, locks)).every(([name, value]) => value === held[name]);
    return { ...next, setting: keepsLocks ? left : settingOf(fit), fitStatus: 'current' };
  }
  // Until the new fit is there, the old one is shown if it can take the locked values.
  const isOfUse = fit.model === workspace.method.model && fit.method.curve === workspace.method.curve;
  return isOfUse && !faultOf(fit, held)
    ? { ...next, setting: withValues(fit, held) }
    : withSnapshot(next, { fit: undefined });
}
