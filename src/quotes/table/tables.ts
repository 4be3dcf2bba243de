/** Divides a sheet into runs of quotes, each with its layout and the titles above it. */
import { greatest, group, sum } from 'd3-array';
import { InputError } from '../../errors';
import { parseContract } from '../cells/contracts';
import { isNumber } from '../cells/numbers';
import type { QuoteOptions } from '../options';
import { quantile, spread } from '../statistics';
import { type Header, isBlank, isLabel, isTerm, matrixHeaders, namedHeaders, unnamedHeaders } from './headers';
import { cellOf, hasField, isComplete, type Layout, layoutOf } from './layout';
import { type Field, QUOTE_FIELDS, STRIKE_FIELDS, TERM_FIELDS } from './roles';
import type { Row } from './row';

export interface Section {
  readonly layout: Layout;
  /** The rows since the last section that hold no quotes: titles, an expiry's heading, other tables. */
  readonly titles: readonly Row[];
  /** Indices into the sheet. */
  readonly rows: number[];
}

export interface Tables {
  /** The layout with the most rows. One by strike comes before one by delta, which needs conventions to be read. */
  readonly main: Layout;
  readonly sections: readonly Section[];
  readonly footer: readonly Row[];
  /** Rows of tables that do not quote as the main one does, such as vols beside prices, or deltas beside strikes. */
  readonly skippedRows: number;
}

interface Table extends Header {
  readonly end: number;
  readonly layout: Layout;
}

const TITLE_ROWS = 5;
export const REMARK = /^\s*(?:#\s|```|.*\p{L}:\s*$|(?:grand |sub-?)?totals?\b|(?:sum|summe|average|count|gesamt)\b)/iu;
const filled = (row: Row) => row.reduce((count, cell) => count + (cell.trim() ? 1 : 0), 0);
const sizeOf = (tables: readonly Table[]) => sum(tables.map(({ at, end }) => end - at));

/** Rows to guess roles from: the first ones, which run through whole smiles, and a spread of the rest. */
function sampleOf(all: readonly Row[]): Row[] {
  const rows = all.length > 1000 ? [...all.slice(0, 400), ...spread(all.slice(400), 600)] : all;
  const usual = quantile(rows.map(filled), 0.75);
  return rows.filter((row) => filled(row) > Math.max(1, usual / 3) && !REMARK.test(row[0]));
}

/** R writes row names in a first column that the header leaves out. */
function hasRowNames({ headings, axis }: Header, body: readonly Row[]): boolean {
  const isName = (cell: string, i: number) => (/^\d+$/.test(cell) || parseContract(cell)) && cell !== body[i - 1]?.[0];
  const isLonger = (row: Row) => row.length === headings.length + 1 && row.at(-1) !== '';
  return !axis && body.length > 0 && body.every((row, i) => isLonger(row) && isName(row[0], i));
}

/** Tables under the same header share one layout, guessed from all their rows. */
function tablesUnder(headers: readonly Header[], rows: readonly Row[], columns: QuoteOptions['columns']): Table[] {
  const spans = headers.map((header, i) => ({ ...header, end: headers[i + 1]?.at ?? rows.length }));
  const tables = [...group(spans, ({ headings }) => headings.join('\t')).values()].flatMap((members) => {
    const [first] = members;
    const body = sampleOf(([] as Row[]).concat(...spread(members, 20).map(({ at, end }) => rows.slice(at + 1, end))));
    const header = hasRowNames(first, body) ? { ...first, headings: ['', ...first.headings] } : first;
    const layout = layoutOf(
      header,
      body,
      rows.slice(Math.max(0, first.at - TITLE_ROWS), Math.max(0, first.at)),
      columns,
    );
    return members.map((span) => ({ ...span, layout }));
  });
  return tables.sort((a, b) => a.at - b.at);
}

function locate(rows: readonly Row[], columns: QuoteOptions['columns']): Table[] {
  const named = namedHeaders(rows);
  const guessed = tablesUnder(named, rows, undefined);
  if (guessed.some(({ layout }) => isComplete(layout))) {
    // A table with no strikes is the underlying's own quote, and is read with the titles.
    const tables = columns ? tablesUnder(named, rows, columns) : guessed;
    return tables.filter((_, i) => hasField(guessed[i].layout, ...STRIKE_FIELDS));
  }
  const matrices = matrixHeaders(rows);
  return tablesUnder(matrices.length > 0 ? matrices : unnamedHeaders(rows), rows, columns);
}

/** Tells a row of quotes, even a damaged one, from a title or a total. */
export function quoteRowTest(layout: Layout): (row: Row) => boolean {
  const [leg] = layout.legs;
  const keys = (['strike', 'moneyness', 'log-moneyness', 'delta'] as const).filter((field) => field in leg.columns);
  const labels = [...keys, ...TERM_FIELDS.filter((field) => field in leg.columns)];
  const hasQuote = (row: Row) =>
    layout.legs.some((each) => QUOTE_FIELDS.some((field) => isNumber(cellOf(row, each, field))));
  const holds = (row: Row, fields: readonly Field[], test: (cell: string) => unknown) =>
    fields.some((field) => test(cellOf(row, leg, field)) || test(cellOf(row, layout.legs.at(-1)!, field)));

  return (row) => {
    if (REMARK.test(row[0])) return false;
    if (leg.fixed) return hasQuote(row) && (labels.length === 0 || holds(row, labels, isLabel));
    if (holds(row, keys, isNumber)) return row.length > 3 || filled(row) > 2 || layout.headings.length < 3;
    if (holds(row, ['contract'], parseContract)) return true;
    return filled(row) >= 0.6 * filled(layout.headings) && (hasQuote(row) || (!layout.quoting && row.some(isNumber)));
  };
}

export function findTables(rows: readonly Row[], { columns }: QuoteOptions): Tables {
  const found = locate(rows, columns);
  const byStrike = found.filter(({ layout }) => isComplete(layout) && !hasField(layout, 'delta'));
  const isByDelta = ({ layout }: Table) => hasField(layout, 'delta');
  const main = greatest(
    group(byStrike.length > 0 && found.some(isByDelta) ? byStrike : found, ({ layout }) => layout),
    ([, members]) => sizeOf(members),
  )?.[0];
  if (!main) {
    const cause = rows.every(isBlank)
      ? 'The file is empty.'
      : 'Found no table of quotes: no header with rows of numbers under it.';
    throw new InputError('no-table', cause);
  }

  const sections: Section[] = [];
  let titles: Row[] = [];
  let skippedRows = 0;
  let next = 0;
  const addTitles = (end: number) => {
    for (; next < end; next++) if (!isBlank(rows[next])) titles.push(rows[next]);
  };
  for (const { at, end, layout } of found) {
    addTitles(at);
    next = at + 1;

    // A matrix's corner cell may hold the quote date.
    if (layout.legs[0].fixed && isTerm(layout.headings[0])) titles.push([layout.headings[0]]);
    const isQuoteRow = quoteRowTest(layout);
    const isLikeMain = layout.quoting === main.quoting && hasField(layout, 'delta') === hasField(main, 'delta');
    let section: Section | undefined;
    for (; next < end; next++) {
      if (!isQuoteRow(rows[next])) {
        if (!isBlank(rows[next])) titles.push(rows[next]);
        continue;
      }
      if (!isLikeMain) {
        skippedRows++;
        continue;
      }
      if (!section || titles.length > 0) {
        sections.push((section = { layout, titles, rows: [] }));
        titles = [];
      }
      section.rows.push(next);
    }
  }
  addTitles(rows.length);
  return { main, sections, footer: titles, skippedRows };
}
