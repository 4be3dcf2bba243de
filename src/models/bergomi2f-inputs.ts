/** What the two-factor network sees of the parameters. */
import { meanDecay } from '../curves/curve';
import type { Params } from '../math/parameter';
import { LONGEST, spotCorrelation } from './bergomi2f-correlations';
import { input } from './differenced-input';
import type { ScaleFreeInput } from './model';

const deviation = (kappa: number, eta: number, T: number): number => eta * Math.sqrt(T * meanDecay(2 * kappa * T));

function totalDeviation({ kappa1, eta1, kappa2, eta2, rho12 }: Params, T: number): number {
  const covariance = rho12 * eta1 * eta2 * T * meanDecay((kappa1 + kappa2) * T);
  return Math.sqrt(Math.max(0, deviation(kappa1, eta1, T) ** 2 + deviation(kappa2, eta2, T) ** 2 + 2 * covariance));
}

export const TWO_FACTOR_INPUTS: readonly ScaleFreeInput[] = [
  input('κ₁T', { min: 0, max: 2100, knee: 1 }, 'kappa1', ({ kappa1 }, T) => kappa1 * T),
  input('κ₂T', { min: 0, max: 105, knee: 1 }, 'kappa2', ({ kappa2 }, T) => kappa2 * T),
  input('deviation of η₁X₁', { min: 0, max: 2.8 }, 'kappa1 eta1', (p, T) => deviation(p.kappa1, p.eta1, T)),
  input('deviation of η₂X₂', { min: 0, max: 2.6 }, 'kappa2 eta2', (p, T) => deviation(p.kappa2, p.eta2, T)),
  input('deviation of Y', { min: 0, max: 3.2 }, 'kappa1 eta1 kappa2 eta2 rho12', totalDeviation),
  input('ρ₁', { min: -1, max: 0 }, 'rho1', ({ rho1 }) => rho1),
  input('ρ₂', { min: -1, max: 0 }, 'rho2', ({ rho2 }) => rho2),
  input('ρ₁₂', { min: -1, max: 1 }, 'rho12', ({ rho12 }) => rho12),
  input(
    '1 − spot correlation',
    { min: 0.998 - LONGEST, max: 1, knee: 0.05 },
    'rho1 rho2 rho12',
    (p) => 1 - spotCorrelation(p),
  ),
  input('mix', { min: 0, max: 0.9 }, 'mix', ({ mix }) => mix),
  input('ratio', { min: 0.05, max: 1 }, 'ratio', ({ ratio }) => ratio),
];
