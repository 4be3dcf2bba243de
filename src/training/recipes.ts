/** How each model's network is made. */
import type { Random } from '../math/random';
import type { Model } from '../models/model';
import { modelById } from '../models/registry';
import { domainOf } from '../network/file';
import { OUTPUT_COUNT } from '../network/shape';
import { type Budget, type Design, pack, type Purpose, type Recipe } from './design';
import { type DrawBergomi, drawOneFactor, drawRough, drawTwoFactor } from './bergomi-draws';
import { drawGrid } from './draw';
import { measureErrors, type Region } from './measure';
import { labelGroups } from './monte-carlo-labels';
import { labelSmiles } from './pdv-labels';
import { VIX_RECIPE } from './pdv-vix';
import { exampleOf, type LabelledSmile, smileLoss } from './smile-loss';

interface Choices extends Budget, Pick<Design, 'hidden'> {
  readonly testShards: number;
  /** The error at which the loss turns from quadratic to linear. It must lie above the labels' noise. */
  readonly knee: number;
  /** Where errors are reported, from the narrowest region. The whole domain follows them. */
  readonly regions: readonly Region[];
  label(model: Model, random: Random, purpose: Purpose, index: number): Promise<LabelledSmile[]>;
}

const STRIKES = 24;

/** Labels shards of so many smiles, on random grids. */
function randomGrids(count: number): Choices['label'] {
  return async (model, random) => {
    const smiles: LabelledSmile[] = [];
    while (smiles.length < count) {
      const { params, curve, strips } = drawGrid(model, random, STRIKES);
      const labels = await model.exact(params, curve, strips);
      smiles.push(...strips.map((strip, i) => ({ ...strip, ...labels[i], params, curve })));
    }
    return smiles.slice(0, count);
  };
}

/** The choices for any model whose exact pricer is quick enough to label random grids one at a time. */
const FOURIER: Choices = {
  shards: 300,
  testShards: 5,
  hidden: [80, 80, 80, 80, 80],
  steps: 100_000,
  // This is 1 bp at a vol of 20%. Above it, the rare oscillating smile of a curve that falls too fast cannot pull hard.
  knee: 5e-4,
  regions: [{ label: 'z from −6 to 3', params: {}, z: [-6, 3] }],
  label: randomGrids(2000),
};

/** The shards from `firstHard` on hold the draws that are hardest to learn. */
function monteCarlo(
  draw: DrawBergomi,
  { firstHard, ...budget }: Budget & { firstHard: number },
  regions: Record<string, Region['params']>,
): Choices {
  return {
    ...budget,
    testShards: 8,
    // The labels set the accuracy: wider layers and more steps do no better.
    hidden: [64, 64, 64, 64],
    // The labels' noise is skewed upwards, so a loss that is linear within it would learn too low a vol.
    knee: 6e-3,
    regions: Object.entries(regions).map(([label, params]) => ({ label, params, z: [-5, 2], T: [0, 2.5] })),
    label: (model, random, purpose, index) =>
      labelGroups(model, draw, random, purpose === 'train' ? 250 : 8, purpose, index >= firstHard),
  };
}

const CHOICES: Record<string, Partial<Choices>> = {
  rheston: {
    hidden: [104, 104, 104, 104, 104],
    steps: 100_000,
    // A wider knee costs a little in the median, and cuts the worst errors.
    knee: 1.5e-3,
    regions: [
      // Beyond this, a falling curve can make the exact smile oscillate, and a few such smiles outweigh all the rest.
      { label: 'H to 0.35, ρ from −0.95, z from −6 to 3', params: { H: [0, 0.35], rho: [-0.95, 1] }, z: [-6, 3] },
      ...FOURIER.regions,
    ],
  },
  pdv: {
    shards: 110,
    testShards: 3,
    hidden: [80, 80, 80, 80],
    steps: 24_000,
    knee: 6e-3,
    regions: [
      {
        label: 'trend from −0.2, rally to 0.035',
        params: { trend: [-0.2, 0], rally: [0, 0.035] },
        z: [-5, 2],
        T: [0, 2.5],
      },
      { label: 'any trend and rally', params: {}, z: [-5, 2], T: [0, 2.5] },
    ],
    label: labelSmiles,
  },
  heston: { shards: 200, steps: 40_000 },
  sabr: {
    shards: 28,
    testShards: 2,
    hidden: [48, 48, 48, 48],
    steps: 16_000,
    label: randomGrids(250),
  },
  rbergomi: monteCarlo(
    drawRough,
    { shards: 120, firstHard: 95, steps: 16_000 },
    {
      'H from 0.06, η to 2.4': { H: [0.06, 0.5], eta: [0.5, 2.4] },
      'H to 0.06, η to 2.4': { H: [0.025, 0.06], eta: [0.5, 2.4] },
      'H from 0.2, η from 2.4': { H: [0.2, 0.5], eta: [2.4, 4] },
      'H from 0.06 to 0.2, η from 2.4': { H: [0.06, 0.2], eta: [2.4, 4] },
      'H to 0.06, η from 2.4': { H: [0.025, 0.06], eta: [2.4, 4] },
    },
  ),
  bergomi1f: monteCarlo(
    drawOneFactor,
    { shards: 110, firstHard: 90, steps: 20_000 },
    { 'η to 4': { eta: [0.5, 4] }, 'η from 4 to 10': { eta: [4, 10] }, 'η from 10': { eta: [10, 30] } },
  ),
  bergomi2f: {
    ...monteCarlo(
      drawTwoFactor,
      { shards: 270, firstHard: 200, steps: 36_000 },
      { 'η₁ to 16, η₂ to 3.5': { eta1: [0.5, 16], eta2: [0.2, 3.5] }, 'any η₁ and η₂': { eta1: [0.5, 40] } },
    ),
    hidden: [80, 80, 80, 80],
  },
};

function smileRecipe(id: string): Recipe<LabelledSmile> {
  const model = modelById(id);
  const choices = { ...FOURIER, ...CHOICES[id] };
  const domain = domainOf(model);
  return {
    ...choices,
    id,
    source: {
      id,
      dependsOn: [domain, model.parameters.map(({ min, max }) => [min, max]), model.shapePowers, STRIKES],
      shard: (random, purpose, _, index) => choices.label(model, random, purpose, index),
    },
    rearrange: (smiles) => pack(smiles.map((smile) => exampleOf(model, smile))),
    measure: (file, tests) =>
      measureErrors(file, [...choices.regions, { label: 'whole domain', params: {}, z: domain.z }], tests),
    outputs: OUTPUT_COUNT,
    targetScale: 1,
    loss: smileLoss(choices.knee),
    rate: 5e-3,
    domain: () => domain,
  };
}

/** `id` names a model, or a model's VIX network. */
export const recipeFor = (id: string): Recipe => (id === VIX_RECIPE.id ? VIX_RECIPE : smileRecipe(id));
