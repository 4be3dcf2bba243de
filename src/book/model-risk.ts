/** How much the exotics' values owe to the model, once all models reprice the marks. */
import { impliedDeviation } from '../math/black';
import { evenGrid } from '../math/interpolate';
import type { Setting } from '../models/setting';
import type { Estimate, PathOptions } from '../paths/simulate';
import type { Basis } from '../products/product';
import { valueProducts } from '../products/value';
import { volsAtForward } from '../surface/vol-surface';
import { type Position, splitTrades, tradesOf } from './position';
import { deskOf, type Pricing } from './pricing';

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
  const basis = { ...deskOf(pricing).basis, surface: pricing.surface };
  const { exotics } = splitTrades(tradesOf(positions, pricing.market));
  const products = exotics.map(({ product }) => product);
  const results: ModelValues[] = [];
  for (const change of [{ mixing: 0 }, ...settings.map((setting) => ({ setting, mixing: 1 }))]) {
    const values = await valueProducts({ ...basis, ...change }, products, options);
    results.push({
      model: 'setting' in change ? change.setting.model : undefined,
      values: values.map((estimate, i) => ({ row: exotics[i].index + 1, ...estimate })),
      forwardSmile: await forwardSmile({ ...basis, ...change }, options),
    });
    onProgress?.(results, results.length / (settings.length + 1));
  }
  return results;
}

async function forwardSmile(
  basis: Basis & Required<Pick<Basis, 'surface'>>,
  options: PathOptions,
): Promise<ForwardSmile> {
  const [{ start, T }, { carry, surface, timeOf }] = [PERIOD, basis];
  const [vol] = await volsAtForward(surface.price, [timeOf(T)]);
  const [growth, root] = [carry(T).forward / carry(start).forward, Math.sqrt(T - start)];
  const logMoneyness = DEVIATIONS.map((z) => z * vol * root);
  const forwardStarts = Array.from(logMoneyness, (k) => ({
    kind: 'forward-start',
    type: k < 0 ? 'put' : 'call',
    strike: growth * Math.exp(k),
    ...PERIOD,
  }));
  const prices = await valueProducts(basis, forwardStarts, { steps: STEPS, ...options });
  const vols = logMoneyness.map(
    (k, i) => impliedDeviation(k, Math.log(prices[i].value / (growth * carry(T).discount))) / root,
  );
  return { ...PERIOD, logMoneyness, vols };
}
