import { create } from 'zustand';
import type { RatioTarget } from '../../calibration/terms/ratio-term';
import { MOVE_TENORS, termOf } from '../../dynamics/moves';
import { clockTime } from '../../market/clock';
import { eventDates } from '../../market/events';
import { ALL_MODELS } from '../../models/registry';
import type { Surface } from '../../market/surface';
import { counted } from '../format';
import { runHedging } from '../hedging/run';
import type { Frame } from '../workspace/frame';
import { optionsOf, ratiosFor } from '../workspace/fits';
import type { FitReport, Method } from '../workspace/workspace';
import { engine } from './engines';
import { messageOf, tell } from './notices';
import { priceFrame } from './pricing';
import { selectShownMarket, selectFitSurface } from './selectors';
import { getState } from './store';
import { takeFit } from './fitting';
import { selectClock, selectSnapshot } from './snapshot';

export interface Contender {
  readonly fit?: FitReport;
  readonly frame?: Frame;
  /** Its skew-stickiness ratios, in step with `MOVE_TENORS`. */
  readonly ratios?: readonly number[];
  readonly error?: string;
}

interface Comparison {
  /** What was fitted, and how. The results hold only while these are in force. */
  readonly surface?: Surface;
  readonly method?: Method;
  readonly ratios?: readonly RatioTarget[];
  /** By model. One that is absent is still to come. */
  readonly results: Readonly<Record<string, Contender>>;
}

export const useComparison = create<Comparison>(() => ({ results: {} }));

/** Fits every model, with jumps and without, to the quotes in use, with no locks or anchor and on its network. It stops when those quotes change. */
export async function compareModels(): Promise<void> {
  const state = getState();
  const [shownMarket, surface, { method }] = [selectShownMarket(state), selectFitSurface(state), state.workspace];
  const ratios = ratiosFor(state.workspace, selectSnapshot(state));
  const terms = MOVE_TENORS.map(termOf).map(clockTime(selectSnapshot(state).market, selectClock(state)));
  const last = useComparison.getState();
  const same =
    last.surface === surface &&
    last.ratios === ratios &&
    last.method?.curve === method.curve &&
    last.method.weights === method.weights;
  if (same && !Object.values(last.results).some(({ error }) => error)) return;
  const run = { ...method, pricer: 'network' } as const;
  useComparison.setState({ surface, method: run, ratios, results: {} });
  for (const { id: model } of ALL_MODELS) {
    const result = await engine
      .run('fit', model, surface, {
        ...optionsOf({ ...run, model }),
        eventDates: eventDates(selectClock(state)),
        ratios,
      })
      .then(async (fit) => ({
        fit: { ...fit, method: { ...run, model } },
        frame: await priceFrame(shownMarket, fit),
        ratios: await runHedging(engine, 'ratios', fit, terms),
      }))
      .catch((error) => ({ error: messageOf(error) }));
    if (useComparison.getState().method !== run) return;
    useComparison.setState(({ results }) => ({ results: { ...results, [model]: result } }));
  }
}

export function adoptFit(fit: FitReport): void {
  const { locks } = getState().workspace;
  // Models are compared on the index alone.
  takeFit(fit, selectSnapshot(getState()).vix ? 'due' : 'current');
  if (locks.length > 0) tell('locks', `Released ${counted(locks.length, 'lock')}, as this fit was made without any.`);
}
