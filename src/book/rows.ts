/** Puts a book's rows and totals together. */
import { sum } from 'd3-array';
import type { ListedQuote } from '../analytics/listed';
import { InputError } from '../errors';
import type { JumpShares } from '../paths/jump-room';
import { NO_FINITE_VALUE } from '../products/check';
import type { End } from '../products/product';
import { type ProductTerms, termOf } from '../products/registry';
import type { Facts } from './facts';
import { type Risk, riskOf, type UnitRisk } from './risks/risk';
import { addVega, BUCKET_STRIKES } from './risks/vega-buckets';
import { type Entry, familyOf, type Holding } from './trades/holdings';
import type { Upcoming } from './upcoming';

export interface BookRow {
  /** Why the position has no value. It names the row, from 1, and the field. */
  readonly fault?: string;
  /** For a position without a fault. One that has ended is worth 0, and one that is not yet traded has no figures. */
  readonly status?: 'live' | 'not yet traded' | End['how'];
  /** The date on which it ended. */
  readonly ended?: string;
  /** Its terms, with times in years and levels as prices. */
  readonly product?: ProductTerms;
  /** For an exotic: its terms and its past in sentences. */
  readonly description?: string;
  /** What was assumed, and what should be given. */
  readonly notes?: readonly string[];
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
  /** What the position has been paid since its trade. It is NaN where a level is missing. */
  readonly cash?: number;
  /** Where it has a trade price: its value and its cash, less what it cost. */
  readonly profit?: number;
  /** For a note that can be called: the chance of a call at each of its times. */
  readonly callChances?: readonly number[];
  /** Of the whole position, and for a product on paths the errors of those figures. */
  readonly risk?: Risk;
  readonly errors?: Risk;
}

export interface BookValue {
  readonly spot: number;
  /** In step with the positions. */
  readonly rows: readonly BookRow[];
  /** Of the positions without a fault. Where all have one, there is no total, and its figures are NaN. */
  readonly total: Risk;
  /** At most the totals' errors: the exotics share their paths, so theirs are added up. `error` is the value's. */
  readonly errors: Risk;
  readonly error: number;
  /** Of the positions that the market quotes. */
  readonly overMarket: number;
  /** What the positions have been paid since their trades, as far as it is known. */
  readonly cash: number;
  /** Since the trades, of the positions that have a trade price. */
  readonly profit?: number;
  /** By rising expiry. `byStrike` is at two deviations and one below the forward, at it, and one above. */
  readonly vegas: readonly { readonly T: number; readonly vega: number; readonly byStrike: readonly number[] }[];
  /** The total delta under each further response of the vols to the spot. */
  readonly deltas: readonly number[];
  readonly upcoming: readonly Upcoming[];
  /** The dates whose levels some position lacks. */
  readonly missingDates: readonly string[];
}

/** Each holding's item at that holding's place in the book. */
export function inPlace<T>(holdings: readonly Holding[], items: readonly T[]): (T | undefined)[] {
  const placed: T[] = [];
  items.forEach((item, i) => (placed[holdings[i].index] = item));
  return placed;
}

const ENDED: UnitRisk = { risk: riskOf(() => 0) };

const NO_VALUE = {
  listed: 'strike: the model has no vol there',
  linear: 'expiry: the quotes give it no forward',
  vix: 'kind: this model gives the VIX no value',
  exotic: `kind: ${NO_FINITE_VALUE}`,
};

const jumpNote = ({ down, up }: JumpShares): string =>
  `At this term the marks have room for ${Math.floor(100 * down)}% of the model’s jumps down and ${Math.floor(100 * up)}% of those up.`;

function rowOf(entry: Entry, index: number, facts: Facts, found?: UnitRisk): BookRow {
  if (!entry) return { status: 'not yet traded' };
  if (entry instanceof InputError) return { fault: `Row ${index + 1}: ${entry.message}` };
  const { terms: product, size, tradePrice } = entry.trade;
  const { quote, notes, description, ended } = facts.rows[index]!;
  const unit = entry.end ? ENDED : found;
  const price = unit?.risk.value ?? NaN;
  if (unit && !Number.isFinite(price))
    return { product, size, fault: `Row ${index + 1}: ${NO_VALUE[familyOf(entry)]}` };
  const errors = unit?.errors;
  return {
    status: entry.end?.how ?? 'live',
    ended,
    product,
    description,
    notes: unit?.jumpShares ? [...(notes ?? []), jumpNote(unit.jumpShares)] : notes,
    size,
    price: unit && price,
    error: errors?.value,
    vol: unit?.vol,
    quote,
    overMarket: unit && quote && size * (price - (quote.bid + quote.ask) / 2),
    cash: size * entry.paid + 0,
    profit: tradePrice === undefined ? undefined : size * (price + entry.paid - tradePrice),
    callChances: unit?.callChances,
    risk: unit && riskOf((name) => size * unit.risk[name] + 0),
    errors: errors && riskOf((name) => Math.abs(size) * errors[name]),
  };
}

function vegasOf(
  rows: readonly BookRow[],
  risks: readonly (UnitRisk | undefined)[],
  expiries: readonly number[],
): BookValue['vegas'] {
  const table = expiries.map(() => BUCKET_STRIKES.map(() => 0));
  rows.forEach(({ risk, size, product }, i) => {
    const { deviations, vegas } = risks[i] ?? {};
    if (!risk) return;
    if (deviations !== undefined) addVega(table, expiries, termOf(product!), deviations, risk.vega);
    vegas?.forEach((parts, e) => parts.forEach((part, s) => (table[e][s] += size! * part)));
  });
  return table.flatMap((byStrike, e) =>
    byStrike.some((part) => part !== 0) ? { T: expiries[e], vega: sum(byStrike), byStrike } : [],
  );
}

/** `risks` is in step with the positions. While a live position's risk is still to come, the totals are NaN. */
export function assembleBook(facts: Facts, risks: readonly (UnitRisk | undefined)[]): BookValue {
  const rows = facts.entries.map((entry, i) => rowOf(entry, i, facts, risks[i]));
  const valued = rows.filter(({ status }) => status && status !== 'not yet traded');
  const start = valued.length === 0 && rows.some(({ fault }) => fault) ? NaN : 0;
  const errors = riskOf((name) => valued.reduce((total, row) => total + (row.errors?.[name] ?? 0), 0));
  const profits = valued.flatMap(({ profit }) => profit ?? []);
  const deltas: number[] = [];
  rows.forEach(
    ({ risk, size }, i) =>
      risk && risks[i]?.deltas?.forEach((delta, d) => (deltas[d] = (deltas[d] ?? 0) + size! * delta)),
  );
  return {
    spot: facts.spot,
    rows,
    // d3's sums would pass over a NaN.
    total: riskOf((name) => valued.reduce((total, { risk }) => total + (risk?.[name] ?? NaN), start)),
    errors,
    error: errors.value,
    overMarket: sum(valued, ({ overMarket }) => overMarket),
    cash: sum(valued, ({ cash }) => cash),
    profit: profits.length > 0 ? profits.reduce((total, profit) => total + profit) : undefined,
    vegas: vegasOf(rows, risks, facts.bucketExpiries),
    deltas,
    upcoming: facts.upcoming,
    missingDates: facts.missingDates,
  };
}
