import { backboneOf } from '../curves/curve';
import { InputError } from '../errors';
import { checkCurve } from '../models/check';
import type { Network } from '../network/network';
import { isNearCalendarArbitrage, modelArbitrage } from '../pricing/arbitrage';
import type { Violation } from '../surface/arbitrage';
import type { PricedStrip } from '../pricing/price';
import type { Surface } from '../market/surface';
import { isVix, NEEDS_INDEX } from '../market/vix';
import { findEvents } from '../market/events';
import type { Descent } from './solver/levenberg-marquardt';
import { lineariser, type Linearise } from './linearise/linearise';
import { prepareExpiries } from './quotes/expiry-quotes';
import { admissibleCurve, constraintMargins } from './terms/penalties';
import { Problem } from './problem';
import { anchorOf, distancesFrom, priorOf } from './terms/priors';
import { describeFit } from './report/result';
import { planSearch } from './search/search';
import type { FitSpace, Point } from './search/space';
import { DeepSteps } from './search/deep-steps';
import { MAX_STARTS, type CalibrationOptions, type Fit } from './types';
import { VixQuotes } from './vix/vix-quotes';

/** A fit has converged when a step would lower its RMSE by less than this share: a tenth of a standard error. */
const TOLERANCE = 1e-5;
/** Enough for a fit whose weights are about to change. */
const ROUGH_TOLERANCE = 3e-3;
/** After reweighting. The last reweighting leaves about this much ungained, so more steps would be wasted. */
const REWEIGHTED_TOLERANCE = 3e-4;
/** A model with a prior has long, flat valleys, along which a fit would crawl to no purpose. It stops this much sooner. */
const PRIOR_SLACK = 1.5;
/** A prior, or a backbone's calm, is weighed by the cost before it. A fit goes on while that falls below this share. */
const STALE_COST = 0.5;
/** Reweighting ends when the refit after it lowers the cost by less than this share, or after so many rounds. */
const SETTLED_GAIN = 0.005;
const ROBUST_ROUNDS = 5;
const MAX_ROUNDS = 14;
/** The penalty on a curve that the model does not admit starts at this share of the cost, or at that of a 3 bp error. */
const FIRST_PENALTY_SHARE = 0.03;
const LEAST_PENALTY_WEIGHT = 1e-7;

function checkOptions(network: Network, { pricer, starts = 1, anchor }: CalibrationOptions): void {
  if (anchor) checkCurve(anchor.curve);
  if (!(Number.isInteger(starts) && starts >= 1 && starts <= MAX_STARTS)) {
    throw new InputError('bad-option', `starts is ${starts}: it must be a whole number from 1 to ${MAX_STARTS}`);
  }
  if (pricer === 'exact' && !network.model.cumulant) {
    throw new InputError(
      'bad-option',
      `${network.model.label}'s exact pricer is ${network.model.paths ? 'Monte Carlo, too noisy' : 'too slow'} to fit with: use the network`,
    );
  }
}

const countUnpriced = (priced: readonly PricedStrip[]): number =>
  priced.reduce((count, { vols }) => count + (vols.includes(NaN) ? vols.filter(Number.isNaN).length : 0), 0);

/**
 * Under a curve that falls too fast for the model, its own formula has calendar arbitrage. Returns what there is of
 * that, for a default fit of the parametric curve or of a backbone. A piecewise curve nearly always has some, and is left as it is.
 */
async function curveArbitrage(
  network: Network,
  problem: Problem,
  space: FitSpace,
  { params, curve: whole }: Point,
): Promise<Violation[]> {
  const curve = backboneOf(whole);
  const isSuspect =
    curve &&
    !problem.isPlain &&
    space.fitsCurve &&
    constraintMargins(network.model, { params, curve }).some((margin) => margin < 0);
  return isSuspect && (await isNearCalendarArbitrage(network, params, curve))
    ? modelArbitrage(network, params, curve)
    : [];
}

/** Fits the network's model to the quotes. */
export function calibrate(network: Network, surface: Surface, options: CalibrationOptions = {}): Promise<Fit> {
  return calibrateWith(lineariser(network), network, surface, options);
}

interface Settled {
  readonly descent: Descent;
  readonly priced: readonly PricedStrip[];
  readonly violations: readonly Violation[];
}

/**
 * After the descent from the starts come rounds that price every quote and refit. They reweight for the robust loss and
 * for the money, hand expiries that ended outside the network's domain to the exact pricer, leave out quotes that no
 * pricer can vouch for, and raise the penalty on a curve or a step that gives arbitrage until it gives none.
 */
async function settle(network: Network, problem: Problem, space: FitSpace, starts: readonly Point[]): Promise<Settled> {
  const { isPlain } = problem;
  const [hasPrior, isAdjusted] = [!!priorOf(space), space.template.kind === 'adjusted'];
  const slack = hasPrior ? PRIOR_SLACK : 1;
  const deepSteps = new DeepSteps(network, space);
  let costBefore = problem.lastCost;
  let descent = await problem.solve(space, starts, isPlain ? slack * TOLERANCE : slack * ROUGH_TOLERANCE);
  for (let round = 1, unpriced = 0, penaltyWeight = 0; ; round++) {
    const point = space.decode(descent.point);
    const priced = await problem.price(point);
    const handedOver = problem.handOver(point, priced);
    const pinned = !isPlain && isAdjusted && problem.pinToMoney(priced);
    const flattened = !isPlain && (await deepSteps.find(point, problem.lastCost));
    const gain = 1 - descent.equations.cost / descent.firstCost;
    const isWeighed = isPlain || round > ROBUST_ROUNDS || (round > 1 && !(gain > SETTLED_GAIN));
    const isStale = (hasPrior || isAdjusted) && problem.lastCost < STALE_COST * costBefore;
    const violations = isWeighed ? await curveArbitrage(network, problem, space, point) : [];
    const isOpen =
      handedOver || pinned || flattened || isStale || unpriced !== countUnpriced(priced) || violations.length > 0;
    if ((isWeighed && !isOpen) || round > MAX_ROUNDS) {
      // Where the quotes leave no way round arbitrage, an adjusted curve meets them, and the fit says so.
      const mayHaveArbitrage = isAdjusted && (penaltyWeight > 0 || deepSteps.areLeft);
      return {
        descent,
        priced,
        violations: mayHaveArbitrage ? await modelArbitrage(network, point.params, point.curve) : violations,
      };
    }

    unpriced = countUnpriced(priced);
    costBefore = problem.lastCost;
    if (violations.length > 0)
      penaltyWeight = Math.max(10 * penaltyWeight, FIRST_PENALTY_SHARE * problem.lastCost, LEAST_PENALTY_WEIGHT);
    problem.weigh(priced);
    problem.vix?.weigh(point);
    descent = await problem.solve(space, [point], slack * (isPlain ? TOLERANCE : REWEIGHTED_TOLERANCE), [
      deepSteps.term,
      ...(penaltyWeight > 0 ? [admissibleCurve(space, penaltyWeight)] : []),
    ]);
  }
}

/** An anchored fit begins as a free one, which sets the anchor's weight and shows what the anchor costs. */
export async function calibrateWith(
  linearise: Linearise,
  network: Network,
  surface: Surface,
  options: CalibrationOptions,
): Promise<Fit> {
  const began = performance.now();
  checkOptions(network, options);
  if (isVix(surface)) throw new InputError('needs-index', NEEDS_INDEX);
  const expiries = prepareExpiries(surface);
  const engine = options.pricer === 'exact' ? undefined : { network, linearise };
  const isAdjusted = (options.curve ?? 'adjusted') === 'adjusted';
  const problem = new Problem(
    network.model,
    engine,
    expiries,
    options,
    isAdjusted ? findEvents(surface, options.eventDates) : [],
    VixQuotes.of(network.model, surface, options),
  );
  problem.weigh();
  problem.vix?.weigh();

  const { space, starts } = await planSearch(problem, options);
  const describe = ({ descent, priced, violations }: Settled) =>
    describeFit(problem, space, descent, priced, violations);
  const settled = await settle(network, problem, space, starts);
  const free = describe(settled);
  if (!options.anchor) return { ...free, elapsedMs: performance.now() - began };

  const anchor = anchorOf(space, options.anchor, free, expiries.at(-1)!.T);
  problem.anchor = anchor;
  const held = await settle(network, problem, space, [free, anchor.start]);
  const fit = describe(held);
  const [[move, curveMove], [freeMove, freeCurveMove]] = [held, settled].map(({ descent }) =>
    distancesFrom(anchor, space, descent.point),
  );
  const anchoring = { move, freeMove, curveMove, freeCurveMove, error: fit.misfit.error, freeError: free.misfit.error };
  return { ...fit, anchoring, elapsedMs: performance.now() - began };
}
