/** How a model's parameters and its curve move with a fit's coordinates. */
import { groups, sort } from 'd3-array';
import { type AdjustedCurve, backboneOf, stepMeans } from '../../curves/curve';
import { coefficients, withCoefficients } from '../../curves/parameters';
import type { Params } from '../../math/parameter';
import { backboneMeans, type FitSpace, type Point } from './space';

/** One derivative of a model parameter or curve coefficient (`row`, in that order) in a coordinate. */
export interface Derivative {
  readonly row: number;
  readonly coordinate: number;
  readonly slope: number;
}

/**
 * From a residual's slopes in the first `rows` of the parameters to those in the coordinates. Returns how many of the
 * first coordinates have any.
 */
export function byCoordinate(
  derivatives: readonly Derivative[],
  byRow: Float64Array,
  rows: number,
  out: Float64Array,
): number {
  out.fill(0);
  let active = 0;
  for (let i = 0; i < derivatives.length && derivatives[i].row < rows; i++) {
    const { row, coordinate, slope } = derivatives[i];
    out[coordinate] += slope * byRow[row];
    if (coordinate >= active) active = coordinate + 1;
  }
  return active;
}

/** The derivatives of a space's `decode` that are not zero and that a quote can see, by rising row. */
export function derivativesOf(space: FitSpace, point: Point): Derivative[] {
  const values = space.values(point);
  const derivatives: Derivative[] = [];
  space.coordinates.forEach(({ row, isLog, base, rangeGiven, step }, coordinate) => {
    if (step !== undefined) return;
    if (rangeGiven) derivatives.push(...rangeDerivatives(space, point.params, derivatives, coordinate));
    else derivatives.push({ row, coordinate, slope: isLog ? values[row] : 1 });
    const baseCoordinate = base === undefined ? -1 : space.coordinates.findIndex((other) => other.row === base);
    if (baseCoordinate >= 0) derivatives.push({ row, coordinate: baseCoordinate, slope: -1 });
  });
  if (point.curve.kind === 'adjusted') return derivatives.concat(factorDerivatives(space, point.curve, derivatives));
  if (!space.derivesCurve) return derivatives;
  const ofCurve = derivatives.flatMap((derivative) => ownCurveDerivatives(space, point, derivative));
  return [...derivatives, ...sort(ofCurve, ({ row }) => row)];
}

/** A parameter at a share of its open range moves with that share, and with the `earlier` ones that set the range. */
function rangeDerivatives(
  space: FitSpace,
  params: Params,
  earlier: readonly Derivative[],
  coordinate: number,
): Derivative[] {
  const { row, rangeGiven } = space.coordinates[coordinate];
  const [low, high] = rangeGiven!(params);
  const share = (params[space.parameters[row].name] - low) / (high - low);
  const carried = earlier.flatMap((derivative) => {
    const { name } = space.parameters[derivative.row];
    const [nextLow, nextHigh] = rangeGiven!({ ...params, [name]: params[name] + 1e-7 });
    const slope = (derivative.slope * ((1 - share) * (nextLow - low) + share * (nextHigh - high))) / 1e-7;
    return slope ? { row, coordinate: derivative.coordinate, slope } : [];
  });
  return [...carried, { row, coordinate, slope: high - low }];
}

/** A factor rises with its step's level, and falls as the backbone rises under it. Each factor's own derivative comes last. */
function factorDerivatives(space: FitSpace, curve: AdjustedCurve, earlier: readonly Derivative[]): Derivative[] {
  const first = space.model.parameters.length;
  const backbone = coefficients(backboneOf(curve));
  const means = backboneMeans(curve);
  const moves = groups(
    earlier.filter(({ row }) => row >= first),
    ({ coordinate }) => coordinate,
  ).map(([coordinate, own]) => {
    const moved = backbone.map((value, i) => value + 1e-7 * (own.find(({ row }) => row === first + i)?.slope ?? 0));
    return { coordinate, means: stepMeans(withCoefficients(backboneOf(curve), moved), curve.times) };
  });
  const derivatives: Derivative[] = [];
  for (let coordinate = space.beforeSteps; coordinate < space.size; coordinate++) {
    const { row, step = 0 } = space.coordinates[coordinate];
    for (const move of moves) {
      derivatives.push({
        row,
        coordinate: move.coordinate,
        slope: (curve.factors[step] * (1 - move.means[step] / means[step])) / 1e-7,
      });
    }
    derivatives.push({ row, coordinate, slope: 1 / means[step] });
  }
  return derivatives;
}

/** Such a curve is a plain formula in the parameters, which a central difference differentiates to 1e-10. */
function ownCurveDerivatives(
  space: FitSpace,
  { params, curve }: Point,
  { row, coordinate, slope }: Derivative,
): Derivative[] {
  const { name } = space.parameters[row];
  const bump = 1e-5 * Math.abs(params[name]) || 1e-5;
  const [up, down] = [bump, -bump].map((change) =>
    coefficients(space.curveAt({ ...params, [name]: params[name] + change }, curve)),
  );
  return up.flatMap((value, i) =>
    value === down[i]
      ? []
      : { row: space.parameters.length + i, coordinate, slope: (slope * (value - down[i])) / (2 * bump) },
  );
}
