/**
 * What American quotes say about the carry, as a linear model near a guess. The logarithm of a forward is that of the
 * spot, plus interest, less the borrow cost, less one drop for each gap between expiries up to its own. A drop is
 * either cash dividends, or the little by which the borrow cost in that gap differs from the usual one.
 */
import { sum } from 'd3-array';
import { dividendValue, type Financing, shareBehind } from '../../../market/dividends';
import type { Dividend } from '../../../market/surface';
import { median } from '../../statistics';
import { Belief, type Loading } from './belief';
import { type ExpiryPairs, explain, type Miss, missesOf } from './misses';

/** The places of the unknowns. The two of noise serve each expiry in turn. */
export const PLACE = { logSpot: 0, rate: 1, rateSlope: 2, borrow: 3, forwardNoise: 4, rateNoise: 5 } as const;
const FIRST_DROP = 6;
export const dropPlace = (gap: number): number => FIRST_DROP + gap;

/** Before the quotes are seen, a drop and the borrow cost may be about this large. */
export const DROP_DOUBT = 0.05;
export const BORROW_DOUBT = 0.2;
/** A rate that is not stated: its usual level, and the doubts in that, in its rise over a year, and at one expiry. */
export const RATE = { usual: 0.03, doubt: 0.025, slopeDoubt: 0.005, noise: 0.001 };
/** Forwards scatter by this share, and by a day's interest, since shares are paid for on working days. */
const FORWARD_NOISE = 1e-4;
const BUMP = 2e-4;

export interface Expiry extends ExpiryPairs {
  /** NaN where neither the user nor the file states one. */
  readonly statedRate: number;
}

/** What is known before the quotes are seen. */
export interface CarryProblem {
  readonly expiries: readonly Expiry[];
  readonly spot: number;
  /** As a share of the spot. */
  readonly spotDoubt: number;
  /** Each expiry is on a future of its own. */
  readonly onFutures: boolean;
  /** The user's or the file's. Without them they are implied. */
  readonly dividends?: readonly Dividend[];
  /** The user's borrow cost and dividend yield together. */
  readonly yield?: number;
  /** The time nearest `T`, after `start` and up to `end`, at which a share can go ex-dividend. NaN if there is none. */
  exTime(T: number, start: number, end: number): number;
}

/** One expiry's carry, in the parts that move its prices differently. */
export interface Parts {
  readonly logSpot: number;
  readonly rate: number;
  /** How much the yield lowers the logarithm of the forward. */
  readonly byYield: number;
  /** How much each gap's implied dividends lower it. Undefined for a gap without any. */
  readonly byCash: readonly (number | undefined)[];
}

/** An expiry's misses near a financing, and their derivatives in its parts. */
export interface Linearised {
  readonly at: Parts;
  readonly rows: readonly (Pick<Miss, 'miss' | 'error'> & { readonly slopes: Parts })[];
  /** How much further the yield would have to lower the forward, to suit this expiry alone. */
  readonly shortfall: number;
}

/** Rate curves flatten over a few years. */
const curveShape = (T: number): number => T / (1 + T / 4);

export function rateAt({ means }: Belief, T: number): number {
  return means[PLACE.rate] + means[PLACE.rateSlope] * curveShape(T);
}

/** The financing's parts, and the financing after a small rise in each. `ends` are the expiries up to its own. */
function bumped({ dividends: given, onFutures }: CarryProblem, financing: Financing, ends: readonly number[]) {
  const { T, forward, rate, yield: q = 0, dividends = [] } = financing;
  const moved = (rise: number, changes: Partial<Financing>): Financing => {
    const changed = { ...financing, forward: forward * Math.exp(rise), ...changes };
    return onFutures ? { ...changed, yield: changed.rate } : changed;
  };
  const scaled = (scaleAt: (time: number) => number) => ({
    dividends: financing.dividends?.map(({ T: time, amount }) => ({ T: time, amount: scaleAt(time) * amount })),
  });
  const spot = shareBehind(financing);
  const leftAfter = (time: number) => spot - dividendValue(dividends, rate, 0, time);
  const cash = ends.map((end, gap) => {
    const start = ends[gap - 1] ?? 0;
    const growth = leftAfter(start) / leftAfter(end);
    if (given || growth === 1) return undefined;
    const scaleAt = (time: number) => (time <= start ? 1 : time <= end ? 1 + BUMP / (growth - 1) : 1 - BUMP);
    return { drop: Math.log(growth), moved: moved(-BUMP, scaled(scaleAt)) };
  });
  return {
    at: { logSpot: Math.log(spot), rate, byYield: q * T, byCash: cash.map((each) => each?.drop) },
    logSpot: moved(
      BUMP,
      scaled(() => 1 + BUMP),
    ),
    rate: moved(BUMP, { rate: rate + BUMP / T }),
    byYield: moved(-BUMP, { yield: q + BUMP / T }),
    byCash: cash.map((each) => each?.moved),
  };
}

export function linearise(problem: CarryProblem, expiry: number, financing: Financing): Linearised {
  const { T, pairs } = problem.expiries[expiry];
  const ends = problem.expiries.slice(0, expiry + 1).map((each) => each.T);
  const { at, ...moved } = bumped(problem, financing, ends);
  const found = missesOf(pairs, financing).flatMap(({ miss, error, response }) => {
    const rise = response();
    const slopes = {
      logSpot: rise(moved.logSpot) / BUMP,
      rate: (T * rise(moved.rate)) / BUMP,
      byYield: rise(moved.byYield) / BUMP,
      byCash: moved.byCash.map((each) => each && rise(each) / BUMP),
    };
    return Number.isFinite(miss + slopes.byYield) ? [{ miss, error, slopes }] : [];
  });
  // Quotes that scatter by more than their spreads count for less, and so does one that stands out.
  const { move, residuals } = explain(
    found,
    found.map(({ slopes }) => slopes.byYield),
  );
  const scatter = Math.max(1, 1.5 * median(residuals.map(Math.abs)));
  const widened = (i: number) => scatter * Math.sqrt(Math.hypot(1, residuals[i] / scatter / 2));
  return { at, shortfall: move, rows: found.map((row, i) => ({ ...row, error: row.error * widened(i) })) };
}

/** The belief after the quotes, with every drop still free. `strays` widens the noise of forwards that stood out. */
export function beliefAfter(
  { expiries, spot, spotDoubt }: CarryProblem,
  linearised: readonly Linearised[],
  strays: readonly number[],
): Belief {
  const belief = Belief.over(dropPlace(expiries.length));
  belief.assume(PLACE.logSpot, Math.log(spot), spotDoubt);
  belief.assume(PLACE.rate, RATE.usual, RATE.doubt);
  belief.assume(PLACE.rateSlope, 0, RATE.slopeDoubt);
  belief.assume(PLACE.borrow, 0, BORROW_DOUBT);
  expiries.forEach(({ T, statedRate }, j) => {
    const { at, rows } = linearised[j];
    const isOpen = Number.isNaN(statedRate);
    belief.assume(dropPlace(j), 0, DROP_DOUBT);
    belief.assume(PLACE.forwardNoise, 0, Math.hypot(FORWARD_NOISE, at.rate / 365, strays[j]));
    belief.assume(PLACE.rateNoise, 0, RATE.noise);
    for (const { miss, error, slopes } of rows) {
      const byRate = isOpen ? slopes.rate : 0;
      const loadings: Loading[] = [
        [PLACE.logSpot, slopes.logSpot],
        [PLACE.rate, byRate],
        [PLACE.rateSlope, byRate * curveShape(T)],
        [PLACE.rateNoise, byRate],
        [PLACE.borrow, slopes.byYield * T],
        [PLACE.forwardNoise, slopes.byYield],
        ...slopes.byCash.map((slope, gap): Loading => [dropPlace(gap), slope ?? slopes.byYield]),
      ];
      const byCash = sum(at.byCash, (drop = 0, gap) => drop * (slopes.byCash[gap] ?? 0));
      const guessed = slopes.logSpot * at.logSpot + byRate * at.rate + slopes.byYield * at.byYield + byCash;
      belief.observe(loadings, guessed + miss, error);
    }
  });
  return belief;
}
