import type { Exercise } from '../../market/surface';
import type { Chain } from '../chain/chain';
import { median, spread } from '../statistics';
import { type ExpiryPairs, fitRate } from './american-parity';
import type { Stock } from '../../market/american';

/** Few shares, and few indices that have options, cost on the other side of this. */
const INDEX_LEVEL = 1000;
/** How much better the less likely style must fit. The 1 keeps two near-perfect fits from being compared. */
const clearlyBetter = (misfit: number, other: number) => 2 * (misfit + 1) < other + 1;

/** For a file that does not state the style: the likelier one, unless parity holds clearly better under the other. */
export function guessExercise(chain: Chain, expiries: readonly ExpiryPairs[], stock: Stock): Exercise {
  const level = median(spread(chain.quotes, 100).map(({ strike }) => strike));
  // A table of forwards comes from someone who works with Black's formula.
  const hasForwards = chain.quotes.some(({ forward }) => forward > 0);
  const isTicker = /[A-Z]/.test(chain.underlying ?? '');
  let american = isTicker || (level < INDEX_LEVEL && level > 3 && !hasForwards && expiries.length > 0);
  if (expiries.length > 0) {
    const european = fitRate(expiries).misfit;
    // Quotes that already satisfy European parity leave the other style nothing to explain.
    const early = american || clearlyBetter(0, european) ? fitRate(expiries, stock).misfit : Infinity;
    american = american ? !clearlyBetter(european, early) : clearlyBetter(early, european);
  }
  chain.assumptions.push(
    `The exercise style is not stated: took the options to be ${american ? 'American' : 'European'}.`,
  );
  return american ? 'american' : 'european';
}
