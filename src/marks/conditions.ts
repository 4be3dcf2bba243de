/**
 * Where the conditions for no arbitrage are imposed: at first on a coarse grid, and then wherever a much finer search
 * finds one near failing. Local variance is the growth of total variance over the density ratio, so the margins on
 * these two also keep it away from zero and from infinity.
 */
import { range } from 'd3-array';
import { densityRatio } from '../surface/density';
import type { StrikeDerivatives } from '../surface/vol-surface';
import type { Condition, Conditions } from './constraints';
import type { SplineGrid } from './spline-grid';
import { blend } from './surface';
import { strikeAt, totalVarianceAt } from './spline';

export const LEAST_DENSITY_RATIO = 0.01;
const LEAST_GROWTH = 0.02;

/** In knots beyond the last. The splines settle on their asymptotes exponentially, so the farthest stands for infinity. */
const TAIL = [3, 4, 6, 9, 14, 40];
/** Points between two knots: of the first conditions, and at least of the search. */
const COARSE = 2;
const FINE = 8;

function positions(count: number, perKnot: number): number[] {
  const inner = range(-2 * perKnot, (count + 1) * perKnot + 1).map((step) => step / perKnot);
  return [...TAIL.map((knots) => -knots).reverse(), ...inner, ...TAIL.map((knots) => count - 1 + knots)];
}

export function firstConditions({ expiries, count }: SplineGrid): Conditions {
  const [butterflies, calendars]: Condition[][] = [[], []];
  for (const position of positions(count, COARSE)) {
    expiries.forEach((knots, expiry) => {
      const k = strikeAt(knots, position);
      butterflies.push({ expiry, k, least: LEAST_DENSITY_RATIO });
      if (expiry > 0) calendars.push({ expiry, k, least: LEAST_GROWTH });
    });
  }
  return { butterflies, calendars };
}

/** The lowest density ratio at three times between two expiries, evenly spread in ln(total variance). */
function lowestBetween(early: StrikeDerivatives, late: StrikeDerivatives, k: number): number {
  const step = Math.sqrt(Math.sqrt(late.value / early.value));
  let lowest = Infinity;
  for (let i = 0, ratio = step; i < 3; i++, ratio *= step) {
    const share = ((ratio - 1) * early.value) / (late.value - early.value);
    lowest = Math.min(lowest, densityRatio(blend(early, 1 - share, late, share), k));
  }
  return lowest;
}

/** The same after the last expiry, whose total variance then rises alike at every strike. */
function lowestBeyond(last: StrikeDerivatives, k: number): number {
  return Math.min(...[1.3, 2, 4, 10, Infinity].map((ratio) => densityRatio({ ...last, value: ratio * last.value }, k)));
}

/**
 * The conditions to add where less than half a margin is left. A time between expiries, or after the last, has no
 * spline of its own. Its density is raised by asking more of its neighbours', since their curvature carries over.
 */
export function failingConditions({ expiries, count }: SplineGrid): Conditions {
  const [butterflies, calendars]: Condition[][] = [[], []];
  const fine = positions(count, FINE);
  expiries.forEach((spline, expiry) => {
    const before = expiry > 0 ? expiries[expiry - 1] : undefined;
    const leastRatio = before ? (spline.T / before.T) ** (LEAST_GROWTH / 2) : NaN;
    // A much earlier smile is narrower, and the search must resolve that too.
    const narrower = Math.min(Math.round(spline.deviation / (before ?? spline).deviation), 16);
    for (const position of narrower > 1 ? positions(count, FINE * narrower) : fine) {
      const k = strikeAt(spline, position);
      const late = totalVarianceAt(spline, k, position);
      const ratio = densityRatio(late, k);
      const isSound = ratio >= LEAST_DENSITY_RATIO / 2;
      if (!isSound) butterflies.push({ expiry, k, least: LEAST_DENSITY_RATIO });
      else if (expiry === expiries.length - 1) {
        const lack = LEAST_DENSITY_RATIO - lowestBeyond(late, k);
        if (lack > LEAST_DENSITY_RATIO / 2) butterflies.push({ expiry, k, least: ratio + 2 * lack });
      }
      if (!before) continue;
      const early = totalVarianceAt(before, k);
      if (!(late.value >= leastRatio * early.value)) calendars.push({ expiry, k, least: LEAST_GROWTH });
      else if (isSound) {
        const lack = LEAST_DENSITY_RATIO - lowestBetween(early, late, k);
        if (lack <= LEAST_DENSITY_RATIO / 2) continue;
        butterflies.push(
          { expiry, k, least: ratio + 2 * lack },
          { expiry: expiry - 1, k, least: Math.max(densityRatio(early, k) + 2 * lack, LEAST_DENSITY_RATIO) },
        );
      }
    }
  });
  return { butterflies, calendars };
}
