/** A first, rough fit, which finds the neighbourhood of the parameters and each expiry's variance. */
import { groups, least, range } from 'd3-array';
import { totalVariance } from '../../curves/curve';
import type { Params } from '../../math/parameter';
import { curveFor } from '../../models/own-curve';
import { ExpiryInputs } from '../../network/inputs';
import type { Problem } from '../problem';
import { domainExcess } from '../terms/domain-penalty';
import { FitSpace, type Point } from './space';
import { DEFAULT_STARTS, steppedStart, type VarianceGuess } from './starts';

const TOLERANCE = 0.02;
/** Starts that may end in different minima must get nearer to them to be told apart. */
const SEARCH_TOLERANCE = 0.002;
const THIN_EXPIRIES = 8;
/** Until there is a fit, a prior is weighed against an error of 40 bp. */
const FIRST_COST = 0.004 ** 2;
/**
 * A network errs most at the top of its domain, where the vol of vol is greatest, and a search finds the errors that
 * flatter it. So the cost of a minimum within `margin` of the top counts `handicap` times against the other minima.
 */
const TOP = { margin: 0.1, handicap: 1.1 };

function isNearTop({ model, expiries }: Problem, { params, curve }: Point): boolean {
  const excessOf = domainExcess(model, TOP.margin);
  const { values } = new ExpiryInputs(model).load(params, curve, expiries.at(-1)!.T);
  return values.some((value, column) => excessOf(value, column) > 0);
}

/**
 * Neighbouring expiries, in groups that are about evenly spaced in both ln T and rank. The last stands
 * alone, since it is the one that meets the edge of a network's domain.
 */
export function neighbours({ expiries }: Problem, most = THIN_EXPIRIES): number[][] {
  const [first, count] = [expiries[0].T, expiries.length];
  const span = Math.log(expiries[count - 1].T / first) + 1e-9;
  const groupOf = (i: number): number =>
    count <= most || i === count - 1
      ? i
      : Math.floor(((most - 1) * (Math.log(expiries[i].T / first) / span + i / count)) / 2);
  return groups(range(count), groupOf).map(([, members]) => members);
}

/**
 * It fits a stepped curve, which has no local minima to speak of. It does so on a few expiries, which is
 * what makes a search over many starts quick.
 */
export async function pilot(
  problem: Problem,
  guesses: readonly VarianceGuess[],
  starts: readonly Params[],
  fixed: Params,
): Promise<{ params: Params; guesses: VarianceGuess[] }> {
  const { model, targets } = problem;
  const held = Object.fromEntries(model.parameters.flatMap(({ name }) => (name in fixed ? [[name, fixed[name]]] : [])));
  const rough = problem.thinned(neighbours(problem));
  const times = [...new Set(rough.expiries.map(({ T }) => T))];
  const curve = curveFor(model, starts[0], steppedStart(guesses, times));
  const space = new FitSpace(model, curve, held, rough.expiries.at(-1)!.T);
  if (starts.length > 1) rough.lastCost = FIRST_COST;
  const points = starts.map((params) => ({ params, curve }));
  const minima = await rough.descend(space, points, starts.length > 1 ? SEARCH_TOLERANCE : TOLERANCE);
  const best = least(
    minima,
    ({ point, equations }) => (isNearTop(rough, space.decode(point)) ? TOP.handicap : 1) * equations.cost,
  )!;
  const point = space.decode(best.point);
  problem.lastCost = best.equations.cost;
  problem.evaluations += rough.evaluations;

  const priced = await problem.price(point, targets);
  return {
    params: point.params,
    guesses: guesses.map((guess, i) => {
      const { vols, weights } = targets[i];
      let [overlap, squares] = [0, 0];
      priced[i].vols.forEach((vol, node) => {
        overlap += weights[node] * (vol || 0) * vols[node];
        squares += weights[node] * (vol || 0) ** 2;
      });
      return { ...guess, variance: (totalVariance(point.curve, guess.T) / guess.T) * (overlap / squares || 1) ** 2 };
    }),
  };
}

/** A curve's shape needs more expiries than the model's parameters do. */
const SHORTLIST_EXPIRIES = 12;
/** On few expiries a minimum may look this much worse than it is, and two that differ by less than this are the same. */
const COST_RATIOS = { worst: 1.1, same: 1.003 };

/** Runs the starts on a few expiries, and returns the minima that may be the best on all. */
export async function shortlist(
  problem: Problem,
  space: FitSpace,
  starts: Point[],
  guesses: readonly VarianceGuess[],
): Promise<Point[]> {
  const groups = neighbours(problem, SHORTLIST_EXPIRIES);
  if (starts.length === 1 || groups.length > problem.expiries.length / 2 || !problem.exact.isEmpty) return starts;
  const rough = problem.thinned(
    groups,
    guesses.map(({ variance }) => variance),
  );
  rough.lastCost = problem.lastCost;
  const descents = await rough.descend(space, starts, SEARCH_TOLERANCE / 2);
  problem.evaluations += rough.evaluations;
  const costs = descents.map(({ equations }) => equations.cost);
  return descents
    .filter(
      (_, i) => i === 0 || (costs[i] < COST_RATIOS.worst * costs[0] && costs[i] > COST_RATIOS.same * costs[i - 1]),
    )
    .slice(0, DEFAULT_STARTS)
    .map(({ point }) => space.decode(point));
}
