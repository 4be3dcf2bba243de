/** Tells options on the VIX from those on a price, and checks that they belong with an index's. */
import { least, median, pairs } from 'd3-array';
import { InputError } from '../errors';
import { parseIso } from './days';
import { exchangeOf } from './exchanges';
import { MINUTE_MS, stampInstant } from './instants';
import { atTheMoney } from './skew';
import { logMoneyness, type Market, type Slice } from './surface';

export const isVix = ({ underlying }: Market): boolean => underlying === 'VIX';

/** Whether the VIX may be this market's. Quotes with no name may be anything's. */
export const mayHaveVix = ({ underlying }: Market): boolean => !underlying || /^(?:SPX|XSP|SPY|ES)$/.test(underlying);

export const NEEDS_INDEX =
  'These are options on VIX futures. A model needs the index too: it is fitted to S&P 500 options of the same moment and to these together.';

/** The VIX has never closed outside this range. */
const LEVELS = [9, 90];
/** Forwards that bend by this share within a year are not one price's, carried at a rate. */
const BEND = 0.01;

/**
 * For quotes with no name. The VIX's vols are high, rise steeply with the strike and fall with the term, and its forwards
 * are futures that no rate of carry joins.
 */
export function looksLikeVix({ slices }: Market): boolean {
  if (slices.length < 3 || slices.at(-1)!.T > 1.2) return false;
  if (slices.some(({ forward }) => forward < LEVELS[0] || forward > LEVELS[1])) return false;
  const atms = slices.map((slice) => atTheMoney(logMoneyness(slice), slice.mid, slice.T));
  const vols = atms.map(({ vol }) => vol).filter(Boolean);
  const steepness = median(atms, ({ skew }, i) => skew * Math.sqrt(slices[i].T)) ?? 0;
  const [first, last] = [slices[0], slices.at(-1)!];
  const carry = Math.log(last.forward / first.forward) / (last.T - first.T);
  const isBent = pairs(slices).some(
    ([, { forward, T }]) => Math.abs(Math.log(forward / first.forward) - carry * (T - first.T)) > BEND,
  );
  return median(vols)! > 0.4 && vols.at(-1)! < median(vols)! && steepness > 0.1 && (isBent || Math.abs(carry) > 0.2);
}

/** It spans a vendor's snapshot at 15:45 and the options' close at 16:15. */
const SAME_MOMENT_MINUTES = 30;
export const SAME_MOMENT_MS = SAME_MOMENT_MINUTES * MINUTE_MS;

/** Why these two cannot be fitted together, if that is so. Quotes with no time are taken to be of the other's. */
export function faultInPair(index: Market, vix: Market): string | undefined {
  if (isVix(index)) return NEEDS_INDEX;
  if (vix.underlying && !isVix(vix)) return `The VIX quotes are options on ${vix.underlying}, not on the VIX.`;
  const stray = vix.slices.find(({ forward }) => forward < LEVELS[0] / 2 || forward > 2 * LEVELS[1]);
  if (stray)
    return `The VIX quotes have a forward of ${+stray.forward.toPrecision(6)}, so they are not options on the VIX.`;
  if (!mayHaveVix(index)) return `The VIX belongs with options on the S&P 500, and these are on ${index.underlying}.`;
  const [early, late] = [index, vix].map(({ quoteTime }) =>
    quoteTime ? stampInstant(parseIso(quoteTime), exchangeOf('SPX')) : NaN,
  );
  return Math.abs(late - early) > SAME_MOMENT_MS
    ? `The index was quoted at ${index.quoteTime} and the VIX at ${vix.quoteTime}. A joint fit needs them within ${SAME_MOMENT_MINUTES} minutes.`
    : undefined;
}

/** A VIX future is on the variance of the 30 days after it expires, which end at one of the index's expiries. */
const VIX_DAYS = 30;
/** The first future lies between these multiples of the index's at-the-money vol. The skew puts it near 1.25. */
const FUTURE_TO_VOL = [0.7, 1.9];
/** Beyond this many days nearly all expiries are the monthly ones, on Fridays for the index and Wednesdays for the VIX. */
const MONTHLY_FROM = 40;
/** In days. It spans a morning and an afternoon expiry. */
const SAME_DAY = 0.6;

/** Whether these days to expiry mostly fall on one weekday, as listed ones do and a grid of tenors does not. */
function shareWeekday(days: readonly number[]): boolean {
  const isWholeWeeks = (gap: number): boolean => Math.abs(gap - 7 * Math.round(gap / 7)) < SAME_DAY;
  return days.some((day) => days.filter((other) => isWholeWeeks(other - day)).length >= Math.max(4, 0.6 * days.length));
}

/** Whether listed expiries of the two line up as one day's do. It is true where they cannot tell. */
function expiriesLineUp(index: Market, vix: Market): boolean {
  const daysOf = ({ slices }: Market): number[] => slices.map(({ T }) => 365 * T).filter((days) => days > MONTHLY_FROM);
  if (!shareWeekday(daysOf(index)) || !shareWeekday(daysOf(vix))) return true;
  const ends = daysOf(vix).map((days) => days + VIX_DAYS);
  const listed = daysOf(index).filter((days) => days > ends[0] - SAME_DAY && days < ends.at(-1)! + SAME_DAY);
  const met = ends.filter((end) => listed.some((days) => Math.abs(days - end) < SAME_DAY));
  return met.length >= Math.min(ends.length, listed.length) / 2;
}

/** Why the quotes themselves say that they are of different days, if they do. Both are whole chains in calendar time. */
export function doubtAboutPair(index: Market, vix: Market): string | undefined {
  const [{ T, forward }] = vix.slices;
  const nearest = least(index.slices, (slice: Slice) => Math.abs(slice.T - T - VIX_DAYS / 365))!;
  const vol = 100 * atTheMoney(logMoneyness(nearest), nearest.mid, nearest.T).vol;
  if (forward < FUTURE_TO_VOL[0] * vol || forward > FUTURE_TO_VOL[1] * vol) {
    return `The first VIX future is at ${forward.toFixed(1)} and the index’s vol at ${vol.toFixed(1)}%, so the two are not of one day.`;
  }
  const areDated = [index, vix].every(({ quoteTime, slices }) => quoteTime && slices[0].expiry);
  if (areDated || expiriesLineUp(index, vix)) return undefined;
  return `The VIX’s expiries do not fall ${VIX_DAYS} days before the index’s, so the two are not of one day.`;
}

export function checkPair(index: Market, vix: Market): void {
  const fault = faultInPair(index, vix);
  if (fault) throw new InputError('bad-vix', fault);
}
