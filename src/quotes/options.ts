import { InputError } from '../errors';
import type { Exercise } from '../market/surface';
import type { Role } from './table/roles';

/** The settings that take one of a few words. */
export const CHOICES = {
  exercise: ['european', 'american'],
  dateOrder: ['dmy', 'mdy'],
  decimalMark: ['point', 'comma'],
  volUnit: ['percent', 'decimal'],
  delta: ['forward', 'spot', 'forward-adjusted', 'spot-adjusted'],
  deltaSide: ['call', 'put'],
  atm: ['forward', 'delta-neutral'],
} as const;
export type Choice<Setting extends keyof typeof CHOICES> = (typeof CHOICES)[Setting][number];
export type DateOrder = Choice<'dateOrder'>;
export type DecimalMark = Choice<'decimalMark'>;

/** What the user may settle or overrule. Rates and yields are continuously compounded decimals. */
export interface QuoteOptions {
  /** An ISO date, or date and time. Gives or overrides the quote time, and picks the day in a file of several. */
  readonly date?: string;
  /** Picks one of a day's snapshots, or of an archive's undated files, counting from 1. The default is the last. */
  readonly snapshot?: number;
  /** The ISO expiry date of a table that names none. */
  readonly expiry?: string;
  readonly underlying?: string;
  readonly exercise?: Exercise;
  readonly rate?: number;
  /** Where only calls or only puts are quoted, accepts the rough rate that they imply instead of asking for one. */
  readonly roughRate?: boolean;
  readonly dividendYield?: number;
  /** The yearly cost of borrowing the share. Unlike a dividend yield, it leaves the cash dividends to be implied. */
  readonly borrow?: number;
  /** All cash dividends by ISO ex-dividend date, so `{}` is none. Those before the quote time are passed over. */
  readonly dividends?: Readonly<Record<string, number>>;
  readonly spot?: number;
  /** One forward for every expiry, or forwards by ISO expiry date. */
  readonly forward?: number | Readonly<Record<string, number>>;
  readonly dateOrder?: DateOrder;
  readonly decimalMark?: DecimalMark;
  readonly volUnit?: Choice<'volUnit'>;
  /** For vols by delta: whether it is taken against the forward or the spot, and is adjusted for the premium. */
  readonly delta?: Choice<'delta'>;
  /** Whose deltas they are, where the labels are bare numbers. */
  readonly deltaSide?: Choice<'deltaSide'>;
  /** For vols by delta: whether "at the money" is the forward, or the strike of the straddle with no delta. */
  readonly atm?: Choice<'atm'>;
  /** What the column of types calls a call and a put, where the reader does not know the words. */
  readonly callWord?: string;
  readonly putWord?: string;
  /** Roles by column heading, or by `#` and the column's number from 1. */
  readonly columns?: Readonly<Record<string, Role>>;
}

/** Catches a percentage given as a decimal, above all: 4.5 for 4.5%. */
export function checkOptions(options: QuoteOptions): void {
  const { rate, dividendYield, borrow, spot, forward, dividends = {} } = options;
  for (const [setting, words] of Object.entries<readonly unknown[]>(CHOICES)) {
    const word = options[setting as keyof typeof CHOICES];
    if (word !== undefined && !words.includes(word)) {
      throw new InputError('bad-option', `The option ${setting} is "${word}". It must be one of ${words.join(', ')}.`);
    }
  }
  for (const [name, value] of [
    ['rate', rate],
    ['dividend yield', dividendYield],
    ['borrow cost', borrow],
  ] as const) {
    if (value !== undefined && !(Math.abs(value) < 1)) {
      throw new InputError(
        'bad-option',
        `The ${name} is ${100 * value}% a year. It must lie between -100% and 100%: 0.04 is 4%.`,
      );
    }
  }
  const prices = [
    spot,
    ...(typeof forward === 'object' ? Object.values(forward) : [forward]),
    ...Object.values(dividends),
  ];
  const bad = prices.find((price) => price !== undefined && !(price > 0 && price < Infinity));
  if (bad !== undefined)
    throw new InputError('bad-option', `A spot, forward or dividend must be positive, and ${bad} is not.`);
}
