/** Reads positions from a table, and accounts for every cell: it is used, passed over and listed, or refused by name. */
import { InputError } from '../../errors';
import { UnclearError } from '../../quotes/errors';
import { checkColumnNames, listHeadings } from '../../quotes/table/layout';
import { loadSheet, type Sheet } from '../../quotes/table/sheet';
import { checkBookSize, FIELDS, type Position } from '../position';
import { placeOnChain } from '../underlyings';
import { isEmpty, type Spelling } from './cells';
import { checkCurrencies, checkLevels, checkLoose, checkQuantities } from './rows/checks';
import { BY_CELLS, type Column, columnsOf, isExport } from './columns';
import { type Draft, draftOf, exportedDraft } from './rows/draft';
import { Notes } from './rows/notes';
import { applySide, checkSides } from './rows/quantity';
import { type AsideRow, describeAside, type PositionOptions, type PositionReading } from './reading';
import { AMOUNT_ROLES, isPositionRole, NAMING_ROLES, POSITION_ROLES } from './roles';
import { settleSize } from './rows/size';
import { findSpelling, type Layout } from './spelling';
import { applyHeadings, setAsideEarlierDays, setAsideEmpty, setAsideLots } from './rows/statement';
import { findPositionTables, type Line, POSITIONS, type Tables } from './tables';
import { type Context, settleTerms } from './rows/terms';

/** A sheet's tables, with the role of each column. */
export interface Layouts extends Tables {
  readonly tables: readonly Layout[];
}

export const loadPositionSheet = (input: Uint8Array | string): Promise<Sheet> => loadSheet(input, undefined, POSITIONS);

/** Columns that are given by number are those of the first table, and of any with its headings. */
export function findLayouts(sheet: Sheet, { columns = {}, market }: PositionOptions): Layouts {
  const stray = Object.values(columns).find((role): boolean => !isPositionRole(role));
  if (stray !== undefined) {
    throw new InputError(
      'bad-option',
      `"${stray}" is no role. The roles are ${Object.keys(POSITION_ROLES).join(', ')}.`,
    );
  }
  const found = findPositionTables(sheet);
  const byHeading = Object.fromEntries(Object.entries(columns).filter(([key]) => !/^#\d+$/.test(key)));
  const first = found.tables[0].headings.join();
  const tables = found.tables.map((table) => ({
    ...table,
    columns: columnsOf(
      table.headings,
      table.lines,
      table.headings.join() === first ? columns : byHeading,
      market?.underlying,
    ),
  }));
  return { ...found, tables };
}

function checkRoles({ tables }: Layouts, { columns }: PositionOptions): void {
  checkColumnNames(
    [...new Set(tables.map(({ headings }) => headings.join('\0')))].flatMap((joined) => joined.split('\0')),
    columns,
  );
  for (const { headings, columns: found } of tables) {
    const lacks = (roles: readonly string[]): boolean => !found.some(({ role }) => roles.includes(role));
    if (!lacks(AMOUNT_ROLES) && !lacks(NAMING_ROLES)) continue;
    const wanted = lacks(AMOUNT_ROLES) ? 'quantity' : 'symbol, kind or strike';
    throw new UnclearError(
      'no-positions',
      `The table needs a column headed ${wanted}. ${listHeadings(headings)}`,
      'columns',
    );
  }
}

/** An unquoted 1,000 makes two cells, and moves the rest of its row. */
function checkWidths(drafts: readonly Draft[], { headings }: Layout): void {
  const isWide = ({ line }: Draft): boolean => line.cells.length > headings.length;
  const usual = drafts.find((draft) => !draft.aside && !isWide(draft));
  for (const draft of drafts.filter(isWide)) {
    const { cells } = draft.line;
    const isSplit =
      usual && cells.some((cell, i) => /^\d{3}(?:\.\d+)?$/.test(cell) && /^[-+$]?\d{1,3}$/.test(cells[i - 1]));
    if (isSplit || !cells.slice(headings.length).every((cell) => isEmpty(cell))) {
      draft.refuse(
        `the row has ${cells.length} cells under ${headings.length} headings, as where a number has a comma in it`,
      );
    }
  }
}

function draftsOf(layout: Layout, spelling: Spelling, context: Context): Draft[] {
  if (isExport(layout.headings)) return layout.lines.map((line) => exportedDraft(line, layout.columns, spelling));
  const drafts = layout.lines.map((line) => draftOf(line, layout.columns, spelling));
  drafts.forEach(applySide);
  applyHeadings(drafts, layout, context.notes);
  setAsideEmpty(drafts);
  setAsideEarlierDays(drafts, layout, spelling, context.notes);
  setAsideLots(drafts, layout, context.notes);
  checkWidths(drafts, layout);
  checkSides(drafts, layout.columns, context.notes);
  for (const draft of drafts.filter(({ aside }) => !aside)) {
    settleTerms(draft, context);
    settleSize(draft, context);
    // A style of exercise does not make a contract any less listed, so it becomes the kind only now.
    if (draft.words.exercise) draft.fields.kind ??= draft.words.exercise;
    checkLoose(draft);
  }
  return drafts;
}

const POSITION_FIELDS = ['kind', 'symbol', 'underlying', 'quantity', 'multiplier', ...FIELDS.keys(), 'note'];

function positionOf({ fields, fault }: Draft): Position {
  const position: Record<string, string | number> = {};
  for (const name of POSITION_FIELDS) if (name in fields) position[name] = fields[name];
  return fault ? { ...position, unread: fault } : position;
}

const asideRow = ({ row, cells }: Line, reason: AsideRow['reason'], name?: string): AsideRow => ({
  row,
  reason,
  ...(name && { name: name.slice(0, 40) }),
  text: cells
    .slice(0, 20)
    .filter((cell) => cell.trim())
    .join(', ')
    .slice(0, 100),
});

/** Returns the underlying of each row that it sets aside. */
function setAsideOthers(drafts: readonly Draft[], { market, notes }: Context): Map<Draft, string> {
  if (!market) return new Map();
  const { underlying, others } = placeOnChain(
    drafts.map(({ fields }) => fields),
    market,
  );
  if (!market.underlying && underlying)
    notes.assume(`The quotes name no underlying. Took them for ${underlying}’s, whose strikes fit their spot.`);
  else if (!market.underlying && others.some(Boolean))
    notes.assume('The quotes name no underlying. Name theirs to value the rows that are on it.');
  const names = new Map(drafts.flatMap((draft, i) => (others[i] ? [[draft, others[i]] as const] : [])));
  for (const draft of names.keys()) draft.aside = 'other-underlying';
  return names;
}

function passedOverIn(tables: readonly Layout[], drafts: readonly Draft[]): string[] {
  const unused = new Set<Column>();
  for (const draft of drafts) {
    for (const { column } of draft.loose) if (column.role !== 'description' && !draft.fault) unused.add(column);
    for (const role of Object.keys(draft.fields)) {
      const column = draft.sourceOf(role)?.column;
      if (column && !POSITION_FIELDS.includes(role) && !draft.fault) unused.add(column);
    }
  }
  const isPassedOver = (column: Column, lines: readonly Line[]): boolean =>
    unused.has(column) || (column.role === 'ignore' && lines.some(({ cells }) => !isEmpty(cells[column.index])));
  return [
    ...new Set(
      tables.flatMap(({ columns, lines }) =>
        columns.filter((column) => isPassedOver(column, lines)).map(({ name }) => name),
      ),
    ),
  ];
}

/** The reading may have no position, where every row is set aside. */
export function readLayouts(sheet: Sheet, layouts: Layouts, options: PositionOptions): PositionReading {
  if (sheet.isCutOff)
    throw new InputError('cut-off', 'The file ends in the middle of a row, so it may lack positions.');
  checkRoles(layouts, options);
  const { tables, others, titles, areTrades } = layouts;
  const notes = new Notes();
  const context = { market: options.market, notes };
  if (areTrades) notes.assume('The file lists trades and no positions. Each trade became a position.');
  for (const { name, role, rank } of tables.flatMap(({ columns }) => columns)) {
    if (rank === BY_CELLS && role !== 'ignore')
      notes.assume(`Took "${name}" for the ${POSITION_ROLES[role].toLowerCase()}, by what it holds.`);
  }
  const spelling = findSpelling(
    tables,
    { ...sheet, titles: titles.flatMap(({ cells }) => cells) },
    options,
    notes.assume,
  );
  const drafts = tables.flatMap((layout) => draftsOf(layout, spelling, context));
  const otherNames = setAsideOthers(
    drafts.filter(({ aside }) => !aside),
    context,
  );
  const kept = drafts.filter(({ aside }) => !aside);
  checkBookSize(kept.length);
  checkCurrencies(kept);
  checkQuantities(kept, context);
  for (const draft of kept) {
    checkLevels(draft, context, sheet.isWorkbook);
    if (draft.assumedSize) notes.assume(draft.assumedSize);
  }

  const setAside = [
    ...titles.map((line) => asideRow(line, 'remark')),
    ...others.flatMap(({ title, lines }) => lines.map((line) => asideRow(line, 'other-table', title))),
    ...drafts.flatMap((draft) => (draft.aside ? [asideRow(draft.line, draft.aside, otherNames.get(draft))] : [])),
  ];
  return {
    positions: kept.map(positionOf),
    rows: kept.map(({ line }) => line.row),
    setAside: setAside.sort((a, b) => a.row - b.row),
    passedOver: passedOverIn(tables, kept),
    assumptions: [...notes.assumptions],
    doubts: notes.doubts,
  };
}

export function noPositions({ setAside }: PositionReading, { market }: PositionOptions): InputError {
  const onChain =
    market?.underlying && setAside.some(({ reason }) => reason === 'other-underlying')
      ? ` on ${market.underlying}`
      : '';
  return new InputError('no-positions', [`The file has no position${onChain}.`, ...describeAside(setAside)].join(' '));
}

/** Takes what `readQuotes` takes, and gives the positions with an account of all that was not used. */
export async function readPositionFile(
  input: Uint8Array | string,
  options: PositionOptions = {},
): Promise<PositionReading> {
  const sheet = await loadPositionSheet(input);
  const reading = readLayouts(sheet, findLayouts(sheet, options), options);
  if (reading.positions.length === 0) throw noPositions(reading, options);
  return reading;
}

/** The positions alone, on whatever underlying. */
export const readPositions = async (input: Uint8Array | string): Promise<Position[]> =>
  (await readPositionFile(input)).positions;
