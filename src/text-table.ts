/** Tables of figures as text. */
import { range } from 'd3-array';

export type Cell = string | number | null | undefined;

/** Keeps four significant digits, which is more than a table's reader can use. Counts stay whole. */
export const rounded = (value: number): number => (Number.isInteger(value) ? value : +value.toPrecision(4));

export function formatCell(cell: Cell): string {
  if (typeof cell === 'string') return cell;
  return Number.isFinite(cell) ? String(rounded(cell!)) : '–';
}

/** As Markdown, padded to read well in a terminal too. */
export function formatTable({
  columns,
  rows,
}: {
  columns: readonly string[];
  rows: readonly (readonly Cell[])[];
}): string {
  const cells = [columns, ...rows.map((row) => row.map(formatCell))];
  const widths = range(columns.length).map((i) => Math.max(3, ...cells.map((row) => row[i].length)));
  const line = (row: readonly string[]): string => `| ${row.map((cell, i) => cell.padEnd(widths[i])).join(' | ')} |`;
  return cells
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map(line)
    .join('\n');
}

export const listed = (items: readonly string[]): string => new Intl.ListFormat('en-GB').format(items);
