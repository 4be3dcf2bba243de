/** A position as a user writes it: its fields, and how their text is read. */
import { InputError } from '../errors';
import type { Field } from '../products/product';
import { type AnyProduct, PRODUCTS } from '../products/registry';
import { parseNumber } from '../quotes/cells/numbers';
import { MAX_POSITIONS } from './schema';

/**
 * A product's fields, with `expiry` for `T`, beside `kind`, `quantity`, `multiplier`, `symbol`, `underlying`, `note` and
 * `TRADE_FIELDS`. A time is a date, a tenor or a number of years, and a level is a price or a percentage. Anything may
 * be text. It is kept as it was written, faults and all.
 */
export type Position = Readonly<Record<string, Written | undefined>>;

export type Written = string | number | readonly (string | number)[];

/** What any position may say of its trade and its past, whatever its product. */
export const TRADE_FIELDS = {
  traded: { holds: 'time', label: 'Traded on', isOptional: true },
  tradePrice: { holds: 'number', label: 'Trade price', isOptional: true },
  reference: { holds: 'level', label: 'Starting level', isOptional: true },
  touched: { holds: 'time', label: 'Touched on', isOptional: true },
  realisedOn: { holds: 'time', label: 'Realised until', isOptional: true },
} as const satisfies Record<string, Field>;

export const writtenName = (field: string): string => (field === 'T' ? 'expiry' : field);

/** Every field, by the name under which a position holds it. Where products differ, it is the first one's. */
export const FIELDS = new Map<string, Field>();
for (const fields of [...PRODUCTS.map((product) => product.fields), TRADE_FIELDS]) {
  for (const [name, field] of Object.entries(fields)) {
    if (!FIELDS.has(writtenName(name))) FIELDS.set(writtenName(name), field);
  }
}

export const isGiven = (value: Position[string]): value is Written =>
  typeof value === 'number' || String(value ?? '').trim() !== '';

export function refuse(field: string, value: unknown, reason: string): never {
  throw new InputError('bad-position', `${field} is ${JSON.stringify(value)?.slice(0, 42) ?? 'missing'}: ${reason}`);
}

export function numberIn(field: string, value: unknown): number {
  const number = typeof value === 'string' ? parseNumber(value.trim()) : value;
  return Number.isFinite(number) ? (number as number) : refuse(field, value, 'expected a number');
}

export const isPercent = (value: unknown): boolean => typeof value === 'string' && value.includes('%');

/** A comma separates only where it can be no decimal or thousands mark, and a slash only after a percent sign. */
const SEPARATOR = /[\s;|]+,?|,[\s;|]+|(?<=[a-z]),|,(?=\d{4})|,$/i;

export function listIn(value: Written): readonly (string | number)[] {
  if (typeof value !== 'string') return [value].flat();
  return value
    .replace(/\s*%(?:\s*\/)?/g, '% ')
    .split(SEPARATOR)
    .filter(Boolean);
}

export const wordsOf = (value: unknown): string =>
  String(value)
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');

const BY_NAME = new Map(
  PRODUCTS.flatMap((product) =>
    [product.kind, wordsOf(product.label), ...(product.otherNames ?? [])].map((name) => [name, product] as const),
  ),
);

/** The product that a position names, by its kind, its label or another of its names. */
export const kindOf = (written: unknown): AnyProduct | undefined => BY_NAME.get(wordsOf(written));

export function checkBookSize(count: number): void {
  if (count > MAX_POSITIONS) throw new InputError('too-large', `A book holds at most ${MAX_POSITIONS} positions.`);
}
