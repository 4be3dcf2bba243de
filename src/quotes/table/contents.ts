/** What a column's cells say about its role. */
import { greatest, group, sum } from 'd3-array';
import type { Exercise, Side } from '../../market/surface';
import { parseContract, parseName, parseSide } from '../cells/contracts';
import { isDate, parseDate, parseMonth, parseTenor, parseTime } from '../cells/dates';
import { parseDelta } from '../cells/deltas';
import { isMissing, isNumber, parseNumber } from '../cells/numbers';
import type { Settlement } from '../../market/instants';
import { median, quantile } from '../statistics';
import { type Field, UNIT_FIELDS } from './roles';
import type { Row } from './row';

export function parseExercise(cell: string): Exercise | undefined {
  return /^\s*e(?:ur\w*)?\s*$/i.test(cell) ? 'european' : /^\s*a(?:mer\w*)?\s*$/i.test(cell) ? 'american' : undefined;
}

export function parseFlag(cell: string): boolean | undefined {
  return (
    /^\s*(?:1(?:\.0)?|true|yes)\s*$/i.test(cell) || (/^\s*(?:0(?:\.0)?|false|no)\s*$/i.test(cell) ? false : undefined)
  );
}

/** Code writes a call as 1 or true, and a put as 0, −1 or false. */
export function parseType(cell: string): Side | undefined {
  const isCall = parseFlag(cell.replace('-1', '0'));
  return isCall === undefined ? parseSide(cell) : isCall ? 'call' : 'put';
}

export function parseSettlement(cell: string): Settlement | undefined {
  const morning = /^\s*[ap](?:\.?m\.?)?\s*$/i.test(cell) ? /a/i.test(cell) : parseFlag(cell);
  return morning === undefined ? undefined : morning ? 'am' : 'pm';
}

const isTicker = (cell: string) => /^\s*[\w^$.][\w&./: -]{0,24}$/.test(cell) && !parseContract(cell);

/** A field that is not listed holds numbers. */
const HOLDS: Partial<Record<Field, (cell: string) => unknown>> = {
  dividends: () => true,
  contract: parseContract,
  expiry: (cell) => isDate(cell) || parseMonth(cell),
  date: isDate,
  time: (cell) => parseTime(cell) && !isDate(cell),
  ...Object.fromEntries(UNIT_FIELDS.map((field) => [field, (cell: string) => parseTenor(cell) > 0 || isNumber(cell)])),
  name: (cell) => !parseContract(cell) && parseName(cell),
  delta: (cell) => isNumber(cell) || parseDelta(cell),
  type: parseType,
  underlying: (cell) => isTicker(cell) && !/^[\d\s,]*[.,]\d+$/.test(cell),
  root: isTicker,
  exercise: parseExercise,
  settlement: parseSettlement,
  used: (cell) => parseFlag(cell) !== undefined,
  special: (cell) => parseFlag(cell) !== undefined,
};

/** The cells of a column that hold something. */
export function cellsOf(rows: readonly Row[], column: number): string[] {
  return rows.map((row) => row[column] ?? '').filter((cell) => !isMissing(cell));
}

/** Whether most cells suit the field. A few need not: they are bad rows, and will be counted as such. */
export function holds(field: Field, cells: readonly string[]): boolean {
  const suits = HOLDS[field] ?? isNumber;
  let allowed = 0.4 * cells.length;
  return cells.every((cell) => suits(cell) || --allowed >= 0);
}

/** Times of last trades jump from day to day. Quote times keep to one day for many rows. */
export function isSteady(cells: readonly string[]): boolean {
  const days = cells.map((cell) => parseDate(cell, 'mdy')?.day ?? parseDate(cell, 'dmy')?.day);
  return days.filter((day, i) => i > 0 && day !== days[i - 1]).length <= 0.05 * days.length;
}

/** Whether each longer term has a later date, as with expiries, and each term only one. */
export function risesWithTerm(rows: readonly Row[], date: number, term: number): boolean {
  return (['dmy', 'mdy'] as const).some((order) => {
    const points = rows
      .map((row) => [
        parseTenor(row[term] ?? '') || parseNumber(row[term] ?? ''),
        parseDate(row[date] ?? '', order)?.day ?? NaN,
      ])
      .filter(([T]) => T > 0)
      .sort(([a], [b]) => a - b);
    const steps = points.slice(1).map(([T, day], i) => [Math.sign(T - points[i][0]), Math.sign(day - points[i][1])]);
    return steps.some(([, later]) => later > 0) && !steps.some(([longer, later]) => Math.abs(longer - later) > 0);
  });
}

const UNIT_WORDS = [
  ['years', /y(?:ea)?r|yte|jahr|(?<![a-z])y\W*$/i],
  ['months', /month|mth|monat|(?<![a-z])mo?s?\W*$/i],
  ['weeks', /week|wk|woche|(?<![a-z])w\W*$/i],
  ['days', /day|dte|tage|hour|hrs|min|(?<![a-z])[dh]\W*$/i],
] as const;

/** The unit of time that a heading names. Hours and minutes count as parts of days. */
export function namedUnit(heading: string): Field | undefined {
  return UNIT_WORDS.find(([, words]) => words.test(heading))?.[0];
}

/** The unit of times to expiry, from their heading or else their size. Small whole numbers could be in any. */
export function termUnit(heading: string, cells: readonly string[]): Field | undefined {
  const terms = cells.map((cell) => parseNumber(cell)).filter(Number.isFinite);
  if (terms.length === 0) return 'years';
  // A remark in brackets may name a unit that is not known here.
  if (namedUnit(heading) || /[([]\s*[a-z]{4,}\s*[)\]]/i.test(heading)) return namedUnit(heading);
  const longest = Math.max(...terms);
  if (!terms.every(Number.isInteger)) return longest > 50 ? 'days' : 'years';
  if (longest <= 30) return /^t$/i.test(heading) ? 'years' : undefined;
  const couldBeMonths =
    longest <= 120 && terms.some((term) => term <= 6) && terms.every((term) => term < 12 || term % 3 === 0);
  return couldBeMonths ? undefined : 'days';
}

/** One column's positive values by rising strike, for the expiry that has the most. */
export function smileIn(rows: readonly Row[], column: number, strike: number, term = -1): number[] {
  const points = rows
    .map((row) => ({ term: row[term], strike: parseNumber(row[strike] ?? ''), value: parseNumber(row[column] ?? '') }))
    .filter((point) => point.strike > 0 && point.value > 0);
  const longest = greatest(group(points, (point) => point.term).values(), (members) => members.length) ?? [];
  return longest.sort((a, b) => a.strike - b.strike).map((point) => point.value);
}

/** Calls get cheaper as the strike rises, and puts dearer. */
export function sideOfPrices(prices: readonly number[]): Side | undefined {
  const steps = prices
    .slice(1)
    .map((price, i) => Math.sign(price - prices[i]))
    .filter(Boolean);
  const trend = sum(steps) / steps.length;
  return trend < -0.7 ? 'call' : trend > 0.7 ? 'put' : undefined;
}

/** Prices span orders of magnitude across strikes, or peak at the money. Vols do neither. */
export function couldBeVols(smile: readonly number[]): boolean {
  const peaks = median(smile) > 1.5 * Math.max(smile[0], smile[smile.length - 1]);
  return quantile(smile, 0.75) < 3 * quantile(smile, 0.25) && !peaks;
}
