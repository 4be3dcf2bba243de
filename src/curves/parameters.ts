import type { Parameter } from '../math/parameter';
import type { Curve } from './curve';

/** Any level of a curve, and the parametric curve's short end β₀ + β₁, stay in this range in a fit: vols of 1% to 400%. */
export const LEVEL: Parameter = {
  name: 'level',
  symbol: 'ξ',
  description: 'Forward variance: the square of the vol that the market expects.',
  min: 1e-4,
  max: 16,
  initial: 0.04,
  logScale: true,
};

/** The parameters of the parametric curve. Their ranges alone do not keep it positive: see `lowestPoint`. */
export const PARAMETRIC_PARAMETERS: readonly Parameter[] = [
  {
    ...LEVEL,
    name: 'beta0',
    symbol: 'β₀',
    description: 'The variance that the curve settles at in the long run.',
  },
  {
    name: 'beta1',
    symbol: 'β₁',
    description: 'How far variance today lies above its long-run level: positive in a crisis, negative in calm.',
    min: -LEVEL.max,
    max: LEVEL.max,
    initial: 0,
  },
  {
    name: 'beta2',
    symbol: 'β₂',
    description: 'The size of a hump in the curve, or of a dip if negative, as an event ahead would make.',
    min: -LEVEL.max,
    max: LEVEL.max,
    initial: 0,
  },
  {
    name: 'tau1',
    symbol: 'τ₁',
    description: 'The years over which variance returns from today’s level to the long-run level.',
    min: 0.001,
    max: 3,
    initial: 0.5,
    logScale: true,
  },
  {
    name: 'tau2',
    symbol: 'τ₂',
    description: 'The years until the hump or dip peaks.',
    min: 0.001,
    max: 0.5,
    initial: 0.05,
    logScale: true,
  },
];

/** A fit keeps a backbone's τs to a week or more. What is shorter is left to the steps. */
export const LEAST_BACKBONE_TAU = 0.02;

/** Each step of an adjusted curve has one. */
const FACTOR: Parameter = {
  name: 'factor',
  symbol: 'Step ',
  description:
    'What this stretch of time adds to the curve above, as a multiple: over 1 for an event, under 1 for a weekend.',
  min: 0.02,
  max: 500,
  initial: 1,
  logScale: true,
};

/** The eight times of the paper's piecewise curve. */
export const PAPER_TIMES: readonly number[] = [0.01, 0.025, 0.1, 0.3, 0.6, 1, 1.5, 2];

/** A curve's parameters under the names that `fixed`, flags and standard errors use. */
export function curveParameters(curve: Curve): readonly Parameter[] {
  if (curve.kind === 'parametric') return PARAMETRIC_PARAMETERS;
  if (curve.kind === 'flat') return [LEVEL];
  return [...(curve.kind === 'adjusted' ? PARAMETRIC_PARAMETERS : []), ...stepParameters(curve.kind, curve.times)];
}

/** The parameter of each of a curve's steps. They are the last of its parameters. */
export function stepParameters(kind: Curve['kind'], times: readonly number[]): Parameter[] {
  const each = kind === 'adjusted' ? FACTOR : LEVEL;
  return times.map((_, i) => ({ ...each, name: `${each.name}${i + 1}`, symbol: `${each.symbol}${i + 1}` }));
}

/** The values of `curveParameters`, which are the numbers that a curve's derivatives are taken in. */
export function coefficients(curve: Curve): readonly number[] {
  if (!('beta0' in curve)) return curve.kind === 'flat' ? [curve.level] : curve.levels;
  const backbone = [curve.beta0, curve.beta1, curve.beta2, curve.tau1, curve.tau2];
  return curve.kind === 'adjusted' ? backbone.concat(curve.factors) : backbone;
}

export function withCoefficients(curve: Curve, values: readonly number[]): Curve {
  if (curve.kind === 'flat') return { kind: 'flat', level: values[0] };
  if (curve.kind === 'piecewise') return { kind: 'piecewise', times: curve.times, levels: values };
  const [beta0, beta1, beta2, tau1, tau2] = values;
  if (curve.kind === 'parametric') return { kind: 'parametric', beta0, beta1, beta2, tau1, tau2 };
  const factors = values.slice(PARAMETRIC_PARAMETERS.length);
  return { kind: 'adjusted', beta0, beta1, beta2, tau1, tau2, times: curve.times, factors };
}
