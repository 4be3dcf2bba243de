/**
 * The far put wing, beyond an expiry's quotes. A variance swap grows without bound as the slope of total variance there
 * nears 2, so a slope that is carried on from the last few quotes would move a long swap by points for a tick in one.
 */
import { least } from 'd3-array';
import { positionOf, strikeAt } from './spline';
import type { SplineGrid } from './spline-grid';

/** Total variance rises by at most this for each unit of ln K. Only smiles of about a year and more are steeper. */
const STEEPEST = 0.2;
/** The wing begins at the last quote, and no nearer than so many deviations. Thin quotes keep the model's shape up to there. */
const NEAREST = 4;
/** The weight that holds a step between two knots at the limit. It fades for a wing that is well below it. */
const STIFFNESS = 1000;

/** The change of ln(total variance) from the coefficient at `index` down to the one before, and how firmly it is held. */
export interface WingStep {
  readonly index: number;
  readonly step: number;
  readonly weight: number;
}

/** From the quotes outwards, for expiry `j` of a grid whose coefficients are still the model's. */
export function putWing({ expiries, count, targets }: SplineGrid, j: number): WingStep[] {
  const expiry = expiries[j];
  const { coefficients } = expiry;
  const own = targets.filter((target) => target.expiry === j);
  const { logMoneyness, middle } = least(own, (target) => target.logMoneyness[0])!;
  const start = Math.min(logMoneyness[0], -NEAREST * expiry.deviation);
  const first = Math.round(positionOf(expiry, start));
  const steps: WingStep[] = [];
  let variance = Math.exp(start === logMoneyness[0] ? middle[0] : coefficients[first]);
  for (let knot = first; knot > 0; knot--) {
    const most = Math.log1p((STEEPEST * (strikeAt(expiry, knot) - strikeAt(expiry, knot - 1))) / variance);
    const step = Math.min(most, coefficients[knot - 1] - coefficients[knot]);
    steps.push({ index: j * count + knot, step, weight: STIFFNESS * Math.max(0, step / most) ** 4 });
    variance *= Math.exp(step);
  }
  return steps;
}
