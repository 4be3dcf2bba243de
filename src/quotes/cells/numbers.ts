import type { DecimalMark } from '../options';

/**
 * Currency signs and codes, grouping spaces and apostrophes, and bytes of those that did not decode. Futures exchanges
 * put an s after a settlement price, and an A or B after one that was only asked or bid.
 */
const DECORATION =
  /^[A-Z]{1,2}\$|\b(?:USD|EUR|GBP|CHF|JPY|INR|BTC|ETH|Rs\.?)|(?<=\d ?)[sAB]$|^'|['’](?=\d{3}(?!\d))|[\p{Sc}\s"=\uFFFD\u200B-\u200F]/gu;
/** Feeds write the largest float where they have no value. Time stamps in nanoseconds stay below this. */
const LARGEST = 1e20;
const SHAPE = /^([-+−–(]?)([\d.,]*\d[.,]?)(e[-+]?\d+)?(%?)([-)]?)$/i;
const GROUPED = /^[1-9]\d{0,2}(?:([.,])\d{2,3})?(?:([.,])\d{2,3})*[.,]\d{3}$/;

const shapeOf = (cell: string) =>
  /[\d０-９]/.test(cell)
    ? SHAPE.exec(/^[\d.,]+$/.test(cell) ? cell : cell.replace(DECORATION, '').normalize('NFKC'))
    : null;

/** Which mark the digits themselves show to be the decimal one. `1,234` and `1.234` could be either. */
function markIn(digits: string): DecimalMark | 'either' | undefined {
  const point = digits.lastIndexOf('.');
  const comma = digits.lastIndexOf(',');
  if (point < 0 && comma < 0) return undefined;
  if (point >= 0 && comma >= 0) return point > comma ? 'point' : 'comma';
  const grouped = GROUPED.exec(digits);
  if (!grouped) return point > comma ? 'point' : 'comma';
  if (!grouped[1]) return 'either';
  return point > comma ? 'comma' : 'point';
}

export function decimalMarkOf(cell: string): DecimalMark | 'either' | undefined {
  const shape = shapeOf(cell);
  return shape ? markIn(shape[2]) : undefined;
}

/** A number as people write it, or NaN. `12%` is 0.12. `mark` decides only what the cell itself leaves open. */
export function parseNumber(cell: string, mark: DecimalMark = 'point'): number {
  if (cell === '') return NaN;
  if (mark === 'point') {
    const plain = +cell;
    // The language would also take `0x27`, which is a bid and ask size.
    if (Math.abs(plain) < LARGEST && cell[1] !== 'x' && (plain !== 0 || cell.includes('0'))) return plain;
  }
  if (mark === 'comma' && /^\d{1,15}(?:,\d+)?$/.test(cell)) return +cell.replace(',', '.');
  const shape = shapeOf(cell);
  if (!shape) return NaN;
  const [, before, digits, exponent = '', percent, after] = shape;
  const own = markIn(digits);
  const comma = (own === 'either' ? mark : own) === 'comma';
  const [whole, fraction = '', ...rest] = digits.split(comma ? ',' : '.');
  if (rest.length > 0 || (/\D/.test(whole) && !GROUPED.test(whole))) return NaN;
  const value = Number(`${whole.replace(/\D/g, '')}.${fraction}${exponent}`) / (percent ? 100 : 1);
  if (!(value < LARGEST)) return NaN;
  return (before && before !== '+') || after ? -value : value;
}

/** The factor that turns numbers into decimals, where a heading or a caption names their unit. */
export function statedUnit(words: string): number | undefined {
  if (/(?<![a-z])bps?(?![a-z])|basis.?points/i.test(words)) return 1e-4;
  return /%|pct|per.?cent|prozent|\bp(?:oin)?ts\b/i.test(words)
    ? 0.01
    : /decimal|fraction/i.test(words)
      ? 1
      : undefined;
}

export function isNumber(cell: string): boolean {
  return !Number.isNaN(parseNumber(cell));
}

/** Empty, or one of the ways in which programs write "no value". */
export function isMissing(cell: string): boolean {
  return /^\s*(?:[-–—.?*\uFFFD]*|n\.?\/?a\.?|nan|nat|null|none|nil|\\N|<\w+>|#.*)\s*$/i.test(cell);
}
