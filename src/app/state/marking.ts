/** Marks every snapshot that has no marks: the open one at once, and the rest in the background. */
import { sort } from 'd3-array';
import { shallow } from 'zustand/shallow';
import { marksClock } from '../../market/events';
import { quoteCount } from '../../market/surface';
import { clockOf, quotesInUse } from '../../timeline/snapshot';
import type { Engine } from '../engine/engine';
import { latestOnly } from '../engine/latest-only';
import { wasmEngine } from '../engine/wasm-engine';
import { haveSameQuotes, needsMarks, type WorkSnapshot } from '../workspace/workspace';
import { engine } from './engines';
import { messageOf } from './notices';
import { selectSnapshot } from './snapshot';
import { getState, type State, subscribe } from './store';
import { amend } from './undo';

/** A batch ends at either limit, so that the page hears of new marks a few times a second. */
const BATCH = { snapshots: 48, quotes: 30_000 };

/** Keeps the marks of those snapshots whose quotes and clock are still the same, wherever the user has gone meanwhile. */
async function markSnapshots(worker: Engine, snapshots: readonly WorkSnapshot[]): Promise<void> {
  const { clock } = getState().workspace;
  const results = await Promise.all(
    snapshots.map((snapshot): Promise<Partial<WorkSnapshot>> => {
      const quotes = quotesInUse(snapshot);
      if (quotes.slices.length === 0) return Promise.resolve({ marksFault: 'Every quote is excluded.' });
      return worker.run('mark', quotes, { clock: marksClock(clockOf(snapshot, clock)) }).then(
        (marks) => ({ marks }),
        (error) => ({ marksFault: messageOf(error) }),
      );
    }),
  );
  const { workspace } = getState();
  if (workspace.clock !== clock) return;
  const timeline = workspace.timeline.map((snapshot) => {
    const result = needsMarks(snapshot) && results[snapshots.findIndex((made) => haveSameQuotes(made, snapshot))];
    return result ? { ...snapshot, ...result } : snapshot;
  });
  if (!shallow(timeline, workspace.timeline)) amend({ timeline });
}

function openInputs(state: State): unknown[] {
  const snapshot = selectSnapshot(state);
  const { market, excluded, excludedExpiries, quoteDate } = snapshot;
  return needsMarks(snapshot) ? [market, excluded, excludedExpiries, quoteDate, state.workspace.clock] : [];
}

async function markOpen(): Promise<void> {
  const snapshot = selectSnapshot(getState());
  if (needsMarks(snapshot)) await markSnapshots(engine, [snapshot]);
}

/** The earlier ones come first, from the nearest back, since the open snapshot's figures rest on them. */
function nextBatch(): WorkSnapshot[] {
  const { timeline, open } = getState().workspace;
  const waiting = [...timeline.keys()].filter((index) => index !== open && needsMarks(timeline[index]));
  const nearest = sort(waiting, (index) => (index < open ? open - index : index)).slice(0, BATCH.snapshots);
  let quotes = 0;
  return nearest
    .map((index) => timeline[index])
    .filter(({ market }, i) => (quotes += quoteCount(market)) < BATCH.quotes || i === 0);
}

const background = wasmEngine();

async function markOthers(): Promise<void> {
  const batch = nextBatch();
  if (batch.length > 0) await markSnapshots(background, batch);
}

export function startMarking(): void {
  const scheduleOpen = latestOnly();
  const scheduleOthers = latestOnly();
  subscribe(openInputs, () => scheduleOpen(markOpen), { equalityFn: shallow });
  subscribe(
    ({ workspace }) => [workspace.timeline, workspace.open],
    () => scheduleOthers(markOthers),
    { equalityFn: shallow },
  );
}
