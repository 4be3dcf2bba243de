/** A guess at the carry, and the next one that a reading of the forwards' drops gives. */
import { weightedMedian } from '../../statistics';
import { discountOf } from '../../../market/american';
import type { Share, Term } from '../../../market/borrow';
import type { Dividend } from '../../../market/surface';
import { lessDividends } from '../dividends';
import { parityForward, roughForward } from '../parity';
import { surpriseAt } from './belief';
import { type Drops, type Gap, QUARTER, USUAL_SIZE } from './drops';
import { datedDividends, hiddenDividend, isShown, lastDayDividend, paidAt, type Undated } from './ex-dates';
import { type CarryProblem, PLACE, RATE, rateAt } from './unknowns';

export interface Guess extends Share {
  /** In step with the expiries. */
  readonly terms: readonly Term[];
}

/** A dividend dated this soon after an expiry may belong before it. */
const JUST_AFTER = 10 / 365;
const FORWARD_DOUBT = 3e-4;
/** Two guesses agree when no forward, spot or dividend differs by this share of the spot, and as much again a quarter. */
const SETTLED = 1e-4;

export function gapsOf({ expiries, dividends, onFutures, exTime }: CarryProblem): Gap[] {
  return expiries.map(({ T: end }, j) => {
    const start = expiries[j - 1]?.T ?? 0;
    return { start, end, mayPay: !dividends && !onFutures && exTime(end, start, end) > 0 };
  });
}

/** The usual value of a yearly rate over the gaps. Long gaps count for more, but not so much that one decides. */
export function usualRate(gaps: readonly Gap[], changeOver: (gap: number) => number): number {
  const lengths = gaps.map(({ start, end }) => end - start);
  return weightedMedian(
    lengths.map((length, gap) => changeOver(gap) / length),
    lengths.map(Math.sqrt),
  );
}

/** As if the options were European, with the rate at which their forwards grow. */
export function firstGuess({ expiries, spot, dividends = [] }: CarryProblem, gaps: readonly Gap[]): Guess {
  const rough = expiries.map(({ T, pairs }) => roughForward(pairs, T));
  const growth = usualRate(gaps.slice(1), (gap) => Math.log(rough[gap + 1] / rough[gap]));
  // Forwards that barely grow, or soar, owe that to something other than the rate.
  const usual = growth < 3 * RATE.usual ? Math.max(growth, RATE.usual / 2) : RATE.usual;
  const terms = expiries.map(({ T, pairs, statedRate }) => {
    const rate = Number.isNaN(statedRate) ? usual : statedRate;
    return { T, rate, forward: parityForward(pairs, discountOf({ T, rate })) };
  });
  return { spot, dividends, terms };
}

export const dividendsIn = ({ start, end }: Gap, { dividends }: Pick<Share, 'dividends'>): Dividend[] =>
  dividends.filter(({ T }) => T > start && T <= end);

function undatedOf(
  problem: CarryProblem,
  gaps: readonly Gap[],
  gap: number,
  guess: Guess,
  drop: number,
  count: number,
): Undated {
  const { start, end } = gaps[gap];
  return {
    start,
    term: guess.terms[gap],
    pairs: problem.expiries[gap].pairs,
    before: { spot: guess.spot, dividends: guess.dividends.filter(({ T }) => T <= start) },
    drop,
    count,
    exTime: (T) => problem.exTime(Math.min(Math.max(T, start), end), start, end),
  };
}

/** A gap keeps the dates of `settled`, where it still has as many dividends. */
export function nextGuess(problem: CarryProblem, drops: Drops, settled: readonly Dividend[]): Guess {
  const { belief, counts, gaps } = drops;
  let spot = Math.exp(belief.means[PLACE.logSpot]);
  const given = problem.dividends ?? [];
  let dropped = 0;
  const terms = problem.expiries.map(({ T, statedRate }, gap) => {
    const rate = Number.isNaN(statedRate) ? rateAt(belief, T) : statedRate;
    dropped += drops.size(gap);
    const growth = (rate - belief.means[PLACE.borrow]) * T - dropped;
    return { T, rate, forward: lessDividends(spot, T, rate, given) * Math.exp(growth) };
  });

  const dividends: Dividend[] = [...given];
  const undatedIn = (gap: number): Undated =>
    undatedOf(problem, gaps, gap, { spot, dividends, terms }, drops.size(gap), counts[gap]);
  const dated = (gap: number): Dividend[] => {
    const { start } = gaps[gap];
    const kept = dividendsIn(gaps[gap], { dividends: settled }).map(({ T }) => T);
    if (kept.length === counts[gap]) return paidAt(undatedIn(gap), kept);
    const found = datedDividends(undatedIn(gap));
    const earlier = gap - 1;
    if (counts[gap] > 1 || counts[earlier] !== 0 || !gaps[earlier].mayPay || found[0].T > start + JUST_AFTER)
      return found;
    const term = { ...terms[earlier], forward: terms[earlier].forward * Math.exp(-drops.size(gap)) };
    const moved = { ...undatedIn(earlier), term, count: 1, drop: drops.size(earlier) + drops.size(gap) };
    const dividend = moved.drop > 0 && lastDayDividend(moved, Math.hypot(FORWARD_DOUBT, drops.noise(earlier)));
    if (!dividend) return found;
    terms[earlier] = term;
    return [dividend];
  };
  const surpriseOf = (trial: number) => surpriseAt(Math.log(trial / problem.spot), problem.spotDoubt);
  for (const gap of gaps.keys()) {
    if (counts[gap] === 0 || !(drops.size(gap) > 0)) continue;
    const found = dated(gap);
    const lower = spot * Math.exp(-drops.size(gap));
    if (gap > 0 || isShown(undatedIn(gap), found, surpriseOf(lower) - surpriseOf(spot))) dividends.push(...found);
    else spot = lower;
  }
  return { spot, dividends, terms };
}

/** Adds any dividend that comes so late in a long gap that the forwards hid it, but which the calls show. */
export function withHidden(problem: CarryProblem, gaps: readonly Gap[], read: Guess): Guess {
  let guess = read;
  for (const [gap, { start, end, mayPay }] of gaps.entries()) {
    if (!mayPay || (gap > 0 && end - start < JUST_AFTER) || dividendsIn(gaps[gap], guess).length > 0) continue;
    const drop =
      guess.dividends.length > 0 ? Math.min(2 * USUAL_SIZE, guess.dividends[0].amount / guess.spot) : USUAL_SIZE;
    const found = hiddenDividend(undatedOf(problem, gaps, gap, guess, drop, 1));
    if (!found) continue;
    guess = {
      spot: guess.spot,
      dividends: [...guess.dividends, found.dividend].sort((a, b) => a.T - b.T),
      terms: guess.terms.with(gap, found.term),
    };
  }
  return guess;
}

const isNear = (share: number, T: number): boolean => Math.abs(share) < SETTLED * (1 + T / QUARTER);

/** Whether two guesses agree on all that the prices of one expiry depend on. */
export function agreeAt(expiry: number, one: Guess, other: Guess): boolean {
  const { T, forward, rate } = one.terms[expiry];
  const [paid, otherPaid] = [one, other].map(({ dividends }) => dividends.filter((dividend) => dividend.T <= T));
  return (
    isNear(one.spot / other.spot - 1, 0) &&
    isNear(forward / other.terms[expiry].forward - 1, T) &&
    isNear(((rate - other.terms[expiry].rate) * T) / 3, T) &&
    paid.length === otherPaid.length &&
    paid.every(
      ({ T: time, amount }, i) =>
        isNear((amount - otherPaid[i].amount) / one.spot, T) && Math.abs(time - otherPaid[i].T) < T / 60,
    )
  );
}
