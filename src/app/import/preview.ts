/** What the reader makes of a sheet, in a form small enough to leave its worker. */
import { group } from 'd3-array';
import type { Side } from '../../market/surface';
import type { DropReason } from '../../quotes/chain/drop-reasons';
import type { QuoteOptions } from '../../quotes/options';
import { openTables } from '../../quotes/read';
import type { OpenedQuotes, Reading } from '../../quotes/reading';
import { hasField } from '../../quotes/table/layout';
import { quotesVols, type Role } from '../../quotes/table/roles';
import type { Sheet } from '../../quotes/table/sheet';
import { findTables, type Tables } from '../../quotes/table/tables';
import { placesIn } from '../../timeline/read';
import type { RoledTable } from './ColumnRoles';
import { type Problem, problemOf } from './problem';
import { type FileSnapshot, fileSnapshot } from './snapshots';

export type Outcome = DropReason | 'kept';

export interface Example {
  readonly row: number;
  readonly expiry?: string;
  readonly T: number;
  readonly side?: Side;
  readonly strike: number;
  readonly bid: number;
  readonly ask: number;
  readonly vol: number;
}

export interface Result extends Pick<Reading, 'surface' | 'dropped' | 'assumptions' | 'day' | 'days' | 'underlying'> {
  readonly snapshot: FileSnapshot;
  /** How many snapshots the whole file holds. */
  readonly snapshotCount: number;
  /** These decide which settings apply. */
  readonly inVols: boolean;
  readonly byDelta: boolean;
  /** The first quotes with each outcome. */
  readonly examples: Partial<Record<Outcome, readonly Example[]>>;
}

/** It has a result or a problem, and the table as far as one was found. */
export interface Preview {
  readonly options: QuoteOptions;
  readonly table?: RoledTable<Role>;
  /** Known even where the chosen day cannot be read. */
  readonly days?: readonly string[];
  readonly result?: Result;
  readonly problem?: Problem;
}

const SAMPLE_ROWS = 4;
const EXAMPLES = 500;

function tablePreview({ rows }: Sheet, { main, sections }: Tables): RoledTable<Role> {
  const first = sections.find(({ layout }) => layout === main)?.rows.slice(0, SAMPLE_ROWS) ?? [];
  return { headings: main.headings, roles: main.roles, rows: first.map((at) => rows[at]) };
}

function resultOf(name: string, opened: OpenedQuotes, { main }: Tables, options: QuoteOptions): Result {
  // A date box that is being typed in is empty.
  const reading = opened.readDay(options.date || undefined, options.snapshot);
  const { assumptions, day, days, underlying, quotes } = reading;
  const { excluded, ...dropped } = reading.dropped;
  const examples = [...group(quotes, ({ dropped = 'kept' }) => (dropped === 'excluded' ? 'kept' : dropped))].map(
    ([outcome, members]) => [
      outcome,
      members.slice(0, EXAMPLES).map(({ row, series, side, strike, bid, ask, vol }): Example => ({
        row,
        expiry: series?.expiry,
        T: series?.T ?? NaN,
        side,
        strike,
        bid,
        ask,
        vol,
      })),
    ],
  );
  const place = { date: days.length > 1 ? day : days[0], snapshot: reading.snapshot };
  const snapshot = fileSnapshot(name, reading, place, options);
  return {
    snapshot,
    snapshotCount: placesIn(opened).length,
    surface: snapshot.market,
    dropped,
    assumptions: excluded ? [...assumptions, `Quotes that the file excludes: ${excluded}.`] : assumptions,
    day,
    days,
    underlying,
    inVols: quotesVols(main.quoting!),
    byDelta: hasField(main, 'delta'),
    examples: Object.fromEntries(examples),
  };
}

export function previewOf(name: string, sheet: Sheet, options: QuoteOptions, found?: Tables): Preview {
  let table: RoledTable<Role> | undefined;
  let days: readonly string[] | undefined;
  try {
    const tables = found ?? findTables(sheet.rows, options);
    table = tablePreview(sheet, tables);
    const opened = openTables(sheet, tables, options);
    days = opened.days;
    return { options, table, days, result: resultOf(name, opened, tables, options) };
  } catch (error) {
    return { options, table, days, problem: problemOf(error) };
  }
}
