/** A position resolved: its times are years from the quotes, and its levels are prices. */
import { InputError } from '../../errors';
import { commonName } from '../../market/contract-sizes';
import { isoDate } from '../../market/days';
import { exchangeOf, isAdjusted, plainTicker, underlyingOf } from '../../market/exchanges';
import { expiryAfter } from '../../market/expiry-dates';
import { expiryInstant, formatInstant } from '../../market/instants';
import type { Market } from '../../market/surface';
import { mayHaveVix } from '../../market/vix';
import { checkProduct } from '../../products/check';
import type { Field } from '../../products/product';
import { type AnyProduct, productOf, type ProductTerms } from '../../products/registry';
import { parseSide } from '../../quotes/cells/contracts';
import { checkLevel, checkQuantity } from '../absurd';
import type { Past } from './past';
import {
  isGiven,
  isPercent,
  kindOf,
  listIn,
  numberIn,
  type Position,
  refuse,
  wordsOf,
  type Written,
  writtenName,
} from '../position';
import { timesIn } from './schedule';
import { type Instrument, instrumentOf, usualMultiplier } from '../symbols';
import { closeTime, dateAt, dayAt, type Origin, timeIn } from './times';

export interface Trade {
  /** The quantity times the multiplier. */
  readonly size: number;
  readonly multiplier: number;
  readonly terms: ProductTerms;
  /** The close of the trade's day, or now if that is still to come. */
  readonly traded?: Origin;
  readonly tradePrice?: number;
  /** What its percentages are shares of, if it has any. */
  readonly reference?: number;
  /** Given by hand: when the corridor was first touched, or that it has not been. */
  readonly touched?: number | 'no';
  /** The time up to which the terms' `realised` counts. */
  readonly realisedOn?: number;
}

/** A fault that a day's level would mend. */
export class MissingLevel extends InputError {
  constructor(
    message: string,
    readonly dates: readonly string[],
  ) {
    super('missing-level', message);
  }
}

const YES_OR_NO: Record<string, string> = { y: 'yes', true: 'yes', 1: 'yes', n: 'no', false: 'no', 0: 'no' };
const isNo = (value: Written): boolean => /^(?:no?|false|never)$/.test(wordsOf(value));

function choiceIn(value: Written): string {
  const words = wordsOf(value).replace('-and-', '-');
  return parseSide(String(value)) ?? (Object.hasOwn(YES_OR_NO, words) ? YES_OR_NO[words] : words);
}

/** The trade's day, which may lie ahead. Undefined where the position gives none. */
export function originOf({ traded }: Position, past: Past): Origin | undefined {
  if (!isGiven(traded)) return undefined;
  const T = timeIn('traded', traded, past.market);
  const day = Math.abs(T) < 100 ? dayAt(past.market, T) : refuse('traded', traded, 'expected a date');
  if (day === undefined) return { T };
  const close = closeTime(past.market, day);
  return { day, T: day === past.today ? Math.min(0, close) : close };
}

function startingLevel(origin: Origin | undefined, past: Past): number {
  if (!origin) return past.spot;
  const { spot } = past.fixingAt(origin.T);
  if (spot > 0) return spot;
  const date = dateAt(past.market, origin.T);
  throw new MissingLevel(
    `reference is missing: give it, or the level of ${date ?? 'the trade’s day'}, as the terms rest on the spot then`,
    date ? [date] : [],
  );
}

function productIn(
  { kind, underlying, strike, expiry }: Position,
  instrument: Instrument | undefined,
  market: Market,
): AnyProduct {
  const named = kind === undefined ? undefined : (kindOf(kind) ?? productOf({ kind }));
  const hasStrike = strike !== undefined || instrument?.kind === 'option';
  const hasExpiry = expiry !== undefined || instrument?.kind === 'future';
  const root = instrument?.root ?? (underlying === undefined ? '' : plainTicker(String(underlying)));
  if (root && commonName(root) === 'VIX' && (!named || ['european', 'future'].includes(named.kind))) {
    return productOf({ kind: hasStrike ? 'vix-option' : 'vix-future' });
  }
  if (named) return named;
  if (!instrument || hasStrike) return productOf({ kind: market.exercise ?? 'european' });
  return productOf({ kind: hasExpiry ? 'future' : 'share' });
}

/** The fields that a listed contract's symbol stands for. */
function fieldsOfSymbol({ kind, root, expiry: day, type, strike }: Instrument, market: Market): Position {
  if (day === undefined) return {};
  if (kind === 'future') return { expiry: isoDate(day) };
  const exchange = exchangeOf(market.underlying ?? (root && underlyingOf(root)));
  return { type, strike, expiry: formatInstant(expiryInstant({ day }, exchange, root), exchange) };
}

/** Only the time of the quotes carries over to the VIX, whose contracts expire by their own rules. */
const vixMarkets = new WeakMap<Market, Market>();

function vixMarketOf(market: Market): Market {
  if (!vixMarkets.has(market)) {
    vixMarkets.set(market, { underlying: 'VIX', quoteTime: expiryAfter(market, 0), slices: [] });
  }
  return vixMarkets.get(market)!;
}

/** Reads the fields of one position. */
class Resolver {
  /** Once a percentage has needed it. */
  reference: number | undefined;

  constructor(
    private readonly position: Position,
    private readonly past: Past,
    private readonly market: Market,
    private readonly origin: Origin | undefined,
  ) {}

  startingLevel(): number {
    const { reference } = this.position;
    if (this.reference !== undefined) return this.reference;
    const isPrice = reference !== undefined && !isPercent(reference);
    const share = reference === undefined ? 1 : numberIn('reference', reference);
    if (share <= 0) refuse('reference', reference, 'it must be above 0');
    if (isPrice) checkLevel('reference', share, this.market);
    return (this.reference = isPrice ? share : share * startingLevel(this.origin, this.past));
  }

  time(name: string, value: Written | undefined): number | undefined {
    return value === undefined ? undefined : timeIn(name, value, this.market, this.origin);
  }

  private level(name: string, value: unknown, isOfSymbol: boolean): number {
    const number = numberIn(name, value);
    if (isPercent(value) && this.market !== this.past.market) refuse(name, value, 'give a level of the VIX in points');
    // Twelve digits take out the product's rounding, so that 90% of 5000 is the listed strike 4500.
    if (isPercent(value)) return +(number * this.startingLevel()).toPrecision(12);
    // A rebate is an amount, which may be of any size.
    if (name !== 'rebate') checkLevel(name, number, this.market, isOfSymbol);
    return number;
  }

  term(name: string, { holds }: Field, value: Written, isOfSymbol = false): unknown {
    if (holds === 'choice') return choiceIn(value);
    if (holds === 'number') return numberIn(name, value);
    if (holds === 'time') return this.time(name, value);
    if (holds === 'level') return this.level(name, value, isOfSymbol);
    if (holds === 'levels') return listIn(value).map((item) => this.level(name, item, false));
    const { start, expiry } = this.position;
    const span = { origin: this.origin, start: this.time('start', start), expiry: this.time('expiry', expiry) };
    return timesIn(value, this.market, span);
  }
}

/** A date beside a symbol or a schedule may lack the time of day, or be the Saturday after. */
const isSameTime = (a: unknown, b: unknown): boolean => Math.abs(Number(a) - Number(b)) < 1.5 / 365;

function termsIn(
  product: AnyProduct,
  written: Position,
  ofSymbol: Position,
  resolver: Resolver,
): Record<string, unknown> {
  const terms: Record<string, unknown> = { kind: product.kind };
  for (const [name, value] of Object.entries(written)) {
    const key = name === 'expiry' ? 'T' : name;
    terms[key] = Object.hasOwn(product.fields, key) ? resolver.term(name, product.fields[key], value!) : value;
  }
  for (const [name, value] of Object.entries(ofSymbol)) {
    const key = name === 'expiry' ? 'T' : name;
    const term = key in product.fields ? resolver.term(name, product.fields[key], value!, true) : value;
    const agrees = key === 'T' ? isSameTime(terms.T, term) : terms[key] === term;
    if (key in terms && !agrees) refuse(name, written[name], 'the symbol says otherwise');
    terms[key] = term;
  }
  // Where there are fixings, the last one and the expiry are the same thing.
  const last = Array.isArray(terms.times) ? terms.times.at(-1) : undefined;
  if (last === undefined) return terms;
  if ('T' in product.fields) return { T: last, ...terms };
  if (written.expiry !== undefined && !isSameTime(resolver.time('expiry', written.expiry), last)) {
    refuse('expiry', written.expiry, 'it must be the day of the last fixing');
  }
  return { ...terms, T: undefined };
}

/** Throws an InputError that names the field at fault. */
export function tradeOf(position: Position, past: Past): Trade {
  const given: Position = Object.fromEntries(
    Object.entries(position).filter(([name, value]) => name !== 'note' && isGiven(value)),
  );
  if (given.unread !== undefined) throw new InputError('bad-position', String(given.unread));
  const { kind, quantity, multiplier, symbol, underlying, traded, tradePrice, touched, realisedOn, ...rest } = given;
  const { reference, ...written } = rest;
  const instrument =
    symbol === undefined
      ? undefined
      : (instrumentOf(String(symbol), past.market) ??
        refuse('symbol', symbol, 'expected one such as SPXW240105C04700000'));
  const root = instrument?.root ?? (underlying === undefined ? '' : plainTicker(String(underlying)));
  if (isAdjusted(root) && root !== past.market.underlying) {
    refuse(
      instrument ? 'symbol' : 'underlying',
      root,
      'an adjusted contract delivers something other than the underlying',
    );
  }
  const product = productIn(given, instrument, past.market);
  const isOnVix = product.family === 'vix';
  if (isOnVix && !mayHaveVix(past.market)) {
    refuse('kind', kind ?? product.kind, `the quotes are of ${past.market.underlying}, not the S&P 500`);
  }
  const market = isOnVix ? vixMarketOf(past.market) : past.market;
  const origin = traded === undefined ? undefined : originOf(given, past);
  const resolver = new Resolver(given, past, market, origin);
  const terms = termsIn(product, written, instrument ? fieldsOfSymbol(instrument, market) : {}, resolver);
  if ('reference' in product.fields || reference !== undefined) resolver.startingLevel();
  if ('reference' in product.fields) terms.reference = resolver.reference;
  // These two names say that coupons are paid along the way, and the second that they always are.
  if (/reverse/.test(wordsOf(kind))) terms.couponBarrier ??= 0;
  if (/phoenix/.test(wordsOf(kind)) && terms.couponBarrier === undefined) {
    refuse('couponBarrier', undefined, 'a Phoenix note needs the level at which it pays coupons');
  }
  // A product whose start may be left out begins when it is traded.
  if (product.fields.start?.isOptional) terms.start ??= origin?.T ?? 0;

  const perUnit = numberIn('multiplier', multiplier ?? (instrument ? usualMultiplier(given, past.market) : 1));
  if (perUnit <= 0) refuse('multiplier', multiplier, 'it must be above 0');
  const count = numberIn('quantity', quantity);
  checkQuantity(count);
  return {
    size: count * perUnit,
    multiplier: perUnit,
    terms: checkProduct(terms, writtenName),
    traded: origin,
    tradePrice: tradePrice === undefined ? undefined : numberIn('tradePrice', tradePrice),
    reference: resolver.reference,
    touched: touched !== undefined && isNo(touched) ? 'no' : resolver.time('touched', touched),
    realisedOn: resolver.time('realisedOn', realisedOn),
  };
}
