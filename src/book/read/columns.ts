/** Gives each column its role, by its heading and by its cells. */
import { isKnown, plainTicker } from '../../market/exchanges';
import { parseSymbol } from '../../quotes/cells/contracts';
import { isDate, parseMonth, parseTenor } from '../../quotes/cells/dates';
import { isNumber } from '../../quotes/cells/numbers';
import { spread } from '../../quotes/statistics';
import { columnsNamed } from '../../quotes/table/layout';
import type { Row } from '../../quotes/table/row';
import { REMARK } from '../../quotes/table/tables';
import { instrumentOf } from '../symbols';
import { cleaned, isEmpty, itemsOf, parseAmount } from './cells';
import { readDescription } from './descriptions';
import { AMOUNT_ROLES, isList, type PositionRole, shapeOf, WORD_ROLES } from './roles';
import type { Line } from './tables';
import { isOpinion, type Meaning, meaningsOf, natureOf } from './vocabulary';
import { flaggedSide, parseWords, parseYesOrNo, type Words } from './words';

export interface Column extends Meaning {
  readonly index: number;
  /** Its heading, or its number where it has none. */
  readonly name: string;
}

/** Ranks beside those of headings. */
export const BY_HAND = -1;
export const BY_CELLS = 9;

const SAMPLE = 200;

const isOption = (cell: string): boolean => !!(parseSymbol(cell) ?? readDescription(cell));
const isContract = (cell: string): boolean => isOption(cell) || instrumentOf(cell)?.kind === 'future';
const isTicker = (cell: string): boolean => cell === cell.toUpperCase() && instrumentOf(cell) !== undefined;
const isTime = (cell: string): boolean =>
  isDate(cell) || parseTenor(cell) > 0 || parseMonth(cell.replace(' ', '')) !== undefined;
const says =
  (role: PositionRole, ...names: (keyof Words)[]) =>
  (cell: string) =>
    names.some((name) => parseWords(cell, role)?.[name]);

const TESTS: Readonly<Record<string, (cell: string) => unknown>> = {
  side: says('side', 'side'),
  type: says('type', 'type'),
  knock: says('knock', 'knock', 'direction'),
  kind: (cell) => parseWords(cell, 'kind'),
  status: (cell) => parseWords(cell, 'status'),
  symbol: (cell) => isOption(cell) || isTicker(cell),
  underlying: (cell) => !isNumber(cell),
  amount: (cell) => parseAmount(cell),
  number: isNumber,
  level: isNumber,
  levels: (cell) => itemsOf(cell).every(isNumber),
  time: (cell) => isTime(cell) || isNumber(cell),
  times: (cell) => isDate(cell.slice(0, 40)) || /ly\b|annual|every|\d[dwmy]\b/i.test(cell),
};

const shareOf = (cells: readonly string[], test: (cell: string) => unknown): number =>
  cells.filter(test).length / cells.length;

/** Whether at least half the cells suit the role. The others are totals or bad rows, and will be counted as such. */
function holds(role: PositionRole, cells: readonly string[]): boolean {
  const test = TESTS[role] ?? TESTS[shapeOf(role)];
  return !test || shareOf(cells, test) >= 0.5;
}

/** Whether a cell says nothing but a side, or a side and a type. */
const isOnly = (name: 'side' | 'type', cell: string): boolean => {
  const words = parseWords(cell) ?? {};
  return name in words && Object.keys(words).every((key) => key === 'side' || key === 'type');
};

/** A column of few words, one of which is "short" or "sell", gives the side under any heading. So do letters and signs under a strange one. */
function holdsSides(cells: readonly string[], isStrange: boolean): boolean {
  const distinct = [...new Set(cells)];
  if (distinct.length <= 4 && distinct.some((cell) => isOnly('side', cell) && !parseWords(cell)!.type)) return true;
  if (shareOf(cells, (cell) => isOnly('side', cell)) > 0.7) return true;
  const code = cells.some((cell) => /^[-−]/.test(cell)) ? /^[-−+]?1$/ : /^[BSL+]$/i;
  return isStrange && distinct.every((cell) => code.test(cell));
}

function holdsTypes(cells: readonly string[], isStrange: boolean): boolean {
  // Exchanges and accounts have one-letter codes too, so a column of letters must show both.
  const isLetters = isStrange && new Set(cells).size > 1 && cells.every((cell) => /^[CP]E?$/i.test(cell));
  return isLetters || cells.every((cell) => isOnly('type', cell));
}

/** The role that cells show under a heading that does not. */
function roleOfCells(heading: string, cells: readonly string[]): PositionRole | undefined {
  if (shareOf(cells, isOption) >= 0.5) return 'symbol';
  if (isOpinion(heading)) return undefined;
  const isStrange = !heading || natureOf(heading) !== 'harmless';
  // A strategy called "Short put" has legs that are neither.
  const isOfStrategy = /strateg|group|tag/i.test(heading) && cells.some((cell) => /\s/.test(cell));
  if (holdsSides(cells, isStrange) && !isOfStrategy) return 'side';
  if (holdsTypes(cells, isStrange) && !isOfStrategy) return 'type';
  if (cells.some(says('ignore', 'status')) && shareOf(cells, (cell) => parseWords(cell, 'status')) > 0.7)
    return 'status';
  return isStrange && shareOf(cells, (cell) => Object.keys(parseWords(cell) ?? {}).length) > 0.7 ? 'kind' : undefined;
}

function guess(heading: string, cells: readonly string[], headings: Row): Meaning {
  const meanings = meaningsOf(heading);
  // Ones and zeros under "Short" are contracts if there is a "Long" beside it.
  const isAlone = headings.filter((other) => flaggedSide(other)).length === 1;
  const isFlag = (cell: string): boolean => parseYesOrNo(cell) !== undefined && (isAlone || !isNumber(cell));
  if (flaggedSide(heading) && cells.every(isFlag)) return { role: 'side', rank: 0 };
  const byCells = cells.length > 0 ? roleOfCells(heading, cells) : undefined;
  const fitting = meanings.find(({ role }) => cells.length === 0 || holds(role, cells));
  // Any text could be a note or a ticker, but a column of nothing but buys and sells is neither.
  const isVague =
    fitting &&
    (fitting.rank > 0 || /^(?:note|description|kind)$/.test(fitting.role)) &&
    /^(?:side|type)$/.test(byCells ?? '');
  if (fitting && !isVague) return fitting;
  if (byCells) return { role: byCells, rank: BY_CELLS };
  // Under a clear heading, cells that make no sense are faults. "Reference" also heads the numbers of trades.
  const clear = meanings.find(({ role, rank }) => rank === 0 && role !== 'reference');
  if (clear) return clear;
  const isHarmless = natureOf(heading) === 'harmless' || (meanings.length > 0 && natureOf(heading) !== 'term');
  return { role: isHarmless ? 'ignore' : 'unknown', rank: 0 };
}

/** Our own export holds the positions, and then figures from `price` to `fault`. */
export const isExport = (headings: Row): boolean =>
  ['kind', 'quantity', 'price', 'fault'].every((name) => headings.includes(name));

/** With no heading for the quantity, the one column of numbers whose heading is not known must be it. */
function withQuantity(
  columns: readonly Column[],
  cellsOf: (index: number) => string[],
  headings: Row,
): readonly Column[] {
  if (columns.some(({ role }) => AMOUNT_ROLES.includes(role))) return columns;
  const isOpen = ({ role, rank, index }: Column): boolean =>
    role === 'unknown' || (rank !== BY_HAND && !headings[index]);
  const numeric = columns.filter((column) => isOpen(column) && shareOf(cellsOf(column.index), isNumber) > 0.7);
  const hasSymbols = columns.some(({ role }) => role === 'symbol');
  if (numeric.length !== 1 || !hasSymbols) return columns;
  return columns.map((column) => (column === numeric[0] ? { ...column, role: 'quantity', rank: BY_CELLS } : column));
}

/** With no column of symbols or underlyings, one of tickers with a familiar one among them holds the underlying. */
function withUnderlying(
  columns: readonly Column[],
  cellsOf: (index: number) => string[],
  chain?: string,
): readonly Column[] {
  if (columns.some(({ role }) => role === 'symbol' || role === 'underlying')) return columns;
  const isFamiliar = (cell: string): boolean => cell === chain || isKnown(plainTicker(cell));
  const found = columns.find(({ role, rank, index }) => {
    if (rank === BY_HAND || !/^(?:ignore|unknown|description)$/.test(role)) return false;
    return (
      cellsOf(index).some(isFamiliar) && shareOf(cellsOf(index), (cell) => isFamiliar(cell) || isTicker(cell)) > 0.7
    );
  });
  return columns.map((column) => (column === found ? { ...column, role: 'underlying', rank: BY_CELLS } : column));
}

/** `chain` is the quotes' underlying. */
export function columnsOf(
  headings: Row,
  lines: readonly Line[],
  given: Readonly<Record<string, PositionRole>>,
  chain?: string,
): Column[] {
  const byHand: PositionRole[] = [];
  for (const [key, role] of Object.entries(given))
    for (const index of columnsNamed(key, headings)) byHand[index] = role;
  // Titles and totals say nothing of the columns that they stand in.
  const body = lines.filter(({ cells }) => {
    const filled = cells.filter((cell) => !isEmpty(cell));
    return filled.length > 1 && !REMARK.test(filled[0]);
  });
  const cellsOf = (index: number): string[] =>
    spread(
      body.filter(({ cells }) => !isEmpty(cells[index])),
      SAMPLE,
    ).map(({ cells }) => cleaned(cells[index]));
  const isFigure = (index: number): boolean =>
    isExport(headings) && index >= headings.indexOf('price') && index <= headings.indexOf('fault');

  const guessed = headings.map((heading, index): Column => {
    const column = { index, name: heading || `Column ${index + 1}` };
    if (byHand[index]) return { ...column, role: byHand[index], rank: BY_HAND };
    return { ...column, ...(isFigure(index) ? { role: 'ignore', rank: 0 } : guess(heading, cellsOf(index), headings)) };
  });

  /** A column gives way to a better one for its role, unless it fills that one's gaps, as shares beside contracts do. */
  const givesWay = (column: Column): boolean =>
    guessed.some(({ role, rank, index }) => {
      // "Code" or "Product" may head tickers, but not where another column plainly does.
      const isWeakName =
        column.role === 'symbol' && column.rank > 0 && /^(?:symbol|underlying)$/.test(role) && rank === 0;
      if (isWeakName && !cellsOf(column.index).some(isContract)) return true;
      if (role !== column.role || rank >= column.rank || role === 'ignore' || role === 'unknown') return false;
      if (rank === BY_HAND) return true;
      if (WORD_ROLES.includes(role) || role === 'symbol' || isList(role)) return false;
      return lines.some(({ cells }) => !isEmpty(cells[index]) && !isEmpty(cells[column.index]));
    });
  const columns = guessed.map((column) => (givesWay(column) ? { ...column, role: 'ignore' } : column));
  return [...withQuantity(withUnderlying(columns, cellsOf, chain), cellsOf, headings)];
}
