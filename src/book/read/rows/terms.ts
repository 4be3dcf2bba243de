/** Settles which product a row holds, and puts its terms under that product's names for them. */
import { isoDate } from '../../../market/days';
import { exchangeOf } from '../../../market/exchanges';
import type { Market } from '../../../market/surface';
import { type AnyProduct, PRODUCTS } from '../../../products/registry';
import { dateOrderOf, isDate, parseMonth } from '../../../quotes/cells/dates';
import { parseNumber } from '../../../quotes/cells/numbers';
import { spotOf } from '../../absurd';
import { FIELDS, isPercent, kindOf, TRADE_FIELDS, writtenName } from '../../position';
import { instrumentOf, monthlyExpiry } from '../../symbols';
import type { Value } from '../cells';
import { type Draft, quoted } from './draft';
import type { Notes } from './notes';

export interface Context {
  readonly market?: Market;
  readonly notes: Notes;
}

const has = (product: AnyProduct | undefined, name: string): boolean =>
  !!product && Object.hasOwn(product.fields, name === 'expiry' ? 'T' : name);

/** Tables with a column for every term fill those that do not apply with these. */
const isNothing = (value: Value): boolean => /^(?:0+(?:\.0*)?%?|no?|false)$/i.test(String(value));

function termsGiven({ fields, words }: Draft): string[] {
  const names = Object.keys(fields).filter(
    (name) => FIELDS.has(name) && !(name in TRADE_FIELDS) && !isNothing(fields[name]),
  );
  const hasKnock = words.knock ?? ['knockIn', 'knockOut'].some((name) => !isNothing(fields[name] ?? 0));
  return [...names, ...(words.type ? ['type'] : []), ...(hasKnock ? ['knock'] : [])];
}

/** The one exotic that has the terms which no call or put has. */
function exoticOfTerms(draft: Draft): AnyProduct | undefined {
  const given = termsGiven(draft);
  if (given.includes('coupon') && !given.includes('type')) return kindOf('autocall');
  if (given.every((name) => has(kindOf('european'), name))) return undefined;
  if (given.includes('knock') || given.includes('barrier')) return kindOf('barrier');
  // One more date does not make a call or a put an exotic.
  if (given.includes('expiry') && given.includes('type')) return undefined;
  const fitting = PRODUCTS.filter(
    (product) =>
      given.every((name) => has(product, name)) &&
      Object.entries(product.fields).every(([name, { isOptional }]) => isOptional || given.includes(writtenName(name))),
  );
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** A row with no terms of an option holds the underlying, its future, or money. */
function linearKind(draft: Draft, { market }: Context): string | undefined {
  const { words, fields, ticker, strayName } = draft;
  if (draft.contract || words.type || words.isOption || !isNothing(fields.strike ?? 0)) return undefined;
  const isDollars = ticker === 'USD' && exchangeOf(market?.underlying).zone === 'America/New_York';
  if (/^cash$/i.test(ticker ?? '') || isDollars) return 'cash';
  if (words.isOtherAsset && !ticker) draft.aside = 'other-asset';
  if (words.isShare && strayName && !ticker) fields.underlying ??= draft.strayName = strayName.toUpperCase();
  const isNamed = ticker ?? fields.underlying;
  if (words.isFuture || (isNamed && !isNothing(fields.expiry ?? 0))) return 'future';
  if (words.isShare || isNamed) return 'share';
  return words.isCash ? 'cash' : undefined;
}

function settleKind(draft: Draft, context: Context): void {
  const { fields, words } = draft;
  if (fields.kind && words.kind && kindOf(fields.kind) !== kindOf(words.kind))
    draft.refuse(`kind is both ${fields.kind} and ${words.kind}`);
  const inferred = fields.kind || words.kind ? undefined : exoticOfTerms(draft);
  if (inferred)
    context.notes.assume(`Took the product from a row’s terms where it names none: ${inferred.label.toLowerCase()}.`);
  const kind = fields.kind ?? words.kind ?? inferred?.kind ?? linearKind(draft, context);
  if (kind) fields.kind = kind;
  if (words.type) fields.type = words.type;
  const product = kindOf(kind);
  if (words.exercise === 'american' && product?.family === 'exotic' && !/touch/.test(product.kind)) {
    draft.refuse(`exercise is american: the ${product.label.toLowerCase()} has no early exercise here`);
  }
  if (words.exercise === 'european' && /touch/.test(product?.kind ?? ''))
    draft.refuse('exercise is european: a level that counts only at expiry makes a digital');
  if (words.isOtherAsset && product?.kind !== 'cash')
    draft.refuse('kind: bonds, funds, warrants and contracts for difference are not valued here');
  if (!draft.ticker || product?.kind === 'cash') return;
  if (product?.kind === 'share') fields.symbol ??= draft.ticker;
  else if (!fields.symbol) fields.underlying = draft.ticker;
}

/** Whether a level lies above or below where the trade began. */
function directionOf(
  { fields }: Draft,
  level: Value | undefined,
  { market, notes }: Context,
): 'up' | 'down' | undefined {
  const ownStart = isPercent(level) ? 1 : Number(fields.reference);
  const start = ownStart || (market && !fields.traded ? spotOf(market) : undefined);
  const ratio = parseNumber(String(level)) / (start ?? NaN);
  if (!(ratio > 0) || ratio === 1) return undefined;
  notes.assume(
    `Took a barrier below the ${ownStart ? 'starting level' : 'spot'} for a down barrier, and one above it for an up barrier.`,
  );
  return ratio > 1 ? 'up' : 'down';
}

function rename(draft: Draft, from: string, to: string): void {
  const cell = draft.sourceOf(from);
  if (cell && from in draft.fields) draft.set(to, draft.take(from)!, cell);
}

/** Term sheets call several things a barrier. */
function placeBarriers(draft: Draft, product: AnyProduct | undefined, context: Context): void {
  const { fields } = draft;
  for (const name of ['knockIn', 'knockOut']) if (name in fields && isNothing(fields[name])) draft.take(name);
  if (has(product, 'protection')) {
    rename(draft, 'knockOut', 'trigger');
    for (const name of ['knockIn', 'barrier'].filter((each) => each in fields && !isNothing(fields[each]))) {
      rename(draft, name, 'protection');
      context.notes.assume('A note’s barrier is its protection, which counts only at the last fixing.');
    }
    return;
  }
  for (const [name, knock] of [
    ['knockIn', 'in'],
    ['knockOut', 'out'],
  ] as const) {
    if (name in fields) draft.say({ knock }, draft.sourceOf(name)!);
    rename(draft, name, 'barrier');
  }
  if (has(product, 'barrier') || has(product, 'upper')) rename(draft, 'trigger', 'barrier');
  const { knock, direction } = draft.words;
  if (has(product, 'upper') && 'barrier' in fields && !isNothing(fields.barrier)) {
    const side = direction ?? directionOf(draft, fields.barrier, context);
    if (side) rename(draft, 'barrier', side === 'up' ? 'upper' : 'lower');
  } else if (knock || direction) {
    fields.knock = [direction ?? directionOf(draft, fields.barrier, context), knock].filter(Boolean).join('-');
  }
}

/** An expiry may be a month, or a count of days. */
function settleExpiry(draft: Draft, product: AnyProduct | undefined, { market, notes }: Context): void {
  const { fields } = draft;
  const written = String(fields.expiry ?? '');
  const month = isDate(written) ? undefined : parseMonth(written.replace(/^([a-z]{3}) (\d\d)$/i, '$1$2'));
  if (month) {
    const own = fields.symbol === undefined ? undefined : instrumentOf(String(fields.symbol), market)?.expiry;
    const monthly = isoDate(
      monthlyExpiry(
        String(fields.underlying ?? market?.underlying ?? '') || undefined,
        2000 + (month[0] % 100),
        month[1],
      ),
    );
    if (own !== undefined && isoDate(own).startsWith(monthly.slice(0, 7))) draft.take('expiry');
    else {
      fields.expiry = monthly;
      notes.assume('An expiry that names only a month is that month’s standard one.');
    }
  }
  if (typeof fields.days === 'number' && !written && !draft.contract && (!product || has(product, 'expiry'))) {
    fields.expiry = `${draft.take('days')}D`;
    notes.assume('Days to expiry are calendar days from the trade, or else from the quotes.');
  }
}

/** Brokers write "Various" for the date of several lots, 0 for a price that they do not know, and a credit with a sign. */
function tidyTrade({ fields }: Draft, isListed: boolean, { notes }: Context): void {
  if (typeof fields.traded === 'string' && /^\d{4}-\d\d-\d\d /.test(fields.traded))
    fields.traded = fields.traded.slice(0, 10);
  if (!isListed) return;
  if (dateOrderOf(String(fields.traded)) === 'either') {
    notes.assume('Left out the trade dates of listed contracts whose day and month could be either way round.');
    delete fields.traded;
  }
  if (fields.traded !== undefined && !/\d/.test(String(fields.traded))) {
    notes.assume(`A trade date of "${fields.traded}" is none.`);
    delete fields.traded;
  }
  if (fields.tradePrice === 0) {
    notes.assume('A listed contract’s trade price of 0 is none.');
    delete fields.tradePrice;
  }
  if (typeof fields.tradePrice === 'number') fields.tradePrice = Math.abs(fields.tradePrice);
}

/** Whether an exchange sets the row's terms, so that no other column can. */
export function isListed({ fields, contract }: Draft): boolean {
  const product = kindOf(fields.kind);
  if (product?.family === 'exotic') return false;
  return (
    !!contract ||
    product?.family === 'linear' ||
    (fields.underlying !== undefined && isDate(String(fields.expiry)) && !isPercent(fields.strike))
  );
}

export function settleTerms(draft: Draft, context: Context): void {
  const { fields } = draft;
  settleKind(draft, context);
  const product = kindOf(fields.kind);
  placeBarriers(draft, product, context);
  settleExpiry(draft, product, context);
  if (!has(product, 'start') && 'start' in fields && !/^start$/i.test(draft.sourceOf('start')!.column.name)) {
    // A term sheet's strike date sets the levels, and so stands for the day of the trade.
    const isStrikeDate = /strike|initial/i.test(draft.sourceOf('start')!.column.name);
    const start = draft.take('start')!;
    if (isStrikeDate || !fields.traded) fields.traded = start;
  }
  if (product?.fields.times?.isOptional && /^continuous(?:ly)?$/i.test(String(fields.times))) draft.take('times');
  if (has(product, 'protection') && fields.strike === '100%') draft.take('strike');
  for (const [name, value] of Object.entries(fields)) {
    if (FIELDS.has(name) && !(name in TRADE_FIELDS) && isNothing(value) && !has(product ?? kindOf('european'), name))
      draft.take(name);
  }
  if (draft.contract === 'future' && isNothing(fields.strike ?? 1)) draft.take('strike');
  // Beside a listed contract, a reference is the broker's number for it.
  if (draft.contract && draft.sourceOf('reference')?.column.name !== 'reference') draft.take('reference');
  tidyTrade(draft, isListed(draft), context);
  const written = draft.sourceOf('quantity');
  if (written && /\p{Sc}/u.test(written.text) && isListed(draft) && product?.kind !== 'cash') {
    draft.refuse(`${quoted(written)}: expected a number of contracts or shares, and not a sum of money`);
  }
}
