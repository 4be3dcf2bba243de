/** One job of each kind on generated quotes. They compile a GPU's shaders, and time one back end against another. */
import { SAMPLES } from '../samples/samples';
import { type ShownMarket, makeShownMarket } from '../workspace/shown-market';
import { frameStrips } from '../workspace/frame';
import type { Setting } from '../../models/setting';
import type { JobKind } from './backend-names';
import type { Engine } from './engine';
import type { JobResult } from './jobs';
import { DEFAULT_CLOCK } from '../../market/clock';

export const WIDE_STARTS = 256;

export const REFERENCE_SETTING: Setting = {
  model: 'rheston',
  params: { H: 0.12, nu: 0.32, rho: -0.7 },
  curve: SAMPLES.calm.curve,
};
const SIMULATED: Setting = { ...REFERENCE_SETTING, model: 'rbergomi', params: { H: 0.1, eta: 1.9, rho: -0.7 } };

const NO_TOUCH = { kind: 'no-touch', T: 1, lower: 0.8 } as const;

/** About this many quotes, on as many expiries as a real market of that size has. */
export async function referenceMarket(engine: Engine, quotes: number): Promise<ShownMarket> {
  const expiries = Math.min(Math.round(Math.sqrt(quotes / 2)), 100);
  const days = Array.from({ length: expiries }, (_, i) => Math.round(3 + i + 1000 * (i / (expiries - 1)) ** 3));
  const grid = { days, strikes: Math.round(quotes / expiries) };
  const { market } = await engine.run(
    'sample',
    { ...SAMPLES.calm, ...REFERENCE_SETTING, tick: 0 },
    REFERENCE_SETTING.model,
    grid,
  );
  return makeShownMarket(market, DEFAULT_CLOCK);
}

export interface Workloads extends Record<JobKind, (engine: Engine) => Promise<unknown>> {
  fit: (engine: Engine) => Promise<JobResult<'fit'>>;
  price: (engine: Engine) => Promise<unknown>;
}

export function workloads(shownMarket: ShownMarket, starts: number, paths: number): Workloads {
  const strips = frameStrips(shownMarket);
  return {
    wide: (engine) => engine.run('fit', REFERENCE_SETTING.model, shownMarket, { starts }),
    paths: (engine) => engine.run('levered', REFERENCE_SETTING, NO_TOUCH, paths),
    monteCarlo: (engine) => engine.run('exact', SIMULATED, strips.slice(-1), paths),
    fit: (engine) => engine.run('fit', REFERENCE_SETTING.model, shownMarket, {}),
    price: (engine) => engine.run('price', REFERENCE_SETTING, strips),
  };
}

/** In ms, with the round trip to the worker: the median of up to `runs`, as many as fit in `budgetMs`, and at least one. */
export async function timed(job: () => Promise<unknown>, runs: number, budgetMs: number): Promise<number> {
  const times: number[] = [];
  for (let elapsed = 0; times.length < runs && elapsed < budgetMs; elapsed += times.at(-1)!) {
    const began = performance.now();
    await job();
    times.push(performance.now() - began);
  }
  return times.sort((a, b) => a - b)[Math.floor((times.length - 1) / 2)];
}
