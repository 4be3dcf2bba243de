/** A history run. It outlives a visit to another tab, but is no part of the saved workspace. */
import { range } from 'd3-array';
import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { anchorFor, type FittedDay, inOrder } from '../../timeline/days';
import { Engine } from '../engine/engine';
import { loadMappings } from '../import/mappings';
import { loadMarket } from '../state/actions';
import { dismiss, isAbort, messageOf, warn } from '../state/notices';
import { getState, setState } from '../state/store';
import { optionsOf } from '../workspace/held';
import type { Method, Origin, Workspace } from '../workspace/workspace';
import type { Tuning } from '../../market/limits';
import type { HistoryFile } from './jobs';

export interface HistoryDay extends FittedDay {
  readonly source: HistoryFile;
  readonly origin?: Origin;
}

interface History {
  /** A day with neither a fit nor a problem has not been reached. */
  readonly days: readonly HistoryDay[];
  readonly method?: Method;
  readonly tuning?: Tuning;
  /** Whether the next run anchors each day to the one before, and whether these days were. */
  readonly anchors?: boolean;
  readonly isAnchored?: boolean;
  readonly stage?: 'reading' | 'fitting';
}

export const useHistory = create<History>(() => ({ days: [] }));

/** Days that a worker fits side by side. On a GPU they share its passes, and on WASM they only share a message. */
const DAYS_AT_ONCE = { wasm: 12, gpu: 128 };

let engines: Engine[] = [];

/** Keeps the days that are done. */
export function stopHistory(): void {
  for (const engine of engines) engine.stop();
  engines = [];
  useHistory.setState({ stage: undefined });
}

/** What a history takes from the sidebar. A date that was typed there belongs to the open quotes alone. */
function settingsOf({ method, range, clock }: Workspace): { method: Method; tuning: Tuning } {
  return {
    method: { ...method, pricer: 'network' },
    tuning: { limits: range, clock: { ...clock, quoteDate: undefined } },
  };
}

/** Whether a run was made with other settings than the workspace has now. */
export function isOutdated({ method, tuning, anchors = false, isAnchored }: History, workspace: Workspace): boolean {
  const now = settingsOf(workspace);
  return (
    !!method &&
    !(anchors === isAnchored && shallow(method, now.method) && JSON.stringify(tuning) === JSON.stringify(now.tuning))
  );
}

async function runHistory(read: (engine: Engine) => Promise<readonly HistoryDay[]>): Promise<void> {
  stopHistory();
  dismiss('history');
  const { method, tuning } = settingsOf(getState().workspace);
  let backend = getState().routes.wide;
  const { anchors: isAnchored = false } = useHistory.getState();
  // An anchored day must wait for the one before it. A worker starts only when it is given days.
  const workers = isAnchored ? 1 : navigator.hardwareConcurrency;
  const host = { backend: () => backend, onGpuFailure: () => (backend = 'wasm') };
  const mine = (engines = range(workers).map(() => new Engine(host)));
  useHistory.setState({ stage: 'reading' });
  try {
    const days = inOrder(await read(mine[0]));
    if (engines !== mine) return;
    useHistory.setState({ days: [...days], method, tuning, isAnchored, stage: 'fitting' });
    const waiting = range(days.length).filter((i) => days[i].surface);
    const lane = async (engine: Engine): Promise<void> => {
      while (waiting.length > 0 && engines === mine) {
        const taken = waiting.splice(0, isAnchored ? 1 : DAYS_AT_ONCE[backend === 'wasm' ? 'wasm' : 'gpu']);
        const surfaces = taken.map((i) => days[i].surface!);
        const options = { ...optionsOf(method), anchor: isAnchored ? anchorFor(days, taken[0]) : undefined };
        const outcomes = await engine.run('fitHistory', method.model, surfaces, options, tuning);
        taken.forEach((i, j) => (days[i] = { ...days[i], ...outcomes[j] }));
        if (engines === mine) useHistory.setState({ days: [...days] });
      }
    };
    await Promise.all(mine.map(lane));
  } catch (error) {
    if (!isAbort(error)) warn('history', `The history stopped. ${messageOf(error)}`);
  }
  if (engines === mine) stopHistory();
}

export function fitFiles(sources: readonly HistoryFile[]): Promise<void> {
  return runHistory(async (engine) => {
    const days: HistoryDay[] = [];
    for (const source of sources) {
      // The worker hands back copies of the file, and the page tells files apart by identity.
      for (const { origin, ...day } of await engine.run('readHistory', source, loadMappings()))
        days.push({ ...day, source, origin: origin && { ...origin, file: source.file } });
    }
    return days;
  });
}

/** Fits the same files again, with one of them read as the user has now corrected it. */
export function fitCorrected(corrected: HistoryFile): Promise<void> {
  const sources = new Set(useHistory.getState().days.map(({ source }) => source));
  return fitFiles([...sources].map((source) => (source.file === corrected.file ? corrected : source)));
}

export function fitAgain(): Promise<void> {
  const { days } = useHistory.getState();
  return runHistory(async () =>
    days.map(({ file, date, surface, notes, source, origin, problem }) => ({
      ...{ file, date, surface, notes, source, origin },
      problem: surface ? undefined : problem,
    })),
  );
}

export function openDay({ file, surface, notes, origin }: HistoryDay): void {
  if (!surface) return;
  loadMarket({ name: file, surface, notes, generated: false, origin });
  setState({ tab: 'smiles' });
}
