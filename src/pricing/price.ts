import type { Curve } from '../curves/curve';
import type { Params } from '../math/parameter';
import { checkCase, checkExpiry } from '../models/check';
import type { ExactOptions, ExactSmile, Model } from '../models/model';
import type { Strip } from '../surface/vol-surface';
import type { Network } from '../network/network';

export interface PricedStrip {
  /** NaN where neither pricer can vouch for a vol. */
  readonly vols: Float64Array;
  /** 1 where the point lies outside the network's domain and the exact pricer gave its vol. */
  readonly exact: Uint8Array;
}

/** Vols from the model's exact pricer. */
export async function priceExactly(
  model: Model,
  params: Params,
  curve: Curve,
  strips: readonly Strip[],
  options?: ExactOptions,
): Promise<ExactSmile[]> {
  checkCase(model, params, curve);
  for (const { T } of strips) checkExpiry(T);
  return model.exact(params, curve, strips, options);
}

/** Vols from the network alone, NaN outside its domain. */
export async function priceByNetwork(
  network: Network,
  params: Params,
  curve: Curve,
  strips: readonly Strip[],
): Promise<Float64Array[]> {
  const expiries = strips.map(({ T }) => T);
  return (await network.smiles(params, curve, expiries)).map((smile, i) => smile.vols(strips[i].logMoneyness));
}

/** The network inside its domain, and outside it the exact pricer, if that is a transform. */
export async function priceStrips(
  network: Network,
  params: Params,
  curve: Curve,
  strips: readonly Strip[],
): Promise<PricedStrip[]> {
  const priced = (await priceByNetwork(network, params, curve, strips)).map((vols) => ({
    vols,
    exact: new Uint8Array(vols.length),
  }));
  if (!network.model.cumulant) return priced;

  const gaps = priced.flatMap(({ vols }, strip) => {
    if (!vols.includes(NaN)) return [];
    const points = [...vols.keys()].filter((i) => Number.isNaN(vols[i]));
    const { T, logMoneyness } = strips[strip];
    return [{ strip, points, T, logMoneyness: Float64Array.from(points, (i) => logMoneyness[i]) }];
  });
  (await network.model.exact(params, curve, gaps)).forEach(({ vols }, gap) => {
    const target = priced[gaps[gap].strip];
    gaps[gap].points.forEach((point, i) => {
      target.vols[point] = vols[i];
      target.exact[point] = Number.isNaN(vols[i]) ? 0 : 1;
    });
  });
  return priced;
}
