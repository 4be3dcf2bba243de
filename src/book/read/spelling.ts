/** Works out how a file of positions writes numbers and dates. What it leaves open is asked, never guessed. */
import { isoDate } from '../../market/days';
import type { Market } from '../../market/surface';
import { parseSymbol } from '../../quotes/cells/contracts';
import { dateOrderOf, findDate } from '../../quotes/cells/dates';
import { parseNumber } from '../../quotes/cells/numbers';
import {
  ambiguousDate,
  ambiguousNumber,
  isOpenNumber,
  onlyOrder,
  provenMark,
  provenOrder,
} from '../../quotes/cells/spelling';
import { CHOICES, type DateOrder, type DecimalMark } from '../../quotes/options';
import { spread } from '../../quotes/statistics';
import { isFarFromSpot } from '../absurd';
import { cleaned, itemsOf, type Spelling } from './cells';
import type { Column } from './columns';
import type { PositionOptions } from './reading';
import { shapeOf } from './roles';
import type { Table } from './tables';

export interface Layout extends Table {
  readonly columns: readonly Column[];
}

type Note = (assumption: string) => void;

const SAMPLE = 500;

function cellsWhere(layouts: readonly Layout[], test: (role: string) => boolean, most = Infinity): string[] {
  return layouts.flatMap(({ columns, lines }) =>
    columns
      .filter(({ role }) => test(role))
      .flatMap(({ index }) =>
        (lines.length > most ? spread(lines, most) : lines).map(({ cells }) => cleaned(cells[index])),
      ),
  );
}

/** The one mark under which every strike is of the size of the spot. */
function markOfStrikes(strikes: readonly string[], market: Market | undefined): DecimalMark | undefined {
  if (!market || strikes.length === 0) return undefined;
  const fitting = CHOICES.decimalMark.filter(
    (mark) => !strikes.some((cell) => isFarFromSpot(parseNumber(cell, mark), market, 5)),
  );
  return fitting.length === 1 ? fitting[0] : undefined;
}

function findMark(
  layouts: readonly Layout[],
  delimiter: string | undefined,
  market: Market | undefined,
  note: Note,
): DecimalMark {
  const numbersWhere = (test: (role: string) => boolean, most?: number): string[] =>
    cellsWhere(layouts, test, most).flatMap((cell) => (/[.,]/.test(cell) ? itemsOf(cell.replace(/[a-z]+$/i, '')) : []));
  const used = numbersWhere((role) => /^(?:amount|number|levels?)$/.test(shapeOf(role)));
  const open = used.find(isOpenNumber);
  // Prices that are passed over are evidence too.
  const proven = provenMark(used) ?? provenMark(numbersWhere((role) => role === 'ignore', SAMPLE));
  if (proven || !open) return proven ?? 'point';

  const ofStrikes = markOfStrikes(numbersWhere((role) => role === 'strike').filter(isOpenNumber), market);
  // A workbook's numbers are written here with a point and no zero at the end, but its text may be in any style.
  const isOwnNumber = delimiter === undefined && used.filter(isOpenNumber).every((cell) => /^[^,]*[1-9]$/.test(cell));
  const mark = ofStrikes ?? (delimiter === ',' || isOwnNumber ? 'point' : undefined);
  if (!mark) throw ambiguousNumber(open);
  if (!isOwnNumber) note(`Read "${open}" as ${parseNumber(open, mark)}.`);
  return mark;
}

/** The one order in which the rows' expiries agree with their symbols. */
function orderOfSymbols(layouts: readonly Layout[]): DateOrder | undefined {
  const pairs = layouts.flatMap(({ columns, lines }) => {
    const expiry = columns.find(({ role }) => role === 'expiry');
    if (!expiry) return [];
    return spread(lines, SAMPLE).flatMap(({ cells }) => {
      const symbol = cells.map(parseSymbol).find(Boolean);
      return symbol ? [{ day: symbol.expiry, date: cells[expiry.index] ?? '' }] : [];
    });
  });
  return onlyOrder((order) =>
    pairs.every(({ day, date }) => !(Math.abs((findDate(date, order)?.stamp.day ?? NaN) - day) > 1)),
  );
}

/** The one order in which every expiry is one that the quotes list. */
function orderOfExpiries(expiries: readonly string[], market: Market | undefined): DateOrder | undefined {
  const listed = new Set(market?.slices.map(({ expiry }) => expiry?.slice(0, 10)));
  return onlyOrder((order) => expiries.every((cell) => listed.has(isoDate(findDate(cell, order)?.stamp.day ?? 0))));
}

function findOrder(
  layouts: readonly Layout[],
  titles: readonly string[],
  market: Market | undefined,
  note: Note,
): DateOrder | undefined {
  const isOpen = (text: string): boolean =>
    dateOrderOf(text) === 'either' && !!findDate(text, 'dmy') && !!findDate(text, 'mdy');
  const datesWhere = (test: (role: string) => boolean, most?: number): string[] =>
    cellsWhere(layouts, test, most).flatMap((cell) => cell.match(/[\d./\u2010-\u2013-]{6,10}/g) ?? []);
  const dates = datesWhere((role) => shapeOf(role).startsWith('time'));
  const open = dates.find(isOpen);
  const proven = provenOrder(dates, open !== undefined) ?? orderOfSymbols(layouts);
  if (proven) return proven;
  const elsewhere = provenOrder([...titles, ...datesWhere((role) => !shapeOf(role).startsWith('time'), SAMPLE)], false);
  // Brokers who describe an option with such a date are American.
  if (!open) return elsewhere ?? 'mdy';

  const byQuotes = orderOfExpiries(datesWhere((role) => role === 'expiry').filter(isOpen), market);
  const order = elsewhere ?? byQuotes ?? (open.includes('.') ? 'dmy' : undefined);
  const isOfListedTrades =
    !datesWhere((role) => role !== 'traded' && shapeOf(role).startsWith('time')).some(isOpen) &&
    layouts.every(({ columns }) => columns.some(({ role }) => role === 'symbol'));
  if (!order && isOfListedTrades) return undefined;
  if (!order) throw ambiguousDate(open);
  note(`Read "${open}" as ${isoDate(findDate(open, order)!.stamp.day)}.`);
  return order;
}

export function findSpelling(
  layouts: readonly Layout[],
  { delimiter, titles }: { delimiter?: string; titles: readonly string[] },
  { decimalMark, dateOrder, market }: PositionOptions,
  note: Note,
): Spelling {
  return {
    mark: decimalMark ?? findMark(layouts, delimiter, market, note),
    order: dateOrder ?? findOrder(layouts, titles, market, note),
  };
}
