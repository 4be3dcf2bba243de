/** How the smiles moved from one snapshot to the next, seen at fixed strikes on a grid of terms and deviations. */
import { TENOR_DAYS } from '../analytics/tenors';
import { carryAt } from '../market/carry';
import { timeOn } from '../market/clock';
import { YEAR_MS } from '../market/instants';
import { isVix } from '../market/vix';
import { marksSurface } from '../marks/surface';
import { blackPrice, normalCdf, normalDensity } from '../math/black';
import { isQuoted, quotedRangeAt, quotedRanges } from '../surface/quoted';
import { type Strip, volsAtForward } from '../surface/vol-surface';
import { instantOf, type MarkedSnapshot } from '../timeline/snapshot';
import { partsAt, smileShapes } from './response';
import type { Weights } from './rule';

/** A week's option is left out: a day is too much of its life. */
export const MOVE_TENORS = ['2W', '1M', '2M', '3M', '6M', '1Y', '2Y'] as const;
export type MoveTenor = (typeof MOVE_TENORS)[number];
export const termOf = (tenor: MoveTenor): number => TENOR_DAYS[tenor] / 365;

/** The strikes, in deviations from the forward. */
export const MOVE_STRIKES = [-2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5];

/** One option over one move. */
export interface MovedOption {
  readonly tenor: MoveTenor;
  /** Its strike in deviations, before the move. */
  readonly deviations: number;
  /** The parts of its response, before the move. */
  readonly parts: Weights;
  readonly volChange: number;
  /** Its profit when hedged by the sticky-strike delta, over its vega. */
  readonly hedgedProfit: number;
}

export interface SmileMove {
  /** When it ended, in milliseconds since 1970. */
  readonly instant: number;
  /** The change in the log of the one-month forward, which a stale spot or a dividend cannot disturb. */
  readonly spotMove: number;
  /** The deviation of that change which the one-month vol implied, for at least a trading day. */
  readonly usualMove: number;
  /** Only those that rest on quotes both before and after. */
  readonly options: readonly MovedOption[];
}

const MONTH = termOf('1M');
const TRADING_DAY = 1 / 261;
/** In years. Snapshots further apart than five weeks are not one move. */
const LONGEST_MOVE = 35 / 365;

/** The grid's strikes at each of `MOVE_TENORS`, given the vols at the forward. */
export const gridStrips = (atTheMoney: readonly number[]): Strip[] =>
  MOVE_TENORS.map(termOf).map((T, i) => ({
    T,
    logMoneyness: Float64Array.from(MOVE_STRIKES, (z) => z * atTheMoney[i] * Math.sqrt(T)),
  }));

/** An undiscounted call on a forward of 1. Parity makes a hedged put's profit the same. */
const call = (k: number, deviation: number): number => blackPrice(k, deviation) + Math.max(0, -Math.expm1(k));

function hedgedProfit(k: number, T: number, vol: number, forwardMove: number, laterDeviation: number): number {
  const deviation = vol * Math.sqrt(T);
  const d1 = deviation / 2 - k / deviation;
  const profit = Math.exp(forwardMove) * call(k - forwardMove, laterDeviation) - call(k, deviation);
  return (profit - normalCdf(d1) * Math.expm1(forwardMove)) / (normalDensity(d1) * Math.sqrt(T));
}

/** Undefined where the two have no dates, lie too far apart, or share no quoted option, as across a split. */
export async function moveBetween(before: MarkedSnapshot, after: MarkedSnapshot): Promise<SmileMove | undefined> {
  const elapsed = (instantOf(after) - instantOf(before)) / YEAR_MS;
  if (!(elapsed > 0 && elapsed <= LONGEST_MOVE) || isVix(before.market) || isVix(after.market)) return undefined;
  const forwardMove = (T: number): number =>
    Math.log(carryAt(after.market, T - elapsed).forward / carryAt(before.market, T).forward);
  const rangesBefore = before.marks.quoted ?? quotedRanges(before.market);
  const rangesAfter = after.marks.quoted ?? quotedRanges(after.market);
  const volsBefore = marksSurface(before.marks).price;
  const atTheMoney = await volsAtForward(volsBefore, MOVE_TENORS.map(termOf));

  // Each option must have at least half of its life left after the move.
  const kept = gridStrips(atTheMoney)
    .map((strip, i) => ({ ...strip, tenor: MOVE_TENORS[i], shift: forwardMove(strip.T) }))
    .filter(({ T }) => T >= 2 * elapsed);
  const later = kept.map(({ T, logMoneyness, shift }) => ({
    T: T - elapsed,
    logMoneyness: logMoneyness.map((k) => k - shift),
  }));
  const shapes = await smileShapes(volsBefore, kept);
  const [vols, laterVols] = await Promise.all([volsBefore(kept), marksSurface(after.marks).price(later)]);

  const options: MovedOption[] = [];
  kept.forEach(({ T, logMoneyness, tenor, shift }, i) => {
    const rangeBefore = quotedRangeAt(rangesBefore, T);
    const rangeAfter = quotedRangeAt(rangesAfter, later[i].T);
    logMoneyness.forEach((k, j) => {
      if (!isQuoted(rangeBefore, k) || !isQuoted(rangeAfter, k - shift)) return;
      options.push({
        tenor,
        deviations: MOVE_STRIKES[j],
        parts: partsAt(shapes[i], j),
        volChange: laterVols[i][j] - vols[i][j],
        hedgedProfit: hedgedProfit(k, T, vols[i][j], shift, laterVols[i][j] * Math.sqrt(later[i].T)),
      });
    });
  });
  if (options.length === 0) return undefined;
  const tradingYears = Math.max(TRADING_DAY, timeOn(before.marks.clock)(elapsed));
  return {
    instant: instantOf(after),
    spotMove: forwardMove(Math.max(MONTH, elapsed)),
    usualMove: atTheMoney[MOVE_TENORS.indexOf('1M')] * Math.sqrt(tradingYears),
    options,
  };
}

/** The move that ends at each snapshot, of which the first has none. */
export async function movesOf(snapshots: readonly MarkedSnapshot[]): Promise<(SmileMove | undefined)[]> {
  const moves = [];
  for (const [i, snapshot] of snapshots.entries())
    moves.push(i > 0 ? await moveBetween(snapshots[i - 1], snapshot) : undefined);
  return moves;
}

/** A move larger than this many usual ones counts as if it were this large, as in Huber's regression. */
const LARGEST_MOVE = 1.5;

/**
 * What a move's squares are multiplied by in a regression. Vols are noisier when they are high, so moves count in usual
 * moves, and no crash or earnings day can outweigh all the rest.
 */
export const weightOf = ({ spotMove, usualMove }: SmileMove): number =>
  1 / Math.max(usualMove, Math.abs(spotMove) / LARGEST_MOVE) ** 2;

/** In years. The ratio differs from year to year, and it takes months of moves to measure. */
export const HALF_LIFE = 0.5;

/** The share of its weight that what was seen at one instant still has at a later one. */
export const fading = (from: number, to: number): number => 0.5 ** ((to - from) / YEAR_MS / HALF_LIFE);
