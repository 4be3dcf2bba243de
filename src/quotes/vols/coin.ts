/** Inverse options, which have strikes in dollars and prices in the coin. */
import { type Chain, inPlay, midOf, type Quote, type Series } from '../chain/chain';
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
function parityOf(quotes: Quote[], series: Series): { forward: number; pairs: number } {
  const pairs = pairsIn({ ...series, quotes }).filter(({ call, put }) => Math.abs(call - put) < 0.5);
  const forward = weightedMedian(
    pairs.map(({ strike, call, put }) => strike / (1 - call + put)),
    pairs.map(({ call, put }) => 1 / (call + put)),
  );
  return { forward, pairs: pairs.length };
}

/** An index moves by less than this while a chain is read off, and futures months apart differ by more. */
const SAME_PRICE = 1e-3;
const MONTHS_APART = 0.1;

/** Whether the "underlying" that should be each expiry's own future is one price for all. */
function isOneIndex(listed: readonly number[], series: readonly Series[]): boolean {
  const isSame = listed.every((price) => Math.abs(price / listed[0] - 1) < SAME_PRICE);
  return isSame && series.at(-1)!.T - series[0].T > MONTHS_APART;
}

export function forwardsInCoin(chain: Chain, options: QuoteOptions): Financing[] {
  const given = userForwards(chain, options);
  // An index stands in for the futures only with a rate, or where all expire within days.
  const rate = options.rate ?? (chain.series.at(-1)!.T < DAYS_AWAY ? 0 : NaN);
  const listed = chain.series.map(fileForward);
  const isIndex = isOneIndex(listed, chain.series);
  const found = chain.series.map((series, i) => {
    const tight = parityOf(
      series.quotes.filter(({ bid, ask }) => ask - bid < TIGHT_IN_COIN),
      series,
    );
    const loose = isIndex ? parityOf(series.quotes, series) : undefined;
    const grown = (isIndex ? listed[i] : chain.spot) * Math.exp(rate * series.T);
    const parity = [tight, loose].find((each) => each && each.pairs > 1)?.forward;
    return given[i] || parity || (!isIndex && listed[i]) || tight.forward || grown;
  });
  if (isIndex && !found.some(Boolean)) {
    found.splice(0, found.length, ...listed);
    chain.assumptions.push(
      `The file has one price of the underlying for all expiries: took it for each one's forward.`,
    );
  }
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
