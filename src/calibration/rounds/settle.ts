import type { Network } from '../../network/network';
import { modelArbitrage } from '../../pricing/arbitrage';
import type { Violation } from '../../surface/arbitrage';
import type { Problem } from '../problem';
import type { FitSpace, Point } from '../search/space';
import { priorOf } from '../terms/priors';
import { DeepSteps } from './deep-steps';
import type { Round, Rule } from './round';
import {
  CurveArbitrage,
  handOverToExact,
  leaveOutUnpriced,
  matchAtTheMoney,
  reweighPriors,
  settleWeights,
} from './rules';

/** A descent ends when a step would lower its RMSE by less than such a share. */
const TOLERANCES = {
  /** A tenth of a standard error. */
  plain: 1e-5,
  /** Enough for a fit whose weights are about to change. */
  first: 3e-3,
  /** The last reweighting leaves about this much ungained, so more steps would be wasted. */
  reweighted: 3e-4,
};
/** A model with a prior has long, flat valleys, along which a fit would crawl to no purpose. It stops this much sooner. */
const PRIOR_SLACK = 1.5;
const MAX_ROUNDS = 15;

function toleranceOf({ isPlain }: Problem, space: FitSpace, round: number): number {
  const robust = round === 1 ? TOLERANCES.first : TOLERANCES.reweighted;
  return (priorOf(space) ? PRIOR_SLACK : 1) * (isPlain ? TOLERANCES.plain : robust);
}

export interface Settled extends Round {
  readonly problem: Problem;
  readonly space: FitSpace;
  readonly violations: readonly Violation[];
  readonly deepSteps: DeepSteps;
  readonly curveArbitrage: CurveArbitrage;
}

/**
 * Descends from the starts, and then reweighs the quotes and refits, until no rule asks for another round. A fit that
 * takes up an `earlier` one keeps its penalties, and needs no first round, since its quotes are weighed already.
 */
export async function settle(
  network: Network,
  problem: Problem,
  space: FitSpace,
  starts: readonly Point[],
  earlier?: Settled,
): Promise<Settled> {
  const deepSteps = new DeepSteps(network, problem, space, earlier?.deepSteps);
  const curveArbitrage = new CurveArbitrage(network, problem, space, earlier?.curveArbitrage);
  const rules: Rule[] = [
    settleWeights(problem),
    handOverToExact(problem),
    matchAtTheMoney(problem, space),
    deepSteps,
    reweighPriors(problem, space),
    leaveOutUnpriced(earlier?.priced),
    curveArbitrage,
  ];
  for (let number = earlier ? 2 : 1; ; number++) {
    const costBefore = problem.lastCost;
    const terms = rules.flatMap(({ term }) => term ?? []);
    const descent = await problem.solve(space, starts, toleranceOf(problem, space, number), terms);
    const point = space.decode(descent.point);
    const round = { number, descent, point, priced: await problem.price(point), costBefore };

    // Every rule sees every round, since each may have something to change.
    let needsRefit = false;
    for (const rule of rules) if (await rule.needsRefit(round)) needsRefit = true;
    if (!needsRefit || number === MAX_ROUNDS) {
      // Where the quotes leave no way round arbitrage, an adjusted curve meets them, and the fit says so.
      const isSuspect = point.curve.kind === 'adjusted' && (curveArbitrage.term || deepSteps.areLeft);
      const violations = isSuspect
        ? await modelArbitrage(network, point.params, point.curve)
        : curveArbitrage.violations;
      return { ...round, problem, space, violations, deepSteps, curveArbitrage };
    }
    problem.weigh(round.priced);
    await problem.vix?.weigh(point);
    starts = [point];
  }
}
