import { InputError } from '../errors';
import { findEvents } from '../market/events';
import type { Surface } from '../market/surface';
import { isVix, NEEDS_INDEX } from '../market/vix';
import { checkCurve } from '../models/check';
import type { Network } from '../network/network';
import { Problem } from './problem';
import { prepareExpiries } from './quotes/expiry-quotes';
import { describeFit } from './report/result';
import { settle } from './rounds/settle';
import { planSearch } from './search/search';
import { anchorOf, distancesFrom } from './terms/priors';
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
      `${network.model.label}'s exact pricer is ${network.model.paths ? 'Monte Carlo, too noisy' : 'too slow'} to fit with: use the network`,
    );
  }
}

/**
 * Fits the network's model to the quotes. An anchored fit begins as a free one, which sets the anchor's weight and shows
 * what the anchor costs.
 */
export async function calibrate(network: Network, surface: Surface, options: CalibrationOptions = {}): Promise<Fit> {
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
    VixQuotes.of(network.model, surface, options),
  );
  problem.weigh();
  problem.vix?.weigh();

  const { space, starts } = await planSearch(problem, options);
  const settled = await settle(network, problem, space, starts);
  const free = await describeFit(problem, space, settled);
  if (!options.anchor) return { ...free, elapsedMs: performance.now() - began };

  const anchor = anchorOf(space, options.anchor, free, expiries.at(-1)!.T);
  problem.anchor = anchor;
  const held = await settle(network, problem, space, [free, anchor.start]);
  const fit = await describeFit(problem, space, held);
  const [move, curveMove] = distancesFrom(anchor, space, held.descent.point);
  const [freeMove, freeCurveMove] = distancesFrom(anchor, space, settled.descent.point);
  const anchoring = { move, freeMove, curveMove, freeCurveMove, error: fit.misfit.error, freeError: free.misfit.error };
  return { ...fit, anchoring, elapsedMs: performance.now() - began };
}
