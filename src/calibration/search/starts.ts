/** Where fits begin. */
import { cross, median, range } from 'd3-array';
import { meanDecay, meanHump, lowestPoint, type Curve, type FlatCurve, type ParametricCurve } from '../../curves/curve';
import { LEAST_BACKBONE_TAU, LEVEL, PARAMETRIC_PARAMETERS } from '../../curves/parameters';
import { type Params, valueAtShare } from '../../math/parameter';
import type { Random } from '../../math/random';
import { regress } from '../../math/regression';
import type { Model } from '../../models/model';

/** A guess at the mean forward variance to one expiry, and how much that expiry counts. */
export interface VarianceGuess {
  readonly T: number;
  readonly variance: number;
  readonly weight: number;
}

export function initialParams(model: Model): Params {
  return Object.fromEntries(model.parameters.map(({ name, initial }) => [name, initial]));
}

export function randomParams(model: Model, random: Random): Params {
  return Object.fromEntries(
    model.parameters.map((parameter) => [parameter.name, valueAtShare(parameter, random.uniform(0.1, 0.9))]),
  );
}

/** Steps through the guesses' total variance, kept within `swing` times its mean so that the start is no poor one. */
export function steppedStart(guesses: readonly VarianceGuess[], times: readonly number[], swing = 2.5): Curve {
  const meanVariance = (time: number): number => {
    const next = guesses.findIndex(({ T }) => T >= time);
    if (next <= 0) return guesses.at(next)!.variance;
    const [before, after] = [guesses[next - 1], guesses[next]];
    return before.variance + ((after.variance - before.variance) * (time - before.T)) / (after.T - before.T);
  };
  let total = 0;
  const levels = times.map((time, i) => {
    const length = time - (times[i - 1] ?? 0);
    const mean = meanVariance(time);
    const level = Math.min(swing * mean, Math.max(mean / swing, (mean * time - total) / length));
    total += level * length;
    return level;
  });
  return { kind: 'piecewise', times, levels };
}

export function flatStart(guesses: readonly VarianceGuess[]): FlatCurve {
  return { kind: 'flat', level: median(guesses, ({ variance }) => variance)! };
}

/** Cells along each τ in the screen. */
const CELLS = 12;
export const DEFAULT_STARTS = 4;
/** The default starts then move by these steps, in cells, wherever that screens better. It saves passes of the network. */
const REFINING_STEPS = [1, 1 / 2, 1 / 2, 1 / 4, 1 / 8, 1 / 16];
/** Pulls β₁ and β₂ towards 0 where the expiries cannot tell. */
const RIDGE = 1e-6;
/** A stronger pull keeps a backbone from terms that cancel. */
const BACKBONE_RIDGE = 5e-4;

/** A screened curve, with the places of its τs on the grid, counted in cells, and its squared error. */
interface Candidate {
  readonly places: readonly number[];
  readonly curve: ParametricCurve;
  readonly squares: number;
}

/** The curve with its free βs drawn towards a flat one until it is well above zero, if that is enough. */
function lifted(curve: ParametricCurve, level: number, fixed: Params): ParametricCurve | undefined {
  for (const keep of [1, 0.7, 0.4, 0]) {
    const { beta0, beta1, beta2 } = curve;
    const blend = {
      ...curve,
      beta0: keep * beta0 + (1 - keep) * level,
      beta1: keep * beta1,
      beta2: keep * beta2,
      ...fixed,
    };
    if (lowestPoint(blend).level > (keep > 0 ? 0.1 * Math.min(level, blend.beta0) : 0) && blend.beta0 >= LEVEL.min)
      return blend;
  }
  // Held βs that dig below zero need the free ones to rise.
  return level < LEVEL.max
    ? lifted({ ...curve, beta0: 2 * level, beta1: 0, beta2: 2 * level }, 2 * level, fixed)
    : undefined;
}

/**
 * A fit of the parametric curve has local minima in its τs. This screens a seeded grid of them against the guessed
 * variances, without the network, and returns the best curves that lie apart from each other.
 */
export function parametricStarts(
  guesses: readonly VarianceGuess[],
  fixed: Params,
  count: number,
  random: Random,
  isBackbone = false,
): ParametricCurve[] {
  const held = Object.fromEntries(
    PARAMETRIC_PARAMETERS.flatMap(({ name }) => (name in fixed ? [[name, fixed[name]]] : [])),
  );
  const cells = Math.max(CELLS, Math.ceil(Math.sqrt(2 * count)));
  // For given τs, the mean variance to each expiry is linear in the βs.
  const variances = guesses.map(({ variance }) => variance);
  const weights = guesses.map(({ variance, weight }) => weight / variance);
  /** The best βs at each pair of these places along the axes of τ₁ and τ₂, best pair first. */
  const screen = (...places: number[][]): Candidate[] => {
    const [slopes, humps] = [meanDecay, meanHump].map((term, axis) => {
      const parameter = { ...PARAMETRIC_PARAMETERS[3 + axis], ...(isBackbone && { min: LEAST_BACKBONE_TAU }) };
      return (parameter.name in held ? [0] : places[axis]).map((place) => {
        const tau = held[parameter.name] ?? valueAtShare(parameter, Math.max(0, Math.min(1, place / cells)));
        return { place, tau, means: guesses.map(({ T }) => term(T / tau)) };
      });
    });
    const candidates = cross(slopes, humps, (slope, bump): Candidate => {
      const { coefficients, squares } = regress(
        [slope.means, bump.means],
        variances,
        weights,
        isBackbone ? BACKBONE_RIDGE : RIDGE,
      );
      const [beta0, beta1, beta2] = coefficients;
      const curve = { kind: 'parametric', beta0, beta1, beta2, tau1: slope.tau, tau2: bump.tau } as const;
      return { places: [slope.place, bump.place], curve, squares };
    });
    return candidates.sort((a, b) => a.squares - b.squares);
  };
  const refine = (candidate: Candidate, step: number): Candidate =>
    screen(...candidate.places.map((place) => [place, place - step, place + step]))[0];

  const candidates = screen(...[0, 1].map(() => range(cells).map((cell) => cell + random.uniform())));
  const chosen: Candidate[] = [];
  for (let apart = 4; apart > 0; apart--) {
    for (const candidate of candidates) {
      const isApart = ({ places }: Candidate): boolean =>
        places.some((place, axis) => Math.abs(Math.floor(place) - Math.floor(candidate.places[axis])) >= apart);
      if (chosen.length < count && chosen.every(isApart)) chosen.push(candidate);
    }
  }
  return chosen.flatMap((candidate, i) => {
    const { curve } = i < DEFAULT_STARTS ? REFINING_STEPS.reduce(refine, candidate) : candidate;
    return lifted(curve, Math.min(...variances), held) ?? [];
  });
}
