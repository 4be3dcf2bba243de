import { sum } from 'd3-array';
import { discountOf } from '../../../market/american';
import type { Financing } from '../../../market/dividends';
import type { Exercise } from '../../../market/surface';
import type { Chain } from '../../chain/chain';
import { median, spread } from '../../statistics';
import { parityForward, parityRates } from '../parity';
import { type ExpiryPairs, misfitOf, missesOf } from './misses';

/** Few shares, and few indices that have options, cost on the other side of this. */
const INDEX_LEVEL = 1000;
/** The longest expiries have the largest premiums, so they tell the styles apart. */
const EXPIRIES = 5;
const PAIRS = 15;
/** How much better the less likely style must fit. The 1 keeps two near-perfect fits from being compared. */
const clearlyBetter = (misfit: number, other: number) => 2 * (misfit + 1) < other + 1;

/** How badly parity fails in the longest expiries, with each one's financing. */
function misfitUnder(expiries: readonly ExpiryPairs[], financingOf: (expiry: ExpiryPairs) => Financing): number {
  return sum(expiries.slice(-EXPIRIES), (expiry) => {
    const pairs = spread(expiry.pairs, PAIRS);
    return misfitOf(missesOf(pairs, financingOf(expiry)).map(({ miss }, i) => miss / pairs[i].error));
  });
}

function europeanMisfit(expiries: readonly ExpiryPairs[]): number {
  const rates = parityRates(expiries);
  return misfitUnder(expiries, (expiry) => {
    const { T, pairs } = expiry;
    const rate = rates?.[expiries.indexOf(expiry)] ?? 0;
    return { T, rate, forward: parityForward(pairs, discountOf({ T, rate })) };
  });
}

/**
 * For a file that does not state the style: the likelier one, unless parity holds clearly better under the other.
 * `asAmerican` gives an expiry's financing if the options are American.
 */
export function guessExercise(
  chain: Chain,
  expiries: readonly ExpiryPairs[],
  asAmerican: (expiry: ExpiryPairs) => Financing,
): Exercise {
  const level = median(spread(chain.quotes, 100).map(({ strike }) => strike));
  // A table of forwards comes from someone who works with Black's formula.
  const hasForwards = chain.quotes.some(({ forward }) => forward > 0);
  const isTicker = /[A-Z]/.test(chain.underlying ?? '');
  let american = isTicker || (level < INDEX_LEVEL && level > 3 && !hasForwards && expiries.length > 0);
  if (expiries.length > 0) {
    const european = europeanMisfit(expiries);
    // Quotes that already satisfy European parity leave the other style nothing to explain.
    const early = american || clearlyBetter(0, european) ? misfitUnder(expiries, asAmerican) : Infinity;
    american = american ? !clearlyBetter(european, early) : clearlyBetter(early, european);
  }
  chain.assumptions.push(
    `The exercise style is not stated: took the options to be ${american ? 'American' : 'European'}.`,
  );
  return american ? 'american' : 'european';
}
