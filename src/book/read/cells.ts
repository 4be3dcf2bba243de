/** Turns one cell into a field's value. A cell that makes no sense stays as it is, for the book to name. */
import { isoDate } from '../../market/days';
import { dateOrderOf, findDate, parseDate } from '../../quotes/cells/dates';
import { isMissing, parseNumber, statedUnit } from '../../quotes/cells/numbers';
import type { DateOrder, DecimalMark } from '../../quotes/options';
import { parseWords, type Words } from './words';

export interface Spelling {
  readonly mark: DecimalMark;
  /** Absent where no value rests on it. A date that could be either way round then stays as it is. */
  readonly order?: DateOrder;
}

export type Value = string | number;

/** A spreadsheet's error, or a question mark, stands for a value that is wanting and not for one that is left out. */
export const isEmpty = (cell = ''): boolean => isMissing(cell) && !/[#?]/.test(cell);

/** Without the invisible characters of web pages, and the apostrophe that keeps a spreadsheet from running text. */
export const cleaned = (cell = ''): string =>
  cell
    .replace(/[\u200B-\u200F](?!\p{Extended_Pictographic})/gu, '')
    .replace(/[\uFF01-\uFF5E]+/g, (fullWidth) => fullWidth.normalize('NFKC'))
    .trim()
    .replace(/^'(?=\s*[-+=@])/, '')
    .replace(/^="(.*)"$/, '$1');

const SCALES: Readonly<Record<string, number>> = { k: 1e3, m: 1e6, mm: 1e6, mn: 1e6, mio: 1e6, million: 1e6, bn: 1e9 };
const UNITS = /^(?:x|contracts?|lots?|shares?|shs|units?|usd|eur|gbp|chf|jpy)$/;

/** A quantity or a sum of money, which may have words with it: "Short 3", "2 lots", "1.5m". */
export function parseAmount(cell: string, mark?: DecimalMark): { amount: number; side?: Words['side'] } | undefined {
  if (cell.includes('%') || cell.length > 40) return undefined;
  const letters = /(?!e[-+]?\d)[a-z]+/gi;
  let amount = parseNumber(cell.replace(letters, '').replace('×', '').trim(), mark);
  let side: Words['side'];
  if (/\d\s*(?!e[-+]?\d)[a-z]+\s*\d/i.test(cell)) return undefined;
  for (const word of cell.toLowerCase().match(letters) ?? []) {
    if (Object.hasOwn(SCALES, word)) amount *= SCALES[word];
    else if (UNITS.test(word)) continue;
    else if (side || !(side = parseWords(word, 'side')?.side)) return undefined;
  }
  return Number.isNaN(amount) ? undefined : { amount, side };
}

/** Drops the last digits, which a division by 100 leaves wrong. */
const exact = (value: number): number => +value.toPrecision(14);

function numberIn(cell: string, heading: string, { mark }: Spelling): Value {
  const number = parseNumber(cell, mark);
  if (Number.isNaN(number)) return cell;
  return cell.includes('%') ? exact(number) : exact(number * (statedUnit(heading) ?? 1));
}

/** A level in percent stays text, since it is a share of a price that only the book knows. */
function levelIn(cell: string, heading: string, { mark }: Spelling): Value {
  const number = parseNumber(cell, mark);
  if (Number.isNaN(number)) return cell;
  if (cell.includes('%')) return `${exact(100 * number)}%`;
  return /%|pct|per.?cent/i.test(heading) ? `${number}%` : number;
}

/** The items of a list of levels. A space or a comma within one number does not divide it. */
export function itemsOf(cell: string): string[] {
  const text = cell.replace(/\s+%/g, '%').replace(/^\[(.*)\]$/, '$1');
  if (/^\d{1,2}(?:\s\d{3})+(?:[.,]\d+)?$/.test(text)) return [text];
  return text
    .split(/,?[ \t\n]+|[;|/]|(?<=%)[-,]/)
    .flatMap((item) => (Number.isNaN(parseNumber(item)) ? item.split(',') : [item]))
    .filter(Boolean);
}

function levelsIn(cell: string, heading: string, spelling: Spelling): Value {
  const items = itemsOf(cell).map((item) => levelIn(item, heading, spelling));
  if (items.some((item) => Number.isNaN(parseNumber(String(item))))) return cell;
  return items.length === 1 ? items[0] : items.join(' ');
}

/** A date that the book could misread becomes an ISO date. Tenors and years stay as they are. */
function timeIn(cell: string, { order }: Spelling): Value {
  if (/^\d{4}-\d\d-\d\d(?:$|[T ]\d)/.test(cell)) return cell;
  if (!order && dateOrderOf(cell) === 'either') return cell;
  const stamp = parseDate(cell, order ?? 'mdy');
  if (!stamp) return cell;
  const found = stamp.minute ? findDate(cell, order ?? 'mdy') : undefined;
  return isoDate(stamp.day) + (found && /\d[:h]\d/.test(found.after) ? ` ${found.after.replace(/^[\s,;]+/, '')}` : '');
}

/** Dates in any spelling become ISO dates, and any words around them stay. */
function timesIn(cell: string, { order = 'mdy' }: Spelling): Value {
  if (/^\d{4}-\d\d-\d\d\S*(?: \d{4}-\d\d-\d\d\S*)*$/.test(cell) && !/[,;]/.test(cell)) return cell;
  return cell
    .split(/\s*(?:[;|\n]|,(?! ?\d{4}(?![-/.\d])))\s*|(?<=\d{4}) (?=\d\d?[-/. ]|[A-Z][a-z]{2})/)
    .map((part) => {
      let done = '';
      for (let date = findDate(part, order); date; date = findDate(part, order)) {
        done += date.before + isoDate(date.stamp.day);
        part = date.after;
      }
      const stamp = !done && /^\d+$/.test(part) && parseDate(part, order);
      return stamp ? isoDate(stamp.day) : done + part;
    })
    .join(' ')
    .trim();
}

/** `shape` is what the column's role holds. */
export function valueIn(cell: string, shape: string, heading: string, spelling: Spelling): Value {
  switch (shape) {
    case 'number':
      return numberIn(cell, heading, spelling);
    case 'level':
      return levelIn(cell, heading, spelling);
    case 'levels':
      return levelsIn(cell, heading, spelling);
    case 'time':
      return timeIn(cell, spelling);
    case 'times':
      return /^\d+,\d+(?:\s|$)/.test(cell) && spelling.mark === 'comma'
        ? cell.replaceAll(',', '.')
        : timesIn(cell, spelling);
    default:
      return cell;
  }
}
