/** Model recognition, after "Deep Learning Volatility": the weights of three models in a mixture of their surfaces. */
import { range, sum } from 'd3-array';
import type { Point } from '../../calibration/search/space';
import { InputError } from '../../errors';
import type { Random } from '../../math/random';
import { modelById } from '../../models/registry';
import { priceByNetwork } from '../../pricing/price';
import type { Surface } from '../../market/surface';
import type { LoadNetwork } from '../../network/loader';
import { type Design, type ExampleRow, type Examples, pack, type Purpose } from '../../training/design';
import { crossEntropy, softmax } from '../../training/losses';
import type { Perceptron } from '../../network/perceptron';
import { flatten, stripAt } from './layouts';
import { project, smilesOf } from './projection';
import { CALLS_PER_SHARD, PAPER_TRAINING, WIDE } from './training';

export const CANDIDATES = ['heston', 'bergomi1f', 'rbergomi'].map(modelById);

/** The strikes, as (K/F − 1)/√T. The grid is narrower than the paper's, so that most quote files span it. */
const DISTANCES = [-0.28, -0.21, -0.14, -0.07, 0, 0.07, 0.14];
const GRID = [0.1, 0.2, 0.35, 0.6, 1].map((T) => stripAt(T, DISTANCES));

/** Quotes are never exact, so each surface gets independent errors of a size up to this. */
const MAX_NOISE = 1e-3;
const MIXTURES_PER_DRAW = 8;
/** Inputs further than this from the training mean, in its deviations, are like nothing that it has seen. */
const MAX_DISTANCE = 6;

/** Describes each smile by the log of its vol at the money, and the logs of its other vols over that one. */
function featuresOf(vols: readonly number[]): number[] {
  return vols.map((vol, i) => {
    const centre = i - (i % DISTANCES.length) + DISTANCES.indexOf(0);
    return Math.log(i === centre ? vol : vol / vols[centre]);
  });
}

/** One setting of each model. All share a curve but for a hump, so that the smiles must tell them apart. */
function drawPoints(random: Random): Point[] {
  const v0 = random.logUniform(0.008, 0.5);
  const theta = Math.sqrt(0.05 * v0) * random.logUniform(0.5, 2);
  const kappa = random.logUniform(0.5, 10);
  const rho = (): number => random.uniform(-0.95, -0.1);
  const base = { kind: 'parametric', beta0: theta, beta1: v0 - theta, beta2: 0, tau1: 1 / kappa, tau2: 1 } as const;
  const humped = (): Point['curve'] => ({
    ...base,
    beta2: Math.min(v0, theta) * random.uniform(-1, 1),
    tau2: random.uniform(0.01, 0.3),
  });
  return [
    { params: { v0, theta, kappa, sigma: Math.sqrt(theta) * random.uniform(1.5, 9), rho: rho() }, curve: base },
    { params: { kappa: random.uniform(0, 10), eta: random.uniform(1, 7), rho: rho() }, curve: humped() },
    { params: { H: random.logUniform(0.025, 0.3), eta: random.uniform(1, 3.5), rho: rho() }, curve: humped() },
  ];
}

async function drawSurfaces(random: Random, loadNetwork: LoadNetwork): Promise<number[][]> {
  for (;;) {
    const surfaces: number[][] = [];
    for (const [i, { params, curve }] of drawPoints(random).entries()) {
      surfaces.push(flatten(await priceByNetwork(await loadNetwork(CANDIDATES[i].id), params, curve, GRID)));
    }
    if (surfaces.flat().every(Number.isFinite)) return surfaces;
  }
}

/** Draws three weights evenly from all that add up to 1. As in the paper, training sees only multiples of 0.1. */
function drawWeights(random: Random, purpose: Purpose): number[] {
  const cut = (): number => (purpose === 'train' ? random.index(11) / 10 : random.uniform());
  const [low, high] = [cut(), cut()].sort((a, b) => a - b);
  return [low, high - low, 1 - high];
}

async function shard(random: Random, purpose: Purpose, loadNetwork: LoadNetwork): Promise<Examples> {
  const examples: ExampleRow[] = [];
  for (let calls = 0; calls < CALLS_PER_SHARD; calls += CANDIDATES.length * GRID.length) {
    const surfaces = await drawSurfaces(random, loadNetwork);
    const pure = CANDIDATES.map((_, model) => CANDIDATES.map((_, i) => Number(i === model)));
    for (const weights of [...pure, ...range(MIXTURES_PER_DRAW).map(() => drawWeights(random, purpose))]) {
      const noise = random.uniform(0, MAX_NOISE);
      const mixed = surfaces[0].map((_, i) => sum(weights, (weight, model) => weight * surfaces[model][i]));
      examples.push({ inputs: featuresOf(mixed.map((vol) => vol + noise * random.normal())), targets: weights });
    }
  }
  return pack(examples);
}

export const classifierDesign: Design = {
  ...PAPER_TRAINING,
  id: 'recognition',
  hidden: WIDE,
  loss: crossEntropy,
  targetScale: 1,
  domain: (inputs) =>
    Object.fromEntries(
      inputs.map(({ centre, spread }, i) => [i, [centre - MAX_DISTANCE * spread, centre + MAX_DISTANCE * spread]]),
    ),
  source: { id: 'recognition', shard },
};

export const weightsFor = (network: Perceptron, features: ArrayLike<number>): number[] =>
  softmax(network.predict(features));

export interface Share {
  readonly id: string;
  readonly label: string;
  readonly weight: number;
}

/** It refuses quotes that it could judge only by extrapolating. */
export function recognise(network: Perceptron, surface: Surface): Share[] {
  const vols = flatten(project(smilesOf(surface), GRID));
  const missing = vols.filter(Number.isNaN).length;
  if (missing > 0) {
    throw new InputError(
      'outside-network',
      `The quotes leave ${missing} of its ${vols.length} points uncovered. It needs expiries from 0.1 to 1 year, with K/F from 1 − 0.28√T to 1 + 0.14√T.`,
    );
  }
  const features = featuresOf(vols);
  const { domain } = network.file;
  if (features.every((feature, i) => feature >= domain[i][0] && feature <= domain[i][1])) {
    const weights = weightsFor(network, features);
    return CANDIDATES.map(({ id, label }, i) => ({ id, label, weight: weights[i] }));
  }
  throw new InputError('outside-network', 'The level or shape of these smiles lies outside what it was trained on.');
}
