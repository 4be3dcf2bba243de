/** Each expiry's forward and rate, for a file of prices. */
import { discountOf } from '../../market/american';
import { americanFinancing, SOON, type Term } from '../../market/borrow';
import type { Financing } from '../../market/dividends';
import type { Chain } from '../chain/chain';
import { steepestSlope } from '../chain/scale';
import { UnclearError } from '../errors';
import type { QuoteOptions } from '../options';
import { median } from '../statistics';
import { chainCarry, noteCarry, STALE } from './american/chain-carry';
import { guessExercise } from './american/exercise';
import type { CarryFit } from './american/fit-carry';
import type { ExpiryPairs } from './american/misses';
import { forwardsInCoin, isPricedInCoin } from './coin';
import { userYield } from './dividends';
import { joiningForward } from './one-sided';
import { pairsIn, parityForward, parityRates } from './parity';
import { fileForward, fillForwards, noteUnusedSpot, rateOf, userForwards } from './stated';
import { forwardsWithoutParity } from './without-parity';

const hasPairs = ({ pairs }: ExpiryPairs) => pairs.length > 0;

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

/** Products are valued from the spot, so it must belong to the same moment as the quotes. `T` is the first expiry. */
function correctSpot(chain: Chain, implied: number, T: number, options: QuoteOptions): void {
  const isStale = Math.abs(implied / chain.spot - 1) > STALE + 0.05 * T;
  if (!isStale || T > SOON || options.spot || options.forward || chain.exchange.onFutures) return;
  const spot = +implied.toPrecision(6);
  chain.assumptions.push(`The file's spot of ${chain.spot} does not fit the first forward: took ${spot}.`);
  chain.spot = spot;
}

/** Each expiry takes the user's forward, or else parity's, the file's or its neighbours'. */
function termsOf(
  chain: Chain,
  expiries: readonly ExpiryPairs[],
  rates: readonly number[],
  byParity: (expiry: ExpiryPairs, rate: number) => number,
  options: QuoteOptions,
): Term[] {
  const given = userForwards(chain, options);
  const implied = expiries.map((expiry, i) => {
    if (given[i]) return given[i];
    if (hasPairs(expiry)) return byParity(expiry, rates[i]);
    return fileForward(chain.series[i]) || joiningForward(chain.series[i], rates[i]);
  });
  if (!implied.some((forward) => forward > 0))
    throw new UnclearError(
      'no-forward',
      'Put-call parity gives no positive forward. Calls and puts may be the wrong way round.',
      'columns',
    );
  const forwards = fillForwards(chain, implied, median(rates) - (userYield(options) ?? 0));
  return expiries.map(({ T }, i) => ({ T, forward: forwards[i], rate: rates[i] }));
}

function europeanTerms(chain: Chain, expiries: readonly ExpiryPairs[], options: QuoteOptions): Term[] {
  const rates = europeanRates(chain, expiries, options);
  noteUnusedSpot(chain, options, 'European calls and puts imply their own forwards');
  const byParity = ({ T, pairs }: ExpiryPairs, rate: number) => parityForward(pairs, discountOf({ T, rate }));
  const terms = termsOf(chain, expiries, rates, byParity, options);
  const [first] = terms;
  if (hasPairs(expiries[0])) correctSpot(chain, first.forward * discountOf(first), first.T, options);
  return terms;
}

function americanTerms(
  chain: Chain,
  expiries: readonly ExpiryPairs[],
  fit: CarryFit,
  options: QuoteOptions,
): Financing[] {
  const stated = statedRates(chain, options);
  const rates = stated ?? expiries.map(({ T }) => fit.rate(T));
  const terms = termsOf(chain, expiries, rates, fit.forward, options);
  if (hasPairs(expiries[0])) correctSpot(chain, fit.spot, expiries[0].T, options);
  const financings = terms.map(americanFinancing(terms, { ...chain, dividends: fit.dividends }));
  noteCarry(chain, financings.at(-1)!, stated !== undefined, options);
  return financings;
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
  const stated = statedRates(chain, options);
  const statedRate = (T: number) => stated?.[expiries.findIndex((expiry) => expiry.T === T)] ?? NaN;
  let fit: CarryFit | undefined;
  const carry = () => (fit ??= chainCarry(chain, paired, statedRate, options));
  chain.exercise ??= guessExercise(chain, paired, (expiry) => {
    const rate = stated ? statedRate(expiry.T) : carry().rate(expiry.T);
    return carry().finance({ T: expiry.T, rate, forward: carry().forward(expiry, rate) });
  });
  const american = chain.exercise === 'american';
  if (american) chain.assumptions.push('Took the early-exercise premium out of the American prices.');
  if (paired.length === 0) return forwardsWithoutParity(chain, american, options);
  return american ? americanTerms(chain, expiries, carry(), options) : europeanTerms(chain, expiries, options);
}
