import { create } from 'zustand';
import { eventDates } from '../../market/events';
import { ALL_MODELS } from '../../models/registry';
import type { Surface } from '../../market/surface';
import { counted } from '../format';
import type { Frame } from '../workspace/frame';
import { optionsOf } from '../workspace/held';
import { settingOf } from '../../models/setting';
import type { FitReport, Method } from '../workspace/workspace';
import { engine } from './engines';
import { edit } from './history';
import { messageOf, tell } from './notices';
import { priceFrame } from './pricing';
import { selectBoard, selectFitSurface } from './selectors';
import { getState } from './store';

export interface Contender {
  readonly fit?: FitReport;
  readonly frame?: Frame;
  readonly error?: string;
}

interface Comparison {
  /** What was fitted, and how. The results hold only while these are in force. */
  readonly surface?: Surface;
  readonly method?: Method;
  /** By model. One that is absent is still to come. */
  readonly results: Readonly<Record<string, Contender>>;
}

export const useComparison = create<Comparison>(() => ({ results: {} }));

/** Fits every model, with jumps and without, to the quotes in use, with no locks or anchor and on its network. It stops when those quotes change. */
export async function compareModels(): Promise<void> {
  const state = getState();
  const [board, surface, { method }] = [selectBoard(state), selectFitSurface(state), state.workspace];
  const last = useComparison.getState();
  const same =
    last.surface === surface && last.method?.curve === method.curve && last.method.weights === method.weights;
  if (same && !Object.values(last.results).some(({ error }) => error)) return;
  const run = { ...method, pricer: 'network' } as const;
  useComparison.setState({ surface, method: run, results: {} });
  for (const { id: model } of ALL_MODELS) {
    const result = await engine
      .run('fit', model, surface, { ...optionsOf({ ...run, model }), eventDates: eventDates(state.workspace.clock) })
      .then(async (fit) => ({ fit: { ...fit, method: { ...run, model } }, frame: await priceFrame(board, fit) }))
      .catch((error) => ({ error: messageOf(error) }));
    if (useComparison.getState().method !== run) return;
    useComparison.setState(({ results }) => ({ results: { ...results, [model]: result } }));
  }
}

export function adoptFit(fit: FitReport): void {
  const { locks, market } = getState().workspace;
  // Models are compared on the index alone.
  const fitStatus = market.vix ? 'due' : 'current';
  edit({ fit, method: fit.method, setting: settingOf(fit), locks: [], anchorTo: undefined, fitStatus });
  if (locks.length > 0) tell('locks', `Released ${counted(locks.length, 'lock')}, as this fit was made without any.`);
}
