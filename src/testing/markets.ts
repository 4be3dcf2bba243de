/** Generated quotes for tests. */
import type { Point } from '../calibration/search/space';
import { totalVariance } from '../curves/curve';
import { Random } from '../math/random';
import type { Model } from '../models/model';
import { curveFor } from '../models/own-curve';
import type { Strip } from '../surface/vol-surface';
import type { Network } from '../network/network';
import { priceStrips } from '../pricing/price';
import type { Surface } from '../market/surface';

export const EXPIRIES = [0.008, 0.02, 0.05, 0.09, 0.17, 0.28, 0.5, 0.8, 1.2, 1.9, 2.4];

export const HUMPED = { kind: 'parametric', beta0: 0.06, beta1: -0.03, beta2: 0.03, tau1: 0.7, tau2: 0.08 } as const;

/** Parameters a little off the model's defaults, so that a fit has to move. */
export function typicalPoint(model: Model, curve: Point['curve'] = HUMPED): Point {
  const params = Object.fromEntries(
    model.parameters.map(({ name, initial }, i) => [name, initial * (i % 2 ? 0.85 : 1.15)]),
  );
  return { params, curve: curveFor(model, params, curve) };
}

export interface QuoteGrid {
  readonly expiries?: readonly number[];
  readonly strikes?: number;
  /** The range of z = ln(K/F)/√w. */
  readonly z?: readonly [number, number];
  /** The deviation of independent errors in the mids, and their seed. */
  readonly noise?: number;
  readonly seed?: number;
  readonly halfSpread?: number;
}

export function stripsFor(
  { curve }: Point,
  { expiries = EXPIRIES, strikes = 13, z = [-3, 1.5] }: QuoteGrid = {},
): Strip[] {
  return expiries.map((T) => ({
    T,
    logMoneyness: Float64Array.from(
      { length: strikes },
      (_, i) => (z[0] + ((z[1] - z[0]) * i) / (strikes - 1)) * Math.sqrt(totalVariance(curve, T)),
    ),
  }));
}

export function surfaceOf(
  strips: readonly Strip[],
  smiles: readonly { vols: Float64Array }[],
  { noise = 0, seed = 1, halfSpread = 0 }: QuoteGrid = {},
): Surface {
  const random = new Random(seed);
  const slices = strips.map(({ T, logMoneyness }, i) => {
    const mid = smiles[i].vols.map((vol) => vol + noise * random.normal());
    const [bid, ask] = [-halfSpread, halfSpread].map((shift) => mid.map((vol) => vol + shift));
    return { T, forward: 100, strikes: logMoneyness.map((k) => 100 * Math.exp(k)), mid, bid, ask };
  });
  return { slices };
}

/** Quotes from the network, and beyond its domain from the exact pricer. */
export async function quotesFrom(network: Network, point: Point, grid: QuoteGrid = {}): Promise<Surface> {
  const strips = stripsFor(point, grid);
  return surfaceOf(strips, await priceStrips(network, point.params, point.curve, strips), grid);
}

export function toCsv({ slices }: Surface): string {
  const rows = slices.flatMap(({ T, forward, strikes, bid, ask }) =>
    Array.from(strikes, (strike, i) => [T, strike, forward, bid[i], ask[i]]),
  );
  return ['T,strike,forward,bid_iv,ask_iv', ...rows].join('\n');
}
