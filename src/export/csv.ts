import Papa from 'papaparse';
import type { Cell } from '../text-table';

/** Ten digits are more than any figure here is good to. One that is missing becomes a blank. */
export function tidy(cell: Cell): Cell {
  if (typeof cell !== 'number') return cell;
  return Number.isFinite(cell) ? +cell.toPrecision(10) : undefined;
}

/** Papa's own pattern misses text of several lines. */
const FORMULA = /^(?:\s*[-+=@]|[\t\r])/;

/** Text that a spreadsheet would run as a formula is escaped, and numbers stay numbers. */
export function toCsv(rows: readonly (readonly Cell[])[], newline = '\r\n'): string {
  const cells = rows.map((row) => row.map(tidy));
  return `${Papa.unparse(cells, { escapeFormulae: FORMULA, newline })}${newline}`;
}
