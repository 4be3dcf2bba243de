/** Judges each model by what its own delta would have left over the history, from fits to earlier snapshots alone. */
import { useEffect } from 'react';
import { create } from 'zustand';
import { useShallow } from 'zustand/shallow';
import { fitPlaces, gridResponses, leftBy } from '../../dynamics/judge';
import { ratioTargets, realisedRatios } from '../../dynamics/ratios';
import type { VarianceLeft } from '../../dynamics/variance-left';
import { clockRecord } from '../../market/clock';
import { eventDates } from '../../market/events';
import { ALL_MODELS } from '../../models/registry';
import { clockOf, quotesInFit } from '../../timeline/snapshot';
import { wasmEngine } from '../engine/wasm-engine';
import { getState, type State, useStore } from '../state/store';
import { limitsOn, optionsOf, ratiosFor } from '../workspace/fits';
import { openSnapshot } from '../workspace/workspace';
import { runHedging } from './run';
import { selectMoves, selectPast, selectRealised } from './selectors';

/** How often each model is fitted in the history. A fit that is held to ratios takes ten times as long. */
const FITS = { free: 8, held: 4 };

const isHeld = ({ workspace }: State): boolean => !!ratiosFor(workspace, openSnapshot(workspace));

const worker = wasmEngine();

async function gridAt(state: State, model: string, index: number): Promise<Float64Array[]> {
  const { method, range, clock: choice } = state.workspace;
  const snapshot = selectPast(state)[index];
  const clock = clockOf(snapshot, choice);
  const known = isHeld(state) ? realisedRatios(selectMoves(state).slice(0, index + 1)) : [];
  const fit = await worker.run('fit', model, quotesInFit(snapshot, limitsOn(snapshot.market, range), clock), {
    ...optionsOf({ ...method, model, pricer: 'network' }),
    eventDates: eventDates(clock),
    ratios: ratioTargets(known),
  });
  return runHedging(worker, 'grid', fit, snapshot.marks!, clockRecord(snapshot.market, clock));
}

interface Judging {
  readonly inputs?: readonly unknown[];
  /** By model. One that is absent is still to come, and one that could not be fitted has no moves. */
  readonly results: Readonly<Record<string, VarianceLeft>>;
}

const useJudging = create<Judging>(() => ({ results: {} }));

const sameInputs = (a: readonly unknown[] = [], b: readonly unknown[]): boolean =>
  b.every((input, i) => input === a[i]);

/** It stops at the next fit when `isWanted` says no, and takes up the models that are left when it is called again. */
async function judgeModels(state: State, inputs: readonly unknown[], isWanted: () => boolean): Promise<void> {
  if (!sameInputs(useJudging.getState().inputs, inputs)) useJudging.setState({ inputs, results: {} });
  const moves = selectMoves(state);
  const places = fitPlaces(moves, isHeld(state) ? FITS.held : FITS.free);
  for (const { id } of ALL_MODELS.filter(({ id }) => !useJudging.getState().results[id])) {
    const grids = new Map<number, Float64Array[]>();
    for (const index of places) {
      // Where one day cannot be fitted, the fit before it serves for longer.
      const grid = await gridAt(state, id, index).catch(() => undefined);
      if (!isWanted()) return;
      if (grid) grids.set(index, grid);
    }
    const left = leftBy(moves, gridResponses(moves.length, grids));
    useJudging.setState(({ results }) => ({ results: { ...results, [id]: left } }));
  }
}

function selectInputs(state: State): unknown[] {
  const { method, range, clock } = state.workspace;
  return [selectMoves(state), method.curve, method.weights, range, clock, isHeld(state)];
}

const NONE: Judging['results'] = {};

/** Undefined without a history that is long enough to have a ratio. */
export function useJudgedModels(): Judging['results'] | undefined {
  const hasHistory = useStore((state) => selectRealised(state).length > 0);
  const inputs = useStore(useShallow(selectInputs));
  useEffect(() => {
    let isWanted = true;
    if (hasHistory) void judgeModels(getState(), inputs, () => isWanted);
    return () => void (isWanted = false);
  }, [hasHistory, inputs]);
  const judging = useJudging();
  if (!hasHistory) return undefined;
  return sameInputs(judging.inputs, inputs) ? judging.results : NONE;
}
