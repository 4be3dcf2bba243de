/** Each expiry's forward and rate, for a file of prices. */
import { type Chain, type Series, inPlay, percent } from '../chain/chain';
import { steepestSlope } from '../chain/scale';
import { UnclearError } from '../errors';
import type { QuoteOptions } from '../options';
import { median } from '../statistics';
import { discountOf, americanFinancing, type Stock } from '../../market/american';
import { americanForward, type ExpiryPairs, fitRate } from './american-parity';
import { forwardsInCoin, isPricedInCoin } from './coin';
import type { Financing } from '../../market/dividends';
import { userDividends } from './dividends';
import { guessExercise } from './exercise';
import { impliedDividends } from './implied-dividends';
import { joiningForward } from './one-sided';
import { pairsIn, parityForward, parityRates, roughForward } from './parity';
import { fileForward, fillForwards, noteUnusedSpot, rateOf, userForwards } from './stated';
import { forwardsWithoutParity } from './without-parity';

const hasPairs = ({ pairs }: ExpiryPairs) => pairs.length > 0;

/** A spot that is further than this from the first forward, when that is only days away, is stale. */
const STALE = 0.003;
const SOON = 0.05;

/** The price of the share that the best bids for calls imply, if they are to be exercised at once. */
function exercisedSpot({ quotes }: Series): number {
  const prices = quotes.flatMap((call, i) => {
    const put = quotes[i + 1];
    return inPlay(call) && put?.strike === call.strike ? [call.strike + call.bid - put.ask] : [];
  });
  return median(
    prices
      .filter((price) => price > 0)
      .sort((a, b) => b - a)
      .slice(0, 3),
  );
}

/**
 * A title's spot is often stale, so a short expiry's forward stands in for it, unless a dividend may come first. With
 * no spot, a call deep in the money shows the price with the dividend still in it.
 */
function stockOf(chain: Chain, [first]: readonly ExpiryPairs[], options: QuoteOptions): Stock {
  const known = { yield: options.dividendYield, dividends: userDividends(chain, options) };
  if (!first || options.spot) return { ...known, price: chain.spot, T: 0 };
  const forward = roughForward(first.pairs, first.T);
  const deepest = exercisedSpot(chain.series.find(({ T }) => T === first.T)!);
  const paysFirst = known.dividends[0]?.T <= first.T || deepest > (1 + STALE) * forward;
  return paysFirst || (chain.spot && first.T >= SOON)
    ? { ...known, price: chain.spot || deepest || forward, T: 0 }
    : { ...known, price: forward, T: first.T };
}

/** The rates that the user or the file states, with the file's usual one in the gaps. */
function statedRates({ series }: Chain, options: QuoteOptions): number[] | undefined {
  const stated = series.map((each) => rateOf(each, options));
  const usual = median(stated);
  return usual || options.rate === 0 ? stated.map((rate) => (Number.isNaN(rate) ? usual : rate)) : undefined;
}

function europeanRates(chain: Chain, expiries: readonly ExpiryPairs[], options: QuoteOptions): number[] {
  const rates = (options.rate === undefined ? parityRates(expiries) : undefined) ?? statedRates(chain, options);
  if (!rates) chain.assumptions.push('Too few strikes have both a call and a put to imply a rate: took 0%.');
  return rates ?? expiries.map(() => 0);
}

/** The rate and the dividends each depend on the other, so they are found in turns. */
function americanTerms(chain: Chain, paired: readonly ExpiryPairs[], start: Stock, options: QuoteOptions) {
  const stated = statedRates(chain, options);
  const rateWith = (stock: Stock) => (stated ? median(stated) : fitRate(paired, stock).rate);
  let [stock, rate] = [start, rateWith(start)];
  const isOpen = !options.dividends && options.dividendYield === undefined;
  for (let turn = 0; isOpen && turn < 3; turn++) {
    const [dividends, last] = [impliedDividends(paired, rate, start), rate];
    if (dividends.length === 0) break;
    stock = { ...start, dividends };
    rate = rateWith(stock);
    if (Math.abs(rate - last) < 0.003) break;
  }
  for (const { T, amount } of stock === start ? [] : stock.dividends) {
    chain.assumptions.push(
      `The quotes imply a cash dividend of ${amount.toPrecision(3)} in about ${Math.round(365 * T)} days.`,
    );
  }
  if (!stated)
    chain.assumptions.push(
      `American parity does not give the rate: estimated ${percent(rate)} together with the early-exercise premium.`,
    );
  return { stock, rates: stated ?? chain.series.map(() => rate) };
}

/** Products are valued from the spot, so it must belong to the same moment as the quotes. */
function correctSpot(chain: Chain, { T, forward, rate, yield: q }: Financing): void {
  const implied = +(forward * Math.exp(-rate * T)).toPrecision(6);
  // A share's forward may be low because of a dividend.
  if (T > SOON || (q !== undefined && implied < chain.spot) || !(Math.abs(implied / chain.spot - 1) > STALE + 0.05 * T))
    return;
  chain.assumptions.push(`The file's spot of ${chain.spot} does not fit the first forward: took ${implied}.`);
  chain.spot = implied;
}

export function forwardsFromPrices(chain: Chain, options: QuoteOptions): Financing[] {
  if (isPricedInCoin(chain)) return forwardsInCoin(chain, options);
  const expiries = chain.series.map((series) => ({ T: series.T, pairs: pairsIn(series) }));
  const paired = expiries.filter(hasPairs);
  // Between them, a call and a put move one for one with the strike.
  if (paired.some(({ pairs }) => pairs.length > 2) && steepestSlope(chain) < 0.1) {
    throw new UnclearError(
      'impossible-prices',
      'The prices barely change with the strike. The columns may be wrong.',
      'columns',
    );
  }
  const known = stockOf(chain, paired, options);
  chain.exercise ??= guessExercise(chain, paired, known);
  const american = chain.exercise === 'american';
  if (american) chain.assumptions.push('Took the early-exercise premium out of the American prices.');
  if (paired.length === 0) return forwardsWithoutParity(chain, american, options);

  const { stock, rates } = american
    ? americanTerms(chain, paired, known, options)
    : { stock: known, rates: europeanRates(chain, expiries, options) };
  if (!american) noteUnusedSpot(chain, options, 'European calls and puts imply their own forwards');
  const given = userForwards(chain, options);
  const implied = expiries.map((expiry, i) => {
    if (given[i] || !hasPairs(expiry))
      return given[i] || fileForward(chain.series[i]) || joiningForward(chain.series[i], rates[i]);
    return american
      ? americanForward(expiry, rates[i], stock)
      : parityForward(expiry.pairs, discountOf({ T: expiry.T, rate: rates[i], forward: NaN }));
  });
  if (!implied.some((forward) => forward > 0))
    throw new UnclearError(
      'no-forward',
      'Put-call parity gives no positive forward. Calls and puts may be the wrong way round.',
      'columns',
    );
  const forwards = fillForwards(chain, implied, median(rates) - (options.dividendYield ?? 0));
  const financings = expiries.map(({ T }, i) =>
    american ? americanFinancing(T, forwards[i], rates[i], stock) : { T, forward: forwards[i], rate: rates[i] },
  );
  if (!options.spot && !options.forward && !chain.exchange.onFutures && hasPairs(expiries[0]))
    correctSpot(chain, financings[0]);
  return financings;
}
