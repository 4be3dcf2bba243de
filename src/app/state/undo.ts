import { shallow } from 'zustand/shallow';
import { withLiveQuotes } from '../live/head';
import {
  haveSameQuotes,
  hasQuotes,
  unmarked,
  withSnapshot,
  type WorkSnapshot,
  type Workspace,
} from '../workspace/workspace';
import { getState, setState } from './store';

const UNDO_STEPS = 200;

/** Changes the workspace as a step that undo takes back. All the changes of one drag make one step. */
export function edit(changes: Partial<Workspace>): void {
  const next = { ...getState().workspace, ...changes };
  replace(changes.clock ? { ...next, timeline: next.timeline.map(unmarked) } : next);
}

/** Changes the open snapshot's quotes as such a step. Its marks and its fit are then made anew. */
export function editSnapshot(changes: Partial<WorkSnapshot>): void {
  const { workspace } = getState();
  const open = workspace.timeline[workspace.open];
  const changed = { ...open, ...changes };
  const next = withSnapshot(workspace, haveSameQuotes(open, changed) ? changed : unmarked(changed));
  replace({ ...next, fitStatus: 'due' });
}

/** Puts a whole workspace in place of the present one, as such a step. */
export function replace(next: Workspace): void {
  setState(({ workspace, past, gesture }) => ({
    workspace: next,
    // There is no going back to before the first quotes.
    past: gesture === 'moved' || !hasQuotes(workspace) ? past : [...past.slice(1 - UNDO_STEPS), workspace],
    future: [],
    gesture: gesture === 'none' ? 'none' : 'moved',
  }));
}

/** Adds to the last step what follows from it, such as a fit. */
export function amend(changes: Partial<Workspace>): void {
  setState(({ workspace }) => ({ workspace: { ...workspace, ...changes } }));
}

export function beginGesture(): void {
  if (getState().gesture === 'none') setState({ gesture: 'held' });
}

export function endGesture(): void {
  if (getState().gesture !== 'none') setState({ gesture: 'none' });
}

/** Takes back a drag that the browser has turned into a scroll. */
export function cancelGesture(): void {
  if (getState().gesture !== 'moved') return endGesture();
  undo();
  setState({ future: [] });
}

/** The marks and fits that other snapshots have gained in the background since that step are not given up. */
function withResults(step: Workspace, present: Workspace): Workspace {
  if (step.clock !== present.clock) return step;
  const now = new Map(present.timeline.map((snapshot) => [snapshot.market, snapshot]));
  const timeline = step.timeline.map((snapshot, index) => {
    const later = now.get(snapshot.market);
    if (!later || index === step.open || later.vix !== snapshot.vix || !haveSameQuotes(later, snapshot))
      return snapshot;
    return !snapshot.fit || snapshot.fit === later.fit ? later : snapshot;
  });
  return shallow(timeline, step.timeline) ? step : { ...step, timeline };
}

export function undo(): void {
  const { workspace, past, future } = getState();
  if (past.length === 0) return;
  setState({
    workspace: withResults(withLiveQuotes(past.at(-1)!, workspace), workspace),
    past: past.slice(0, -1),
    future: [workspace, ...future],
    gesture: 'none',
  });
}

export function redo(): void {
  const { workspace, past, future } = getState();
  if (future.length === 0) return;
  setState({
    workspace: withResults(withLiveQuotes(future[0], workspace), workspace),
    past: [...past, workspace],
    future: future.slice(1),
    gesture: 'none',
  });
}
