import { hasQuotes, QUOTE_FIELDS, type Workspace } from '../workspace/workspace';
import { getState, setState } from './store';

const UNDO_STEPS = 200;

/** Changes the workspace as a step that undo takes back. All the changes of one drag make one step. */
export function edit(changes: Partial<Workspace>): void {
  const outdated = QUOTE_FIELDS.some((field) => field in changes) && { marks: undefined };
  replace({ ...getState().workspace, ...outdated, ...changes });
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

export function undo(): void {
  const { workspace, past, future } = getState();
  if (past.length === 0) return;
  setState({ workspace: past.at(-1), past: past.slice(0, -1), future: [workspace, ...future], gesture: 'none' });
}

export function redo(): void {
  const { workspace, past, future } = getState();
  if (future.length === 0) return;
  setState({ workspace: future[0], past: [...past, workspace], future: future.slice(1), gesture: 'none' });
}
