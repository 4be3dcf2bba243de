/** Gives each column of a table its role, from its heading and its cells. */
import { greatest, group } from 'd3-array';
import type { Side } from '../../market/surface';
import { parseContract, parseName, parseSide } from '../cells/contracts';
import { isDate, parseDate } from '../cells/dates';
import { isNumber, parseNumber } from '../cells/numbers';
import { CHOICES, type DateOrder } from '../options';
import { median, spread } from '../statistics';
import { cellsOf, couldBeVols, holds, isSteady, risesWithTerm, sideOfPrices, smileIn, termUnit } from './contents';
import {
  type Field,
  isSided,
  QUOTE_FIELDS,
  type Quoting,
  QUOTINGS,
  type Role,
  splitRole,
  STRIKE_FIELDS,
  TERM_FIELDS,
} from './roles';
import type { Row } from './row';
import { type Meaning, meanings, plainName } from './vocabulary';

interface Column {
  readonly index: number;
  readonly heading: string;
  readonly cells: readonly string[];
  field: Field;
  side?: Side;
  /** The lowest wins among columns for one field. The user's choice is below all. */
  readonly rank: number;
}

const CHOSEN = -1;
const BY_CONTENT = 9;
/** The rank of names such as "Time", which may as well be the last trade's. */
const VAGUE_DATE = 3;
const SAMPLE = 60;

/** Headings that often mean something else. Returns the field that the cells bear out, if any. */
function confirm(
  { field, rank }: Meaning,
  headings: Row,
  index: number,
  cells: readonly string[],
  rows: readonly Row[],
): Field | undefined {
  const heading = headings[index];
  switch (field) {
    case 'date': {
      const besideLast = /trade/i.test(heading) && headings.some((other) => /^last/i.test(other));
      return (rank === VAGUE_DATE || besideLast) && !isSteady(cellsOf(rows.slice(0, 200), index)) ? undefined : field;
    }
    case 'strike':
      if ([heading, ...cells].some((cell) => cell.includes('%')) || /pct|percent/i.test(heading)) return 'moneyness';
      return /^k$/i.test(heading) && cells.some((cell) => parseNumber(cell) < 0) ? 'log-moneyness' : field;
    case 'iv':
      // Whole numbers under "Vol" are volumes.
      return /^vol\.?$/i.test(heading) && cells.every((cell) => /^\s*\d+(?:,\d{3})*\s*$/.test(cell))
        ? undefined
        : field;
    case 'name':
      return new Set(cells.map((cell) => parseName(cell)?.strike)).size > 2 ? field : undefined;
    case 'spot':
      // Beside the price of the index or the spot, that of the underlying is the price of the expiry's own future.
      return /^und/i.test(heading) && headings.some((other) => /^(?:index|spot).?(?:price|px)?$/i.test(other))
        ? 'forward'
        : field;
    case 'rate':
      // Beside a domestic rate, "rf" is the foreign one.
      return plainName(heading) === 'rf' && headings.some((other) => plainName(other) === 'rd') ? 'yield' : field;
    case 'years':
      return termUnit(heading, cells);
    default:
      return field;
  }
}

function identify(headings: Row, index: number, rows: readonly Row[], sample: readonly Row[]): Column | undefined {
  const heading = headings[index];
  const sampled = cellsOf(sample, index);
  // A column that is filled only where its value changes can slip through the sample.
  const cells = sampled.length > 0 ? sampled : cellsOf(rows, index);
  const column = { index, heading, cells };
  for (const meaning of meanings(heading)) {
    const fits = cells.length > 0 ? holds(meaning.field, cells) : QUOTE_FIELDS.includes(meaning.field);
    const field = fits && confirm(meaning, headings, index, cells, rows);
    if (field) return { ...column, field, side: isSided(field) ? meaning.side : undefined, rank: meaning.rank };
  }
  const field = cells.length > 0 && (['contract', 'type'] as const).find((kind) => holds(kind, cells));
  const isNamed = !field && cells.length > 0 && cells.every((cell) => parseName(cell)?.side);
  if (isNamed && confirm({ field: 'name', rank: BY_CONTENT }, headings, index, cells, rows))
    return { ...column, field: 'name', rank: BY_CONTENT };
  // Exchanges have one-letter codes too, so a column of types must show both.
  if (!field || (field === 'type' && !['call', 'put'].every((side) => cells.some((cell) => parseSide(cell) === side))))
    return undefined;
  return { ...column, field, rank: BY_CONTENT };
}

const indexOf = (columns: readonly Column[], ...fields: readonly Field[]) =>
  columns.find(({ field }) => fields.includes(field))?.index;

function smileOf(column: Column, columns: readonly Column[], rows: readonly Row[]): number[] {
  const term = indexOf(columns, ...TERM_FIELDS.filter((field) => field !== 'contract'));
  return smileIn(rows, column.index, indexOf(columns, 'strike', 'moneyness') ?? -1, term);
}

/** A heading that comes twice is once the calls' and once the puts'. Data frames number the second. */
function pairSides(columns: readonly Column[], rows: readonly Row[], banner: string): void {
  const stem = ({ field, heading }: Column) => field + heading.toLowerCase().replace(/[._ ]*\d$/, '');
  const unsided = columns.filter(({ side, rank }) => !side && rank !== CHOSEN);
  const pairs = [...group(unsided, stem).values()].filter((members) => members.length === 2);
  if (!columns.some(({ side }) => side) && !pairs.some(([{ field }]) => QUOTE_FIELDS.includes(field))) return;

  const evidence = (column: Column) => {
    if (column.field === 'contract') return parseContract(column.cells[0] ?? '')?.side;
    if (column.field === 'type') return parseSide(column.cells[0] ?? '');
    return ['ask', 'mid', 'last'].includes(column.field) ? sideOfPrices(smileOf(column, columns, rows)) : undefined;
  };
  const left =
    pairs.map(([column]) => evidence(column)).find(Boolean) ??
    columns.find(({ side }) => side)?.side ??
    (/put.*call/i.test(banner) ? 'put' : 'call');
  for (const [first, second] of pairs.filter(([{ field }]) => isSided(field))) {
    [first.side, second.side] = left === 'call' ? ['call', 'put'] : ['put', 'call'];
  }
}

/** Some tables head their vols "Bid" and "Ask". Having no use for calls and puts, they do not tell them apart. */
function relabelVols(columns: readonly Column[], rows: readonly Row[]): void {
  const quotes = columns.filter(
    ({ field, side, rank }) => ['bid', 'ask', 'mid'].includes(field) && !side && rank !== CHOSEN,
  );
  if (quotes.length === 0) return;
  const inPercent = quotes[0].cells.some((cell) => cell.includes('%'));
  if (!inPercent) {
    if (indexOf(columns, 'type', 'contract') !== undefined || indexOf(columns, 'forward', 'moneyness') === undefined)
      return;
    const smile = smileOf(quotes[0], columns, rows);
    if (!(median(smile) < 3 && couldBeVols(smile))) return;
  }
  for (const column of quotes) column.field = column.field === 'mid' ? 'iv' : (`${column.field}-iv` as Field);
}

function chooseQuoting(columns: readonly Column[]): Quoting | undefined {
  const of = (quoting: readonly Field[]) => columns.filter(({ field }) => quoting.includes(field));
  const possible = QUOTINGS.filter((quoting) => quoting.every((field) => of([field]).length > 0));
  const typed = indexOf(columns, 'type', 'contract') !== undefined;
  return greatest(possible, (quoting) => {
    const chosen = of(quoting).some(({ rank }) => rank === CHOSEN);
    const filled = of(quoting).some(({ cells }) => cells.length > 0);
    // A lone price beside a vol and a forward, with nothing to say whether it is a call's, is only a by-product.
    const byProduct =
      quoting.length === 1 && quoting[0] !== 'iv' && !typed && of(quoting).length === 1 && of(['forward']).length > 0;
    return 4 * Number(chosen) + 2 * Number(filled) - Number(byProduct);
  });
}

/** Of the columns that could be read, the ones that will be. */
function chooseColumns(columns: readonly Column[]): Column[] {
  const best = [...group(columns, ({ field, side }) => `${side} ${field}`).values()].map((rivals) =>
    greatest(rivals, ({ rank, cells }) => (cells.length > 0 || rank === CHOSEN ? -rank : -2 * BY_CONTENT))!,
  );
  // A bid with no ask beside it means a heading that was not understood, not that worse prices should do.
  const count = (wanted: Field) => best.filter(({ field }) => field === wanted).length;
  const lopsided =
    count('bid') !== count('ask') && !best.some(({ field, rank }) => rank === CHOSEN && QUOTE_FIELDS.includes(field));
  const quoting: readonly Field[] = lopsided
    ? [count('bid') > count('ask') ? 'bid' : 'ask']
    : (chooseQuoting(best) ?? QUOTE_FIELDS);
  const sided = best.some(({ field, side }) => side && quoting.includes(field));
  return best.filter(({ field, rank, heading }) => {
    if (rank === CHOSEN) return true;
    // A mid price's vol is not halfway between the bid's and the ask's. Any other vol may be a vendor's own mark.
    if (field === 'iv' && quoting[0] === 'bid-iv' && /mid/i.test(heading)) return true;
    if (QUOTE_FIELDS.includes(field)) return quoting.includes(field);
    if (field === 'volume') return quoting.length === 1 && quoting[0] !== 'iv';
    if (field === 'delta' && !quoting[0].endsWith('iv')) return false;
    // Of the ways to give a strike, only the most direct is used. A symbol also gives the expiry.
    const directness = STRIKE_FIELDS.indexOf(field);
    if (directness > 1) return indexOf(best, ...STRIKE_FIELDS.slice(0, directness)) === undefined;
    return !(field === 'type' && sided) && !(field === 'time' && indexOf(best, 'date') === undefined);
  });
}

/** A column headed just "Date" is the expiry if it rises with a tenor beside it, or another column dates the quotes. */
function relabelExpiry(columns: readonly Column[], rows: readonly Row[]): void {
  const date = columns.find(
    ({ field, heading, rank }) => field === 'date' && /^date$/i.test(heading) && rank !== CHOSEN,
  );
  if (!date || indexOf(columns, 'expiry', 'contract') !== undefined) return;
  const term = indexOf(columns, ...TERM_FIELDS);
  const isDated = columns.some((other) => other !== date && other.field === 'date');
  if (term === undefined ? isDated : risesWithTerm(rows, date.index, term)) date.field = 'expiry';
}

const OTHER_DATES = /last|prev|div|earn|list|creat|first|open|start|settl|deliv|pay|record|issue|\bex\b/i;

/** With no known heading for it, the quote date is the one column whose dates keep steady and come before the expiries. */
function unnamedDate(
  headings: Row,
  columns: readonly Column[],
  given: readonly unknown[],
  rows: readonly Row[],
): Column[] {
  const term = columns.find(({ field }) => field === 'expiry' || field === 'contract');
  if (!term || indexOf(columns, 'date') !== undefined) return [];
  const dayIn = (cell = '', order: DateOrder): number | undefined =>
    parseContract(cell)?.expiry ?? parseDate(cell, order)?.day;
  const found = headings.flatMap((heading, index): Column[] => {
    if (given[index] || columns.some((column) => column.index === index) || OTHER_DATES.test(heading)) return [];
    const cells = cellsOf(rows, index);
    // A volume could pass for a spreadsheet's day count.
    const isWritten = (cell: string) => isDate(cell) && (!isNumber(cell) || /date|day|time|stamp/i.test(heading));
    if (cells.length === 0 || !cells.every(isWritten) || !isSteady(cells)) return [];
    const comesFirst = CHOICES.dateOrder.some((order) => {
      const gaps = rows.map((row) => dayIn(row[term.index], order)! - dayIn(row[index], order)!);
      return gaps.some((gap) => gap > 0) && median(gaps) >= 0;
    });
    return comesFirst ? [{ index, heading, cells, field: 'date', rank: BY_CONTENT }] : [];
  });
  return found.length === 1 ? found : [];
}

/**
 * `rows` are the table's, or an even sample of its runs. `given` holds the roles that are settled already, and
 * `banner` is the row above the header.
 */
export function guessRoles(
  headings: Row,
  rows: readonly Row[],
  given: readonly (Role | undefined)[],
  banner = '',
): Role[] {
  const sample = spread(rows, SAMPLE);
  const opening = rows.slice(0, 400);
  const columns = headings.flatMap((heading, index): Column[] => {
    const role = given[index];
    if (role === 'ignore') return [];
    if (role) return [{ index, heading, cells: cellsOf(sample, index), rank: CHOSEN, ...splitRole(role) }];
    const column = identify(headings, index, opening, sample);
    return column ? [column] : [];
  });
  relabelExpiry(columns, sample);
  columns.push(...unnamedDate(headings, columns, given, opening));
  pairSides(columns, opening, banner);
  relabelVols(columns, opening);

  const roles = headings.map((_, index): Role => given[index] ?? 'ignore');
  for (const { index, field, side } of chooseColumns(columns))
    roles[index] = (side ? `${side}-${field}` : field) as Role;
  return roles;
}
