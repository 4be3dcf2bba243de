/**
 * Where the conditions for no arbitrage are imposed: at first on a coarse grid, and then wherever a much finer search
 * finds one near failing.
 */
import { range } from 'd3-array';
import { densityRatio } from '../surface/density';
import type { StrikeDerivatives } from '../surface/vol-surface';
import type { Condition, Conditions } from './constraints';
import type { MarkedExpiry, SplineGrid } from './spline-grid';
import { blend } from './surface';
import { logVariancesAt, SPACING, strikeAt, totalVarianceAt } from './spline';

/** In knots of the usual spacing beyond the last. The splines settle on their asymptotes exponentially, so the farthest stands for infinity. */
const TAIL = [3, 4, 6, 9, 14, 40];
/** Points between two knots: of the first conditions, and at least of the search. */
const COARSE = 2;
const FINE = 8;

function positions(count: number, perKnot: number, spacing: number): number[] {
  const tail = TAIL.map((knots) => (knots * SPACING) / spacing);
  const inner = range(-2 * perKnot, (count + 1) * perKnot + 1).map((step) => step / perKnot);
  return [...tail.map((knots) => -knots).reverse(), ...inner, ...tail.map((knots) => count - 1 + knots)];
}

export function firstConditions({ expiries, count, detail }: SplineGrid): Conditions {
  const { leastDensityRatio, leastGrowth } = detail;
  const butterflies: Condition[] = [];
  const calendars: Condition[] = [];
  for (const position of positions(count, COARSE, detail.spacing)) {
    expiries.forEach((knots, expiry) => {
      const k = strikeAt(knots, position);
      butterflies.push({ expiry, k, least: leastDensityRatio });
      if (expiry > 0) calendars.push({ expiry, k, least: leastGrowth });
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

function scaled(values: Float64Array, factor: number): Float64Array {
  const out = values.slice();
  for (let i = 0; i < out.length; i++) out[i] *= factor;
  return out;
}

/** The indices of the strikes at which ln(total variance) grows by less than `least` for each unit of ln T. */
function stallsOf(early: MarkedExpiry, late: MarkedExpiry, ks: Float64Array, least: number): number[] {
  const leastRise = least * Math.log(late.T / early.T);
  const before = logVariancesAt(early, ks);
  const after = logVariancesAt(late, ks);
  const stalls: number[] = [];
  for (let i = 0; i < ks.length; i++) if (!(after[i] - before[i] >= leastRise)) stalls.push(i);
  return stalls;
}

/** Between two points of the search where the density ratio is at least this, only the growth of variance is tested. */
const AMPLE_DENSITY_RATIO = 0.1;
/** So many points of the search span half a knot. A spline's curvature is linear between knots, so no dip is narrower. */
const SCREEN_EVERY = 4;

/**
 * The conditions to add where less than half a margin is left. A time between expiries, or after the last, has no
 * spline of its own. Its density is raised by asking more of its neighbours', since their curvature carries over.
 */
export function failingConditions({ expiries, count, detail }: SplineGrid): Conditions {
  const { leastDensityRatio, leastGrowth } = detail;
  const butterflies: Condition[] = [];
  const calendars: Condition[] = [];
  const searches = new Map<number, Float64Array>();
  expiries.forEach((spline, expiry) => {
    const before = expiry > 0 ? expiries[expiry - 1] : undefined;
    // A much earlier smile is narrower, and the search must resolve that too.
    const perKnot = FINE * Math.max(1, Math.min(Math.round(spline.deviation / (before ?? spline).deviation), 16));
    if (!searches.has(perKnot)) {
      const zs = positions(count, perKnot, detail.spacing).map((at) => strikeAt(spline, at) / spline.deviation);
      searches.set(perKnot, Float64Array.from(zs));
    }
    const points = scaled(searches.get(perKnot)!, spline.deviation);
    const stalls = before ? stallsOf(before, spline, points, leastGrowth / 2) : [];
    for (const point of stalls) calendars.push({ expiry, k: points[point], least: leastGrowth });

    /** Adds any conditions that a point needs, and returns its lowest density ratio. */
    const testDensity = (point: number): number => {
      const k = points[point];
      const late = totalVarianceAt(spline, k);
      const ratio = densityRatio(late, k);
      if (!(ratio >= leastDensityRatio / 2)) {
        butterflies.push({ expiry, k, least: leastDensityRatio });
        return ratio;
      }
      const beyond = expiry === expiries.length - 1 ? lowestBeyond(late, k) : ratio;
      if (beyond < leastDensityRatio / 2)
        butterflies.push({ expiry, k, least: ratio + 2 * (leastDensityRatio - beyond) });
      if (!before || stalls.includes(point)) return Math.min(ratio, beyond);
      const early = totalVarianceAt(before, k);
      const between = lowestBetween(early, late, k);
      if (!(between >= leastDensityRatio / 2)) {
        const lack = leastDensityRatio - between;
        butterflies.push(
          { expiry, k, least: ratio + 2 * lack },
          { expiry: expiry - 1, k, least: Math.max(densityRatio(early, k) + 2 * lack, leastDensityRatio) },
        );
      }
      return Math.min(ratio, beyond, between);
    };
    let last = { point: 0, lowest: testDensity(0) };
    for (let point = 1; point < points.length; point++) {
      const isTail = point <= TAIL.length || point >= points.length - TAIL.length - 1;
      if (!isTail && (point - TAIL.length) % SCREEN_EVERY !== 0) continue;
      const lowest = testDensity(point);
      if (!(Math.min(lowest, last.lowest) >= AMPLE_DENSITY_RATIO))
        for (let skipped = last.point + 1; skipped < point; skipped++) testDensity(skipped);
      last = { point, lowest };
    }
  });
  return { butterflies, calendars };
}
