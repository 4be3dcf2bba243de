/** Lists of times: written out, or said in words such as "quarterly for two years". */
import { range } from 'd3-array';
import { isoDate } from '../../market/days';
import type { Market } from '../../market/surface';
import { MAX_FIXINGS } from '../../paths/limits';
import { parseTenor } from '../../quotes/cells/dates';
import { listIn, refuse, type Written } from '../position';
import { dayAfter, dayAt, type Origin, timeIn, tradingDay } from './times';

const DAY = 1 / 365;
const NAMED_INTERVALS: readonly (readonly [RegExp, string])[] = [
  [/\bdaily\b|\bevery (?:trading|business) day\b/, '1d'],
  [/\bfortnightly\b|\bbi-?weekly\b/, '2w'],
  [/\bweekly\b/, '1w'],
  [/\bmonthly\b/, '1m'],
  [/\bquarterly\b/, '3m'],
  [/\bsemi[- ]?annual(?:ly)?\b|\bhalf[- ]?yearly\b|\btwice a year\b/, '6m'],
  [/\byearly\b|\bannual(?:ly)?\b/, '1y'],
];
const NUMBERS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const TENOR = '\\d+(?:\\.\\d+)? ?[a-z]+';
const SCHEDULE = new RegExp(
  `^(?:(?<count>\\d+) (?:x )?)?every (?<interval>${TENOR})(?: from (?<first>.+?))?` +
    `(?: (?:for )?(?<length>${TENOR})| (?:until|to|till|through) (?<last>.+))?$`,
);

/** The same schedule in the few words that `SCHEDULE` knows. */
function inPlainForm(text: string): string {
  let plain = text
    .toLowerCase()
    .replace(/\beach\b/, 'every')
    .replace(/\b(?:fixings?|observations?|dates?)\b|,(?= *[a-z]| *\d+ ?[a-z])/g, ' ');
  for (const [name, tenor] of NAMED_INTERVALS) plain = plain.replace(name, `every ${tenor}`);
  return plain
    .replace(/\b[a-z]+\b/g, (word) => String(NUMBERS.indexOf(word.replace(/^an?$/, 'one')) + 1 || word))
    .replace(/\bevery (?=[a-z])/, 'every 1 ')
    .replace(/(\d+) quarters?\b/g, (_, count) => `${3 * count}m`)
    .replace(/\b(?:starting|beginning)(?: on| in| from)?\b/, 'from')
    .replace(/\bover\b/, 'for')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(new RegExp(`^(?:for )?(${TENOR}) (every .*)$`), (all, length, rest) =>
      parseTenor(length) ? `${rest} for ${length}` : all,
    )
    .replace(/( (?:for|until|to) .+)( from .+)$/, '$2$1');
}

/** Where a schedule begins and, unless it says so itself, ends. */
export interface Span {
  /** The trade's, if it has one. */
  readonly origin?: Origin;
  /** The product's own start, if it has one. */
  readonly start?: number;
  readonly expiry?: number;
}

/**
 * Times at an interval, counted on from `start` or, with `isBackwards`, back from `end`. A day on which the exchange is
 * shut gives way to the next, and a period of less than half the interval is joined to its neighbour.
 */
function evenTimes(market: Market, interval: number, start: number, end: number, isBackwards: boolean): number[] {
  const firstDay = dayAt(market, start);
  const lastDay = dayAt(market, end);
  // Without dates a year has 252 trading days.
  const length = interval === DAY && firstDay === undefined ? 1 / 252 : interval;
  const count = Math.max(1, Math.round((end - start) / length));
  const shifts = range(1, count).map((i) => (isBackwards ? i - count : i) * length);
  if (firstDay === undefined || lastDay === undefined) {
    return [...shifts.map((shift) => +((isBackwards ? end : start) + shift).toFixed(6)), end];
  }
  const days =
    interval === DAY
      ? range(firstDay + 1, lastDay)
      : shifts.map((shift) => dayAfter(isBackwards ? lastDay : firstDay, shift));
  const open = [...new Set(days.map((day) => tradingDay(market, day, 1)))].filter((day) => day < lastDay);
  return [...open.map((day) => timeIn('times', isoDate(day), market)), end];
}

function scheduleIn(text: string, market: Market, { origin, start, expiry }: Span): number[] {
  const { count, interval: every, first, length, last } = SCHEDULE.exec(inPlainForm(text))?.groups ?? {};
  const interval = parseTenor(every ?? '');
  const years = length ? parseTenor(length) : Number(count ?? 0) * interval;
  if (!(interval >= DAY && years < 100)) {
    refuse('times', text, 'expected dates, or words such as "quarterly for 2 years" or "monthly until 2026-05-01"');
  }
  const from = first ? timeIn('times', first, market, origin) : (start ?? origin?.T ?? 0);
  // A first fixing that is named counts as one of them.
  const span = first && !length ? years - interval : years;
  const fromHere = { T: from, day: dayAt(market, from) };
  const said = last ? timeIn('times', last, market, origin) : undefined;
  const end = said ?? (years > 0 ? timeIn('times', `${+(span * 12).toFixed(12)}m`, market, fromHere) : expiry);
  if (end === undefined) refuse('times', text, 'say how long it runs, as in "quarterly for 2 years"');
  if (end <= from) refuse('times', text, 'it ends before it begins');
  if ((end - from) / interval > 1.5 * MAX_FIXINGS)
    refuse('times', text, `a product has at most ${MAX_FIXINGS} fixings`);
  const times = evenTimes(market, interval, from, end, !first && years === 0);
  return first ? [from, ...times] : times;
}

/** Whether the times are said in words, and so count from the trade's day. */
export const isSchedule = (value: Written): value is string =>
  typeof value === 'string' && /\bevery\b/.test(inPlainForm(value.slice(0, 200)));

export function timesIn(value: Written, market: Market, span: Span): number[] {
  if (isSchedule(value)) return scheduleIn(value.slice(0, 200), market, span);
  return listIn(value).map((item) => timeIn('times', item, market, span.origin));
}
