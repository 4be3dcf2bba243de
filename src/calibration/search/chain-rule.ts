/** How a model's parameters and its curve move with a fit's coordinates. */
import { groups, sort } from 'd3-array';
import { type AdjustedCurve, backboneOf, stepMeans } from '../../curves/curve';
import { coefficients, withCoefficients } from '../../curves/parameters';
import type { Params } from '../../math/parameter';
import { curveFor, takesCurve } from '../../models/own-curve';
import { backboneMeans, type FitSpace, type Point } from './space';

/** One derivative of a model parameter or curve coefficient (`row`, in that order) in a coordinate. */
export interface Link {
  readonly row: number;
  readonly coordinate: number;
  readonly slope: number;
}

/**
 * From a residual's slopes in the first `rows` of the parameters to those in the coordinates. Returns how many of the
 * first coordinates have any.
 */
export function byCoordinate(links: readonly Link[], byRow: Float64Array, rows: number, out: Float64Array): number {
  out.fill(0);
  let active = 0;
  for (let i = 0; i < links.length && links[i].row < rows; i++) {
    const { row, coordinate, slope } = links[i];
    out[coordinate] += slope * byRow[row];
    if (coordinate >= active) active = coordinate + 1;
  }
  return active;
}

/** The derivatives of a space's `decode` that are not zero and that a quote can see, by rising row. */
export function linksOf(space: FitSpace, point: Point): Link[] {
  const values = space.values(point);
  const links: Link[] = [];
  space.coordinates.forEach(({ row, isLog, base, rangeGiven, step }, coordinate) => {
    if (step !== undefined) return;
    if (rangeGiven) links.push(...rangeLinks(space, point.params, links, coordinate));
    else links.push({ row, coordinate, slope: isLog ? values[row] : 1 });
    const baseCoordinate = base === undefined ? -1 : space.coordinates.findIndex((other) => other.row === base);
    if (baseCoordinate >= 0) links.push({ row, coordinate: baseCoordinate, slope: -1 });
  });
  if (point.curve.kind === 'adjusted') return links.concat(factorLinks(space, point.curve, links));
  return takesCurve(space.model)
    ? links
    : [
        ...links,
        ...sort(
          links.flatMap((link) => ownCurveLinks(space, point, link)),
          ({ row }) => row,
        ),
      ];
}

/** A parameter at a share of its open range moves with that share, and with the `earlier` ones that set the range. */
function rangeLinks(space: FitSpace, params: Params, earlier: readonly Link[], coordinate: number): Link[] {
  const { row, rangeGiven } = space.coordinates[coordinate];
  const [low, high] = rangeGiven!(params);
  const share = (params[space.parameters[row].name] - low) / (high - low);
  const carried = earlier.flatMap((link) => {
    const { name } = space.parameters[link.row];
    const [nextLow, nextHigh] = rangeGiven!({ ...params, [name]: params[name] + 1e-7 });
    const slope = (link.slope * ((1 - share) * (nextLow - low) + share * (nextHigh - high))) / 1e-7;
    return slope ? { row, coordinate: link.coordinate, slope } : [];
  });
  return [...carried, { row, coordinate, slope: high - low }];
}

/** A factor rises with its step's level, and falls as the backbone rises under it. Each factor's own link comes last. */
function factorLinks(space: FitSpace, curve: AdjustedCurve, earlier: readonly Link[]): Link[] {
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
  const links: Link[] = [];
  for (let coordinate = space.beforeSteps; coordinate < space.size; coordinate++) {
    const { row, step = 0 } = space.coordinates[coordinate];
    for (const move of moves) {
      links.push({
        row,
        coordinate: move.coordinate,
        slope: (curve.factors[step] * (1 - move.means[step] / means[step])) / 1e-7,
      });
    }
    links.push({ row, coordinate, slope: 1 / means[step] });
  }
  return links;
}

/** A model's own curve is a plain formula in its parameters, which a central difference differentiates to 1e-10. */
function ownCurveLinks(space: FitSpace, { params, curve }: Point, { row, coordinate, slope }: Link): Link[] {
  const { name } = space.parameters[row];
  const bump = 1e-5 * Math.abs(params[name]) || 1e-5;
  const [up, down] = [bump, -bump].map((change) =>
    coefficients(curveFor(space.model, { ...params, [name]: params[name] + change }, curve)),
  );
  return up.flatMap((value, i) =>
    value === down[i]
      ? []
      : { row: space.parameters.length + i, coordinate, slope: (slope * (value - down[i])) / (2 * bump) },
  );
}
