/** The back-test that the user has set up, and its run. A result holds only while all that it was made from does. */
import { proxy } from 'comlink';
import memoize from 'memoize-one';
import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { type Roll, USUAL_COST, USUAL_ROLL } from '../../backtest/terms';
import { withoutContracts } from '../../market/surface';
import { isVix } from '../../market/vix';
import { dayOf } from '../../timeline/snapshot';
import { wasmEngine } from '../engine/wasm-engine';
import { isAbort, messageOf } from '../state/notices';
import type { State } from '../state/store';
import { optionsOf, standingsOf } from '../workspace/fits';
import { heldValues } from '../workspace/held';
import { needsMarks, type Workspace } from '../workspace/workspace';
import type { BacktestRequest, BacktestResult } from './jobs';
import { runHedging } from './run';

export interface Setup {
  readonly isOfBook: boolean;
  readonly roll: Required<Roll>;
  readonly cost: number;
  readonly compareModel: boolean;
}

export const useSetup = create<Setup>(() => ({
  isOfBook: false,
  roll: USUAL_ROLL,
  cost: USUAL_COST,
  compareModel: false,
}));

interface Run {
  readonly inputs?: readonly unknown[];
  /** From 0 to 1, while it runs. */
  readonly done?: number;
  readonly result?: BacktestResult;
  readonly error?: string;
}

export const useRun = create<Run>(() => ({}));

const datedOf = memoize((timeline: Workspace['timeline']) =>
  timeline.filter((snapshot) => dayOf(snapshot) && !isVix(snapshot.market)),
);

export const selectDatedCount = ({ workspace }: State): number => datedOf(workspace.timeline).length;

const steady = memoize(
  (inputs: readonly unknown[]) => inputs,
  ([a], [b]) => shallow(a, b),
);

/** Undefined while marks are being made. Opening another snapshot, or fitting one, changes none of these. */
export function inputsOf(workspace: Workspace, setup: Setup): readonly unknown[] | undefined {
  const { timeline, book, levels, mixing, dynamics, method, range, clock, locks, heldRatios, vixWeight } = workspace;
  if (timeline.some(needsMarks)) return undefined;
  const ofFit = [JSON.stringify([method, range, heldValues(workspace, locks)]), !!heldRatios, vixWeight];
  const ofBook = setup.isOfBook ? [book, levels, mixing] : [];
  return steady([setup, dynamics, clock, ...ofFit, ...ofBook, ...timeline.flatMap(({ marks, vix }) => [marks, vix])]);
}

function requestOf(workspace: Workspace, { isOfBook, roll, cost, compareModel }: Setup): BacktestRequest {
  const { book = [], levels, mixing, dynamics, method, range, clock, locks, heldRatios, vixWeight } = workspace;
  const standings = standingsOf(workspace);
  const timeline = workspace.timeline.map((snapshot, i) => {
    const { name, market, excluded, excludedExpiries, quoteDate, marks, vix } = snapshot;
    const ofVix = vix && {
      name,
      notes: [],
      market: vix.market,
      excluded: vix.excluded,
      excludedExpiries: vix.excludedExpiries,
    };
    // A pin may have been made on a later day.
    const fit = workspace.anchorTo ? undefined : standings[i].fit;
    return {
      name,
      notes: [],
      market: withoutContracts(market),
      excluded,
      excludedExpiries,
      quoteDate,
      marks,
      vix: ofVix,
      fit,
    };
  });
  const fit = { ...optionsOf(method), fixed: heldValues(workspace, locks), limits: range, clock, vixWeight };
  return {
    model: method.model,
    timeline,
    held: isOfBook ? book : roll,
    options: { dynamics, levels, mixing, cost, compareModel, fit, holdRatio: !!heldRatios },
  };
}

/** It may run for minutes, so it has a worker that stopping can end. */
const worker = wasmEngine();

export function stopBacktest(): void {
  worker.stop();
  useRun.setState(({ inputs }) => ({ inputs }), true);
}

export async function runBacktest(workspace: Workspace, setup: Setup): Promise<void> {
  if (useRun.getState().done !== undefined) worker.stop();
  const inputs = inputsOf(workspace, setup);
  const started = { inputs, done: 0 };
  useRun.setState(started, true);
  let isOver = false;
  // Progress comes by another channel than the result, and can arrive after it.
  const onProgress = proxy((done: number) => {
    const run = useRun.getState();
    if (!isOver && run.inputs === inputs && done >= (run.done ?? 1) + 0.01) useRun.setState({ done });
  });
  try {
    const result = await runHedging(worker, 'backtest', requestOf(workspace, setup), onProgress);
    useRun.setState({ inputs, result }, true);
  } catch (error) {
    if (!isAbort(error)) useRun.setState({ inputs, error: messageOf(error) }, true);
  }
  isOver = true;
}
