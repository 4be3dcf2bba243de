/** Parity for American options, which holds only once the value of early exercise is taken out. */
import { sum } from 'd3-array';
import { spread } from '../statistics';
import { discountOf, exercisePremium, premiumIn, americanFinancing, growthTo, type Stock } from '../../market/american';
import type { Financing } from '../../market/dividends';
import { type Pair, parityForward, roughForward } from './parity';

export interface ExpiryPairs {
  readonly T: number;
  readonly pairs: readonly Pair[];
}

const RATE_RANGE = [-0.01, 0.2];
const PAIRS = 15;

/** Both premiums are taken at the vol of the option that is out of the money. */
function europeanPairs(pairs: readonly Pair[], financing: Financing): Pair[] {
  return pairs.map((pair) => {
    const { strike } = pair;
    const [side, other] = strike < financing.forward ? (['put', 'call'] as const) : (['call', 'put'] as const);
    const { vol, premium } = premiumIn(side, strike, financing, pair[side]);
    return vol > 0
      ? { ...pair, [side]: pair[side] - premium, [other]: pair[other] - exercisePremium(other, strike, financing, vol) }
      : pair;
  });
}

/** How badly European prices miss parity. It grows as the square of small residuals, and linearly in large ones. */
function misfitOf(pairs: readonly Pair[], forward: number, discount: number): number {
  return sum(
    pairs,
    ({ strike, call, put, error }) => Math.hypot(1, (call - put - discount * (forward - strike)) / error) - 1,
  );
}

export function americanMisfit(pairs: readonly Pair[], financing: Financing): number {
  return misfitOf(europeanPairs(pairs, financing), financing.forward, discountOf(financing));
}

/** With no `stock`, the options are European. */
export function solveParity(
  { T, pairs }: ExpiryPairs,
  rate: number,
  stock?: Stock,
): { forward: number; misfit: number } {
  const discount = discountOf({ T, rate, forward: NaN });
  let european = pairs;
  let forward = parityForward(pairs, discount);
  for (let iteration = 0; stock && iteration < 6; iteration++) {
    const previous = forward;
    european = europeanPairs(pairs, americanFinancing(T, forward, rate, stock));
    forward = parityForward(european, discount);
    if (Math.abs(forward / previous - 1) < 5e-5) break;
  }
  return { forward, misfit: misfitOf(european, forward, discount) };
}

/** From the pairs nearest the money, whose premiums are the smallest. */
export function americanForward({ T, pairs }: ExpiryPairs, rate: number, stock: Stock): number {
  const rough = roughForward(pairs, T);
  const nearest = pairs.toSorted((a, b) => Math.abs(a.strike - rough) - Math.abs(b.strike - rough));
  return solveParity({ T, pairs: nearest.slice(0, PAIRS) }, rate, stock).forward;
}

/** Golden-section search. */
export function minimise(cost: (x: number) => number, [far, near]: readonly number[], tolerance: number): number {
  const golden = (Math.sqrt(5) - 1) / 2;
  let best = far + golden * (near - far);
  let lowest = cost(best);
  while (Math.abs(near - far) > tolerance) {
    const trial = near + golden * (far - near);
    const value = cost(trial);
    if (value < lowest) [near, best, lowest] = [best, trial, value];
    else [far, near] = [near, trial];
  }
  return best;
}

/** The one rate under which parity holds best, and how badly it still fails. With no `stock`, for European options. */
export function fitRate(expiries: readonly ExpiryPairs[], stock?: Stock): { rate: number; misfit: number } {
  const longest = expiries.slice(-5).map(({ T, pairs }) => ({ T, pairs: spread(pairs, PAIRS) }));
  const solveAll = (rate: number) => longest.map((expiry) => solveParity(expiry, rate, stock));
  const rate = minimise(
    (trial) => {
      const fits = solveAll(trial);
      // Where the quotes say little, the rate is taken to be the growth of the forward plus a yield of 1% ± 2%.
      const growth = stock ? growthTo(longest.at(-1)!.T, fits.at(-1)!.forward, trial, stock) : NaN;
      const surprise = (trial - growth - (stock?.yield ?? 0.01)) / 0.02 || 0;
      return sum(fits.map(({ misfit }) => misfit)) + surprise ** 2 / 2 + (trial / 0.1) ** 2 / 2;
    },
    RATE_RANGE,
    4e-4,
  );
  return { rate, misfit: sum(solveAll(rate).map(({ misfit }) => misfit)) };
}
