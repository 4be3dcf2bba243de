/**
 * Parameters for the Bergomi networks' labels. Vol of vol matters only beside mean reversion, so it is drawn through
 * the deviation of ln V that it gives.
 */
import { meanDecay } from '../curves/curve';
import { type Params, valueAtShare } from '../math/parameter';
import type { Random } from '../math/random';
import { oneFactorBergomi } from '../models/bergomi1f';
import { twoFactorBergomi } from '../models/bergomi2f';
import { roughBergomi } from '../models/rbergomi';
import { drawParams } from './draw';

/** Parameters whose correlations with the spot are still to be scaled to a size. */
export interface BergomiDraw {
  /** How far the size lies below 1. */
  readonly slack: number;
  withCorrelation(size: number): Params;
}

/** The far ends of the ranges, a crisis, a calm index with a steep skew, or any market. */
export type Regime = 'extreme' | 'crisis' | 'steep' | 'usual';

export type DrawBergomi = (random: Random, regime: Regime) => BergomiDraw;

/** It crowds towards 0.01, where fits to index options often end. */
const drawSlack = (random: Random, crowding: number): number => 0.01 + Math.max(0, random.uniform(-0.1, 1)) ** crowding;

const withOneCorrelation = (params: Params, random: Random): BergomiDraw => ({
  slack: drawSlack(random, 1.5),
  withCorrelation: (size) => ({ ...params, rho: -size }),
});

/** The η that gives ln V this deviation after two years. */
const etaFor = (kappa: number, deviation: number): number => deviation / Math.sqrt(2 * meanDecay(4 * kappa));

export const drawRough: DrawBergomi = (random, regime) =>
  withOneCorrelation(drawParams(roughBergomi, random, regime === 'extreme'), random);

export const drawOneFactor: DrawBergomi = (random, regime) => {
  const extreme = regime === 'extreme';
  const params = drawParams(oneFactorBergomi, random, false);
  // A third are slow factors with the vol of vol of the paper's box.
  const isSlow = !extreme && random.uniform() < 1 / 3;
  const kappa = isSlow ? random.uniform(0, 10) : params.kappa;
  const eta = isSlow ? random.uniform(0.5, 5) : etaFor(kappa, random.uniform(0.5, 2.6));
  return withOneCorrelation(extreme ? params : { kappa, eta }, random);
};

/** Each factor's κ, the deviation that it gives ln V, and its angle in degrees, as fits to index options have them. */
const INDEX_FACTORS = {
  crisis: [
    { kappa: [8, 80], deviation: [0.3, 1.9], angle: [0, 80] },
    { kappa: [0.8, 6], deviation: [0.8, 2.1], angle: [-30, 20] },
  ],
  steep: [
    { kappa: [40, 200], deviation: [1.4, 2.7], angle: [35, 88] },
    { kappa: [0.12, 3.5], deviation: [0.6, 2.2], angle: [-32, 15] },
  ],
} as const;

function twoFactors(
  kappas: number[],
  etas: number[],
  angles: number[],
  mix: number,
  ratio: number,
): BergomiDraw['withCorrelation'] {
  const [[kappa1, kappa2], [eta1, eta2]] = [kappas, etas];
  return (size) => {
    const [rho1, rho2] = angles.map((angle) => -size * Math.cos(angle));
    return { kappa1, eta1, rho1, kappa2, eta2, rho2, rho12: Math.cos(angles[0] - angles[1]), mix, ratio };
  };
}

function drawIndexFactors(random: Random, regime: keyof typeof INDEX_FACTORS): BergomiDraw {
  const factors = INDEX_FACTORS[regime];
  const kappas = factors.map(({ kappa: [low, high] }) => random.logUniform(low, high));
  const etas = factors.map(({ deviation: [low, high] }, i) => etaFor(kappas[i], random.uniform(low, high)));
  // In a crisis the fast factor too mostly lies close to the spot.
  const power = regime === 'crisis' ? [2, 1] : [1, 1];
  const angles = factors.map(
    ({ angle: [low, high] }, i) => (Math.PI / 180) * (low + (high - low) * random.uniform() ** power[i]),
  );
  const [mix, ratio] = [Math.max(0, 0.9 * random.uniform(-0.4, 1)), random.uniform(0.05, 1)];
  return { slack: drawSlack(random, 2.5), withCorrelation: twoFactors(kappas, etas, angles, mix, ratio) };
}

export const drawTwoFactor: DrawBergomi = (random, regime) => {
  if (regime === 'crisis' || regime === 'steep') return drawIndexFactors(random, regime);
  const extreme = regime === 'extreme';
  const { parameters } = twoFactorBergomi;
  const drawn = drawParams(twoFactorBergomi, random, false);
  // The root favours a quick fast factor, as markets do.
  const kappa1 = extreme ? drawn.kappa1 : valueAtShare(parameters[0], Math.min(1, 1.03 * Math.sqrt(random.uniform())));
  const kappa2 = extreme ? drawn.kappa2 : Math.min(10, 1.7 * Math.exp(0.9 * random.normal()));
  const mix = Math.max(0, 0.9 * random.uniform(-0.3, 1));
  const ratio = extreme ? drawn.ratio : 0.05 + 0.95 * random.uniform() ** 1.5;
  // A calm share tames the smile, and fits make up for it with more vol of vol.
  const boost = (1 - mix + mix * ratio) ** -0.35;
  const [eta1, eta2] = [kappa1, kappa2].map((kappa, i) =>
    etaFor(kappa, boost * (extreme ? random.uniform(0.02, 2.7) : random.uniform(0.35, i === 0 ? 2.2 : 2))),
  );
  // Each factor lies at an angle to the spot's motion. The slow one mostly lies closer, and on the other side.
  const fast = (Math.PI / 2) * random.uniform() ** 0.7;
  const slow = (Math.PI / 2) * (extreme ? random.uniform(-1, 1) : Math.tanh(0.5 * random.normal() - 0.15));
  return {
    slack: drawSlack(random, extreme ? 1 : 2.5),
    withCorrelation: twoFactors([kappa1, kappa2], [eta1, eta2], [fast, slow], mix, ratio),
  };
};
