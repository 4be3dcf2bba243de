/** Reads a table of the underlying's daily levels, as Yahoo, Stooq, Cboe or a spreadsheet saves it. */
import { InputError } from '../../errors';
import { isoDate } from '../../market/days';
import { type DailyLevel, MAX_LEVELS, mergeLevels } from '../../market/levels';
import { dateOrderOf, isDate, parseDate } from '../../quotes/cells/dates';
import { isMissing, isNumber, parseNumber } from '../../quotes/cells/numbers';
import {
  ambiguousDate,
  ambiguousNumber,
  isOpenNumber,
  onlyOrder,
  provenMark,
  provenOrder,
} from '../../quotes/cells/spelling';
import { isWeekend } from '../../market/calendar';
import type { DateOrder, DecimalMark, QuoteOptions } from '../../quotes/options';
import { listHeadings } from '../../quotes/table/layout';
import type { Row } from '../../quotes/table/row';
import { loadSheet, type Sheet, type Subject } from '../../quotes/table/sheet';
import { plainName } from '../../quotes/table/vocabulary';
import { tablesOfJson } from './json';

export type LevelOptions = Pick<QuoteOptions, 'dateOrder' | 'decimalMark'>;

const PRICES = ['close', 'open', 'high', 'low'] as const;
type Price = (typeof PRICES)[number];
type Columns = Record<Price | 'date', number>;

const priced = (words: string): RegExp =>
  new RegExp(`^(?:[a-z\\d]*index|px|vix|spx|daily)?(?:${words})(?:price|level|kurs)?$`);

/** The earlier pattern wins. Barriers are watched on the prices that traded, so an adjusted close is never used. */
const HEADINGS: Record<Price, readonly RegExp[]> = {
  close: [
    priced('close|closing|closelast|schluss|zamkniecie|clture|cierre'),
    priced('last|settle|settlement|fixing|level|spot|price|value|kurs|zuletzt|dernier'),
  ],
  open: [priced('open|opening|er(?:oe)?ffnungs?|otwarcie|ouverture|apertura')],
  high: [priced('high|max|(?:tages)?hoch|najwyzszy|plushaut')],
  low: [priced('low|min|(?:tages)?tief|najnizszy|plusbas')],
};
const NO_CLOSE = /adj|vol|change|chg|return|^(?:id|index|)$/;

function headedBy(price: Price, headings: Row): number[] {
  const names = headings.map((heading) => plainName(heading.replace(/\(.*\)|^.*\.(?=[a-z]{3})/i, '')));
  const matches = HEADINGS[price].map((pattern) => names.flatMap((name, i) => (pattern.test(name) ? [i] : [])));
  return matches.find((columns) => columns.length > 0) ?? [];
}

export const LEVELS: Subject = {
  isEven: true,
  headingScore: (row) => (row.length > 1 ? PRICES.filter((price) => headedBy(price, row).length > 0).length : 0),
  rowsOfJson: (root) => tablesOfJson(root, (name) => headedBy('close', [name]).length > 0),
};

/** A price such as 42000 could be a spreadsheet's day count, so a date that is written out comes first. */
function dateColumnOf(row: Row): number {
  const written = row.findIndex((cell) => cell.length < 40 && !isNumber(cell) && isDate(cell));
  return written >= 0 ? written : row.findIndex(isDate);
}

const isDay = (row: Row): boolean => {
  const date = dateColumnOf(row);
  return date >= 0 && row.some((cell, i) => i !== date && isNumber(cell));
};

function refuse(message: string): never {
  throw new InputError('bad-levels', message);
}

function findColumns(rows: readonly Row[], first: number): Columns {
  const date = dateColumnOf(rows[first]);
  // yfinance has two rows between its headings and its days.
  const above = rows.slice(Math.max(0, first - 5), first).filter((row) => row.filter((cell) => cell.trim()).length > 1);
  const headings = above.findLast((row) => LEVELS.headingScore(row) > 0) ?? above.at(-1) ?? [];
  const under = (price: Price): number[] => headedBy(price, headings).filter((i) => i !== date);
  const [open = -1, high = -1, low = -1] = [under('open')[0], under('high')[0], under('low')[0]];
  // A lone column of numbers is the close, whatever it is called.
  const numbers = rows[first].flatMap((cell, i) =>
    isNumber(cell) && ![date, open, high, low].includes(i) && !NO_CLOSE.test(plainName(headings[i] || 'none'))
      ? [i]
      : [],
  );
  const closes = under('close').length > 0 ? under('close') : numbers;
  if (closes.length !== 1) {
    refuse(
      `Daily levels need one column headed close. ${headings.length > 0 ? listHeadings(headings) : 'The table has no headings.'}`,
    );
  }
  return { date, close: closes[0], open, high, low };
}

/** Days run one way and keep off weekends, which they seldom do with day and month swapped. */
function findOrder(dates: readonly string[]): DateOrder {
  const open = dates.find((date) => dateOrderOf(date) === 'either');
  const isRunOfDays = (order: DateOrder): boolean => {
    const days = dates.map((date) => parseDate(date, order)?.day ?? NaN);
    return days.length > 2 && !days.some(isWeekend) && Math.max(...days) - Math.min(...days) < 3 * days.length;
  };
  const order = provenOrder(dates, true) ?? (open ? onlyOrder(isRunOfDays) : 'mdy');
  if (!order) throw ambiguousDate(open!);
  return order;
}

function findMark(cells: readonly string[], { delimiter = ',' }: Sheet): DecimalMark {
  const proven = provenMark(cells);
  const open = cells.find(isOpenNumber);
  if (open && !proven && delimiter !== ',') throw ambiguousNumber(open);
  return proven ?? 'point';
}

function levelOf(row: Row, line: number, columns: Columns, order: DateOrder, mark: DecimalMark): DailyLevel {
  const day = parseDate(row[columns.date], order)?.day ?? refuse(`Row ${line}: "${row[columns.date]}" is no date.`);
  const prices: Partial<Record<Price, number>> = {};
  for (const price of PRICES) {
    const cell = row[columns[price]] ?? '';
    const value = parseNumber(cell.trim(), mark);
    // Old histories have zeros for the open, the high and the low.
    if (price !== 'close' && (isMissing(cell) || value === 0)) continue;
    prices[price] = value > 0 ? value : refuse(`Row ${line}: the ${price} is "${cell}", and must be a price above 0.`);
  }
  const { close = NaN, high = Infinity, low = 0 } = prices;
  // Vendors round the three differently, and take an index's close a moment after its range.
  if (close > 1.005 * high || close < 0.995 * low) refuse(`Row ${line}: the close lies outside the low and the high.`);
  return { date: isoDate(day), ...prices, close };
}

/** By rising date. A day whose close is blank, as a holiday's is, is no day. */
export function levelsIn(sheet: Sheet, options: LevelOptions = {}): DailyLevel[] {
  const { rows } = sheet;
  if (sheet.isCutOff) throw new InputError('cut-off', 'The file ends in the middle of a row, so it may lack days.');
  const first = rows.slice(0, 100).findIndex(isDay);
  if (first < 0) refuse('Found no table of daily levels: no rows with a date and a close.');
  const columns = findColumns(rows, first);
  // Yahoo puts a row for each dividend or split among the days.
  const hasClose = ({ [columns.close]: close = '', [columns.date]: date = '' }: Row, at: number): boolean =>
    at >= first &&
    /\d/.test(date) &&
    !isMissing(close) &&
    (isDate(date) || isNumber(close)) &&
    !/dividend|split/i.test(close);
  const lines = [...rows.keys()].filter((at) => hasClose(rows[at], at));
  if (lines.length > MAX_LEVELS)
    throw new InputError('too-large', `A table of levels holds at most ${MAX_LEVELS} days.`);

  const order = options.dateOrder ?? findOrder(lines.map((at) => rows[at][columns.date]));
  const priceCells = lines.flatMap((at) => PRICES.map((price) => rows[at][columns[price]] ?? ''));
  const mark = options.decimalMark ?? findMark(priceCells, sheet);
  const closes = new Map<string, number>();
  const levels = lines.map((at) => {
    if (rows[at].slice(rows[first].length).some(isNumber)) refuse(`Row ${at + 1} has more cells than the first day's.`);
    const level = levelOf(rows[at], at + 1, columns, order, mark);
    if ((closes.get(level.date) ?? level.close) !== level.close) {
      refuse(`Row ${at + 1} is a second close for ${level.date}. Give one row a day, of one underlying.`);
    }
    closes.set(level.date, level.close);
    return level;
  });
  if (levels.length === 0) refuse('The table has no day with a close.');
  return mergeLevels(levels);
}

/** Takes what `readQuotes` takes. */
export async function readLevels(input: Uint8Array | string, options: LevelOptions = {}): Promise<DailyLevel[]> {
  return levelsIn(await loadSheet(input, undefined, LEVELS), options);
}
