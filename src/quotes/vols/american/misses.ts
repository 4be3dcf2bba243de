/**
 * Parity for American options. The cheaper option, which is out of the money, gives its strike a vol, and under the right
 * financing that vol prices the other option too. The miss is the other's quote less that price.
 */
import { range, sum } from 'd3-array';
import { discountOf, europeanPrice, optionPrice, premiumIn } from '../../../market/american';
import type { Term } from '../../../market/borrow';
import type { Financing } from '../../../market/dividends';
import { COARSE, exercisePremium } from '../../../market/early-exercise';
import type { Side } from '../../../market/surface';
import { median, weightedMedian } from '../../statistics';
import { type Pair, parityForward } from '../parity';

export interface ExpiryPairs {
  readonly T: number;
  readonly pairs: readonly Pair[];
}

export interface Miss {
  readonly miss: number;
  readonly error: number;
  /** Returns a function that gives how much the other option's price rises under a financing nearby. */
  response(): (moved: Financing) => number;
}

/** One flat vol values early exercise to about this share of the premium. */
const PREMIUM_ERROR = 0.03;
/** As a share of the strike. */
const LATTICE_ERROR = 1e-5;
const VOL_BUMP = 1.01;

/** At most `count` pairs across the strikes, passing over those with unusually wide spreads. */
export function tellingPairs(pairs: readonly Pair[], count: number): Pair[] {
  const widest = 2 * median(pairs.map(({ error }) => error));
  const sound = pairs.filter(({ error }) => error <= widest);
  if (sound.length <= count) return sound;
  return range(count).map((i) => sound[Math.round((i * (sound.length - 1)) / (count - 1))]);
}

function missOf(pair: Pair, financing: Financing): Miss {
  const { strike } = pair;
  const outside: Side = pair.put < pair.call ? 'put' : 'call';
  const inside: Side = outside === 'put' ? 'call' : 'put';
  const { vol, premium } = premiumIn(outside, strike, financing, pair[outside]);
  if (!(vol > 0)) return { miss: NaN, error: NaN, response: () => () => NaN };
  const insidePremium = exercisePremium(inside, strike, financing, vol);
  const insidePrice = europeanPrice(inside, strike, financing, vol) + insidePremium;
  // Where the other option is nearly worthless, exercise is all but certain, whatever the vol does.
  const doubtful = Math.min(Math.abs(insidePremium - premium), 2 * pair[outside]);
  return {
    miss: pair[inside] - insidePrice,
    error: Math.hypot(pair.error, PREMIUM_ERROR * doubtful, LATTICE_ERROR * strike),
    response() {
      const [insideRise, outsideRise] = [inside, outside].map((side) => {
        const price = optionPrice(side, strike, financing, vol, COARSE);
        return (moved: Financing, at: number) => optionPrice(side, strike, moved, at, COARSE) - price;
      });
      // The vol moves so as to keep the price of the option that is out of the money.
      const vegas = insideRise(financing, VOL_BUMP * vol) / outsideRise(financing, VOL_BUMP * vol);
      return (moved) => insideRise(moved, vol) - vegas * outsideRise(moved, vol);
    },
  };
}

/** In step with the pairs. A miss is NaN where the price that should give the vol has none. */
export const missesOf = (pairs: readonly Pair[], financing: Financing): Miss[] =>
  pairs.map((pair) => missOf(pair, financing));

/** It grows as the square of a small residual, and in proportion to a large one, which may be a stale quote. */
export const misfitOf = (residuals: readonly number[]): number => sum(residuals, (each) => Math.hypot(1, each) - 1);

/**
 * The move of one unknown that best explains the misses, where `slopes` are the prices' derivatives in it, and the
 * residuals that it leaves, in errors.
 */
export function explain(
  misses: readonly Pick<Miss, 'miss' | 'error'>[],
  slopes: readonly number[],
): { move: number; residuals: number[] } {
  const usable = range(misses.length).filter((i) => Number.isFinite(misses[i].miss / slopes[i]));
  const precision = (i: number) => slopes[i] / misses[i].error;
  const residual = (i: number) => (misses[i].miss - move * slopes[i]) / misses[i].error;
  let move = weightedMedian(
    usable.map((i) => misses[i].miss / slopes[i]),
    usable.map((i) => Math.abs(precision(i))),
  );
  for (let iteration = 0; iteration < 3; iteration++) {
    const weight = (i: number) => precision(i) / Math.hypot(1, residual(i));
    move += sum(usable, (i) => weight(i) * residual(i)) / sum(usable, (i) => weight(i) * precision(i));
  }
  return { move: move || 0, residuals: misses.map((_, i) => residual(i)) };
}

/** The pairs nearest the money have the smallest premiums, so they give the forward. */
const NEAREST = 15;

/** The forward at which parity holds, starting from a near one. `finance` gives the financing for a trial. */
export function americanForward(pairs: readonly Pair[], start: Term, finance: (term: Term) => Financing): number {
  const distance = ({ strike }: Pair) => Math.abs(strike - start.forward);
  const nearest = pairs.toSorted((a, b) => distance(a) - distance(b)).slice(0, NEAREST);
  const discount = discountOf(start);
  let { forward } = start;
  for (let iteration = 0; iteration < 8; iteration++) {
    const misses = missesOf(nearest, finance({ ...start, forward }));
    const european = nearest.map((pair, i): Pair => {
      const { miss, error } = misses[i];
      if (Number.isNaN(miss)) return pair;
      const call = pair.put + discount * (forward - pair.strike) + (pair.put < pair.call ? miss : -miss);
      return { ...pair, call, error };
    });
    const previous = forward;
    forward = parityForward(european, discount);
    if (!(Math.abs(forward / previous - 1) > 5e-5)) break;
  }
  return forward;
}
