/** Plays the timeline forward, one snapshot after another. */
import { sleep } from '../../live/sleep';
import { engine } from '../state/engines';
import { fitSnapshots } from '../state/fit-all';
import { messageOf, warn } from '../state/notices';
import { getState } from '../state/store';
import { openSnapshotAt } from '../state/timeline';
import { isPending, standingsOf } from '../workspace/fits';
import { timelineOnLeaving, withOpen } from '../workspace/moving';
import { needsMarks, openSnapshot } from '../workspace/workspace';
import { framesOf, isFree, rest, show, tracePath, until } from './show';
import { beginSession, stopLive, useLive } from './store';

/** The next snapshot is marked, fitted and priced before it is opened. It stays shut if the user does anything meanwhile. */
async function stepForward(signal: AbortSignal): Promise<void> {
  const index = getState().workspace.open + 1;
  const standing = standingsOf(getState().workspace)[index];
  if (isPending(standing) && !standing.isWaiting) await fitSnapshots(engine, getState().workspace, [index]);
  const isMarked = (snapshot = getState().workspace.timeline[index]): boolean => !snapshot || !needsMarks(snapshot);
  await until(isMarked, signal);

  const opened = (workspace = getState().workspace) => withOpen(workspace, timelineOnLeaving(workspace), index);
  const before = getState();
  if (before.workspace.open !== index - 1 || !before.workspace.timeline[index]) return;
  const priced = opened();
  const frames = priced.fitStatus === 'current' && openSnapshot(priced).marks ? await framesOf(priced) : undefined;
  signal.throwIfAborted();
  const { past, workspace } = getState();
  if (past !== before.past || workspace.open !== index - 1 || !isFree()) return;
  // Other snapshots may have gained their marks.
  show(workspace === before.workspace ? priced : opened(), frames);
  tracePath(openSnapshot(priced));
}

const isAtEnd = ({ open, timeline } = getState().workspace): boolean => open === timeline.length - 1;

/** From the open snapshot on, or from the first if the last is open. */
export async function replay(): Promise<void> {
  const signal = beginSession('replay', 'Replay');
  const { slot } = getState().workspace;
  if (isAtEnd()) openSnapshotAt(0);
  try {
    for (;;) {
      await until(isFree, signal);
      if (getState().workspace.slot !== slot) return stopLive();
      if (isAtEnd()) {
        // The paths stay on the screen, and Resume plays it again.
        useLive.setState({ isPaused: true });
        await until(isFree, signal);
        if (isAtEnd()) return void replay();
      }
      const due = performance.now() + 1000 / useLive.getState().replaySpeed;
      await stepForward(signal);
      await rest(signal);
      await sleep(due - performance.now());
    }
  } catch (error) {
    if (signal.aborted) return;
    stopLive();
    warn('live', `The replay stopped. ${messageOf(error)}`);
  }
}
