/**
 * Finds the spot, the rate, the borrow cost and the cash dividends under which American parity holds best. Each round
 * linearises the prices at a guess, decides which drops in the forwards are dividends, and dates those.
 */
import { futureFinancing, type Share, shareFinancing, type Term } from '../../../market/borrow';
import type { Financing } from '../../../market/dividends';
import { roughForward } from '../parity';
import type { Belief } from './belief';
import { type Borrowing, type Gap, likeliestDrops, possibleDrops } from './drops';
import { agreeAt, dividendsIn, firstGuess, gapsOf, type Guess, nextGuess, usualRate, withHidden } from './guess';
import { americanForward, type ExpiryPairs } from './misses';
import { beliefAfter, type CarryProblem, dropPlace, linearise, type Linearised, PLACE, rateAt } from './unknowns';

export interface CarryFit extends Guess {
  /** The fitted rate to any time. */
  rate(T: number): number;
  finance(term: Term): Financing;
  /** An expiry's own forward, which follows its quotes more closely than the fitted one does. */
  forward(expiry: ExpiryPairs, rate: number): number;
}

/** What the prices say near a guess. */
interface Round {
  readonly guess: Guess;
  /** Each expiry's prices, and the guess at which they were last linearised. */
  readonly expiries: readonly { readonly linearised: Linearised; readonly near: Guess }[];
  /** After the quotes, with every drop still free. */
  readonly free: Belief;
}

/** Most shares cost next to nothing to borrow. The scatter also covers the bends in the rate curve. */
const EASY: Borrowing = { usual: 0, doubt: 0.004, scatter: 0.003 };
/** A share that is hard to borrow may cost anything, and a cost near `level` may or may not change with the term. */
const hard = (level: number): Borrowing[] =>
  [0.3 * level, 0].map((change) => ({ usual: 0, doubt: 0.1, scatter: Math.hypot(EASY.scatter, change) }));
/** The odds against a share's being so, as a logarithm. */
const RARE = 2;
/** Futures need not follow from one another. */
const UNRELATED: Borrowing = { usual: 0, doubt: 0.1, scatter: 10 };
const MOST_ROUNDS = 8;
/** Later rounds date only new dividends and the first, whose date matters most and depends on the rate. */
const DATING_ROUNDS = 4;
/** A forward this far from the fitted one, as a share, is partly taken for a stale expiry. */
const STRAY = 1e-3;

const financeIn = ({ onFutures }: CarryProblem, share: Share) =>
  onFutures ? futureFinancing : (term: Term) => shareFinancing(term, share);

/** Expiries on which the guess agrees with the `last` round's are not priced again. */
function roundAt(problem: CarryProblem, gaps: readonly Gap[], guess: Guess, last?: Round, isLate = false): Round {
  const finance = financeIn(problem, guess);
  const expiries = gaps.map((_, j) =>
    last && agreeAt(j, guess, last.expiries[j].near)
      ? last.expiries[j]
      : { linearised: linearise(problem, j, finance(guess.terms[j])), near: guess },
  );
  const linearised = expiries.map((each) => each.linearised);
  const strays = linearised.map(({ shortfall }) => (isLate && Math.abs(shortfall) > STRAY ? shortfall : 0));
  return { guess, expiries, free: beliefAfter(problem, linearised, strays) };
}

/** Repeats rounds until the guess stays. `borrowingAt` says what is believed of the borrow cost, given its last estimate. */
function settle(
  problem: CarryProblem,
  gaps: readonly Gap[],
  start: Round,
  borrowingAt: (level: number) => Borrowing[],
) {
  let round = start;
  let level = shortfallIn(round.free, gaps);
  for (let turn = 1; ; turn++) {
    const borrowings = borrowingAt(level);
    const drops =
      turn === 1 ? possibleDrops(round.free, gaps, borrowings[0]) : likeliestDrops(round.free, gaps, borrowings);
    const { belief } = drops;
    const read = nextGuess(problem, drops, turn > DATING_ROUNDS ? round.guess.dividends.slice(1) : []);
    const guess = turn === 2 ? withHidden(problem, gaps, read) : read;
    const isSettled = turn > 1 && gaps.every((_, j) => agreeAt(j, guess, round.guess));
    if (isSettled || turn === MOST_ROUNDS) return { guess, belief, round };
    level = belief.means[PLACE.borrow];
    round = roundAt(problem, gaps, guess, round, turn > 1);
  }
}

/** The yearly rate at which the forwards usually fall short, whether by borrow cost or by dividends. */
function shortfallIn({ means }: Belief, gaps: readonly Gap[]): number {
  return means[PLACE.borrow] + usualRate(gaps, (gap) => means[dropPlace(gap)]);
}

function likeliest(problem: CarryProblem): { guess: Guess; belief: Belief } {
  const gaps = gapsOf(problem);
  const first = roundAt(problem, gaps, firstGuess(problem, gaps));
  const { onFutures, yield: given } = problem;
  if (onFutures) return settle(problem, gaps, first, () => [UNRELATED]);
  if (given !== undefined)
    return settle(problem, gaps, first, () => hard(given).map((each) => ({ ...each, usual: given, doubt: 1e-6 })));

  const easy = settle(problem, gaps, first, () => [EASY]);
  // A steady shortfall may be a borrow cost, or a dividend in every gap. Only the prices under each can tell.
  const { free } = easy.round;
  const { belief } = likeliestDrops(free, gaps, hard(shortfallIn(free, gaps)));
  const paying = gaps.filter((gap) => dividendsIn(gap, easy.guess).length > 0);
  if (Math.abs(belief.means[PLACE.borrow]) < 2 * EASY.doubt && paying.length <= gaps.length / 2) return easy;
  const costly = settle(problem, gaps, first, hard);
  return costly.belief.surprise + RARE < easy.belief.surprise ? costly : easy;
}

export function fitCarry(problem: CarryProblem): CarryFit {
  const { guess, belief } = likeliest(problem);
  const finance = financeIn(problem, guess);
  return {
    ...guess,
    finance,
    rate: (T) => rateAt(belief, T),
    forward({ T, pairs }, rate) {
      const start = guess.terms.find((term) => term.T === T)?.forward ?? roughForward(pairs, T);
      return americanForward(pairs, { T, rate, forward: start }, finance);
    },
  };
}
