/** Places each expiry's knots, and starts its spline at the model's shape, moved to the level of its quotes. */
import { bisectLeft, median, range } from 'd3-array';
import type { Slice } from '../market/surface';
import type { Smile } from '../surface/vol-surface';
import { type Detail, USUAL } from './detail';
import { type Knots, positionOf, splineAt, strikeAt } from './spline';
import { type Targets, targetsOf } from './targets';

type Shape = Pick<Smile, 'T' | 'vol'>;

export interface MarkedExpiry extends Knots {
  readonly T: number;
  /** Its part of the grid's coefficients. */
  readonly coefficients: Float64Array;
}

export interface SplineGrid {
  readonly detail: Detail;
  readonly expiries: readonly MarkedExpiry[];
  /** The coefficients of each expiry. */
  readonly count: number;
  /** Those of all expiries, one expiry after another. The solver moves them in place. */
  readonly coefficients: Float64Array;
  /** For each slice: its quotes, and the expiry that they belong to. */
  readonly targets: readonly (Targets & { readonly expiry: number })[];
}

/** Slices whose times differ by less than this share, an hour in a year, share one smile. */
const SAME_TIME = 1e-4;
/** The knots cover the quotes, and at least and at most these ranges of deviations. */
const LEAST_REACH = [-6, 5];
const MOST_REACH = [-300, 100];
/** The quotes on each side of the forward that set an expiry's level. */
const LEVEL_QUOTES = 3;

/** The model's vol over its vol at the forward. Beyond the strikes that it covers it is NaN. */
const shapeOf = (smile: Shape) => {
  const atTheMoney = smile.vol(0);
  return (k: number): number => smile.vol(k) / atTheMoney;
};

/** vol × √T at the forward, from the quotes nearest to it. */
function quotedDeviation(
  { logMoneyness, middle, midOffset, halfWidth }: Targets,
  shape: (k: number) => number,
): number {
  const above = bisectLeft(logMoneyness, 0);
  const near = range(Math.max(0, above - LEVEL_QUOTES), Math.min(middle.length, above + LEVEL_QUOTES));
  return median(near, (i) => Math.exp((middle[i] + midOffset[i] * halfWidth[i]) / 2) / (shape(logMoneyness[i]) || 1))!;
}

/** Rising with expiry, whatever one outlying expiry says, so that neighbours' knots lie alike. */
function rising(deviations: readonly number[]): number[] {
  let highest = 0;
  return deviations.map((deviation, j) => {
    const isInner = j > 0 && j < deviations.length - 1;
    return (highest = Math.max(highest, isInner ? median(deviations.slice(j - 1, j + 2))! : deviation));
  });
}

/** The model's smile has its own deviation as the unit, so that only its shape is taken. */
function startAtModel({ deviation, firstKnot, spacing, coefficients }: MarkedExpiry, smile: Shape): void {
  const shape = shapeOf(smile);
  const knots = { firstKnot, spacing, deviation: smile.vol(0) * Math.sqrt(smile.T) };
  const values = coefficients.map((_, i) => {
    const k = strikeAt(knots, i);
    let covered = k;
    while (Math.abs(covered) > knots.deviation && !(shape(covered) > 0)) covered *= 0.8;
    // Beyond the model's reach total variance is linear in k. A model without this expiry leaves the smile flat.
    return 2 * Math.log(deviation) + (Math.log((shape(covered) ** 2 * k) / covered) || 0);
  });
  // A B-spline passes a sixth of its second difference above its coefficients.
  values.forEach((value, i) => (coefficients[i] = value - ((values[i - 1] - 2 * value + values[i + 1]) / 6 || 0)));
}

/** Each slice's targets, and for each expiry the first slice that belongs to it. */
function groupSlices(slices: readonly Slice[]): { leaders: number[]; targets: SplineGrid['targets'] } {
  const leaders: number[] = [];
  const targets = slices.map((slice, i) => {
    if (i === 0 || slice.T > (1 + SAME_TIME) * slices[leaders.at(-1)!].T) leaders.push(i);
    return { ...targetsOf(slice, slices[leaders.at(-1)!].T), expiry: leaders.length - 1 };
  });
  return { leaders, targets };
}

/** Knots and the model's shape stay good for terms that have changed by less than this share. */
const NEARLY_SAME_TIME = 0.02;

/** The same knots and coefficients for later quotes, or undefined if those need other knots. */
export function withNewQuotes(grid: SplineGrid, slices: readonly Slice[]): SplineGrid | undefined {
  const { leaders, targets } = groupSlices(slices);
  if (leaders.length !== grid.expiries.length) return undefined;
  const expiries = grid.expiries.map((expiry, j) => splineAt(slices[leaders[j]].T, expiry, expiry.coefficients));
  const isSameTerm = ({ T }: MarkedExpiry, j: number): boolean =>
    Math.abs(T / grid.expiries[j].T - 1) < NEARLY_SAME_TIME;
  // Quotes that only `MOST_REACH` kept outside the knots may stay there.
  const isCovered = ({ logMoneyness, expiry }: SplineGrid['targets'][number]): boolean => {
    const knots = expiries[expiry];
    const low = Math.max(logMoneyness[0], MOST_REACH[0] * knots.deviation);
    const high = Math.min(logMoneyness.at(-1)!, MOST_REACH[1] * knots.deviation);
    return positionOf(knots, low) > 0 && positionOf(knots, high) < grid.count - 1;
  };
  return expiries.every(isSameTerm) && targets.every(isCovered) ? { ...grid, expiries, targets } : undefined;
}

/** `smiles` are the model's, one for each slice. */
export function splineGridOf(slices: readonly Slice[], smiles: readonly Shape[], detail = USUAL): SplineGrid {
  const { spacing } = detail;
  const { leaders, targets } = groupSlices(slices);
  const deviations = rising(leaders.map((i) => quotedDeviation(targets[i], shapeOf(smiles[i]))));

  let [low, high] = LEAST_REACH;
  for (const { logMoneyness, expiry } of targets) {
    low = Math.max(MOST_REACH[0], Math.min(low, logMoneyness[0] / deviations[expiry]));
    high = Math.min(MOST_REACH[1], Math.max(high, logMoneyness.at(-1)! / deviations[expiry]));
  }
  const [lowest, highest] = [low, high].map((z) => positionOf({ deviation: 1, firstKnot: 0, spacing }, z));
  const firstKnot = Math.floor(lowest) - 1;
  const count = Math.ceil(highest) + 2 - firstKnot;

  const coefficients = new Float64Array(leaders.length * count);
  const expiries = leaders.map((slice, j) => {
    const own = coefficients.subarray(j * count, (j + 1) * count);
    const expiry = splineAt(slices[slice].T, { deviation: deviations[j], firstKnot, spacing }, own);
    startAtModel(expiry, smiles[slice]);
    return expiry;
  });
  return { detail, expiries, count, coefficients, targets };
}
