/** Reads what one row says of a quote, whatever the other rows say. */
import memoizeLast from 'memoize-one';
import type { Exercise, Side } from '../../market/surface';
import { type OptionSymbol, parseContract, parseName } from '../cells/contracts';
import { parseDelta } from '../cells/deltas';
import { isMissing } from '../cells/numbers';
import type { QuoteOptions } from '../options';
import { memoize } from '../statistics';
import { parseExercise, parseFlag } from '../table/contents';
import type { QuoteFile } from '../table/file';
import { isAtTheMoney } from '../table/headers';
import { hasField, type Layout, type Leg } from '../table/layout';
import { type Field, SHARED_FIELDS, SIDED_FIELDS } from '../table/roles';
import type { Row } from '../table/row';
import type { Facts } from '../table/titles';
import type { Quote } from './chain';
import { type Deliverable, deliverableOf } from './deliverables';
import { AT_THE_MONEY } from './scale';
import { typeOf } from './type-words';
import { type Names, namesOf } from './underlyings';

type OwnFields =
  'strike' | 'bid' | 'ask' | 'midPlace' | 'excluded' | 'forward' | 'spot' | 'inPercent' | 'untraded' | 'delta';

/** The titles' forward, spot and side are not in it. */
export interface WrittenQuote extends Readonly<Pick<Quote, OwnFields>> {
  readonly side?: Side;
  readonly contract?: OptionSymbol;
  readonly names: Names;
  readonly exercise?: Exercise;
  readonly dividendSchedule?: string;
  readonly deliverable: Deliverable;
  /** All that decides its series, as one text. */
  readonly term: string;
  readonly fault?: 'contradictory' | 'unreadable';
}

/** A quote, or none, for each leg of a row. */
type WrittenRow = readonly (WrittenQuote | undefined)[];

/** It holds while the header and the titles stay the same. */
export interface RowMemory {
  written?: WrittenRow;
}

/** For quotes that keep coming. */
export interface LiveOptions extends QuoteOptions {
  /** Seconds. A quote is stale when it is this much older than the newest. */
  readonly maxAge?: number;
  /** In step with the sheet's rows. The reader notes there what each row says, and reads no row twice. */
  readonly memory?: readonly (RowMemory | undefined)[];
}

type Cells = Record<Field, (row: Row) => string>;

/** As `cellOf`, with each field's column looked up once instead of in every row. */
function cellsOf({ columns, fixed }: Leg): Cells {
  const cellIn = (column: number | undefined, otherwise: string) => (row: Row) =>
    column === undefined ? otherwise : (row[column] ?? '');
  const fields = Object.keys({ ...SIDED_FIELDS, ...SHARED_FIELDS }) as Field[];
  return Object.fromEntries(fields.map((field) => [field, cellIn(columns[field], fixed?.[field] ?? '')])) as Cells;
}

/** A stray delimiter pushes numbers past the last heading, and every cell before them out of place. */
function overflows(row: Row, width: number): boolean {
  return row.length > width && row.slice(width).some((cell) => /^[\d\s.,-]*\d\s*$/.test(cell));
}

/** A mid outside its own spread is passed over. */
const placeOf = (mid: number, bid: number, ask: number): number | undefined =>
  mid > bid && mid < ask ? (mid - bid) / (ask - bid) : undefined;

export const isByDelta = (layout: Layout): boolean =>
  hasField(layout, 'delta') && !hasField(layout, 'strike', 'contract');

/** It gives undefined for an empty half of a row, or a hole in a matrix. */
function legReader(
  { conventions: { number, mark }, tables: { main } }: QuoteFile,
  layout: Layout,
  leg: Leg,
  options: QuoteOptions,
): (row: Row, facts: Facts) => WrittenQuote | undefined {
  const cell = cellsOf(leg);
  const { columns } = leg;
  const bidIn = cell[main.quoting![0]];
  const askIn = cell[main.quoting!.at(-1)!];
  const byDelta = isByDelta(main);
  const sideOf = memoize((text: string) => typeOf(text, options));
  // Most rows are of the same series as the one before, and comparing costs far less than joining.
  const termOf = memoizeLast((...parts: unknown[]) => parts.join('|'));

  function strikeOf(row: Row, named: { strike: number } | undefined): number {
    // The column comes first, since spreadsheets cut long symbols short.
    const text = cell.strike(row) || cell.moneyness(row) || cell['log-moneyness'](row);
    if (text === '' && columns.strike === undefined) return named?.strike ?? NaN;
    const strike = number(text);
    return Number.isNaN(strike) && isAtTheMoney(text) ? AT_THE_MONEY : strike;
  }

  return (row, facts) => {
    const bidText = bidIn(row);
    const askText = askIn(row);
    const bid = number(bidText);
    const ask = number(askText);
    if (layout.legs.length > 1 && Number.isNaN(bid) && isMissing(bidText) && isMissing(askText)) return undefined;

    const contract = parseContract(cell.contract(row));
    const named = contract ?? (columns.name === undefined ? undefined : parseName(cell.name(row), mark));
    const names = namesOf(row, leg, facts, contract);
    const type = sideOf(cell.type(row));
    const delta = byDelta ? parseDelta(cell.delta(row)) : undefined;
    const strike = byDelta ? (delta ? 1 : NaN) : strikeOf(row, named);
    const isContradictory = type && contract && type !== contract.side && !leg.side;
    const isGarbled = (Number.isNaN(bid) && !isMissing(bidText)) || (Number.isNaN(ask) && !isMissing(askText));
    const isUnreadable = isGarbled || Number.isNaN(strike) || overflows(row, layout.headings.length);
    return {
      side: leg.side ?? type ?? named?.side,
      strike,
      bid,
      ask,
      midPlace: columns.iv === undefined ? undefined : placeOf(number(cell.iv(row)), bid, ask),
      excluded: columns.used !== undefined && parseFlag(cell.used(row)) === false,
      forward: number(cell.forward(row)),
      spot: number(cell.spot(row)),
      inPercent: bidText.includes('%'),
      untraded: columns.volume !== undefined && !(number(cell.volume(row)) > 0),
      delta,
      contract,
      names,
      exercise: columns.exercise === undefined ? undefined : parseExercise(cell.exercise(row)),
      dividendSchedule: columns.dividends === undefined ? undefined : cell.dividends(row),
      deliverable: deliverableOf(cell.special(row), cell.size(row), facts, names),
      term: termOf(
        cell.expiry(row),
        cell.years(row) || cell.days(row) || cell.weeks(row) || cell.months(row),
        contract?.expiry ?? facts.expiry?.day,
        names.root,
        cell.settlement(row) || facts.settlement,
      ),
      fault: isContradictory ? 'contradictory' : isUnreadable ? 'unreadable' : undefined,
    };
  };
}

/** Reads the rows under one header, by their places in the sheet. */
export function rowReader(
  file: QuoteFile,
  layout: Layout,
  options: LiveOptions,
): (at: number, facts: Facts) => WrittenRow {
  const readers = layout.legs.map((leg) => legReader(file, layout, leg, options));
  const read = (row: Row, facts: Facts): WrittenRow => readers.map((readLeg) => readLeg(row, facts));
  const { rows } = file.sheet;
  const { memory } = options;
  return (at, facts) => {
    const kept = memory?.[at];
    return kept ? (kept.written ??= read(rows[at], facts)) : read(rows[at], facts);
  };
}
