/** A position in a few words, as it was written, and a trade in sentences, as it was understood. */
import type { Market } from '../market/surface';
import type { Wording } from '../products/product';
import { productOf, type ProductTerms } from '../products/registry';
import { wholePayoffOf } from '../products/unit';
import { FIELDS, isGiven, kindOf, listIn, type Position, TRADE_FIELDS, type Written } from './position';
import type { Holding } from './trades/holdings';
import { isSchedule } from './trades/schedule';
import { dateAt } from './trades/times';

function valueText(name: string, value: Written): string {
  const holds = FIELDS.get(name)?.holds;
  const single = (item: string | number): string =>
    typeof item === 'string'
      ? item.replace(/T(\d\d:\d\d).*/, (_, time) => (time < '12' ? ' AM' : ''))
      : holds?.startsWith('time')
        ? `${+(365 * item).toFixed(1)}d`
        : String(item);
  if ((holds !== 'times' && holds !== 'levels') || isSchedule(value)) return single(value as string | number);
  const items = listIn(value).map(single);
  if (holds === 'times') return `${items.length} dates to ${items.at(-1) ?? ''}`;
  return items.length > 2 ? `${items[0]} to ${items.at(-1)}` : items.join(', ');
}

/** Fields that need no name, in the order in which a trader says them. */
const PLAIN = ['symbol', 'underlying', 'expiry', 'strike', 'type', 'knock', 'barrier', 'times'];
const UNSAID = ['kind', 'quantity', 'multiplier', 'note', 'fixings', 'unread', ...Object.keys(TRADE_FIELDS)];

export function describePosition(position: Position): string {
  const given = Object.keys(position).filter((name) => isGiven(position[name]) && !UNSAID.includes(name));
  const product = kindOf(position.kind);
  const label = product?.exercise === 'european' ? undefined : (product?.label ?? position.kind);
  const plain = PLAIN.filter((name) => given.includes(name)).map((name) => valueText(name, position[name]!));
  const named = given
    .filter((name) => !PLAIN.includes(name))
    .map((name) => `${product?.fields[name]?.label?.toLowerCase() ?? name} ${valueText(name, position[name]!)}`);
  return [label, plain.join(' '), ...named, position.note].filter(Boolean).join(' · ');
}

/** More dates than this are given by their number, the first and the last. */
const MOST_DATES = 4;

const percent = (share: number): string => `${+(100 * share).toPrecision(4)}%`;
const price = (level: number): string => String(+level.toPrecision(7));

function wordingOf(market: Market, reference?: number): Wording {
  const date = (T: number): string => dateAt(market, T) ?? `day ${+(365 * T).toFixed(1)}`;
  return {
    percent,
    date,
    level: (level) =>
      reference && level !== reference ? `${price(level)} (${percent(level / reference)})` : price(level),
    dates: (times) =>
      times.length > MOST_DATES
        ? `${times.length} dates from ${date(times[0])} to ${date(times.at(-1)!)}`
        : times.map(date).join(', '),
  };
}

function pastInWords({ unit: { terms, state }, end }: Holding, say: Wording): (string | false)[] {
  const { fixings, touched, realised } = state;
  const { times, varianceFrom = 0 } = wholePayoffOf(terms)!;
  const known = fixings.filter((fixing, i) => fixing > 0 && times[i] <= (end?.T ?? 0)).map(price);
  const years = Math.min(0, times.at(-1)!) - varianceFrom;
  return [
    known.length > 0 &&
      `It has fixed ${known.length > MOST_DATES ? `${known.length} times, last at ${known.at(-1)}` : `at ${known.join(', ')}`}.`,
    touched !== undefined && `It was touched on ${say.date(touched)}.`,
    years > 0 &&
      realised?.variance !== undefined &&
      realised.variance > 0 &&
      `It has realised a vol of ${percent(Math.sqrt(realised.variance / years))}.`,
  ];
}

/** An exotic's terms and its past. Of a call or put that was written in percent, just its strike and date. */
export function describeHolding(holding: Holding, market: Market): string | undefined {
  const { terms, reference } = holding.trade;
  const { describe } = productOf(terms);
  if (!describe || (reference === undefined && productOf(terms).family === 'listed')) return undefined;
  const say = wordingOf(market, reference);
  return [describe(terms, say), ...pastInWords(holding, say)].filter(Boolean).join(' ');
}

/** Such as "Chance of a call: 2025-08-01 52%, 2025-10-31 12%." */
export function describeCallChances(
  market: Market,
  terms: ProductTerms,
  chances: readonly number[],
): string | undefined {
  const { times } = wholePayoffOf(terms)!;
  if (!chances.some(Boolean)) return undefined;
  const { date } = wordingOf(market);
  const each = times.flatMap((time, i) => (time > 0 ? `${date(time)} ${(100 * chances[i]).toFixed(1)}%` : []));
  return `Chance of a call: ${each.join(', ')}.`;
}
