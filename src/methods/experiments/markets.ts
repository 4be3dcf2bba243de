/** Generated quotes for the experiments. */
import { range } from 'd3-array';
import type { Point } from '../../calibration/search/space';
import { Random } from '../../math/random';
import type { Strip } from '../../surface/vol-surface';
import { roughHeston } from '../../models/rheston';
import type { Surface } from '../../market/surface';
import { adaptiveStrip } from '../papers/layouts';
import { randomGrids } from '../papers/methods';
import type { QuotedSmile } from '../papers/projection';
import { eachOf, type Lab } from './lab';

export async function exactSmiles({ params, curve }: Point, strips: readonly Strip[]): Promise<QuotedSmile[]> {
  return (await roughHeston.exact(params, curve, strips)).map(({ vols }, i) => ({ ...strips[i], vols }));
}

export function surfaceOf(smiles: readonly QuotedSmile[]): Surface {
  const slices = smiles.map(({ T, logMoneyness, vols }) => {
    const priced = (_: number, i: number): boolean => Number.isFinite(vols[i]);
    const mid = vols.filter(priced);
    return { T, forward: 1, strikes: logMoneyness.filter(priced).map(Math.exp), mid, bid: mid, ask: mid };
  });
  return { slices };
}

/** About the size of an SPX day in the paper's range of strikes. */
const LISTED = [3, 7, 10, 14, 21, 28, 35, 49, 63, 91, 119, 154, 182, 273, 364, 455, 546, 728].map((days) =>
  adaptiveStrip(days / 365, 70),
);
const NOISE = 1e-3;
const SEED = 6;

/** A random walk in log variance with a step at each expiry, which neither curve under test can follow exactly. */
function generateMarket(index: number): Promise<Surface> {
  const random = new Random(SEED, index);
  const { box } = randomGrids;
  const times = LISTED.map(({ T }) => T);
  let level = random.uniform(0.015, 0.06);
  const levels = times.map(() => (level *= Math.exp(0.03 + 0.08 * random.normal())));
  const { params } = box.decode(box.draw(random));
  return exactSmiles({ params, curve: { kind: 'piecewise', times, levels } }, LISTED).then((smiles) =>
    surfaceOf(smiles.map((smile) => ({ ...smile, vols: smile.vols.map((vol) => vol + NOISE * random.normal()) }))),
  );
}

/** The user's quotes or else generated ones, with words that say which. */
export async function marketsFor(lab: Lab, count: number): Promise<{ markets: readonly Surface[]; source: string }> {
  if (lab.markets) return { markets: lab.markets, source: `${lab.markets.length} days of your quotes` };
  const markets = await eachOf(lab, 'markets', range(lab.size.count(count)), generateMarket);
  const layout = '18 expiries of 70 strikes, a random walk as the curve, 10 bp of noise';
  return { markets, source: `${markets.length} generated rough Heston surfaces (${layout})` };
}
