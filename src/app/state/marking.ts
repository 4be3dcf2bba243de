/** Marks the quotes whenever the workspace has no marks, and drops any that have been overtaken. */
import { shallow } from 'zustand/shallow';
import { marksClock } from '../../market/events';
import { latestOnly } from '../engine/latest-only';
import { hasQuotes } from '../workspace/workspace';
import { engine } from './engines';
import { amend } from './undo';
import { messageOf } from './notices';
import { selectMarked } from './selectors';
import { getState, setState, type State, subscribe } from './store';

const inputsOf = (state: State): unknown[] =>
  state.workspace.marks || !hasQuotes(state.workspace) ? [] : [selectMarked(state), state.workspace.clock];

async function markQuotes(): Promise<void> {
  const state = getState();
  const inputs = inputsOf(state);
  if (inputs.length === 0) return;
  const isWanted = (): boolean => shallow(inputs, inputsOf(getState()));
  const { clock } = state.workspace;
  try {
    const marks = await engine.run('mark', selectMarked(state), { clock: marksClock(clock) });
    if (isWanted()) amend({ marks });
  } catch (error) {
    if (isWanted()) setState({ marksFault: messageOf(error), marksFrame: undefined });
  }
}

export function startMarking(): void {
  const schedule = latestOnly();
  subscribe(
    inputsOf,
    () => {
      setState({ marksFault: undefined });
      schedule(markQuotes);
    },
    { equalityFn: shallow },
  );
}
