/** The papers' networks learn from random points of a box, priced exactly. One smile counts as one pricer call. */
import { range } from 'd3-array';
import type { Random } from '../../math/random';
import type { Strip } from '../../surface/vol-surface';
import { type Resolution, Simulation } from '../../models/monte-carlo/simulation';
import type { Network } from '../../network/network';
import { priceStrips } from '../../pricing/price';
import { type ExampleRow, type Examples, pack, type Purpose } from '../../training/design';
import type { Box } from './box';
import { flatten } from './layouts';
import { CALLS_PER_SHARD } from './training';

interface Labelled {
  readonly x: readonly number[];
  readonly smiles: readonly Float64Array[];
}

const RESOLUTION: Resolution = { tolerance: 8e-3, maxSteps: 128 };
/** Surfaces that differ only in ρ and the curve share their paths. */
const SIMULATIONS = { train: { surfaces: 8, paths: 1024 }, test: { surfaces: 4, paths: 16_384 } };

async function simulate(box: Box, strips: readonly Strip[], random: Random, purpose: Purpose): Promise<Labelled[]> {
  const { surfaces, paths } = SIMULATIONS[purpose];
  const [H, eta] = box.draw(random);
  const xs = range(surfaces).map(() => [H, eta, ...box.draw(random).slice(2)]);
  const points = xs.map((x) => box.decode(x));
  const byExpiry: Float64Array[][] = [];
  for (const strip of strips) {
    const requests = points.map(({ params, curve }) => ({ ...strip, rho: params.rho, curve }));
    const simulation = new Simulation(box.model.paths!(points[0].params).kernel(strip.T), requests, RESOLUTION);
    await simulation.addBatch(paths, random);
    byExpiry.push(simulation.estimates().map(({ vols }) => vols));
  }
  return xs.map((x, i) => ({ x, smiles: byExpiry.map((smiles) => smiles[i]) }));
}

async function label(box: Box, strips: readonly Strip[], random: Random, purpose: Purpose): Promise<Labelled[]> {
  if (!box.model.cumulant) return simulate(box, strips, random, purpose);
  const x = box.draw(random);
  const { params, curve } = box.decode(x);
  return [{ x, smiles: (await box.model.exact(params, curve, strips)).map(({ vols }) => vols) }];
}

/** A grid network's own grid, or how a pointwise network's contracts are drawn. */
export type LabelPoints = readonly Strip[] | ((random: Random) => readonly Strip[]);

const gridExample = ({ x, smiles }: Labelled): ExampleRow => ({ inputs: x, targets: flatten(smiles) });

/** A pointwise network's inputs are the box's coordinates, T and K/F. */
function pointExamples({ x, smiles }: Labelled, strips: readonly Strip[]): ExampleRow[] {
  return strips.flatMap(({ T, logMoneyness }, i) =>
    Array.from(logMoneyness, (k, j) => ({ inputs: [...x, T, Math.exp(k)], targets: [smiles[i][j]] })),
  );
}

export async function labelShard(box: Box, points: LabelPoints, random: Random, purpose: Purpose): Promise<Examples> {
  const isPointwise = typeof points === 'function';
  const examples: ExampleRow[] = [];
  for (let calls = 0, latest = 0; calls + latest / 2 < CALLS_PER_SHARD; calls += latest) {
    const strips = isPointwise ? points(random) : points;
    const surfaces = await label(box, strips, random, purpose);
    examples.push(...surfaces.flatMap((each) => (isPointwise ? pointExamples(each, strips) : gridExample(each))));
    latest = surfaces.length * strips.length;
  }
  return pack(examples);
}

export const SURFACES_PER_SHARD = 500;

/**
 * A shard for a large budget. Its labels come from smilefit's own network, which is a hundred times as quick as the exact
 * pricer, and from that pricer outside the network's domain.
 */
export async function quickShard(network: Network, box: Box, points: LabelPoints, random: Random): Promise<Examples> {
  const examples: ExampleRow[] = [];
  for (let surface = 0; surface < SURFACES_PER_SHARD; surface++) {
    const [strips, x] = [typeof points === 'function' ? points(random) : points, box.draw(random)];
    const { params, curve } = box.decode(x);
    const labelled = { x, smiles: (await priceStrips(network, params, curve, strips)).map(({ vols }) => vols) };
    examples.push(...(strips === points ? [gridExample(labelled)] : pointExamples(labelled, strips)));
  }
  return pack(examples);
}
