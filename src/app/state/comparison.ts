import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { MOVE_TENORS, termOf } from '../../dynamics/moves';
import { clockTime } from '../../market/clock';
import type { Surface } from '../../market/surface';
import { ALL_MODELS } from '../../models/registry';
import { settingOf } from '../../models/setting';
import { vixErrorsByExpiry } from '../../vix/misfit';
import { counted } from '../format';
import { runHedging } from '../hedging/run';
import { fitTask, ratiosFor } from '../workspace/fits';
import type { Frame } from '../workspace/frame';
import type { FitReport } from '../workspace/workspace';
import { engine } from './engines';
import { takeFit } from './fitting';
import { messageOf, tell } from './notices';
import { priceFrame } from './pricing';
import { selectFitSurface, selectShownMarket } from './selectors';
import { selectClock, selectSnapshot } from './snapshot';
import { getState, type State } from './store';
import { selectVixInUse } from './vix';

export interface Contender {
  readonly fit?: FitReport;
  readonly frame?: Frame;
  /** Its skew-stickiness ratios, in step with `MOVE_TENORS`. */
  readonly ratios?: readonly number[];
  /** For a joint fit: its error in the VIX's vols at each expiry in use. */
  readonly vixErrors?: readonly number[];
  readonly error?: string;
}

interface Comparison {
  /** What was fitted, and how. The results hold only while these are in force. */
  readonly surface?: Surface;
  readonly inputs?: readonly unknown[];
  /** By model. One that is absent is still to come. */
  readonly results: Readonly<Record<string, Contender>>;
}

export const useComparison = create<Comparison>(() => ({ results: {} }));

/** All that the fits depend on. */
export function comparisonInputs(state: State): unknown[] {
  const { method, vixWeight } = state.workspace;
  const ratios = ratiosFor(state.workspace, selectSnapshot(state));
  return [selectFitSurface(state), selectVixInUse(state), vixWeight, ratios, method.curve, method.weights];
}

async function contend(state: State, model: string): Promise<Contender> {
  const method = { ...state.workspace.method, model, pricer: 'network' } as const;
  const workspace = { ...state.workspace, method, locks: [], anchorTo: undefined };
  const { surface, options } = fitTask(workspace, workspace.open, { isWaiting: false });
  const fit = { ...(await engine.run('fit', model, surface, options)), method };
  const frame = await priceFrame(selectShownMarket(state), fit);
  const { vix, clock } = options;
  const vixErrors = vix && vixErrorsByExpiry(vix, await engine.run('vixSmiles', settingOf(fit), vix.slices, clock));
  const terms = MOVE_TENORS.map(termOf).map(clockTime(selectSnapshot(state).market, selectClock(state)));
  return { fit, frame, vixErrors, ratios: await runHedging(engine, 'ratios', fit, terms) };
}

/**
 * Fits every model, with jumps and without, as Calibrate would but with no locks or anchor and on its network. So those
 * that can are fitted to the VIX too. It stops when the quotes change.
 */
export async function compareModels(): Promise<void> {
  const state = getState();
  const inputs = comparisonInputs(state);
  const last = useComparison.getState();
  if (shallow(last.inputs, inputs) && !Object.values(last.results).some(({ error }) => error)) return;
  useComparison.setState({ surface: selectFitSurface(state), inputs, results: {} });
  for (const { id } of ALL_MODELS) {
    const result = await contend(state, id).catch((error) => ({ error: messageOf(error) }));
    if (useComparison.getState().inputs !== inputs) return;
    useComparison.setState(({ results }) => ({ results: { ...results, [id]: result } }));
  }
}

export function adoptFit(fit: FitReport): void {
  const { locks } = getState().workspace;
  takeFit(fit);
  if (locks.length > 0) tell('locks', `Released ${counted(locks.length, 'lock')}, as this fit was made without any.`);
}
