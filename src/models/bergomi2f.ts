import type { Params } from '../math/parameter';
import { TWO_FACTOR_INPUTS } from './bergomi2f-inputs';
import { factorCorrelations, LONGEST, spotCorrelation } from './bergomi2f-correlations';
import { defineModel } from './define';
import type { Dynamics } from './model';
import { BERGOMI_NETWORK } from './monte-carlo/bergomi';
import { exponentialKernel } from './monte-carlo/kernel';

const SPOT_CORRELATION = { min: -0.98, max: 0, defined: [-1, 0] } as const;

/** B is the part of the spot's motion that the two factors span, and each factor lies at an angle to it. */
function paths(params: Params): Dynamics {
  const { kappa1, eta1, rho1, kappa2, eta2, rho2, rho12, mix, ratio } = params;
  const length = spotCorrelation(params);
  const first = length > 0 ? Math.acos(Math.min(1, -rho1 / length)) : 0;
  // The factors lie this far apart, and the second is on the side that gives it its correlation with the spot.
  const [one, other] = [first - Math.acos(rho12), first + Math.acos(rho12)];
  const miss = (angle: number): number => Math.abs(rho2 + length * Math.cos(angle));
  const second = miss(one) <= miss(other) ? one : other;
  return {
    rho: -Math.min(length, 0.9995),
    kernel: (T) => ({
      ...exponentialKernel(
        { reversion: kappa1 * T, volOfVol: eta1 * Math.sqrt(T), angle: first },
        { reversion: kappa2 * T, volOfVol: eta2 * Math.sqrt(T), angle: second },
      ),
      mixture: mix > 0 && ratio < 1 ? { share: mix, ratio } : undefined,
    }),
  };
}

/**
 * Vₜ = ξ(t) [(1 − mix) e^(Y − v/2) + mix e^(ratio Y − ratio² v/2)], where Y = η₁ X₁ + η₂ X₂, v = Var Y, and
 * Xᵢ = ∫ e^(−κᵢ(t − s)) dBᵢ
 */
export const twoFactorBergomi = defineModel({
  id: 'bergomi2f',
  label: 'Two-factor Bergomi',
  parameters: [
    {
      name: 'kappa1',
      symbol: 'κ₁',
      description:
        'The fast factor’s mean reversion, a year: the higher it is, the shorter the expiries that it shapes.',
      min: 5,
      max: 200,
      defined: [0, 1000],
      leeway: 1.2,
      initial: 60,
      logScale: true,
    },
    {
      name: 'eta1',
      symbol: 'η₁',
      description: 'The fast factor’s vol of vol: it curves the short smiles and lifts their wings.',
      min: 0.5,
      max: 40,
      defined: [0, 80],
      leeway: 1,
      initial: 12,
      logScale: true,
    },
    {
      name: 'rho1',
      symbol: 'ρ₁',
      description: 'The correlation of spot and the fast factor: it tilts the short smiles.',
      ...SPOT_CORRELATION,
      leeway: 0.4,
      initial: -0.5,
    },
    {
      name: 'kappa2',
      symbol: 'κ₂',
      description: 'The slow factor’s mean reversion, a year: the higher it is, the sooner long smiles flatten.',
      min: 0.1,
      max: 10,
      defined: [0, 1000],
      leeway: 1.2,
      initial: 1.8,
      logScale: true,
    },
    {
      name: 'eta2',
      symbol: 'η₂',
      description: 'The slow factor’s vol of vol: it curves the long smiles and lifts their wings.',
      min: 0.2,
      max: 8,
      defined: [0, 80],
      leeway: 0.8,
      initial: 2.6,
      logScale: true,
    },
    {
      name: 'rho2',
      symbol: 'ρ₂',
      description: 'The correlation of spot and the slow factor: it tilts the long smiles.',
      ...SPOT_CORRELATION,
      leeway: 0.4,
      initial: -0.8,
    },
    {
      name: 'rho12',
      symbol: 'ρ₁₂',
      description: 'The correlation of the two factors. The other two correlations limit its range.',
      min: -1,
      max: 1,
      leeway: 0.5,
      initial: 0.35,
      rangeGiven: (params) => factorCorrelations(params, LONGEST),
    },
    {
      name: 'mix',
      symbol: 'mix',
      description: 'The share of variance that moves calmly: it flattens smiles near the money, and keeps their wings.',
      min: 0,
      max: 0.9,
      defined: [0, 1],
      leeway: 0.3,
      initial: 0.15,
    },
    {
      name: 'ratio',
      symbol: 'ratio',
      description: 'The calm share’s vol of vol, as a share of the rest’s. It has no effect while mix is 0.',
      min: 0.05,
      max: 1,
      defined: [0, 1],
      leeway: 0.25,
      initial: 0.35,
    },
  ],
  inputs: TWO_FACTOR_INPUTS,
  ...BERGOMI_NETWORK,
  constraints: [
    {
      margins: (params) => [1 + 1e-9 - spotCorrelation(params)],
      refusal: 'No three motions have these correlations: ρ₁₂ must lie within √((1 − ρ₁²)(1 − ρ₂²)) of ρ₁ρ₂.',
    },
  ],
  // Calm days want a very quick factor with little correlation, and crises two slower ones with much. Some
  // days do best with a large calm share.
  starts: [
    { kappa1: 120, eta1: 18, rho1: -0.35 },
    { kappa1: 25, eta1: 6, rho1: -0.8, rho12: 0.7 },
    { kappa1: 100, eta1: 22, kappa2: 3, eta2: 5, rho12: 0, mix: 0.7, ratio: 0.55 },
  ],
  paths,
});
