/** Inverse options, which have strikes in dollars and prices in the coin. */
import { type Chain, inPlay, midOf } from '../chain/chain';
import { steepestSlope } from '../chain/scale';
import { UnclearError } from '../errors';
import type { QuoteOptions } from '../options';
import { median, weightedMedian } from '../statistics';
import type { Financing } from '../../market/dividends';
import { pairsIn } from './parity';
import { fileForward, fillForwards, userForwards } from './stated';

/** A spread in coin is a share of the forward, and parity is no more precise than that. */
const TIGHT_IN_COIN = 0.01;

const DAYS_AWAY = 0.02;

/** Prices in coin are mostly below 1, and barely change with the strike. */
export function isPricedInCoin(chain: Chain): boolean {
  return (
    chain.exchange.closed === 'never' &&
    median(chain.quotes.filter(inPlay).map(midOf)) < 2 &&
    !(steepestSlope(chain) > 0.02)
  );
}

/** A price in coin is the undiscounted price over the forward, so a call less a put is 1 − K/F. */
export function forwardsInCoin(chain: Chain, options: QuoteOptions): Financing[] {
  const given = userForwards(chain, options);
  // An index stands in for the futures only with a rate, or where all expire within days.
  const rate = options.rate ?? (chain.series.at(-1)!.T < DAYS_AWAY ? 0 : NaN);
  const found = chain.series.map((series, i) => {
    const tight = series.quotes.filter(({ bid, ask }) => ask - bid < TIGHT_IN_COIN);
    const pairs = pairsIn({ ...series, quotes: tight }).filter(({ call, put }) => Math.abs(call - put) < 0.5);
    const parity = weightedMedian(
      pairs.map(({ strike, call, put }) => strike / (1 - call + put)),
      pairs.map(({ call, put }) => 1 / (call + put)),
    );
    const grown = chain.spot * Math.exp(rate * series.T);
    const listed = fileForward(series);
    return given[i] || (pairs.length > 1 ? parity : listed || parity || grown);
  });
  if (!found.some(Boolean))
    throw new UnclearError(
      'no-forward',
      'The prices are in coin, and the file gives no forward to convert them.',
      'forward',
    );
  const forwards = fillForwards(chain, found, 0);
  chain.series.forEach(({ quotes }, i) => {
    for (const quote of quotes) [quote.bid, quote.ask] = [quote.bid * forwards[i], quote.ask * forwards[i]];
  });
  chain.assumptions.push(`The prices are in ${chain.underlying}: converted them at each expiry's forward.`);
  return chain.series.map(({ T }, i) => ({ T, forward: forwards[i], rate: 0 }));
}
