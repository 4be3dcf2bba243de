/** A network's error on smiles that it was not trained on, through the same code that prices for users. */
import { quantile } from 'd3-array';
import { rms } from '../math/statistics';
import { inRegion, type NetworkFile, type RegionError } from '../network/file';
import { Network } from '../network/network';
import { rounded } from '../text-table';
import type { LabelledSmile } from './smile-loss';

export type Region = Pick<RegionError, 'label' | 'params' | 'z' | 'T'>;

const within = (value: number, [low, high] = [-Infinity, Infinity]): boolean => value >= low && value <= high;

export function summarise(
  errors: readonly number[],
): Pick<RegionError, 'points' | 'rmse' | 'median' | 'p99' | 'worst'> {
  const [median, p99, worst] = [0.5, 0.99, 1].map((share) => rounded(quantile(errors, share)!));
  return { points: errors.length, rmse: rounded(rms(errors)), median, p99, worst };
}

export async function measureErrors(
  file: NetworkFile,
  regions: readonly Region[],
  tests: readonly LabelledSmile[],
): Promise<RegionError[]> {
  const network = new Network(file);
  const points: { params: LabelledSmile['params']; T: number; z: number; error: number; pricerError?: number }[] = [];
  for (const { params, curve, T, logMoneyness, vols, errors } of tests) {
    const [smile] = await network.smiles(params, curve, [T]);
    logMoneyness.forEach((k, i) => {
      if (Number.isNaN(vols[i]) || !smile.covers(k)) return;
      // A point that the network covers and yet has no vol for is wrong by the whole vol.
      const error = Math.abs((smile.vol(k) || 0) - vols[i]);
      points.push({ params, T, z: k / Math.sqrt(smile.totalVariance), error, pricerError: errors?.[i] });
    });
  }

  return regions.flatMap((region) => {
    const inside = points.filter(
      ({ params, T, z }) => inRegion(region, params) && within(z, region.z) && within(T, region.T),
    );
    if (inside.length === 0) return [];
    const pricerErrors = inside.flatMap(({ pricerError }) => pricerError ?? []);
    return {
      ...region,
      ...summarise(inside.map(({ error }) => error)),
      ...(pricerErrors.length > 0 && { pricerError: rounded(rms(pricerErrors)) }),
    };
  });
}
