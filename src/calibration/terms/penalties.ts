/** Terms of the cost that look at the parameters and not at the quotes. */
import { pairs } from 'd3-array';
import { backboneOf, forwardVariance, lowestPoint } from '../../curves/curve';
import { coefficients } from '../../curves/parameters';
import type { Model } from '../../models/model';
import type { FitSpace, Point } from '../search/space';
import type { Term } from './term';

/**
 * weight × Σ residual². These residuals cost microseconds, so finite differences give their derivatives. They
 * must not depend on the curve's steps.
 */
function penalty(space: FitSpace, weight: number, residuals: (point: Point) => readonly number[]): Term {
  return (trials) => {
    for (const trial of trials) {
      const values = residuals(trial);
      if (values.every((value) => value === 0)) continue;
      const bumped = Array.from({ length: space.beforeSteps }, (_, coordinate) =>
        space.bump(trial.x, coordinate, 1e-7),
      );
      const moved = bumped.map(({ point }) => residuals(point));
      const slopes = new Float64Array(space.size);
      values.forEach((value, i) => {
        bumped.forEach(({ step }, p) => (slopes[p] = (moved[p][i] - value) / step || 0));
        trial.equations.add(value, weight, slopes, space.beforeSteps);
      });
    }
  };
}

/** The penalty on a dip in the parametric curve begins at this share of the curve's lower end. */
const FLOOR_SHARE = 0.02;
/** The penalty on a model's constraint begins at this margin. */
const LEAST_MARGIN = 0.01;
/** Coming within half of either costs as much as an error of 70 bp in every vol. */
const BARRIER_WEIGHT = 1e-4;

/**
 * Bounds cannot keep the parametric curve's dip above zero, or hold a model's joint constraints. A step that breaks
 * either is rejected, and this barrier lets a fit slide along that edge instead of stopping dead at it.
 */
export function refusalBarrier(space: FitSpace): Term {
  const binding = space.model.constraints?.filter(({ refusal }) => refusal) ?? [];
  return penalty(space, BARRIER_WEIGHT, ({ params, curve }) => {
    const shares = binding.flatMap(({ margins }) => margins(params, curve).map((margin) => margin / LEAST_MARGIN));
    if ('beta0' in curve) {
      shares.push(lowestPoint(curve).level / (FLOOR_SHARE * (curve.beta0 + Math.min(0, curve.beta1))));
    }
    return shares.map((share) => (share < 1 - 1e-6 ? Math.log(share) : 0));
  });
}

/** Today, and then half a day doubling to eleven years. */
const CALM_TIMES = Array.from({ length: 15 }, (_, i) => (i === 0 ? 0 : 2 ** i / (4 * 365)));
/** A jump by a factor of e must lower the cost by this share to be worth making. */
const CALM_SHARE = 0.004;
/** A backbone has steps to follow the quotes for it, so it is kept calmer. */
const BACKBONE_CALM_SHARE = 0.03;

/**
 * Prefers the calmer of curves that fit about as well, such as those that differ only before the first expiry. It is
 * in proportion to the `cost` so far, so quotes that the model matches exactly get their exact curve.
 */
export function calmCurve(space: FitSpace, cost: number): Term {
  const { template, coordinates, beforeSteps } = space;
  const weight = (template.kind === 'adjusted' ? BACKBONE_CALM_SHARE : CALM_SHARE) * cost;
  if (template.kind !== 'piecewise') {
    return penalty(space, weight, ({ curve }) => {
      const smooth = backboneOf(curve) ?? curve;
      return pairs(
        CALM_TIMES.map((time) => forwardVariance(smooth, time)),
        (before, after) => Math.log(after / before),
      );
    });
  }
  const first = space.model.parameters.length;
  const coordinateOf = template.times.map((_, step) => coordinates.findIndex(({ row }) => row === first + step));
  return (trials) => {
    for (const { curve, equations } of trials) {
      const levels = coefficients(curve);
      for (let step = 1; step < levels.length && !space.unseen.includes(first + step); step++) {
        // A held level has no coordinate, and no slope.
        const [i, j] = [coordinateOf[step], coordinateOf[step - 1]];
        const [slope, before] = [i < 0 ? 0 : 1 / levels[step], j < 0 ? 0 : -1 / levels[step - 1]];
        equations.addLocal(
          Math.log(levels[step] / levels[step - 1]),
          weight,
          Math.max(i, j, beforeSteps),
          slope,
          Math.max(j, 0),
          before,
        );
      }
    }
  };
}

export function constraintMargins({ constraints = [] }: Model, { params, curve }: Point): number[] {
  return constraints.flatMap(({ margins }) => margins(params, backboneOf(curve) ?? curve));
}

/** Pushes the curve towards those under which the model exists. */
export function admissibleCurve(space: FitSpace, weight: number): Term {
  return penalty(space, weight, (point) => constraintMargins(space.model, point).map((margin) => Math.min(0, margin)));
}
