import { thirdFriday } from '../../market/calendar';
import { dayNumber } from '../../market/days';
import { exchangeOf, underlyingOf } from '../../market/exchanges';
import type { Side } from '../../market/surface';
import type { DecimalMark } from '../options';
import { dateOrderOf, findDate, monthNumber } from './dates';
import { isNumber, parseNumber } from './numbers';

/** What an option's symbol says. */
export interface OptionSymbol {
  readonly root?: string;
  /** Days since 1970-01-01. */
  readonly expiry: number;
  readonly side: Side;
  readonly strike: number;
  /** The symbol gives only the month of expiry. */
  readonly byMonth?: boolean;
}

const sideOf = (letter: string): Side => (letter[0] === 'C' ? 'call' : 'put');

/** Month letters run from A to L for calls and from M to X for puts. */
const sideOfMonth = (letter: string): Side => (letter < 'M' ? 'call' : 'put');
const monthOfLetter = (letter: string) => ((letter.charCodeAt(0) - 65) % 12) + 1;

/** The OCC's eight digits count thousandths. Some brokers drop their leading zeros, which leaves more digits than a US strike has. */
function isInThousandths(strike: string, root: string): boolean {
  if (strike.length < 5 || strike.includes('.')) return false;
  if (strike.length === 8) return true;
  const underlying = underlyingOf(root);
  return exchangeOf(underlying).closed === 'us-holidays' && (strike.length > 5 || underlying !== 'NDX');
}

/** The forms of symbol, each with its reading. Text is in capitals by now. */
const FORMS: readonly (readonly [RegExp, (parts: string[]) => OptionSymbol])[] = [
  [
    // TD Ameritrade, month first: SPY_031723C400.
    /^([A-Z]+\d?)_(\d\d)(\d\d)(\d\d)([CP])(\d{1,5}(?:\.\d+)?)$/,
    ([, root, month, day, year, side, strike]) => ({
      root,
      expiry: dayNumber(+year, +month, +day),
      side: sideOf(side),
      strike: +strike,
    }),
  ],
  [
    // OCC and its relatives: SPXW240105C04700000, O:SPY240105C00470000, .SPY240105C470.5, SPX 240105C4700000.
    /^(?:O:|US\.|[-.^$])?([A-Z\d][A-Z./]{0,5}\d?)[ _]*(\d\d)(\d\d)(\d\d)([CP])(\d+(?:\.\d+)?)(?:\.[A-Z]+)?$/,
    ([, root, year, month, day, side, strike]) => ({
      root,
      expiry: dayNumber(+year, +month, +day),
      side: sideOf(side),
      strike: isInThousandths(strike, root) ? +strike / 1000 : +strike,
    }),
  ],
  [
    // Cboe from 2010 to 2018: 11 Jan 1075.00 (SPXW1128A1075-E).
    /^\d\d [A-Z]{3} ([\d.]+) \(([A-Z]+\d?)(\d\d)(\d\d)([A-X])[\d.]+(?:-\w+)?\)$/,
    ([, strike, root, year, day, letter]) => ({
      root,
      expiry: dayNumber(+year, monthOfLetter(letter), +day),
      side: sideOfMonth(letter),
      strike: +strike,
    }),
  ],
  [
    // Cboe before 2010, when a symbol held no day and one underlying had many roots: 09 Jan 800.00 (SPZ AT-E).
    /^(\d\d) [A-Z]{3} ([\d.]+) \([A-Z]+ ?([A-X])[A-Z](?:-\w+)?\)$/,
    ([, year, strike, letter]) => ({
      expiry: thirdFriday(+year, monthOfLetter(letter)),
      byMonth: true,
      side: sideOfMonth(letter),
      strike: +strike,
    }),
  ],
  [
    // Deribit and Bybit: BTC-5MAR21-57500-C, XRP_USDC-2JUN26-1D32-P.
    /^([A-Z_]+)(?:\/USD\w?:[A-Z]+)?-(\d\d?)([A-Z]{3})(\d\d)-([\d.D]+)-([CP])(?:-[A-Z]+)?$/,
    ([, root, day, month, year, strike, side]) => ({
      root,
      expiry: dayNumber(+year, monthNumber(month), +day),
      side: sideOf(side),
      strike: +strike.replace('D', '.'),
    }),
  ],
  [
    // OKX, Binance, ccxt and Barchart: BTC-USD-240628-60000-C, BTC/USD:BTC-240628-60000-C, $SPX|20240628|5000.00WC.
    /^\$?([A-Z]+?\d?)(?:[-_/]?USD\w*)?(?::[A-Z]+)?[-|](?:20)?(\d\d)(\d\d)(\d\d)[-|]([\d.]+)-?(W?)([CP])$/,
    ([, root, year, month, day, strike, weekly, side]) => ({
      root: weekly && root === 'SPX' ? 'SPXW' : root,
      expiry: dayNumber(+year, +month, +day),
      side: sideOf(side),
      strike: +strike,
    }),
  ],
  [
    // Bloomberg and Schwab, both month first: SPX US 03/17/23 C4000 Index, SPY 03/17/2023 400.00 C.
    /^\$?([A-Z\d/]+)(?: [A-Z]{2})? (\d\d?)\/(\d\d?)\/(\d\d|\d{4}) (?:([CP]) ?([\d.]+)|([\d.]+) ([CP]))(?: [A-Z]+)?$/,
    ([, root, month, day, year, side, strike, strikeFirst, sideLast]) => ({
      root,
      expiry: dayNumber(+year, +month, +day),
      side: sideOf(side ?? sideLast),
      strike: +(strike ?? strikeFirst),
    }),
  ],
];

/** A whole word for a side, or a letter that no other letter touches. The last two are Chinese. */
const SIDE_WORD = /(?<![A-Z&'])(?:CALLS?|PUTS?|[CP]E?)(?![A-Z&])|[购沽]/g;
const MONTH_AND_YEAR =
  /(?<![A-Z])([A-Z]{3,9})[- ']{0,2}(?:20[2-4]\d(?=\D+\d)|\d\d(?=\D+\d|\d{5}))|(?<!\d)20\d\d[01]\d(?!\d)/g;
const NUMBER = /\d+(?:[.,]\d+)*/g;

/**
 * What a name in no known form holds, such as "SPX Apr 25 '25 $5000 Call" or IO2503-C-3800. Once the date is taken out,
 * the strike is the number next to the side, or else the last one.
 */
export function parseName(cell: string, mark?: DecimalMark): (Partial<OptionSymbol> & { strike: number }) | undefined {
  if (cell.length > 80 || !/\d/.test(cell) || isNumber(cell)) return undefined;
  const name = cell.trim().toUpperCase();
  const order = dateOrderOf(name);
  const date = findDate(name, order === 'dmy' ? 'dmy' : 'mdy');
  const rest = date
    ? `${date.before} ${date.after}`
    : name.replace(MONTH_AND_YEAR, (text, month) => (!month || monthNumber(month) ? ' ' : text));
  const side = [...rest.matchAll(SIDE_WORD)].at(-1);
  const numbers = [...rest.matchAll(NUMBER)];
  const before = numbers.findLast(({ index }) => !side || index < side.index)?.[0];
  const after = side && numbers.find(({ index }) => index > side.index)?.[0];
  // A single digit after the side is the year, as in HSI20000C5.
  const strike = parseNumber((after && (after.length > 1 || !before) ? after : before) ?? '', mark);
  if (!(strike > 0 && strike < 1e6)) return undefined;
  return {
    root: /^(?:(?:CALL|PUT) )?\$?([A-Z]+\d?)\b/.exec(rest.trim())?.[1].replace(/^(?:CALL|PUT)$/, '') || undefined,
    expiry: order === 'either' ? undefined : date?.stamp.day,
    side: side && (/^[C购]/.test(side[0]) ? 'call' : 'put'),
    strike,
  };
}

/** A symbol in one of the known forms. */
export function parseSymbol(cell: string): OptionSymbol | undefined {
  if (cell.length < 9 || cell.length > 60) return undefined;
  const symbol = cell.trim().toUpperCase();
  for (const [form, read] of FORMS) {
    const parts = form.exec(symbol);
    const contract = parts && read(parts);
    if (contract && contract.expiry > 0 && contract.strike > 0) return contract;
  }
  return undefined;
}

export function parseContract(cell: string): OptionSymbol | undefined {
  const contract = parseSymbol(cell);
  if (contract || cell.length < 9 || cell.length > 60) return contract;
  const symbol = cell.trim().toUpperCase();
  // A broker's description is as good as a symbol where it holds as much, in a way that can be read only one way.
  const named = symbol.search(SIDE_WORD) >= 0 ? parseName(symbol) : undefined;
  const isClear = named?.expiry && named.side && named.strike === parseName(symbol, 'comma')?.strike;
  return isClear ? (named as OptionSymbol) : undefined;
}

export function parseSide(cell: string): Side | undefined {
  const match = /^\s*(?:(c|ce|ca|calls?)|p|pe|pa|puts?)(?: options?)?\s*$/i.exec(cell);
  return match ? (match[1] ? 'call' : 'put') : undefined;
}
