/** Sets a chain's quotes before the fit of its carry, and tells the user what came of it. */
import { least, range } from 'd3-array';
import { SOON } from '../../../market/borrow';
import { DAY_MS } from '../../../market/days';
import type { Financing } from '../../../market/dividends';
import { isShut, stampInstant, YEAR_MS } from '../../../market/instants';
import { type Chain, percent } from '../../chain/chain';
import type { QuoteOptions } from '../../options';
import { median, memoize, spread } from '../../statistics';
import { statedDividends, userYield } from '../dividends';
import { roughForward } from '../parity';
import { type CarryFit, fitCarry } from './fit-carry';
import { type ExpiryPairs, tellingPairs } from './misses';
import type { CarryProblem } from './unknowns';

/** More expiries or pairs than these add time, and little else. */
const EXPIRIES = 60;
const PAIRS = 8;
/** A file's spot may be stale by about this share. */
export const STALE = 0.003;

/** The share's price by the first expiry. A call deep in the money has it with any dividend still in it. */
function spotInQuotes({ T, pairs }: ExpiryPairs): number {
  const lowerBounds = pairs.map(({ strike, call, put, error }) => strike + call - put - 2 * error);
  const exercised = median(lowerBounds.sort((a, b) => b - a).slice(0, 3));
  return Math.max(roughForward(pairs, T), exercised);
}

/** A share goes ex-dividend at the start of a trading day. */
function exTimes({ quoteTime, exchange }: Chain): CarryProblem['exTime'] {
  const now = Date.parse(quoteTime ?? '');
  const startOf = memoize((day: number) =>
    isShut(day, exchange) ? NaN : (stampInstant({ day }, exchange) - now) / YEAR_MS,
  );
  return (T, start, end) => {
    if (!quoteTime) return Math.max(T, start + (end - start) / 100);
    const nearest = Math.round((now + T * YEAR_MS) / DAY_MS);
    const times = range(nearest - 5, nearest + 6)
      .map(startOf)
      .filter((time) => time > start && time <= end);
    return least(times, (time) => Math.abs(time - T)) ?? NaN;
  };
}

/** `statedRate` is NaN for an expiry whose rate is to be found. */
export function chainCarry(
  chain: Chain,
  paired: readonly ExpiryPairs[],
  statedRate: (T: number) => number,
  options: QuoteOptions,
): CarryFit {
  const inQuotes = spotInQuotes(paired[0]);
  const quoted = chain.spot || inQuotes;
  // A spot that the quotes contradict may be stale, or may be about to lose a dividend. Their prices must decide.
  const doubt = Math.max(STALE, Math.abs(Math.log(quoted / inQuotes)) / 2);
  const isTooLow = paired[0].T < SOON && inQuotes > (1 + STALE) * quoted;
  const chosen = spread(paired.toReversed(), EXPIRIES).toReversed();
  return fitCarry({
    expiries: chosen.map(({ T, pairs }) => ({ T, pairs: tellingPairs(pairs, PAIRS), statedRate: statedRate(T) })),
    spot: isTooLow ? inQuotes : quoted,
    spotDoubt: chain.spot ? doubt : 10 * STALE,
    onFutures: chain.exchange.onFutures ?? false,
    // A dividend yield stands for the dividends, so none are sought beside it.
    dividends: statedDividends(chain, options) ?? (options.dividendYield === undefined ? undefined : []),
    yield: userYield(options),
    exTime: exTimes(chain),
  });
}

/** A borrow cost this far from the user's is worth a word. */
const CONTRADICTION = 0.005;

/** `last` is the last expiry's financing. */
export function noteCarry(chain: Chain, last: Financing, hasRate: boolean, options: QuoteOptions): void {
  const { assumptions } = chain;
  if (!hasRate)
    assumptions.push(
      `American parity does not give the rate: estimated ${percent(last.rate)} together with the early-exercise premium.`,
    );
  if (chain.exchange.onFutures) return;
  const found = statedDividends(chain, options) ? [] : (last.dividends ?? []);
  const [first, second] = found;
  if (first) {
    const count = second ? `${found.length} cash dividends, the first` : 'a cash dividend';
    assumptions.push(
      `The quotes imply ${count} of ${first.amount.toPrecision(3)} in about ${Math.round(365 * first.T)} days.`,
    );
  }
  const given = userYield(options);
  const implied = last.yield!;
  if (Math.abs(implied - (given ?? 0)) < CONTRADICTION / Math.min(1, 4 * last.T)) return;
  assumptions.push(
    given === undefined
      ? `The forwards imply a borrow cost or yield of ${percent(implied)} a year, to the last expiry.`
      : `The forwards come from parity, and imply a borrow cost and yield of ${percent(implied)}, not the given ${percent(given)}.`,
  );
}
