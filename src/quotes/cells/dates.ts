import { dayNumber, type Stamp } from '../../market/days';
import type { DateOrder } from '../options';
import { remembered } from './remember';

/** English, Spanish, Portuguese, French, German, Italian and Dutch, with accented letters left out. */
const MONTHS = [
  'jan(?:uary?|vier|v|eiro|uari)?|ene(?:ro)?|gen(?:naio)?',
  'feb(?:ruary?|rero|braio|ruari)?|fe?vr?(?:ier|ereiro)?',
  'mar(?:ch|zo|s|o)?|mrz?|maart|mrt',
  'apr(?:ile?)?|a[bv]r(?:il)?',
  'ma[yi]o?|mag(?:gio)?|mei',
  'jun(?:e|io?|ho)?|juin|giu(?:gno)?',
  'jul(?:y|io?|ho)?|juil(?:let)?|lug(?:lio)?',
  'aug(?:ust|ustus)?|ago(?:sto)?|aou?t',
  'sep(?:t|tember|tiembre|tembre)?|set(?:embro|tembre)?',
  'o[ck]t(?:ober|ubre|obre)?|out(?:ubro)?|ott(?:obre)?',
  'nov(?:ember|iembre|embr[eo])?',
  'de?c(?:ember|embre)?|dez(?:ember|embro)?|dic(?:i?embre)?',
].map((names) => new RegExp(`^(?:${names})$`, 'i'));

const ZONES: readonly (readonly [RegExp, string])[] = [
  [/^(?:E[SD]?T|Eastern)$/i, 'America/New_York'],
  [/^(?:C[SD]?T|Central)$/i, 'America/Chicago'],
  [/^M[SD]?T$/i, 'America/Denver'],
  [/^(?:P[SD]?T|Pacific)$/i, 'America/Los_Angeles'],
  [/^(?:CES?T|MES?Z)$/i, 'Europe/Berlin'],
  [/^BST$/i, 'Europe/London'],
  [/^IST$/i, 'Asia/Kolkata'],
  [/^(?:HKT|SGT)$/i, 'Asia/Hong_Kong'],
  [/^[JK]ST$/i, 'Asia/Tokyo'],
];

const WORD = '([\\p{L}\\uFFFD]{3,10})\\.?';
const YEAR = "['’]?((?:19|20)\\d\\d|\\d\\d)(?![\\d:]|\\.[\\d.])";
const GAP = '(?:[-/., ]{0,3}|\\.? (?:de|of) )';
const YEAR_FIRST = /(?<!\d)((?:19|20)\d\d)[-/.年] ?(\d\d?|[a-z]{3})[-/.月] ?(\d\d?)/i;
const YEAR_LAST = /(?<![\d.])(\d\d?)([-/.]) ?(\d\d?)\2 ?((?:19|20)\d\d|\d\d)(?!\d)/;
const DAY_NAME = new RegExp(`(?<![\\d:])(\\d\\d?)(?:st|nd|rd|th|er)?${GAP}${WORD}${GAP}${YEAR}`, 'giu');
const NAME_DAY = new RegExp(`${WORD}[-/ ]{0,2}(\\d\\d?)(?:st|nd|rd|th)?(?:[-/., ]{1,3}|(?=['’]))${YEAR}`, 'giu');
const COMPACT = /^((?:19|20)\d\d)([01]\d)([0-3]\d)(?:\.0+|[ T]?([0-2]\d):?(\d\d)(?::?\d\d)?(Z)?)?$/;
const TIME =
  /(\d\d?)[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?\s*(?:([ap])\.?\s?m\b\.?)?\s*\(?((?:UTC|GMT) ?|[a-z]*)([-+](?:1[0-4]|0?\d))?(?::?([0-5]\d))?(?!\d)/i;

/** Typesetters and browsers put other dashes in place of the hyphen and the minus sign. */
const withHyphens = (text: string) => text.replace(/[\u2010-\u2013\u2212]/g, '-');

/** From 1, or 0 for a word that is no month. */
export const monthNumber = remembered((word): number => {
  const plain = word.replace(/[^a-z]/gi, '');
  return MONTHS.findIndex((names) => names.test(plain)) + 1;
});

/** The order that a date like 3/14/25 must be in. Undefined where the text has no such date, or the order is moot. */
export function dateOrderOf(text: string): DateOrder | 'either' | undefined {
  const match = YEAR_LAST.exec(withHyphens(text));
  if (!match || +match[1] === +match[3] || Math.min(+match[1], +match[3]) > 12) return undefined;
  return +match[1] > 12 ? 'dmy' : +match[3] > 12 ? 'mdy' : 'either';
}

export function parseTime(text: string): Omit<Stamp, 'day'> | undefined {
  const match = TIME.exec(withHyphens(text));
  if (!match || +match[1] > 23 || +match[2] > 59) return undefined;
  const [, hours, minutes, seconds = 0, half, name, offsetHours, offsetMinutes = 0] = match;
  const hour = half ? (+hours % 12) + (/p/i.test(half) ? 12 : 0) : +hours;
  const minute = 60 * hour + +minutes + +seconds / 60;
  if (offsetHours) return { minute, zone: 60 * +offsetHours + (offsetHours[0] === '-' ? -1 : 1) * +offsetMinutes };
  return { minute, zone: /^(?:Z|UTC|GMT) ?$/i.test(name) ? 0 : ZONES.find(([names]) => names.test(name))?.[1] };
}

function findDay(text: string, order: DateOrder): [RegExpExecArray, number] | undefined {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return [iso, dayNumber(+iso[1], +iso[2] || monthNumber(iso[2]), +iso[3])];
  const numeric = YEAR_LAST.exec(text);
  if (numeric) {
    const [day, month] = order === 'dmy' ? [numeric[1], numeric[3]] : [numeric[3], numeric[1]];
    return [numeric, dayNumber(+numeric[4], +month, +day)];
  }
  // The forms with a month's name are slow to try, and have two numbers and a letter at least.
  if (!/[a-z]/i.test(text) || !/\d\D+\d/.test(text)) return undefined;
  for (const match of text.matchAll(DAY_NAME)) {
    if (monthNumber(match[2])) return [match, dayNumber(+match[3], monthNumber(match[2]), +match[1])];
  }
  for (const match of text.matchAll(NAME_DAY)) {
    if (monthNumber(match[1])) return [match, dayNumber(+match[3], monthNumber(match[1]), +match[2])];
  }
  return undefined;
}

/** The first date in a piece of text, with the time that follows it and the text on either side. */
export function findDate(text: string, order: DateOrder): { stamp: Stamp; before: string; after: string } | undefined {
  const [match, day] = findDay(withHyphens(text), order) ?? [];
  if (!match || day === undefined || Number.isNaN(day)) return undefined;
  const before = text.slice(0, match.index);
  const after = text.slice(match.index + match[0].length);
  const time = parseTime(after.slice(0, 45)) ?? parseTime(before);
  return { stamp: { day, ...time }, before, after };
}

function fromDays(days: number, zone?: number): Stamp {
  const seconds = Math.round(days * 86_400);
  return { day: Math.floor(seconds / 86_400), minute: (seconds % 86_400) / 60, zone };
}

/** Programs also write dates as YYYYMMDD, as a spreadsheet's day count, or as Unix time in some unit. */
function fromDigits(cell: string): Stamp | undefined {
  const compact = COMPACT.exec(cell);
  const day = compact ? dayNumber(+compact[1], +compact[2], +compact[3]) : NaN;
  if (compact && day)
    return compact[4] ? { day, minute: 60 * +compact[4] + +compact[5], zone: compact[6] ? 0 : undefined } : { day };
  const value = Number(cell.replace(',', '.'));
  if (value > 29_000 && value < 66_000)
    return Number.isInteger(value) ? { day: value - 25_569 } : fromDays(value - 25_569);
  const seconds = [1, 1e3, 1e6, 1e9].map((unit) => value / unit).find((time) => time > 3e8 && time < 4e9);
  return seconds ? fromDays(seconds / 86_400, 0) : undefined;
}

/** The date in a cell, with its time if it has one. */
export function parseDate(cell: string, order: DateOrder): Stamp | undefined {
  return cell.length > 100 ? undefined : (fromDigits(cell.trim()) ?? findDate(cell, order)?.stamp);
}

/** Whether the cell is a date in one order or the other. */
export function isDate(cell: string): boolean {
  return (parseDate(cell, 'mdy') ?? parseDate(cell, 'dmy')) !== undefined;
}

/** The year and month of 202503, 2025-03, 03/2025, "March 2025", Mar-25 or MAR25. "Mar 25" is none: it may be a day. */
export function parseMonth(cell: string): [year: number, month: number] | undefined {
  const yearFirst = cell.trim().replace(/^(\d\d)[-/](20\d\d)$/, '$2$1');
  const [, year, month] = /^(20\d\d)-?(0[1-9]|1[0-2])$/.exec(yearFirst) ?? [];
  if (year) return [+year, +month];
  const [, name = '', digits] = /^([a-z]{3,9})(?: (?=\d{4})| ?'|-?)((?:20)?\d\d)$/i.exec(cell.trim()) ?? [];
  return monthNumber(name) ? [+digits, monthNumber(name)] : undefined;
}

const TENOR = /^(\d+(?:[.,]\d+)?)[- ]?(d|days?|w|wks?|weeks?|m|mos?|mths?|months?|y|yrs?|years?)$/i;
const TENOR_YEARS: Record<string, number> = { d: 1 / 365, w: 7 / 365, m: 1 / 12, y: 1 };

/** The years in a tenor such as 1W, 3M or "2 years", or NaN. */
export function parseTenor(cell: string): number {
  if (/^o\/?n$/i.test(cell.trim())) return TENOR_YEARS.d;
  const match = TENOR.exec(cell.trim());
  return match ? Number(match[1].replace(',', '.')) * TENOR_YEARS[match[2][0].toLowerCase()] : NaN;
}
