/** A position as a user writes it, and what it comes to on a day's market. */
import { InputError, orInputError } from '../errors';
import { isoDate } from '../market/days';
import { contractSize, exchangeOf, isAdjusted, plainTicker, underlyingOf } from '../market/exchanges';
import { expiryAfter, yearsToExpiry } from '../market/expiry-dates';
import { expiryInstant, formatInstant } from '../market/instants';
import type { Market } from '../market/surface';
import { mayHaveVix } from '../market/vix';
import { checkProduct } from '../products/check';
import type { Field, Product, ProductTerms } from '../products/product';
import { PRODUCTS, productOf } from '../products/registry';
import { vixFuture } from '../products/vix';
import { parseContract, parseSide } from '../quotes/cells/contracts';
import { dateOrderOf, parseDate, parseTenor } from '../quotes/cells/dates';
import { parseNumber } from '../quotes/cells/numbers';
import { MAX_POSITIONS } from './schema';
import { VIX_FUTURE_SIZE, vixFutureExpiry, vixProductOf } from './vix-symbols';

/**
 * A product's fields, with `expiry` for `T`, beside `kind`, `quantity`, `multiplier`, `symbol`, `underlying` and `note`.
 * A time is a date, a tenor or a number of years. Anything may be text, and a list is then separated by spaces. It is
 * kept as it was written, faults and all.
 */
export type Position = Readonly<Record<string, string | number | readonly (string | number)[] | undefined>>;

/** A sound position on one market. */
export interface Trade {
  /** Its place in the book, from 0. */
  readonly index: number;
  /** The quantity times the multiplier. */
  readonly size: number;
  readonly multiplier: number;
  readonly product: ProductTerms;
}

/** Each costs a pass over every path in every scenario. */
const MAX_EXOTICS = 200;

/** A larger whole number with no unit is as likely to count days. */
const MOST_BARE_YEARS = 3;

export const writtenName = (field: string): string => (field === 'T' ? 'expiry' : field);

/** Every product's fields, by the name under which a position holds them. */
export const FIELDS = new Map(
  PRODUCTS.flatMap(({ fields }) => Object.entries(fields).map(([name, field]) => [writtenName(name), field])),
);

function refuse(field: string, value: unknown, reason: string): never {
  throw new InputError('bad-position', `${field} is ${JSON.stringify(value)?.slice(0, 42) ?? 'missing'}: ${reason}`);
}

function numberIn(field: string, value: unknown): number {
  const number = typeof value === 'string' ? parseNumber(value.trim()) : value;
  return Number.isFinite(number) ? (number as number) : refuse(field, value, 'expected a number');
}

export function yearsIn(field: string, value: unknown, market: Market): number {
  if (typeof value !== 'string') return numberIn(field, value);
  if (dateOrderOf(value) === 'either')
    refuse(field, value, 'day and month could be either way round, so write it as 2025-03-14');
  const stamp = parseDate(value, dateOrderOf(value) === 'dmy' ? 'dmy' : 'mdy');
  if (!stamp) {
    if (/^\s*\d+\s*$/.test(value) && +value > MOST_BARE_YEARS) {
      refuse(field, value, `it could be days or years, so write ${+value}D or ${+value}Y`);
    }
    const years = parseTenor(value) || parseNumber(value.trim());
    return Number.isNaN(years) ? refuse(field, value, 'expected a date, a tenor such as 3M, or years') : years;
  }
  const exchange = exchangeOf(market.underlying);
  const date = stamp.minute ? formatInstant(expiryInstant(stamp, exchange), exchange) : isoDate(stamp.day);
  return yearsToExpiry(market, date) ?? refuse(field, value, 'the quotes have no date, so give a tenor such as 3M');
}

export const listIn = (value: NonNullable<Position[string]>): readonly (string | number)[] =>
  typeof value === 'object' ? value : typeof value === 'number' ? [value] : value.split(/[\s;|]+/).filter(Boolean);

const wordsOf = (value: unknown): string =>
  String(value)
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');

function termIn(name: string, { holds }: Field, value: NonNullable<Position[string]>, market: Market): unknown {
  if (holds === 'choice') return parseSide(String(value)) ?? wordsOf(value).replace('-and-', '-');
  const read = (item: unknown): number => (holds.startsWith('time') ? yearsIn : numberIn)(name, item, market);
  return holds.endsWith('s') ? listIn(value).map(read) : read(value);
}

function checkUnderlying(field: string, root: string | undefined, { underlying }: Market): void {
  if (!root) return;
  if (isAdjusted(root)) refuse(field, root, 'an adjusted contract delivers something other than the underlying');
  if (underlying && underlyingOf(root) !== underlying) refuse(field, root, `the quotes are of ${underlying}`);
}

/** The terms that a listed contract's symbol stands for. */
function termsOfSymbol(symbol: unknown, market: Market): Position {
  const future = vixFutureExpiry(String(symbol));
  if (future) return { expiry: future };
  const contract =
    parseContract(String(symbol)) ?? refuse('symbol', symbol, 'expected one such as SPXW240105C04700000');
  const { root, expiry: day, side: type, strike } = contract;
  checkUnderlying('symbol', root, market);
  const exchange = exchangeOf(market.underlying ?? (root && underlyingOf(root)));
  return { type, strike, expiry: formatInstant(expiryInstant({ day }, exchange, root), exchange) };
}

/** The product that a position names, by its kind or its label. */
export const kindOf = (written: unknown): Product | undefined =>
  PRODUCTS.find(({ kind, label }) => [kind, wordsOf(label)].includes(wordsOf(written)));

function tradeOf(position: Position, index: number, quoted: Market): Trade {
  const given = Object.entries(position).filter(([name, value]) => name !== 'note' && String(value ?? '').trim());
  const { kind, quantity, multiplier, symbol, underlying, ...written } = Object.fromEntries(given);
  const onVix = vixProductOf(kindOf(kind), symbol, underlying, 'strike' in written);
  if (onVix && !mayHaveVix(quoted))
    refuse('kind', onVix.kind, `the quotes are of ${quoted.underlying}, not the S&P 500`);
  // Only the time of the quotes carries over to the VIX, whose contracts expire by their own rules.
  const market = onVix ? { underlying: 'VIX', quoteTime: expiryAfter(quoted, 0), slices: [] } : quoted;
  checkUnderlying('underlying', underlying === undefined ? undefined : plainTicker(String(underlying)), market);
  const product = onVix ?? kindOf(kind) ?? productOf({ kind: kind ?? market.exercise ?? 'european' });
  const termsIn = (source: Position): Record<string, unknown> =>
    Object.fromEntries(
      Object.entries(source).map(([name, value]) => {
        const field = FIELDS.get(name);
        return [name === 'expiry' ? 'T' : name, field ? termIn(name, field, value!, market) : value];
      }),
    );
  const [terms, ofSymbol] = [termsIn(written), symbol === undefined ? {} : termsIn(termsOfSymbol(symbol, market))];
  for (const [name, value] of Object.entries(ofSymbol)) {
    // A date beside a symbol may lack the time of day, or be the Saturday after.
    const agrees = name === 'T' ? Math.abs(Number(terms.T) - Number(value)) < 1.5 / 365 : terms[name] === value;
    if (name in terms && !agrees) refuse(writtenName(name), written[writtenName(name)], 'the symbol says otherwise');
  }
  const listedSize = product === vixFuture ? VIX_FUTURE_SIZE : contractSize(market.underlying);
  const perUnit = numberIn('multiplier', multiplier ?? (symbol === undefined ? 1 : listedSize));
  if (perUnit <= 0) refuse('multiplier', multiplier, 'it must be above 0');
  const size = numberIn('quantity', quantity) * perUnit;
  return {
    index,
    size,
    multiplier: perUnit,
    product: checkProduct({ kind: product.kind, ...terms, ...ofSymbol }, writtenName),
  };
}

/** Each position's trade, or else its fault, which names the field. */
export function tradesOf(positions: readonly Position[], market: Market): (Trade | InputError)[] {
  checkBookSize(positions.length);
  let exotics = 0;
  return positions.map((position, index) =>
    orInputError(() => {
      const trade = tradeOf(position, index, market);
      if (isListed(trade) || isOnVix(trade) || ++exotics <= MAX_EXOTICS) return trade;
      return refuse('kind', position.kind, `a book holds at most ${MAX_EXOTICS} exotics`);
    }),
  );
}

export function checkBookSize(count: number): void {
  if (count > MAX_POSITIONS) throw new InputError('too-large', `A book holds at most ${MAX_POSITIONS} positions.`);
}

export const isTrade = (item: Trade | InputError): item is Trade => !(item instanceof InputError);

export const isListed = ({ product }: Trade): boolean => !!productOf(product).exercise;

export const isOnVix = ({ product }: Trade): boolean => !productOf(product).payoff;

/** The sound trades: calls and puts, those on the VIX, and those that need paths. */
export function splitTrades(trades: readonly (Trade | InputError)[]): Record<'listed' | 'vix' | 'exotics', Trade[]> {
  const sound = trades.filter(isTrade);
  return {
    listed: sound.filter(isListed),
    vix: sound.filter(isOnVix),
    exotics: sound.filter((trade) => !isListed(trade) && !isOnVix(trade)),
  };
}
