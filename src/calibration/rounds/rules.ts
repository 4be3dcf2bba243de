/** The rules that a fit must meet before it ends. Each looks at a round's result, and may change the cost for the next. */
import { sum } from 'd3-array';
import { backboneOf } from '../../curves/curve';
import type { Network } from '../../network/network';
import { isNearCalendarArbitrage, modelArbitrage } from '../../pricing/arbitrage';
import type { PricedStrip } from '../../pricing/price';
import type { Violation } from '../../surface/arbitrage';
import type { Problem } from '../problem';
import type { FitSpace, Point } from '../search/space';
import { admissibleCurve, constraintMargins } from '../terms/penalties';
import { priorOf } from '../terms/priors';
import type { Term } from '../terms/term';
import type { Round, Rule } from './round';

/** Reweighting ends when the refit after it lowers the cost by less than this share, or after so many rounds. */
const SETTLED_GAIN = 0.005;
const ROBUST_ROUNDS = 5;

/** Whether the robust loss's weights, which follow from the fit, have stopped moving the fit in turn. */
function areWeightsSettled({ isPlain }: Problem, { number, descent }: Round): boolean {
  const gain = 1 - descent.equations.cost / descent.firstCost;
  return isPlain || number > ROBUST_ROUNDS || (number > 1 && !(gain > SETTLED_GAIN));
}

export const settleWeights = (problem: Problem): Rule => ({
  needsRefit: (round) => !areWeightsSettled(problem, round),
});

/** Quotes that ended outside the network's domain go to the exact pricer. */
export const handOverToExact = (problem: Problem): Rule => ({
  needsRefit: ({ point, priced }) => problem.handOver(point, priced),
});

/** Under the default curve and weights, the model matches each expiry's quote at the money. */
export const matchAtTheMoney = (problem: Problem, space: FitSpace): Rule => ({
  needsRefit: ({ priced }) => !problem.isPlain && space.template.kind === 'adjusted' && problem.pinToMoney(priced),
});

/** A quote that no pricer can vouch for loses its weight, so the fit is made again when their number changes. */
export function leaveOutUnpriced(earlier: readonly PricedStrip[] = []): Rule {
  const countIn = (priced: readonly PricedStrip[]): number =>
    sum(priced, ({ vols }) => (vols.includes(NaN) ? vols.filter(Number.isNaN).length : 0));
  let before = countIn(earlier);
  return {
    needsRefit({ priced }) {
      const unpriced = countIn(priced);
      const hasChanged = unpriced !== before;
      before = unpriced;
      return hasChanged;
    },
  };
}

const STALE_COST = 0.5;

/** A prior, and the backbone's smoothness, are weighed by the cost before the round. They are too heavy once it halves. */
export function reweighPriors(problem: Problem, space: FitSpace): Rule {
  const applies = !!priorOf(space) || space.template.kind === 'adjusted';
  return { needsRefit: ({ costBefore }) => applies && problem.lastCost < STALE_COST * costBefore };
}

/** The penalty starts at this share of the cost, or at that of a 3 bp error, and grows so many times in each round. */
const PENALTY = { firstShare: 0.03, least: 1e-7, growth: 10 };

/**
 * Under a curve that falls too fast for the model, its own formula has calendar arbitrage. In a default fit, a
 * parametric curve or a backbone is penalised until it gives none. A piecewise curve nearly always has some, and is left.
 */
export class CurveArbitrage implements Rule {
  /** What the last round's curve, or its backbone, gave. */
  violations: Violation[] = [];
  private weight: number;

  constructor(
    private readonly network: Network,
    private readonly problem: Problem,
    private readonly space: FitSpace,
    earlier?: CurveArbitrage,
  ) {
    this.weight = earlier?.weight ?? 0;
  }

  get term(): Term | undefined {
    return this.weight > 0 ? admissibleCurve(this.space, this.weight) : undefined;
  }

  async needsRefit(round: Round): Promise<boolean> {
    this.violations = areWeightsSettled(this.problem, round) ? await this.find(round.point) : [];
    if (this.violations.length === 0) return false;
    this.weight = Math.max(PENALTY.growth * this.weight, PENALTY.firstShare * this.problem.lastCost, PENALTY.least);
    return true;
  }

  private async find({ params, curve: whole }: Point): Promise<Violation[]> {
    const { network, problem, space } = this;
    const curve = backboneOf(whole);
    if (!curve || problem.isPlain || !space.fitsCurve) return [];
    if (!constraintMargins(network.model, { params, curve }).some((margin) => margin < 0)) return [];
    return (await isNearCalendarArbitrage(network, params, curve)) ? modelArbitrage(network, params, curve) : [];
  }
}
