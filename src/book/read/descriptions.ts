/** Options that are described in words, such as "SPX Aug 01 '25 $4,500 Put" or "100 (Weeklys) 1 AUG 25 4500 PUT". */
import { commonName } from '../../market/contract-sizes';
import { dayNumber, isoDate } from '../../market/days';
import type { Side } from '../../market/surface';
import { dateOrderOf, findDate, monthNumber, parseTenor } from '../../quotes/cells/dates';
import { parseNumber } from '../../quotes/cells/numbers';
import { remembered } from '../../quotes/cells/remember';
import type { DateOrder } from '../../quotes/options';
import { monthlyExpiry } from '../symbols';
import { parseWords, soundsExotic, type Words } from './words';

export interface Described {
  readonly root?: string;
  /** Whether it has a company's name in place of a root. */
  readonly isByName: boolean;
  readonly type: Side;
  /** As it is written. */
  readonly strike: string;
  /** An ISO date or a tenor. */
  readonly expiry: string;
  readonly multiplier?: number;
  readonly side?: Words['side'];
}

const SIDE = /(?<![A-Z&'.])(?:CALLS?|PUTS?|[CP])(?![A-Z&.])/g;
const NUMBER = /\d+(?:[.,]\d+)*%?/g;
/** A price or an exchange after @, and the numbers in the names of indices. */
const TRIMMINGS = /@\s*\S+.*$|(?<=S ?& ?P|NASDAQ|RUSSELL|STOXX)[- ]?\d+/g;
/** A contract's size stands before its date, as 100 or 1/50, or at the end in brackets. */
const SIZE = /(?<=^| )(?:1\/)?(\d+) (?=(?:\([A-Z ]+\) )?\d\d? [A-Z]{3} \d\d \D*\d)|\((\d+) SHS\)/;
const FILLER =
  /^(?:WEEKLYS?|QUARTERLYS?|MONTHLY|MINI|EOM|[AP]M|EXP(?:IRY|IRES|IRING)?|OPTIONS?|INDEX|EQUITY|US|USD|EUR|CBOE|STRIKE|W)$/;

/** The expiry, for a root that is not yet known, and the text without it. */
function takeExpiry(text: string, order: DateOrder): [expiryFor: (root?: string) => string, rest: string] | undefined {
  const shown = dateOrderOf(text);
  const date = findDate(text, shown === 'dmy' || shown === 'mdy' ? shown : order);
  if (date) return [() => isoDate(date.stamp.day), `${date.before} ${date.after}`];
  const compact = /(?<![\d.,])(?:20)?([23]\d)(\d\d)(\d\d)(?![\d.,])/.exec(text);
  const day = compact && dayNumber(+compact[1], +compact[2], +compact[3]);
  if (day) return [() => isoDate(day), text.replace(compact[0], ' ')];
  // After a day, "1 AUG 25" would have been a whole date, so these two digits are a year or the strike.
  const month = [...text.matchAll(/(?<![A-Z])([A-Z]{3,9})[- ']{0,2}(?:20)?([23]\d)(?![\d.,])/g)].find(([, name]) =>
    monthNumber(name),
  );
  if (month) {
    return [
      (root) => isoDate(monthlyExpiry(root, 2000 + +month[2], monthNumber(month[1]))),
      text.replace(month[0], ' '),
    ];
  }
  const tenor = text.split(' ').find((word) => parseTenor(word) > 0);
  return tenor ? [() => tenor, text.replace(tenor, ' ')] : undefined;
}

function findDescribed(cell: string, order: DateOrder): Described | undefined {
  const whole = cell.toUpperCase().replace(TRIMMINGS, ' ').replace(/\s+/g, ' ').trim();
  if (whole.search(SIDE) < 0 || soundsExotic(whole)) return undefined;
  const size = SIZE.exec(whole);
  const [expiryFor, dateless] = takeExpiry(whole.replace(SIZE, ' '), order) ?? [];
  const side = dateless && [...dateless.matchAll(SIDE)].at(-1);
  if (!expiryFor || !side) return undefined;

  const rest = `${dateless.slice(0, side.index)} ${dateless.slice(side.index + side[0].length)}`;
  // A root may end in digits or hold one, as SX5E and ESM5 do.
  const wordPattern = /[A-Z][A-Z&.]*(?:\d{1,3}[A-Z]*(?=[ )]))?/g;
  const words: string[] = rest.match(wordPattern) ?? [];
  const numbers = rest.replace(wordPattern, ' ').match(NUMBER) ?? [];
  if (numbers.length !== 1 || !(parseNumber(numbers[0]) > 0) || words.some((word) => /^(?:CALL|PUT)S?$/.test(word)))
    return undefined;

  const direction = words.find((word) => parseWords(word)?.side);
  const names = words.filter((word) => word !== direction && (!FILLER.test(word) || whole.startsWith(`${word} `)));
  const isOneName = new Set(names.map(commonName)).size <= 1;
  const root = isOneName ? names.at(-1) : names.find((name) => whole.includes(`(${name})`));
  return {
    root,
    isByName: !isOneName && !root,
    type: side[0].startsWith('C') ? 'call' : 'put',
    strike: /^0\d{7}$/.test(numbers[0]) ? String(+numbers[0] / 1000) : numbers[0],
    expiry: expiryFor(root),
    multiplier: size ? Number(size[1] ?? size[2]) : undefined,
    side: direction === undefined ? undefined : parseWords(direction)!.side,
  };
}

const describedIn = remembered((order) => remembered((cell) => findDescribed(cell, order as DateOrder)));

/** Undefined unless every number in the text is accounted for, so that a spread or a price is never taken for a strike. */
export const readDescription = (cell: string, order: DateOrder = 'mdy'): Described | undefined =>
  cell.length > 120 || !/\d/.test(cell) ? undefined : describedIn(order)(cell);
