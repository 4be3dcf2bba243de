import type { Params } from '../math/parameter';
import { correlation, correlationInput } from './correlation';
import { defineModel } from './define';
import { hestonCumulant, hestonLaterCumulant } from './heston-cumulant';
import { squareRoot } from './laws/square-root';
import { exponentialKernel } from './monte-carlo/kernel';

const VARIANCE = { min: 1e-4, max: 16, defined: [1e-8, 100], initial: 0.04, logScale: true } as const;

/** dV = κ (θ − V) dt + σ √V dB, with no Feller condition. */
export const heston = defineModel({
  id: 'heston',
  label: 'Heston',
  parameters: [
    { name: 'v0', symbol: 'v₀', description: 'Variance today: it sets the level of the shortest smiles.', ...VARIANCE },
    {
      name: 'theta',
      symbol: 'θ',
      description: 'The variance that the market settles at in the long run.',
      ...VARIANCE,
    },
    {
      name: 'kappa',
      symbol: 'κ',
      description: 'How fast variance returns to its long-run level, a year: the higher, the sooner smiles flatten.',
      min: 0.05,
      max: 50,
      defined: [0, 1000],
      initial: 3,
      logScale: true,
    },
    {
      name: 'sigma',
      symbol: 'σ',
      description: 'Vol of vol: it curves the smile and lifts both wings.',
      min: 0.05,
      max: 8,
      defined: [0.001, 50],
      initial: 1,
      logScale: true,
    },
    correlation(0.3),
  ],
  inputs: [
    {
      name: 'κT',
      min: 0,
      max: 500,
      knee: 0.5,
      value: ({ kappa }, T) => kappa * T,
      gradient: (_, T) => ({ kappa: T }),
    },
    correlationInput(0.3),
    {
      // Mean reversion damps the vol of vol that a smile sees.
      name: 'σ √T / ((1 + κT/2) √(w/T))',
      min: 0,
      max: 20,
      knee: 0.1,
      value: ({ kappa, sigma }, T, variance) => (sigma * Math.sqrt(T / variance)) / (1 + (kappa * T) / 2),
      gradient({ kappa, sigma }: Params, T: number, variance: number): Params {
        const value = this.value({ kappa, sigma }, T, variance);
        return { kappa: (-value * T) / (2 + kappa * T), sigma: value / sigma, variance: -value / (2 * variance) };
      },
    },
  ],
  limits: { deviation: 5, zMin: -30, zMax: 8 },
  shapePowers: [1],
  ownCurve({ v0, theta, kappa }) {
    // Without mean reversion the curve is flat, as it is to twelve digits with this time scale.
    const tau = 1 / Math.max(kappa, 1e-12);
    return { kind: 'parametric', beta0: theta, beta1: v0 - theta, beta2: 0, tau1: tau, tau2: tau };
  },
  guess: (v0, theta) => ({ v0, theta }),
  variance: ({ kappa, sigma, rho }) => squareRoot(rho, exponentialKernel({ reversion: kappa, volOfVol: sigma })),
  cumulant: (params) => (T) => hestonCumulant(params, T),
  laterCumulant: hestonLaterCumulant,
});
