/** Finds the tables of positions in a sheet. A broker's statement holds others too: trades, orders and balances. */
import { min, transpose } from 'd3-array';
import { InputError } from '../../errors';
import { isNumber } from '../../quotes/cells/numbers';
import { isBlank } from '../../quotes/table/headers';
import type { Row } from '../../quotes/table/row';
import type { Sheet, Subject } from '../../quotes/table/sheet';
import { isEmpty } from './cells';
import { tablesOfJson } from './json';
import { AMOUNT_ROLES, NAMING_ROLES } from './roles';
import { TYPED_HEADINGS, typedRows } from './typed';
import { meaningsOf, natureOf, spaced } from './vocabulary';

/** A row with its place in the sheet, from 1. */
export interface Line {
  readonly row: number;
  readonly cells: Row;
}

export interface Table {
  /** The name of its section, or the line above it. */
  readonly title: string;
  readonly headings: Row;
  readonly lines: Line[];
  /** Whether its headings name a quantity and what is held. */
  readonly isNamed: boolean;
}

export interface Tables {
  readonly tables: readonly Table[];
  /** Rows of the tables that hold no positions. */
  readonly others: readonly Table[];
  /** Rows above the first table. */
  readonly titles: readonly Line[];
  /** Whether the tables list trades, for want of any that lists positions. */
  readonly areTrades: boolean;
}

/** A statement has many rows beside a book's 20,000, but not so many. */
const MAX_ROWS = 200_000;

const means = (heading: string, roles: readonly string[]): boolean =>
  meaningsOf(heading).some(({ role }) => roles.includes(role));
const filledIn = (row: Row): string[] => row.filter((cell) => !isEmpty(cell));
const isAllText = (row: Row): boolean => !row.some((cell, i) => i > 0 && isNumber(cell));

function isHeader(row: Row): boolean {
  if (row.length < 2 || !isAllText(row)) return false;
  const amount = row.findLastIndex((cell) => means(cell, AMOUNT_ROLES));
  return amount >= 0 && row.some((cell, i) => i !== amount && means(cell, NAMING_ROLES));
}

export const POSITIONS: Subject = {
  headingScore: (row) =>
    row.length > 1 && isAllText(row) ? row.filter((cell) => meaningsOf(cell).length > 0).length : 0,
  rowsOfJson: (root) => tablesOfJson(root, (name) => means(name, AMOUNT_ROLES)),
};

/** Some statements open every row with its section's name, and then say whether it is a header. */
const isMarkedHeader = (row: Row): boolean => row[1]?.trim() === 'Header';

/** The header of a table that holds no positions. It follows a break, and has some familiar headings and no digit. */
function isOtherHeader(row: Row, above: Row): boolean {
  if (isMarkedHeader(row)) return true;
  if (filledIn(above).length > 1 || row.some((cell) => /\d|^-+$/.test(cell))) return false;
  const filled = filledIn(row);
  const familiar = filled.filter((cell) => meaningsOf(cell).length > 0 || natureOf(cell) === 'harmless');
  const hasGap = row.slice(1, filled.length).some((cell) => isEmpty(cell));
  return !hasGap && familiar.length > Math.max(1, filled.length / 2);
}

function titleAbove(rows: readonly Row[], at: number): string {
  if (isMarkedHeader(rows[at])) return rows[at][0].trim();
  const above = rows.slice(Math.max(0, at - 3), at).findLast((row) => !isBlank(row));
  return above && filledIn(above).length === 1 ? filledIn(above)[0].trim() : '';
}

function tablesUnder(rows: readonly Row[], startsTable: (at: number) => boolean): { all: Table[]; titles: Line[] } {
  const all: Table[] = [];
  const titles: Line[] = [];
  rows.forEach((cells, at) => {
    if (isBlank(cells)) return;
    if (!startsTable(at)) return void (all.at(-1)?.lines ?? titles).push({ row: at + 1, cells });
    all.push({
      title: titleAbove(rows, at),
      headings: cells.map((cell) => cell.trim()),
      lines: [],
      isNamed: isHeader(cells),
    });
  });
  return { all, titles };
}

const HOLDINGS = /\b(?:positions?|holdings?|portfolio)\b/;
const OTHER_ACTIVITY = /\b(?:orders?|closed|performance|transfers?|dividends?|lots|realized|realised|watch ?list)\b/;
const TRADE_HEADINGS = /^(?:exec time|time placed|pos effect|proceeds|order (?:type|id))$/;

/** Only the tables of the lowest rank are read. Trades are already in the positions, where a file has both. */
function rankOf({ title, headings }: Table, hasHoldings: boolean): number {
  const name = spaced(title);
  if (OTHER_ACTIVITY.test(name) && !/\b(?:account|as of)\b.*\d/.test(name)) return 4;
  const isTrades =
    /\b(?:history|transactions|executions|fills)\b/.test(name) ||
    (hasHoldings && /\b(?:trades|activity)\b/.test(name)) ||
    headings.some((heading) => TRADE_HEADINGS.test(spaced(heading)));
  if (isMarkedHeader(headings)) return /\bopen positions\b|^positions/.test(name) ? 0 : name === 'trades' ? 3 : 4;
  return isTrades && !HOLDINGS.test(name) ? 3 : 1;
}

function namedTables(rows: readonly Row[]): Tables | undefined {
  const { all, titles } = tablesUnder(
    rows,
    (at) => isHeader(rows[at]) || (at > 0 && isOtherHeader(rows[at], rows[at - 1])),
  );
  const named = all.filter(({ isNamed, lines }) => isNamed && lines.length > 0);
  if (named.length === 0) return undefined;
  const hasHoldings = named.some(({ title }) => HOLDINGS.test(spaced(title)));
  const ranks = named.map((table) => rankOf(table, hasHoldings));
  const best = min(ranks);
  const tables = new Set(named.filter((_, i) => ranks[i] === best));
  return { tables: [...tables], others: all.filter((table) => !tables.has(table)), titles, areTrades: best === 3 };
}

const only = (table: Omit<Table, 'title'>, titles: Line[] = []): Tables => ({
  tables: [{ title: '', ...table }],
  others: [],
  titles,
  areTrades: false,
});

/** A term sheet has its headings down the first column, and a trade in each of the others. */
function termSheet(rows: readonly Row[]): Tables | undefined {
  const terms = rows.filter((row) => filledIn(row).length > 1);
  if (terms.length > 100 || !isHeader(terms.map(([heading]) => heading))) return undefined;
  const width = Math.max(...terms.map(({ length }) => length));
  const [headings, ...trades] = transpose<string>(
    terms.map((row) => Array.from({ length: width }, (_, i) => row[i] ?? '')),
  );
  const lines = trades.map((cells, i) => ({ row: i + 1, cells })).filter(({ cells }) => !isBlank(cells));
  return only({ headings, lines, isNamed: true });
}

/** Where no heading is known, the columns are told by their cells or by hand. */
function unnamedTables({ rows, delimiter }: Sheet): Tables {
  const lines = rows.map((cells, at) => ({ row: at + 1, cells })).filter(({ cells }) => !isBlank(cells));
  if (lines.length === 0) throw new InputError('no-positions', 'The file is empty.');
  const first = lines.findIndex(({ cells }) => filledIn(cells).length > 1 && cells.some(isNumber));
  const header = lines[first - 1]?.cells ?? [];
  if (filledIn(header).length > 1 && !header.some((cell) => /\d{3}/.test(cell))) {
    const { all, titles } = tablesUnder(rows, (at) => rows[at].join() === header.join());
    return { tables: all, others: [], titles, areTrades: false };
  }
  if (rows.some(isHeader)) throw new InputError('no-positions', 'The table has no row under its headings.');
  const typed = typedRows(
    lines.map(({ cells }) => cells),
    delimiter,
  );
  if (typed)
    return only({
      headings: TYPED_HEADINGS,
      lines: lines.map(({ row }, i) => ({ row, cells: typed[i] })),
      isNamed: true,
    });
  if (first < 0) {
    const message =
      'Found no positions. Write a symbol and a quantity on each line, or a table with a column headed quantity.';
    throw new InputError('no-positions', message);
  }
  return only(
    { headings: lines[first].cells.map(() => ''), lines: lines.slice(first), isNamed: false },
    lines.slice(0, first),
  );
}

export function findPositionTables(sheet: Sheet): Tables {
  if (sheet.rows.length > MAX_ROWS) {
    throw new InputError('too-large', `The file has more than the limit of ${MAX_ROWS} rows for a book.`);
  }
  return namedTables(sheet.rows) ?? termSheet(sheet.rows) ?? unnamedTables(sheet);
}
