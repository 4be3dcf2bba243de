import { roughFit } from '../calibration/search/rough-fit';
import { InputError } from '../errors';
import { clockRecord, DEFAULT_CLOCK, MAX_YEARS, retime, timeOn, type Clock } from '../market/clock';
import type { Market } from '../market/surface';
import type { Network } from '../network/network';
import { markEachExpiry } from './each-expiry';
import { splineGridOf } from './spline-grid';
import type { Marks } from './marks';
import { marksOf } from './result';
import { solve } from './solve';
import { isVix } from '../market/vix';

/** The model that shapes thin marks in the app and the command line, so that they never depend on a choice of model. */
export const SHAPE_MODEL = 'rheston';

export interface MarkOptions {
  /** The weights of the days between expiries, and a date for quotes that have none. A weekend day counts 0.1 by default. */
  readonly clock?: Omit<Clock, 'trading'>;
}

/**
 * The smoothest surface inside the spreads that is free of arbitrage. The market is in calendar time. Where its quotes
 * are thin, the surface takes the shape of a quick fit of the network's model. The VIX's expiries are marked apart.
 */
export async function mark(
  network: Network,
  market: Market,
  { clock = DEFAULT_CLOCK }: MarkOptions = {},
): Promise<Marks> {
  const last = market.slices.at(-1)?.T ?? 0;
  if (last > MAX_YEARS)
    throw new InputError('bad-expiry', `an expiry of ${last} years is past the limit of ${MAX_YEARS}`);
  if (isVix(market)) return markEachExpiry(market);
  const began = performance.now();
  const running = clockRecord(market, { ...clock, trading: true });
  const quoted = retime(market, timeOn(running));
  const { params, curve } = await roughFit(network, quoted);
  const shapes = await network.smiles(
    params,
    curve,
    quoted.slices.map(({ T }) => T),
  );
  const grid = splineGridOf(quoted.slices, shapes);
  solve(grid);
  return { ...marksOf(market, grid), clock: running, elapsedMs: performance.now() - began };
}
