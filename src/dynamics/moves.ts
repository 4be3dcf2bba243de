/** How the smiles moved from one snapshot to the next, seen at fixed strikes on a grid of terms and deviations. */
import { TENOR_DAYS } from '../analytics/tenors';
import { carryAt } from '../market/carry';
import { timeOn } from '../market/clock';
import { YEAR_MS } from '../market/instants';
import { isVix } from '../market/vix';
import type { Marks } from '../marks/marks';
import { varianceAt } from '../marks/surface';
import { blackValue, normalCdf, normalDensity } from '../math/black';
import { isQuoted, quotedRangeAt, quotedRanges } from '../surface/quoted';
import type { Smile, Strip } from '../surface/vol-surface';
import { instantOf, isMarked, type MarkedSnapshot, type Snapshot } from '../timeline/snapshot';
import { partsAt, shapeOf } from './response';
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
  /** When it began and when it ended, in milliseconds since 1970. */
  readonly start: number;
  readonly instant: number;
  readonly spotMove: number;
  /** The deviation of the spot's move which the one-month vol implied, for at least a trading day. */
  readonly usualMove: number;
  /** Only those that rest on quotes both before and after. */
  readonly options: readonly MovedOption[];
}

const MONTH = termOf('1M');
const TRADING_DAY = 1 / 261;
/** In years. Snapshots further apart than five weeks are not one move. */
export const LONGEST_MOVE = 35 / 365;

/** The marks' smile at a term in calendar years, without the promise that a `VolSurface` answers with. */
export function smilesOf({ splines, clock }: Pick<Marks, 'splines' | 'clock'>): (T: number) => Pick<Smile, 'vol'> {
  const timeOf = timeOn(clock);
  return (T) => {
    const variance = varianceAt(splines, timeOf(T));
    return { vol: (k) => Math.sqrt(variance(k).value / T) };
  };
}

/** The grid's strikes at one term. */
export function gridStrip(smile: Pick<Smile, 'vol'>, T: number): Strip {
  const deviation = smile.vol(0) * Math.sqrt(T);
  return { T, logMoneyness: Float64Array.from(MOVE_STRIKES, (z) => z * deviation) };
}

export const yearsBetween = (before: Snapshot, after: Snapshot): number =>
  (instantOf(after) - instantOf(before)) / YEAR_MS;

/** The change in the log of the forward for the date that was `T` years ahead. */
function forwardMove(before: Snapshot, after: Snapshot, T: number): number {
  return Math.log(carryAt(after.market, T - yearsBetween(before, after)).forward / carryAt(before.market, T).forward);
}

/** The spot's log return, as a one-month future shows it. A stale spot or a dividend cannot disturb that. */
export const spotMove = (before: Snapshot, after: Snapshot): number =>
  forwardMove(before, after, Math.max(MONTH, yearsBetween(before, after)));

/** Of a call on a forward of 1. Parity makes a hedged put's profit the same. */
function hedgedProfit(k: number, T: number, vol: number, shift: number, laterDeviation: number): number {
  const deviation = vol * Math.sqrt(T);
  const d1 = deviation / 2 - k / deviation;
  const profit =
    blackValue('call', Math.exp(k), Math.exp(shift), laterDeviation) - blackValue('call', Math.exp(k), 1, deviation);
  return (profit - normalCdf(d1) * Math.expm1(shift)) / (normalDensity(d1) * Math.sqrt(T));
}

/** Undefined where the two have no dates, lie too far apart, or share no quoted option, as across a split. */
export function moveBetween(before: MarkedSnapshot, after: MarkedSnapshot): SmileMove | undefined {
  const elapsed = yearsBetween(before, after);
  if (!(elapsed > 0 && elapsed <= LONGEST_MOVE) || isVix(before.market) || isVix(after.market)) return undefined;
  const rangesBefore = before.marks.quoted ?? quotedRanges(before.market);
  const rangesAfter = after.marks.quoted ?? quotedRanges(after.market);
  const smileBefore = smilesOf(before.marks);
  const smileAfter = smilesOf(after.marks);

  const options: MovedOption[] = [];
  for (const tenor of MOVE_TENORS) {
    const T = termOf(tenor);
    const left = T - elapsed;
    const rangeBefore = quotedRangeAt(rangesBefore, T);
    const rangeAfter = quotedRangeAt(rangesAfter, left);
    if (left < T / 2 || !rangeBefore || !rangeAfter) continue;
    const smile = smileBefore(T);
    const later = smileAfter(left);
    const shape = shapeOf(smile, gridStrip(smile, T));
    const shift = forwardMove(before, after, T);
    shape.logMoneyness.forEach((k, i) => {
      if (!isQuoted(rangeBefore, k) || !isQuoted(rangeAfter, k - shift)) return;
      const vol = smile.vol(k);
      const laterVol = later.vol(k - shift);
      options.push({
        tenor,
        deviations: MOVE_STRIKES[i],
        parts: partsAt(shape, i),
        volChange: laterVol - vol,
        hedgedProfit: hedgedProfit(k, T, vol, shift, laterVol * Math.sqrt(left)),
      });
    });
  }
  if (options.length === 0) return undefined;
  const tradingYears = Math.max(TRADING_DAY, timeOn(before.marks.clock)(elapsed));
  return {
    start: instantOf(before),
    instant: instantOf(after),
    spotMove: spotMove(before, after),
    usualMove: smileBefore(MONTH).vol(0) * Math.sqrt(tradingYears),
    options,
  };
}

/** The move that ends at each snapshot, where there is one. */
export type Moves = readonly (SmileMove | undefined)[];

/** A snapshot without marks is passed over. The first has no move. */
export function movesOf(snapshots: readonly Snapshot[], between = moveBetween): Moves {
  let before: MarkedSnapshot | undefined;
  return snapshots.map((snapshot) => {
    if (!isMarked(snapshot)) return undefined;
    const move = before && between(before, snapshot);
    before = snapshot;
    return move;
  });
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
