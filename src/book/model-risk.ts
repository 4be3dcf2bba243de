/** How much the exotics' values owe to the model, once all models reprice the marks. */
import { impliedDeviation } from '../math/black';
import { evenGrid } from '../math/interpolate';
import type { Setting } from '../models/setting';
import type { Estimate, PathOptions } from '../paths/simulate';
import { NO_PAST, type Unit } from '../products/unit';
import type { World } from '../products/world';
import { volsAtForward } from '../surface/vol-surface';
import type { Position } from './position';
import { type Pricing, worldOf } from './pricing';
import { entriesOf, familyOf, liveAmong } from './trades/holdings';
import { estimatesIn } from './valuation/values';

/** The smile of the return over a later period. */
export interface ForwardSmile {
  readonly start: number;
  readonly T: number;
  /** Against the forward of that return. */
  readonly logMoneyness: Float64Array;
  readonly vols: Float64Array;
}

export interface ModelValues {
  /** Undefined for local vol. */
  readonly model?: string;
  /** Of one unit of each exotic, with its row in the book, from 1. */
  readonly values: readonly (Estimate & { readonly row: number })[];
  readonly forwardSmile: ForwardSmile;
}

export interface ModelRiskOptions extends Omit<PathOptions, 'onProgress'> {
  onProgress?(results: readonly ModelValues[], done: number): void;
}

/** In years. */
const PERIOD = { start: 0.25, T: 0.5 };
const STEPS = 64;
const DEVIATIONS = evenGrid(-2, 1.5, 15);

/** The book's exotics under each setting's local-stochastic vol. The first result is under local vol. */
export async function modelRisk(
  pricing: Pricing,
  settings: readonly Setting[],
  positions: readonly Position[],
  { onProgress, ...options }: ModelRiskOptions = {},
): Promise<ModelValues[]> {
  const marked = worldOf({ ...pricing, source: 'marks' });
  const live = liveAmong(entriesOf(positions, pricing.market, pricing.levels));
  const exotics = live.filter((holding) => familyOf(holding) === 'exotic');
  const units = exotics.map(({ unit }) => unit);
  const results: ModelValues[] = [];
  for (const setting of [undefined, ...settings]) {
    const world = setting ? { ...marked, setting, mixing: 1 } : { ...marked, mixing: 0 };
    const values = await estimatesIn(world, units, options);
    results.push({
      model: setting?.model,
      values: values.map((estimate, i) => ({ row: exotics[i].index + 1, ...estimate })),
      forwardSmile: await forwardSmile(world, options),
    });
    onProgress?.(results, results.length / (settings.length + 1));
  }
  return results;
}

async function forwardSmile(world: World, options: Omit<PathOptions, 'onProgress'>): Promise<ForwardSmile> {
  const { start, T } = PERIOD;
  const { carry, vols: price } = world;
  const [vol] = await volsAtForward(price, [T]);
  const growth = carry(T).forward / carry(start).forward;
  const root = Math.sqrt(T - start);
  const logMoneyness = DEVIATIONS.map((z) => z * vol * root);
  const forwardStarts = Array.from(logMoneyness, (k): Unit => ({
    terms: { kind: 'forward-start', type: k < 0 ? 'put' : 'call', strike: growth * Math.exp(k), ...PERIOD },
    state: NO_PAST,
  }));
  const prices = await estimatesIn(world, forwardStarts, { steps: STEPS, ...options });
  const vols = logMoneyness.map(
    (k, i) => impliedDeviation(k, Math.log(prices[i].value / (growth * carry(T).discount))) / root,
  );
  return { ...PERIOD, logMoneyness, vols };
}
