import { correlation } from '../correlation';
import { defineModel } from '../define';
import { lognormal } from '../laws/lognormal';
import { exponentialKernel } from '../monte-carlo/kernel';
import { haganVol } from './expansions';
import { sabrSmile } from './price';

/** dF = a F^β dW and da = ν a dB, from F = 1 and a = α. A forward that reaches zero stays there. */
export const sabr = defineModel({
  id: 'sabr',
  label: 'SABR',
  parameters: [
    {
      name: 'alpha',
      symbol: 'α',
      description: 'Vol today: it sets the level of the smile.',
      min: 0.01,
      max: 4,
      defined: [1e-4, 10],
      initial: 0.2,
      logScale: true,
    },
    {
      name: 'beta',
      symbol: 'β',
      description: 'How vol follows the forward: not at all at 1, and inversely at 0. Desks often lock it.',
      min: 0,
      max: 1,
      initial: 0.7,
      leeway: 0.4,
    },
    {
      name: 'nu',
      symbol: 'ν',
      description: 'Vol of vol: it curves the smile and lifts both wings. Short expiries want far more than long ones.',
      min: 0.05,
      max: 50,
      defined: [0.001, 200],
      initial: 1,
      logScale: true,
    },
    { ...correlation(0.9), min: -0.9, defined: [-0.99, 0.99], initial: -0.5 },
  ],
  inputs: [
    { name: 'β', min: 0, max: 1, value: ({ beta }) => beta, gradient: () => ({ beta: 1 }) },
    { name: 'ρ', min: -0.9, max: 0.9, value: ({ rho }) => rho, gradient: () => ({ rho: 1 }) },
    {
      name: 'ν √T',
      min: 0,
      max: 4.5,
      knee: 0.3,
      value: ({ nu }, T) => nu * Math.sqrt(T),
      gradient: (_, T) => ({ nu: Math.sqrt(T) }),
    },
  ],
  limits: { deviation: 2, zMin: -30, zMax: 8 },
  shapePowers: [],
  // This only sets the unit of strikes and vols. It is not E[V], which is infinite once the forward can reach zero.
  ownCurve: ({ alpha }) => ({ kind: 'flat', level: alpha * alpha }),
  curveNote: 'only α² today: SABR has no such curve',
  guess: (variance) => ({ alpha: Math.sqrt(variance) }),
  variance: ({ beta, nu, rho }) =>
    lognormal({
      rho,
      kernel: exponentialKernel({ reversion: 0, volOfVol: 2 * nu }),
      growth: nu * nu,
      elasticity: 2 * (beta - 1),
    }),
  smile: sabrSmile,
  formula: { label: 'Hagan’s formula', vol: haganVol },
  suitsOneExpiry: true,
});
