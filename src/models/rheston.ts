import gamma from '@stdlib/math-base-special-gamma';
import type { Params } from '../math/parameter';
import { correlation, correlationInput } from './correlation';
import { defineModel } from './define';
import { roughHestonMargins, roughHestonSteepestFall } from './rheston-admissible';
import { roughHestonCumulants } from './rheston-cumulant';
import { squareRoot } from './laws/square-root';
import { powerKernel } from './monte-carlo/kernel';

/** Vₜ = ξ(t) + ν/Γ(H + ½) ∫ (t − s)^(H − ½) √Vₛ dBₛ */
export const roughHeston = defineModel({
  id: 'rheston',
  label: 'Rough Heston',
  parameters: [
    {
      name: 'H',
      symbol: 'H',
      description: 'Roughness: the lower it is, the steeper the skew of short expiries beside that of long ones.',
      min: 0.01,
      max: 0.5,
      defined: [0, 0.5],
      initial: 0.1,
    },
    {
      name: 'nu',
      symbol: 'ν',
      description: 'Vol of vol: it curves the smile and lifts both wings.',
      min: 0.1,
      max: 1.5,
      defined: [0, 10],
      initial: 0.35,
      logScale: true,
    },
    correlation(0.3),
  ],
  inputs: [
    { name: 'H', min: 0.01, max: 0.5, value: ({ H }) => H, gradient: () => ({ H: 1 }) },
    correlationInput(0.3),
    {
      name: 'ν T^H / √(w/T)',
      min: 0,
      max: 20,
      knee: 0.1,
      value: ({ H, nu }, T, variance) => (nu * T ** H) / Math.sqrt(variance),
      gradient({ H, nu }: Params, T: number, variance: number): Params {
        const value = this.value({ H, nu }, T, variance);
        return { H: value * Math.log(T), nu: value / nu, variance: -value / (2 * variance) };
      },
    },
  ],
  limits: { deviation: 5, zMin: -30, zMax: 8 },
  shapePowers: [1],
  steepestFall: roughHestonSteepestFall,
  constraints: [{ margins: roughHestonMargins }],
  variance({ H, nu, rho }) {
    // The power kernel is scaled as rough Bergomi's is, by √(2H), which must not be 0.
    const roughness = Math.max(H, 1e-9);
    const kernel = powerKernel(roughness, nu / (gamma(H + 0.5) * Math.sqrt(2 * roughness)));
    return squareRoot(rho, kernel);
  },
  cumulant: roughHestonCumulants,
});
