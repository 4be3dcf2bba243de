/** A quote table that keeps coming, in batches. A row replaces the earlier one of its contract. */
import { range } from 'd3-array';
import { InputError } from '../errors';
import { checkRows, checkSize } from '../quotes/limits';
import type { LiveOptions } from '../quotes/chain/written';
import type { DecimalMark } from '../quotes/options';
import { openTables } from '../quotes/read';
import type { Reading } from '../quotes/reading';
import { understand } from '../quotes/table/file';
import { isBlank } from '../quotes/table/headers';
import { hasField, type Layout } from '../quotes/table/layout';
import { quotesVols, TERM_FIELDS } from '../quotes/table/roles';
import type { Row } from '../quotes/table/row';
import { type Sheet, splitBatch } from '../quotes/table/sheet';
import { findTables, quoteRowTest } from '../quotes/table/tables';
import { ContractRows, type Entry } from './contract-rows';
import { withNewVols } from './new-vols';
import { DEFAULT_MAX_AGE, readLive, type Update, updateOf } from './update';

interface Table {
  titles: readonly Row[];
  readonly layout: Layout;
  readonly delimiter?: string;
  readonly decimalMark: DecimalMark;
  contracts: ContractRows;
  /** How many rows the columns' roles were worked out from. */
  readonly judgedRows: number;
}

/** Characters of titles and header that may come before the first rows. */
const LONGEST_OPENING = 10_000;

export class RunningTable {
  /** The text so far, while it holds no table yet. */
  #opening = '';
  #table?: Table;
  #receivedAt = 0;
  /** The last reading, and the rows that have come since. */
  #last?: Reading;
  #renewed: Entry[] = [];
  /** The lines since the last update that were of no use. */
  #passedOver: Row[] = [];

  constructor(
    private readonly name: string,
    private readonly options: LiveOptions,
  ) {}

  /** Takes in a batch. Throws an InputError, and keeps the table as it was, if the batch is no part of it. */
  add(text: string, receivedAt: number): void {
    checkSize(text.length);
    if (this.#table) {
      this.#replace(this.#table, splitBatch(text, this.#table.delimiter), receivedAt);
    } else {
      const whole = this.#opening + text;
      if (whole.length < LONGEST_OPENING) this.#opening = whole;
      this.#table = this.#start(splitBatch(whole), receivedAt);
    }
    this.#receivedAt = receivedAt;
  }

  /** All quotes so far, but for stale ones. It follows an `add` that succeeded. */
  read(): Update {
    const table = this.#table!;
    const stale = table.contracts.removeBefore(this.#receivedAt - 1000 * (this.options.maxAge ?? DEFAULT_MAX_AGE));
    const renewed = this.#renewed.splice(0);
    const last = this.#last;
    // After a reading that fails, the last market lacks a batch.
    this.#last = undefined;
    const surface =
      last && !last.whole && stale === 0 && withNewVols(last.surface, renewed, table.layout, table.decimalMark);
    this.#last = surface ? { ...last, surface } : this.#readAll();
    return updateOf(this.name, this.#withLosses(this.#last, stale), this.#receivedAt);
  }

  #readAll(): Reading {
    const table = this.#table!;
    const { entries } = table.contracts;
    checkRows(entries.length);
    if (entries.length <= 2 * table.judgedRows) return this.#readRows(entries);
    // The first few rows may not have shown what a column means.
    const { main } = findTables(
      [...table.titles, table.layout.headings, ...entries.map(({ row }) => row)],
      this.options,
    );
    this.#table = { ...table, layout: main, contracts: table.contracts.under(main), judgedRows: entries.length };
    return this.#readAll();
  }

  #readRows(entries: readonly Entry[]): Reading {
    const { titles, layout, delimiter } = this.#table!;
    const sheet = { rows: entries.map(({ row }) => row), delimiter };
    const sections = [{ layout, titles, rows: range(entries.length) }];
    const options: LiveOptions = { maxAge: DEFAULT_MAX_AGE, ...this.options, memory: entries };
    const opened = openTables(sheet, { main: layout, sections, footer: [], skippedRows: 0 }, options);
    const reading = readLive(opened, options.date, this.#receivedAt);
    for (const entry of entries) entry.read = undefined;
    if (!quotesVols(layout.quoting!)) return reading;
    for (const quote of reading.quotes) {
      const entry = entries[quote.row - 1];
      entry.read = { row: entry.row, writtenBid: entry.written![0]?.bid ?? NaN, quote };
    }
    return reading;
  }

  #start(sheet: Sheet, receivedAt: number): Table {
    const tables = findTables(sheet.rows, this.options);
    const { facts, conventions } = understand(sheet, tables, this.options);
    const { main: layout, sections } = tables;
    const namesSide = hasField(layout, 'type', 'contract') || layout.legs[0].side;
    if (facts.some(({ expiry, side }) => (expiry && !hasField(layout, ...TERM_FIELDS)) || (side && !namesSide))) {
      throw new InputError(
        'unnamed-contracts',
        'In a table that keeps coming, each row must name its own expiry and type. Here the titles do, so follow it as a file.',
      );
    }
    const { titles, rows } = sections[0];
    const { delimiter } = sheet;
    const table = {
      titles,
      layout,
      delimiter,
      decimalMark: conventions.mark,
      contracts: new ContractRows(layout),
      judgedRows: sheet.rows.length,
    };
    this.#replace(table, { ...sheet, rows: sheet.rows.slice(rows[0]) }, receivedAt);
    return table;
  }

  /** A batch may repeat the header, with its columns in any order, and new titles above it. */
  #replace(table: Table, { rows, isCutOff }: Sheet, receivedAt: number): void {
    const { layout, contracts } = table;
    const isQuoteRow = quoteRowTest(layout);
    const isHeader = (row: Row) => row.filter((cell) => cell && layout.headings.includes(cell)).length > 1;
    const headerAt = isQuoteRow(rows[0]) ? -1 : rows.findIndex(isHeader);
    const body = rows.slice(headerAt + 1, isCutOff ? -1 : undefined);
    const quoted: Row[] = [];
    const passedOver = isCutOff ? [rows.at(-1)!] : [];
    for (const row of headerAt < 0 ? body : inOrderOf(layout.headings, rows[headerAt], body)) {
      if (isQuoteRow(row) && contracts.namesContract(row)) quoted.push(row);
      else if (!isBlank(row)) passedOver.push(row);
    }
    if (quoted.length === 0) throw new InputError('no-table', 'The batch holds no row of quotes.');
    this.#renewed = this.#renewed.concat(contracts.replace(quoted, receivedAt));
    const titles = rows.slice(0, Math.max(0, headerAt));
    if (titles.length > 0 && titles.join('\n') !== table.titles.join('\n')) {
      this.#last = undefined;
      table.titles = titles;
      table.contracts = contracts.under(layout);
    }
    this.#passedOver = this.#passedOver.concat(passedOver);
  }

  #withLosses(reading: Reading, stale: number): Reading {
    const lines = this.#passedOver.splice(0);
    const note = `Passed over lines that name no contract: ${lines.length}, such as "${lines[0]?.join(' ').slice(0, 60)}".`;
    return {
      ...reading,
      dropped: { ...reading.dropped, stale: stale + (reading.dropped.stale ?? 0) },
      assumptions: lines.length > 0 ? [...reading.assumptions, note] : reading.assumptions,
    };
  }
}

/** Rows under their own header, rearranged for the table's. JSON leaves out a field that no record has. */
function inOrderOf(headings: Row, header: Row, rows: Row[]): Row[] {
  if (header.join() === headings.join()) return rows;
  const added = header.find((heading) => !headings.includes(heading));
  if (added !== undefined)
    throw new InputError('other-columns', `The batch has a column "${added}", which the first batch did not have.`);
  const columns = headings.map((heading) => header.indexOf(heading));
  return rows.map((row) => columns.map((column) => row[column] ?? ''));
}
