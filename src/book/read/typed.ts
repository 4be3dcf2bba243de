/** Lines as people type them, with no headings: "SPXW240205C04800000 -10", or "sell 3 SPX 1 Aug 25 4500 put @ 38". */
import { parseSymbol } from '../../quotes/cells/contracts';
import type { Row } from '../../quotes/table/row';
import { instrumentOf } from '../symbols';
import { isEmpty, parseAmount } from './cells';
import { readDescription } from './descriptions';
import { parseWords } from './words';

export const TYPED_HEADINGS = ['symbol', 'quantity', 'multiplier', 'trade price'];

function isName(text: string): boolean {
  if (parseSymbol(text)) return true;
  const described = readDescription(text);
  if (described) return !described.isByName;
  const kind = instrumentOf(text)?.kind;
  return kind === 'future' || (kind === 'share' && !parseAmount(text));
}

const isAmount = (text: string): boolean => parseAmount(text) !== undefined;
const isSide = (text: string): boolean => text.length > 1 && parseWords(text)?.side !== undefined;

/** The quantity stands before the name or after it, in up to three words. A word for the side may open the line. */
function splitLine(line: string): Row | undefined {
  if (line.length > 150) return undefined;
  const [text, price = ''] = line.split(/\s*(?:@|\bat )\s*(?=\$?[\d.])/i);
  const words = text.trim().split(/\s+/);
  const side = isSide(words[0]) ? words.shift() : '';
  for (const count of [1, 2, 3]) {
    const ways = [
      [words.slice(count), words.slice(0, count)],
      [words.slice(0, -count), words.slice(-count)],
    ].map((parts) => parts.map((part) => part.join(' ').replace(/:$/, '')));
    const [name, amount] = ways.find(([name, amount]) => isAmount(amount) && isName(name) && !/^x /i.test(name)) ?? [];
    if (name) return [name, `${side} ${amount}`.trim(), '', price];
  }
  return undefined;
}

/** A symbol, a quantity and perhaps a multiplier and a side, where the first number is the quantity. */
function splitCells(cells: readonly string[]): Row | undefined {
  const sides = cells.filter((cell) => isSide(cell) || /^[BS]$/.test(cell));
  const amounts = cells.filter((cell) => isAmount(cell));
  const names = cells.filter((cell) => !sides.includes(cell) && !amounts.includes(cell));
  if (names.length === 2 && amounts.length + sides.length === 0) return names;
  if (names.length !== 1 || amounts.length > 2 || sides.length > 1) return undefined;
  return [names[0], [...sides, ...amounts.slice(0, 1)].join(' '), amounts[1] ?? ''];
}

/** Each row under `TYPED_HEADINGS`, or undefined where the rows are no such lines. */
export function typedRows(rows: readonly Row[], delimiter = '\t'): Row[] | undefined {
  const typed: Row[] = [];
  for (const row of rows) {
    const cells = row.map((cell) => cell.trim()).filter((cell) => !isEmpty(cell));
    // The comma in "SPX 1,500" is no delimiter.
    const isOneLine =
      cells.length === 1 || (delimiter === ',' && !isName(cells[0] ?? '') && /\s/.test(row.join().trim()));
    const split =
      (isOneLine && splitLine(row.join(delimiter).replace(/[,;\s]+$/, ''))) ||
      (cells.length < 2 ? [cells[0] ?? ''] : splitCells(cells));
    if (!split) return undefined;
    typed.push(split);
  }
  return typed.some(([name, amount]) => amount && isName(name)) ? typed : undefined;
}
