/** Puts a book's rows and totals together. */
import { sort, sum } from 'd3-array';
import type { ListedQuote } from '../analytics/listed';
import { InputError } from '../errors';
import type { Market } from '../market/surface';
import type { ProductTerms } from '../products/product';
import { NO_FINITE_VALUE } from '../products/check';
import type { ListedOption } from './listed';
import { marketQuote } from './market-quote';
import { isListed, isOnVix, isTrade, type Trade } from './position';
import { type Risk, riskOf, type UnitRisk } from './risk';
import { type VixContract, vixQuote } from './vix';

export interface BookRow {
  /** Why the position has no value. It names the row, from 1, and the field. */
  readonly fault?: string;
  /** Its terms, with times in years. */
  readonly product?: ProductTerms;
  /** The quantity times the multiplier. */
  readonly size?: number;
  /** The value of one unit, and for a product on paths its error. */
  readonly price?: number;
  readonly error?: number;
  /** For a call or put: its vol, and the market's quote for it, if there is one. */
  readonly vol?: number;
  readonly quote?: ListedQuote;
  /** The position's value less its value at the market's mid. */
  readonly overMarket?: number;
  /** Of the whole position, and for a product on paths the errors of those figures. */
  readonly risk?: Risk;
  readonly errors?: Risk;
}

export interface BookValue {
  /** In step with the positions. */
  readonly rows: readonly BookRow[];
  /** Of the positions without a fault. */
  readonly total: Risk;
  /** At most the total value's error: the exotics share their paths, so theirs are added up. */
  readonly error: number;
  /** Of the positions that the market quotes. */
  readonly overMarket: number;
  /** By rising expiry. */
  readonly vegas: readonly { readonly T: number; readonly vega: number }[];
}

export const optionOf = ({ product }: Trade): ListedOption => product as unknown as ListedOption;

export const contractOf = ({ product }: Trade): VixContract => product as unknown as VixContract;

/** `vix` is the VIX's market, where there is one. */
export function quotesOf(
  market: Market,
  trades: readonly (Trade | InputError)[],
  vix?: Market,
): (ListedQuote | undefined)[] {
  return trades.map((trade) => {
    if (!isTrade(trade)) return undefined;
    if (isOnVix(trade)) return vixQuote(vix, contractOf(trade));
    return isListed(trade) ? marketQuote(market, optionOf(trade)) : undefined;
  });
}

/** Each trade's item at that trade's place in the book. */
export function inPlace<T>(trades: readonly Trade[], items: readonly T[]): (T | undefined)[] {
  const placed: T[] = [];
  items.forEach((item, i) => (placed[trades[i].index] = item));
  return placed;
}

function rowOf(trade: Trade | InputError, index: number, quote?: ListedQuote, unit?: UnitRisk): BookRow {
  const faulty = (reason: string): BookRow => ({ fault: `Row ${index + 1}: ${reason}` });
  if (trade instanceof InputError) return faulty(trade.message);
  const { product, size } = trade;
  if (!unit) return { product, size, quote };
  const { risk, vol, errors } = unit;
  const price = risk.value;
  if (!Number.isFinite(price)) {
    const reason = isListed(trade)
      ? 'strike: the model has no vol there'
      : `kind: ${isOnVix(trade) ? 'this model gives the VIX no value' : NO_FINITE_VALUE}`;
    return { product, size, ...faulty(reason) };
  }
  return {
    product,
    size,
    price,
    error: errors?.value,
    vol,
    quote,
    overMarket: quote && size * (price - (quote.bid + quote.ask) / 2),
    risk: riskOf((name) => size * risk[name]),
    errors: errors && riskOf((name) => Math.abs(size) * errors[name]),
  };
}

/** The three lists run in step. While a sound position's risk is still to come, the totals are NaN. */
export function assembleBook(
  trades: readonly (Trade | InputError)[],
  quotes: readonly (ListedQuote | undefined)[],
  risks: readonly (UnitRisk | undefined)[],
): BookValue {
  const rows = trades.map((trade, i) => rowOf(trade, i, quotes[i], risks[i]));
  const sound = rows.filter(({ fault }) => !fault);
  // d3's sums would pass over a NaN.
  const totalOf = (name: keyof Risk): number => sound.reduce((total, { risk }) => total + (risk?.[name] ?? NaN), 0);
  const vegas = new Map<number, number>();
  rows.forEach(({ risk, size, product }, i) => {
    const parts = risk ? (risks[i]!.vegas ?? [{ T: product!.T as number, vega: risks[i]!.risk.vega }]) : [];
    for (const { T, vega } of parts) vegas.set(T, (vegas.get(T) ?? 0) + size! * vega);
  });
  return {
    rows,
    total: riskOf(totalOf),
    error: sum(sound, ({ errors }) => errors?.value),
    overMarket: sum(sound, ({ overMarket }) => overMarket),
    vegas: sort(vegas, ([T]) => T).map(([T, vega]) => ({ T, vega })),
  };
}
