/** Reads positions from a table. A cell that makes no sense stays as it is, for the book to name. */
import { InputError } from '../../errors';
import { isoDate } from '../../market/days';
import { dateOrderOf, parseDate } from '../../quotes/cells/dates';
import { parseContract, parseSide } from '../../quotes/cells/contracts';
import { decimalMarkOf, isMissing, isNumber, parseNumber } from '../../quotes/cells/numbers';
import type { Row } from '../../quotes/table/row';
import { loadSheet, type Sheet } from '../../quotes/table/sheet';
import { REMARK } from '../../quotes/table/tables';
import { checkBookSize, FIELDS, type Position } from '../position';
import { vixFutureExpiry } from '../vix-symbols';

/** Other headings of a position's fields, in lower case and letters alone. */
const SYNONYMS: Record<string, string> = {
  quantity: 'qty|position|pos|netposition|netqty|contracts|lots|units',
  multiplier: 'mult|contractsize|contractmultiplier|lotsize|notional',
  symbol:
    'optionsymbol|occsymbol|contract|contractsymbol|instrument|instrumentname|financialinstrument|ticker|security',
  underlying: 'root|underlyingsymbol',
  kind: 'product|style|exercise|exercisestyle',
  type: 'callput|putcall|cp|right|optiontype',
  strike: 'strikeprice|k',
  expiry: 'expiration|expirationdate|expirydate|exp|expdate|maturity|t',
  note: 'notes|comment|name|description|label',
  // It is folded into the quantity's sign.
  side: 'buysell|longshort|direction|action',
};

const keyOf = (heading: string): string => heading.toLowerCase().replace(/[^a-z]/g, '');

const NAMES = new Map([
  ...[...FIELDS.keys()].map((name) => [keyOf(name), name] as const),
  ...Object.entries(SYNONYMS).flatMap(([name, others]) =>
    [name, ...others.split('|')].map((key) => [key, name] as const),
  ),
]);

/** Each column's field. Where two headings mean one, a heading that is the field's own name wins, and else the first. */
function namesOf(headings: Row): (string | undefined)[] {
  const keys = headings.map(keyOf);
  const names = keys.map((key) => NAMES.get(key));
  const chosen = (name: string): number =>
    keys.includes(keyOf(name)) ? keys.indexOf(keyOf(name)) : names.indexOf(name);
  return names.map((name, column) => (name && chosen(name) === column ? name : undefined));
}

const isHeader = (row: Row): boolean => {
  const names = namesOf(row);
  return names.includes('quantity') && ['symbol', 'kind', 'strike'].some((name) => names.includes(name));
};

const isSymbol = (text: string): boolean => !!(parseContract(text) ?? vixFutureExpiry(text));

/** A typed line may have its quantity before the symbol or after it, and only a space between them. */
function symbolFirst(row: Row): Row {
  const [first, second, ...rest] = row.map((cell) => cell.trim());
  if (second !== undefined) return isNumber(first) ? [second, first, ...rest] : row;
  const [, before, afterIt] = /^(\S+)\s+(.+)$/.exec(first) ?? ['', '', ''];
  const [, beforeIt, after] = /^(.+\S)\s+(\S+)$/.exec(first) ?? ['', '', ''];
  if (isNumber(before) && isSymbol(afterIt)) return [afterIt, before];
  return isNumber(after) && isSymbol(beforeIt) ? [beforeIt, after] : row;
}

/** A total, a remark or a rule of dashes. A row that names a product is none, whatever else it says. */
function isAside(row: Row, names: readonly (string | undefined)[]): boolean {
  const first = row.find((cell) => /[^-–—=\s]/.test(cell));
  const namesProduct = (cell: string, column: number): boolean =>
    isSymbol(cell.trim()) || (/^(?:kind|type|expiry)$/.test(names[column] ?? '') && !isMissing(cell));
  return first === undefined || (REMARK.test(first) && !row.some(namesProduct));
}

/** Rows of a symbol, a quantity and perhaps a multiplier need no headings. */
function splitHeader({ rows }: Sheet): { names: (string | undefined)[]; rows: Row[] } {
  const filled = rows.filter((row) => row.some((cell) => cell.trim()));
  const at = filled.slice(0, 50).findIndex(isHeader);
  if (at >= 0) return { names: namesOf(filled[at]), rows: filled.slice(at + 1).filter((row) => !isHeader(row)) };
  const body = filled.map(symbolFirst);
  if (body.some(([symbol]) => isSymbol(symbol)) && body.every(({ length }) => length <= 3)) {
    return { names: ['symbol', 'quantity', 'multiplier'], rows: body };
  }
  throw new InputError(
    'no-positions',
    'The table needs a column headed quantity, and one headed symbol, kind or strike. Or write a symbol and a quantity on each line.',
  );
}

const isNumeric = (name: string): boolean =>
  name === 'quantity' || name === 'multiplier' || /^(?:number|level)$/.test(FIELDS.get(name)?.holds ?? '');
const isDated = (name: string): boolean => FIELDS.get(name)?.holds === 'time';

/** The one convention that the cells show, if they show one. */
function shown<T extends string>(found: readonly (T | 'either' | undefined)[]): T | undefined {
  const clear = new Set(found.filter((each) => each && each !== 'either'));
  return clear.size === 1 ? ([...clear][0] as T) : undefined;
}

function withSide({ side, ...position }: Record<string, string | number>): Position {
  if (side === undefined) return position;
  const type = parseSide(String(side));
  if (type) return { type, ...position };
  const sign = /^(?:s|sell|sold|short)\b/i.test(`${side}`) ? -1 : /^(?:b|buy|bought|l|long)\b/i.test(`${side}`) ? 1 : 0;
  const { quantity } = position;
  const agrees = typeof quantity === 'number' && sign !== 0 && (sign < 0 || quantity >= 0);
  return { ...position, quantity: agrees ? sign * Math.abs(quantity) : `${side} ${quantity ?? ''}` };
}

/** Takes what `readQuotes` takes. Columns that it does not know are passed over, such as the figures of an export. */
export async function readPositions(input: Uint8Array | string): Promise<Position[]> {
  const sheet = await loadSheet(input);
  if (sheet.isCutOff)
    throw new InputError('cut-off', 'The file ends in the middle of a row, so it may lack positions.');
  const { names, rows } = splitHeader(sheet);
  const body = rows.filter((row) => !isAside(row, names));
  if (body.length === 0) throw new InputError('no-positions', 'The table has no row under its headings.');
  checkBookSize(body.length);
  const cellsOf = (holds: (name: string) => boolean): string[] =>
    body.flatMap((row) => row.filter((_, column) => names[column] && holds(names[column])));
  const marks = cellsOf(isNumeric).map(decimalMarkOf);
  const mark = shown(marks) ?? (sheet.delimiter === ';' ? undefined : 'point');
  if (!mark && marks.includes('either')) {
    const cell = cellsOf(isNumeric)[marks.indexOf('either')];
    throw new InputError(
      'unclear-numbers',
      `"${cell}" could have a decimal mark or a thousands mark. Write it without one.`,
    );
  }
  const order = shown(cellsOf(isDated).map(dateOrderOf));

  const valueOf = (name: string, cell: string): string | number => {
    // A spreadsheet's apostrophe keeps text from being run as a formula.
    const text = cell.trim().replace(/^'(?=[-+=@])/, '');
    if (isDated(name) && order && dateOrderOf(text) === 'either') return isoDate(parseDate(text, order)!.day);
    const number = isNumeric(name) ? parseNumber(text, mark) : NaN;
    return Number.isNaN(number) ? text : number;
  };
  return body.map((row) => {
    const cells = row.flatMap((cell, column) => {
      const name = names[column];
      return name && !isMissing(cell) ? [[name, valueOf(name, cell)] as const] : [];
    });
    const { symbol, ...rest } = Object.fromEntries(cells);
    // Beside a strike, a symbol that names no option is the underlying's.
    const isTicker = symbol !== undefined && 'strike' in rest && !parseContract(String(symbol));
    return withSide(symbol === undefined ? rest : { [isTicker ? 'underlying' : 'symbol']: symbol, ...rest });
  });
}
