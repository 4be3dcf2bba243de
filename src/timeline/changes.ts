/** What moved between two days' marks. Vols are in calendar time. */
import { max, ticks } from 'd3-array';
import { TENOR_FIGURE_NAMES, type TenorFigure, type TenorFigures, tenorFigures } from '../analytics/tenors';
import { carryAt } from '../market/carry';
import { yearsToExpiry } from '../market/expiry-dates';
import type { Market } from '../market/surface';
import type { Marks } from '../marks/marks';
import { marksSurface } from '../marks/surface';
import { isQuoted, type QuotedRange, quotedRangeAt, quotedRanges } from '../surface/quoted';
import { MINUTE_MS, YEAR_MS } from '../market/instants';

/** A day's marks, with the market that gives them dates and forwards. */
export interface MarkedDay {
  readonly market: Market;
  readonly marks: Marks;
  /** Its `tenorFigures`, if they are known already. */
  readonly tenors?: readonly TenorFigures[];
}

export interface FixedStrikeChanges {
  readonly T: number;
  readonly expiry?: string;
  /** In step with the strikes. NaN outside the range that both days quote. */
  readonly changes: readonly number[];
}

export interface Changes {
  /** Each figure is the later day's less the earlier day's, at the same tenor. It is extrapolated if either is. */
  readonly tenors: readonly TenorFigures[];
  /** Round strikes about the later day's forward. */
  readonly strikes: readonly number[];
  /** For each expiry that both days quote: the change in the same option's vol. Without dates it is the same term's. */
  readonly fixedStrike: readonly FixedStrikeChanges[];
}

/** The strikes span these numbers of one-month deviations, in about so many steps. */
const REACH = [-3, 2];
const STRIKE_COUNT = 12;

function tenorChanges(before: readonly TenorFigures[], after: readonly TenorFigures[]): TenorFigures[] {
  return after.map((later, i) => {
    const earlier = before[i];
    const isExtrapolated = (name: TenorFigure) => [earlier, later].some((day) => day.extrapolated?.includes(name));
    return {
      ...later,
      ...Object.fromEntries(TENOR_FIGURE_NAMES.map((name) => [name, later[name] - earlier[name]])),
      swapBeyond: max([earlier, later], ({ swapBeyond }) => swapBeyond),
      extrapolated: TENOR_FIGURE_NAMES.filter(isExtrapolated),
    };
  });
}

const rangesOf = ({ market, marks }: MarkedDay): readonly QuotedRange[] => marks.quoted ?? quotedRanges(market);

const listedRange = (ranges: readonly QuotedRange[], T: number, isExact: boolean): QuotedRange | undefined =>
  isExact ? ranges.find((range) => Math.abs(range.T - T) < MINUTE_MS / YEAR_MS) : quotedRangeAt(ranges, T);

export async function changesBetween(before: MarkedDay, after: MarkedDay): Promise<Changes> {
  const [earlier, later] = [before, after].map(({ marks }) => marksSurface(marks));
  const { slices } = after.market;
  const [month] = await later.smiles([1 / 12]);
  const [low, high] = REACH.map((z) => slices[0].forward * Math.exp((z * month.vol(0)) / Math.sqrt(12)));
  const strikes = ticks(low, high, STRIKE_COUNT);

  const quotedBefore = rangesOf(before);
  const quotedNow = rangesOf(after);

  // Listed expiries stay from day to day. A grid of tenors moves on, and is compared between its own rows.
  const known = new Set(before.market.slices.map(({ expiry }) => expiry));
  const isListed = 2 * slices.filter(({ expiry }) => expiry && known.has(expiry)).length >= slices.length;

  const fixedStrike = [];
  for (const { T, expiry, forward } of slices) {
    const termBefore = (expiry === undefined ? T : yearsToExpiry(before.market, expiry)) ?? T;
    // An expiry that either day lacks, or has excluded whole, has no move of its own.
    const rangeBefore = listedRange(quotedBefore, termBefore, isListed);
    const rangeNow = listedRange(quotedNow, T, true);
    if (!rangeBefore || !rangeNow) continue;
    const [[then], [now]] = await Promise.all([earlier.smiles([termBefore]), later.smiles([T])]);
    const forwardBefore = carryAt(before.market, termBefore).forward;
    const changes = strikes.map((strike) => {
      const kBefore = Math.log(strike / forwardBefore);
      const kNow = Math.log(strike / forward);
      return isQuoted(rangeBefore, kBefore) && isQuoted(rangeNow, kNow) ? now.vol(kNow) - then.vol(kBefore) : NaN;
    });
    fixedStrike.push({ T, expiry, changes });
  }
  return {
    tenors: tenorChanges(before.tenors ?? (await tenorFigures(earlier)), after.tenors ?? (await tenorFigures(later))),
    strikes,
    fixedStrike,
  };
}
