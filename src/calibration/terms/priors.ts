/** Terms of the cost that draw each coordinate towards a value: its usual one, or that of an earlier fit. */
import { adjustedTo, backboneOf, stepTimes, totalVariance } from '../../curves/curve';
import { curveParameters } from '../../curves/parameters';
import { rms } from '../../math/statistics';
import { initialParams } from '../search/starts';
import type { FitSpace, Point } from '../search/space';
import type { Term } from './term';

/** A coordinate that lies `scale` from its `centre` adds `share` of the cost. A scale of Infinity leaves it free. */
export interface Prior {
  readonly centre: Float64Array;
  readonly scales: readonly number[];
  readonly share: number;
}

/** A prior's weight is in proportion to the `cost` so far, so quotes that the model matches exactly get their exact parameters. */
export const priorWeights = ({ scales, share }: Prior, cost: number): number[] =>
  scales.map((scale) => (share * cost) / scale ** 2);

export function priorTerm(prior: Prior, cost: number): Term {
  const weights = priorWeights(prior, cost);
  return (trials) => {
    for (const { x, equations } of trials) {
      weights.forEach((weight, i) => weight > 0 && equations.addLocal(x[i] - prior.centre[i], weight, i, 1));
    }
  };
}

/** Straying by its whole leeway must lower the fit error by half this share to be worth it. */
const PRIOR_SHARE = 0.002;

/** Settles the parameters that have a `leeway` near their initial values, where the quotes leave them open. */
export function priorOf(space: FitSpace): Prior | undefined {
  const scales = space.coordinates.map(({ row }) => space.parameters[row].leeway ?? Infinity);
  if (!scales.some(Number.isFinite)) return undefined;
  return {
    centre: space.encode({ params: initialParams(space.model), curve: space.template }),
    scales,
    share: space.model.priorShare ?? PRIOR_SHARE,
  };
}

const ANCHOR_SHARE = 0.02;
/** The unit of a move: this share of a parameter's range, or for a variance, of the mean variance. */
const UNIT_MOVE = { ofRange: 0.05, ofVariance: 0.25 };

/**
 * The point of the space that is most like the anchor, with what the anchor lacks taken from `free`, and a prior
 * centred on it. A curve's steps count only where they lie at the same times, which a listed expiry's do not the next day.
 */
export function anchorOf(space: FitSpace, anchor: Point, free: Point, lastExpiry: number): Prior & { start: Point } {
  const [backbone, own] = [backboneOf(anchor.curve), free.curve];
  const isAlike =
    own.kind === anchor.curve.kind &&
    own.kind !== 'adjusted' &&
    stepTimes(own).join() === stepTimes(anchor.curve).join();
  let curve = isAlike ? anchor.curve : own;
  if (backbone && 'beta0' in own) curve = own.kind === 'adjusted' ? adjustedTo(backbone, own.times, own) : backbone;
  const params = Object.fromEntries(
    Object.entries(free.params).map(([name, value]) => [name, anchor.params[name] ?? value]),
  );
  const known = [
    ...Object.keys(anchor.params),
    ...(curve === own ? [] : curveParameters(backbone ?? curve).map(({ name }) => name)),
  ];

  const variance = totalVariance(own, lastExpiry) / lastExpiry;
  const scales = space.coordinates.map(({ row, isLog }, i) => {
    if (!known.includes(space.parameters[row].name)) return Infinity;
    const isVariance = row >= space.model.parameters.length && !isLog;
    return isVariance ? UNIT_MOVE.ofVariance * variance : UNIT_MOVE.ofRange * (space.upper[i] - space.lower[i]);
  });
  const start = { params, curve };
  return { start, centre: space.encode(start), scales, share: ANCHOR_SHARE };
}

/** The RMS distance of the coordinates from their centres, each over its scale: of the model's, and of the curve's. */
export function distancesFrom({ centre, scales }: Prior, { coordinates, model }: FitSpace, x: Float64Array): number[] {
  const distances = scales.map((scale, i) => (scale < Infinity ? (x[i] - centre[i]) / scale : NaN));
  const count = coordinates.filter(({ row }) => row < model.parameters.length).length;
  return [distances.slice(0, count), distances.slice(count)].map((part) => rms(part) || 0);
}
