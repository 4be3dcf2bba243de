/** The account that the reader gives of a file of positions. */
import { group } from 'd3-array';
import type { Market } from '../../market/surface';
import type { QuoteOptions } from '../../quotes/options';
import type { Position } from '../position';
import type { PositionRole } from './roles';

/** What the user may settle or overrule. */
export interface PositionOptions extends Pick<QuoteOptions, 'dateOrder' | 'decimalMark'> {
  /** Roles by column heading, or by `#` and the column's number from 1. */
  readonly columns?: Readonly<Record<string, PositionRole>>;
  /** The quotes that the positions will be valued on. Rows on other underlyings are then set aside, and levels are judged by its spot. */
  readonly market?: Market;
}

/** Why a row is no position of this book. */
export const ASIDE_REASONS = {
  'other-underlying': 'on other underlyings',
  'other-asset': 'of other kinds of asset',
  'other-table': 'of other tables',
  lot: 'of lots that another row sums up',
  'earlier-day': 'of earlier days',
  closed: 'closed or cancelled',
  'no-quantity': 'with no quantity',
  remark: 'of titles, totals and remarks',
} as const;

export type AsideReason = keyof typeof ASIDE_REASONS;

export interface AsideRow {
  /** In the file, from 1. */
  readonly row: number;
  readonly reason: AsideReason;
  /** The underlying, or the table's title. */
  readonly name?: string;
  /** The start of its cells. */
  readonly text: string;
}

export interface PositionReading {
  /** One that could not be read is here too, and has a fault when it is valued. */
  readonly positions: Position[];
  /** Each position's row in the file, from 1. */
  readonly rows: readonly number[];
  readonly setAside: readonly AsideRow[];
  /** The headings of the columns that hold something and were not used. */
  readonly passedOver: readonly string[];
  /** What the reader took for granted, in sentences for the user. */
  readonly assumptions: readonly string[];
  /** What was read as it is written but looks like a slip, in sentences that name the row. */
  readonly doubts: readonly string[];
}

const MOST_NAMED = 12;

function someOf(items: readonly (string | number)[]): string {
  const more = items.length > MOST_NAMED ? ` and ${items.length - MOST_NAMED} more` : '';
  return items.slice(0, MOST_NAMED).join(', ') + more;
}

/** For example "Set aside 2 rows on other underlyings (QQQ): 9, 10." */
export function describeAside(setAside: readonly AsideRow[]): string[] {
  const byReason = group(setAside, ({ reason }) => reason);
  return Object.entries(ASIDE_REASONS).flatMap(([reason, words]) => {
    const rows = byReason.get(reason as AsideReason);
    if (!rows) return [];
    const names = [...new Set(rows.flatMap(({ name }) => name || []))];
    const count = rows.length === 1 ? '1 row' : `${rows.length} rows`;
    const which = `${rows.length === 1 ? 'row' : 'rows'} ${someOf(rows.map(({ row }) => row))}`;
    return `Set aside ${count} ${words}${names.length > 0 ? ` (${someOf(names)})` : ''}: ${which}.`;
  });
}

export const describePassedOver = (headings: readonly string[]): string[] =>
  headings.length > 0
    ? [`Passed over the ${headings.length > 1 ? 'columns' : 'column'} ${headings.slice(0, 60).join(', ')}.`]
    : [];

/** The whole account, in sentences. */
export function describeReading({ setAside, passedOver, assumptions, doubts }: PositionReading): string[] {
  return [...assumptions, ...describePassedOver(passedOver), ...describeAside(setAside), ...doubts];
}
