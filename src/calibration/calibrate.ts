import { InputError } from '../errors';
import { findEvents } from '../market/events';
import type { Surface } from '../market/surface';
import { isVix, NEEDS_INDEX } from '../market/vix';
import { checkCurve } from '../models/check';
import type { Network } from '../network/network';
import { Problem } from './problem';
import { prepareExpiries } from './quotes/expiry-quotes';
import { describeFit } from './report/result';
import { settle, type Settled } from './rounds/settle';
import { planResumption, planSearch } from './search/search';
import { anchorOf, distancesFrom } from './terms/priors';
import { heldRatios, ratioTerm } from './terms/ratio-term';
import { type CalibrationOptions, type Fit, MAX_STARTS } from './types';
import { VixQuotes } from './vix/vix-quotes';

function checkOptions(network: Network, { pricer, starts = 1, anchor }: CalibrationOptions): void {
  if (anchor) checkCurve(anchor.curve);
  if (!(Number.isInteger(starts) && starts >= 1 && starts <= MAX_STARTS)) {
    throw new InputError('bad-option', `starts is ${starts}: it must be a whole number from 1 to ${MAX_STARTS}`);
  }
  if (pricer === 'exact' && !network.model.cumulant) {
    throw new InputError(
      'bad-option',
      `${network.model.label}'s exact pricer is ${network.model.smile ? 'too slow' : 'Monte Carlo, too noisy'} to fit with: use the network`,
    );
  }
}

async function search(network: Network, problem: Problem, options: CalibrationOptions): Promise<Settled> {
  problem.weigh();
  await problem.vix?.weigh();
  const { space, starts } = await planSearch(problem, options);
  return settle(network, problem, space, starts);
}

/** Takes up an earlier fit's rounds where they ended, if it had the same expiries and its point suits them still. */
async function resume(
  network: Network,
  problem: Problem,
  options: CalibrationOptions,
  last: Settled,
): Promise<Settled | undefined> {
  if (problem.expiries.length !== last.problem.expiries.length) return undefined;
  const plan = planResumption(problem, options, last.point);
  if (plan?.space.size !== last.space.size) return undefined;
  problem.continueFrom(last.problem);
  const hasSameCounts = last.priced.every(({ vols }, i) => vols.length === problem.expiries[i].mid.length);
  problem.weigh(hasSameCounts ? last.priced : await problem.price(plan.start));
  await problem.vix?.weigh(plan.start);
  return settle(network, problem, plan.space, [plan.start], last);
}

/** Fits the network's model to the quotes. */
export async function calibrate(network: Network, surface: Surface, options: CalibrationOptions = {}): Promise<Fit> {
  return (await resumeFit(network, surface, options)).fit;
}

/** A fit, with what a fit to slightly later quotes can start from. */
export interface ResumableFit {
  readonly fit: Fit;
  /** Whether it was searched for from scratch. */
  readonly isFresh: boolean;
  readonly settled: Settled;
}

/** `last` must have had the same model and options, and is passed over if its expiries were others. */
export async function resumeFit(
  network: Network,
  surface: Surface,
  options: CalibrationOptions,
  last?: ResumableFit,
): Promise<ResumableFit> {
  const began = performance.now();
  checkOptions(network, options);
  if (isVix(surface)) throw new InputError('needs-index', NEEDS_INDEX);
  const expiries = prepareExpiries(surface);
  const isAdjusted = (options.curve ?? 'adjusted') === 'adjusted';
  const problem = new Problem(
    network.model,
    options.pricer === 'exact' ? undefined : network,
    expiries,
    options,
    isAdjusted ? findEvents(surface, options.eventDates) : [],
    VixQuotes.of(network, surface, options),
  );
  const resumed = last && (await resume(network, problem, options, last.settled));
  const settled = resumed ?? (await search(network, problem, options));
  const free = await describeFit(settled);
  const fit = options.anchor || options.ratios?.length ? await restrain(network, settled, free, options) : free;
  return { fit: { ...fit, elapsedMs: performance.now() - began }, isFresh: !resumed, settled };
}

type Described = Omit<Fit, 'elapsedMs'>;

/** Refits under an anchor, or held to ratios, or both. The free fit sets their weights, and shows what they cost. */
async function restrain(
  network: Network,
  { problem, space, descent }: Settled,
  free: Described,
  { anchor: earlier, ratios = [] }: CalibrationOptions,
): Promise<Described> {
  const anchor = earlier && anchorOf(space, earlier, free, problem.expiries.at(-1)!.T);
  problem.anchor = anchor;
  if (ratios.length > 0) problem.ratios = ratioTerm(network, space, ratios, free, problem.lastCost);
  const held = await settle(network, problem, space, anchor ? [free, anchor.start] : [free]);
  let fit = await describeFit(held);
  if (ratios.length > 0) fit = { ...fit, heldRatios: await heldRatios(network, ratios, fit, free) };
  if (!anchor) return fit;
  const [move, curveMove] = distancesFrom(anchor, space, held.descent.point);
  const [freeMove, freeCurveMove] = distancesFrom(anchor, space, descent.point);
  const anchoring = { move, freeMove, curveMove, freeCurveMove, error: fit.misfit.error, freeError: free.misfit.error };
  return { ...fit, anchoring };
}
