/** The one rule for extrapolation: where a surface rests on quotes. */
import { bisector } from 'd3-array';
import { carryAt } from '../market/carry';
import type { Surface } from '../market/surface';

/** The lowest and the highest ln(K/F) that the quotes reach at one term. */
export interface QuotedRange {
  /** In calendar years. */
  readonly T: number;
  readonly low: number;
  readonly high: number;
}

/** In years. A morning expiry falls some hours short of a whole day, and still counts for that day. */
const SAME_DAY = 1e-3;
/** A first expiry also counts for terms that are this share shorter, as one of 31 or 33 days does for a month. */
const NEARLY_FIRST = 0.1;
/** In ln(K/F), so that rounding never puts a quote outside its own range. */
const SAME_STRIKE = 1e-9;

/** One range for each term of quotes in calendar time. */
export function quotedRanges({ slices }: Surface): QuotedRange[] {
  const ranges = new Map<number, QuotedRange>();
  for (const { T, forward, strikes } of slices) {
    const low = Math.min(Math.log(strikes[0] / forward), ranges.get(T)?.low ?? Infinity);
    const high = Math.max(Math.log(strikes.at(-1)! / forward), ranges.get(T)?.high ?? -Infinity);
    ranges.set(T, { T, low, high });
  }
  return [...ranges.values()];
}

const byTerm = bisector(({ T }: QuotedRange) => T);

/** Between two expiries the range's ends move evenly. Before the first and after the last there is no range. */
export function quotedRangeAt(ranges: readonly QuotedRange[], T: number): QuotedRange | undefined {
  const next = byTerm.left(ranges, T);
  const earlier = ranges[next - 1];
  const later = ranges[next];
  if (!earlier || !later) {
    const end = earlier ?? later;
    const reach = Math.max(SAME_DAY, later ? NEARLY_FIRST * later.T : 0);
    return end && Math.abs(end.T - T) <= reach ? { ...end, T } : undefined;
  }
  const share = (T - earlier.T) / (later.T - earlier.T);
  const between = (end: 'low' | 'high'): number => earlier[end] + share * (later[end] - earlier[end]);
  return { T, low: between('low'), high: between('high') };
}

/** Whether the vol at k = ln(K/F) rests on quotes. */
export const isQuoted = (range: QuotedRange | undefined, k: number): boolean =>
  !!range && k >= range.low - SAME_STRIKE && k <= range.high + SAME_STRIKE;

/**
 * Says why an option's vol rests on none of these quotes, if that is so. `T` is in calendar years. Without a strike,
 * only the expiry is judged.
 */
export function extrapolation(quotes: Surface, T: number, strike?: number): string | undefined {
  const range = quotedRangeAt(quotedRanges(quotes), T);
  if (!range) {
    const side = T < quotes.slices[0]?.T ? 'before' : 'beyond';
    return `This expiry lies ${side} the quotes in use, so its vol is extrapolated.`;
  }
  if (strike === undefined || isQuoted(range, Math.log(strike / carryAt(quotes, T).forward))) return undefined;
  return 'This strike lies beyond the quotes in use, so its vol is extrapolated.';
}

/** The values along a strip, with NaN where they rest on no quotes. */
export const onlyQuoted = (
  range: QuotedRange | undefined,
  logMoneyness: ArrayLike<number>,
  values: ArrayLike<number>,
): Float64Array => Float64Array.from(values, (value, i) => (isQuoted(range, logMoneyness[i]) ? value : NaN));
