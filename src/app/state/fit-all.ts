/** Fits the snapshots that are not open: all of them on request, or those that an anchored fit waits for. */
import { range } from 'd3-array';
import { create } from 'zustand';
import { InputError, orInputError } from '../../errors';
import { Engine } from '../engine/engine';
import { type FitTask, fitTask, inputsOf, isPending, standingsOf } from '../workspace/fits';
import { haveSameQuotes, type WorkSnapshot, type Workspace } from '../workspace/workspace';
import { dismiss, isAbort, messageOf, warn } from './notices';
import { getState, subscribe } from './store';
import { amend } from './undo';
import { indexBefore } from '../../timeline/timeline';

/** Snapshots that a worker fits side by side. On a GPU they share its passes, and on WASM they only share a message. */
const AT_ONCE = { wasm: 12, gpu: 128 };

/** A result is kept even if the settings have changed meanwhile, since it says what it was made from. */
export async function fitSnapshots(engine: Engine, workspace: Workspace, indices: readonly number[]): Promise<void> {
  const standings = standingsOf(workspace);
  const tasks = indices.map((index) => orInputError(() => fitTask(workspace, index, standings[index])));
  const sound = tasks.filter((task): task is FitTask => !(task instanceof InputError));
  const fits = await engine.run('fitEach', sound);
  const resultOf = (i: number): Partial<WorkSnapshot> => {
    const task = tasks[i];
    const fit = task instanceof InputError ? task.message : fits[sound.indexOf(task)];
    if (typeof fit !== 'string') return { fit: { ...fit, ...(task as FitTask).record }, setting: undefined };
    return { fitFault: { inputs: inputsOf(workspace, indices[i], standings[indices[i]]), problem: fit } };
  };
  const { timeline, open } = getState().workspace;
  const changed = timeline.map((snapshot, index) => {
    const i = indices.findIndex((made) => haveSameQuotes(workspace.timeline[made], snapshot));
    return i < 0 || index === open ? snapshot : { ...snapshot, ...resultOf(i) };
  });
  amend({ timeline: changed });
}

/** The snapshots that could be fitted now, the earliest first. */
function readyIn(workspace: Workspace): number[] {
  return standingsOf(workspace).flatMap((standing, index) =>
    index !== workspace.open && isPending(standing) && !standing.isWaiting ? index : [],
  );
}

/** Fits in turn the snapshots that the open one's anchor rests on. `goesOn` hears how many are left before each. */
export async function fitThoseBefore(engine: Engine, goesOn: (left: number) => boolean): Promise<void> {
  for (;;) {
    const { workspace } = getState();
    if (workspace.anchorTo !== 'previous') return;
    const [next = Infinity] = readyIn(workspace);
    if (next > workspace.open || !goesOn(workspace.open - next)) return;
    await fitSnapshots(engine, workspace, [next]);
  }
}

export const useFitAll = create<{ engines?: readonly Engine[] }>(() => ({}));

/** Keeps the fits that are done. */
export function stopFitAll(): void {
  for (const engine of useFitAll.getState().engines ?? []) engine.stop();
  useFitAll.setState({}, true);
}

function untilOpenIsFitted(): Promise<void> {
  return new Promise((resolve) => {
    if (getState().workspace.fitStatus !== 'due') return resolve();
    const stop = subscribe(({ workspace }) => {
      if (workspace.fitStatus === 'due') return;
      stop();
      resolve();
    });
  });
}

export async function fitAll(): Promise<void> {
  stopFitAll();
  dismiss('history');
  let backend = getState().routes.wide;
  const host = { backend: () => backend, onGpuFailure: () => (backend = 'wasm') };
  // A worker starts only when it is given snapshots.
  const engines = range(navigator.hardwareConcurrency).map(() => new Engine(host));
  useFitAll.setState({ engines });
  const { slot } = getState().workspace;
  const isWanted = (): boolean => useFitAll.getState().engines === engines && getState().workspace.slot === slot;
  const taken = new Set<unknown>();
  const work = async (engine: Engine): Promise<void> => {
    for (await untilOpenIsFitted(); isWanted(); await untilOpenIsFitted()) {
      const { workspace } = getState();
      const free = readyIn(workspace).filter((index) => !taken.has(workspace.timeline[index].market));
      const indices = free.slice(0, AT_ONCE[backend === 'wasm' ? 'wasm' : 'gpu']);
      if (indices.length === 0) return;
      const markets = indices.map((index) => workspace.timeline[index].market);
      for (const market of markets) taken.add(market);
      await fitSnapshots(engine, workspace, indices);
      for (const market of markets) taken.delete(market);
    }
  };
  const { workspace } = getState();
  if (isPending(standingsOf(workspace)[workspace.open])) amend({ fitStatus: 'due' });
  try {
    await Promise.all(engines.map(work));
  } catch (error) {
    if (!isAbort(error)) warn('history', `The fits stopped. ${messageOf(error)}`);
  }
  if (useFitAll.getState().engines === engines) stopFitAll();
}

/** Fits the snapshot before the open one, unless it has a fit that holds. */
export async function fitPrevious(engine: Engine): Promise<void> {
  const { workspace } = getState();
  const before = indexBefore(workspace.timeline, workspace.open);
  if (readyIn(workspace).includes(before)) await fitSnapshots(engine, workspace, [before]);
}
