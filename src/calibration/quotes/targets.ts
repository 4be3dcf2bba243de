/**
 * Shrinks an expiry's quotes to a few that pose the same least-squares problem, so that a step costs the same for 50
 * quotes an expiry as for 5,000. The stand-ins lie at the Gauss nodes of the quotes' weights, with the vols of the
 * quotes' best polynomial. For a model smile that is such a polynomial, as a smooth one nearly is, the two sums of
 * squares differ by a constant.
 */
import { sum } from 'd3-array';
import { gaussRule } from '../../math/gauss';
import type { Strip } from '../../surface/vol-surface';
import type { ExpiryQuotes } from './expiry-quotes';

export const NODES = { usual: 12, few: 8 };
/** So few quotes more than the nodes are cheaper to keep than to reduce. */
const KEEP_UP_TO = 8;
/** A target has at most so many, of which one may be a pin at the money. */
export const MOST_NODES = NODES.usual + KEEP_UP_TO + 1;

export interface Target extends Strip {
  readonly vols: ArrayLike<number>;
  readonly weights: ArrayLike<number>;
  /** The weighted squared error that no smooth smile can remove. */
  readonly remainder: number;
}

export const weightOf = ({ weights }: Target): number => sum(Array.from(weights));

let work = new Float64Array(0);

export function reduceQuotes(expiry: ExpiryQuotes, weights: Float64Array, nodes = NODES.usual): Target {
  const { T, logMoneyness, mid, warped } = expiry;
  const count = mid.length;
  let [total, weighted] = [0, 0];
  for (let i = 0; i < count; i++) {
    total += weights[i];
    if (weights[i] > 0) weighted++;
  }
  if (weighted <= nodes + KEEP_UP_TO) {
    const kept = (values: Float64Array): Float64Array =>
      weighted < count ? values.filter((_, i) => weights[i] > 0) : values;
    return { T, logMoneyness: kept(logMoneyness), vols: kept(mid), weights: kept(weights), remainder: 0 };
  }

  // Stieltjes' procedure builds, one degree at a time, the polynomials that are orthogonal under the weights. `work`
  // holds three numbers for each quote, each times the root of its weight: the previous polynomial, the current one,
  // and the part of the vol that the polynomials so far leave unexplained.
  if (work.length < 3 * count) work = new Float64Array(3 * count);
  let [centre, coefficient, norm] = [0, 0, 1];
  for (let i = 0; i < count; i++) {
    work[3 * i] = 0;
    const root = (work[3 * i + 1] = Math.sqrt(weights[i] / total));
    work[3 * i + 2] = root * mid[i];
    centre += root * root * warped[i];
    coefficient += root * root * mid[i];
  }
  const [diagonal, coupling, series]: number[][] = [[], [], []];
  for (;;) {
    diagonal.push(centre);
    series.push(coefficient);
    const { squares, moment, overlap, left } = nextPolynomial(work, warped, centre, coefficient, norm);
    // Fewer distinct strikes than nodes end the recurrence early.
    if (diagonal.length === nodes || squares < 1e-12) {
      const rule = gaussRule(diagonal, coupling, series);
      return {
        T,
        logMoneyness: new Float64Array(rule.nodes.map(expiry.unwarp)),
        vols: rule.values,
        weights: rule.weights.map((weight) => weight * total),
        remainder: left * total,
      };
    }
    norm = Math.sqrt(squares);
    coupling.push(norm);
    centre = moment / squares;
    coefficient = overlap / norm;
  }
}

/** Normalises the current polynomial, takes it out of the vols, and forms the next one, with the sums that it needs. */
function nextPolynomial(
  work: Float64Array,
  x: Float64Array,
  centre: number,
  coefficient: number,
  norm: number,
): Record<'squares' | 'moment' | 'overlap' | 'left', number> {
  let squares = 0;
  let moment = 0;
  let overlap = 0;
  let left = 0;
  const scale = 1 / norm;
  for (let i = 0; i < x.length; i++) {
    const current = work[3 * i + 1] * scale;
    const next = (work[3 * i + 1] = (x[i] - centre) * current - norm * work[3 * i]);
    const rest = (work[3 * i + 2] -= coefficient * current);
    work[3 * i] = current;
    squares += next * next;
    moment += next * next * x[i];
    overlap += next * rest;
    left += rest * rest;
  }
  return { squares, moment, overlap, left };
}
