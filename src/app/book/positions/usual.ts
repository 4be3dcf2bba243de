/** Positions to start from. */
import { least } from 'd3-array';
import { putDelta } from '../../../analytics/delta';
import { type Position, writtenName } from '../../../book/position';
import { dateAt } from '../../../book/trades/times';
import { contractSize } from '../../../market/contract-sizes';
import type { Market, Side, Slice } from '../../../market/surface';
import type { Field } from '../../../products/product';
import type { AnyProduct } from '../../../products/registry';
import { optionPosition } from '../actions';

/** The listed expiry nearest to so many years. */
const sliceNear = ({ slices }: Market, years: number): Slice => least(slices, ({ T }) => Math.abs(T - years))!;

/** A product's usual terms, for about a year or as long as the quotes run. */
export function usualPosition({ kind, fields }: AnyProduct, market: Market): Position {
  const term = sliceNear(market, 1).T;
  const timeAt = (share: number): string | number =>
    dateAt(market, sliceNear(market, share * term).T) ?? +(share * term).toFixed(4);
  const valueOf = ({ holds, usual }: Field): Position[string] => {
    if (usual !== undefined && holds === 'times') return `${usual} until ${timeAt(1)}`;
    return typeof usual === 'number' && holds === 'time' ? timeAt(usual) : usual;
  };
  const terms = Object.entries(fields).map(([name, field]) => [writtenName(name), valueOf(field)]);
  const multiplier = kind === 'future' ? contractSize(market.underlying, 'future') : 1;
  return { kind, quantity: 1, multiplier, ...Object.fromEntries(terms) };
}

/** About a month out and at the money, on a listed contract where the VIX's quotes are open. */
export function usualVixPosition({ kind, fields }: AnyProduct, vix: Market | undefined): Position {
  const slice = vix && sliceNear(vix, 1 / 12);
  const expiry = slice ? (slice.expiry?.slice(0, 10) ?? +slice.T.toFixed(4)) : '1M';
  if (!('strike' in fields)) return { kind, quantity: 1, multiplier: contractSize('VIX', 'future'), expiry };
  return {
    kind,
    quantity: 1,
    multiplier: contractSize('VIX'),
    type: 'call',
    strike: slice ? atTheMoneyStrike(slice) : 20,
    expiry,
  };
}

export const atTheMoneyStrike = ({ strikes, forward }: Slice): number =>
  least(strikes, (strike) => Math.abs(strike - forward))!;

/** The listed strike whose put's delta, without its sign, is nearest to this one. */
function strikeAtDelta({ strikes, mid, forward, T }: Slice, delta: number): number {
  const miss = (i: number): number => Math.abs(putDelta(Math.log(strikes[i] / forward), mid[i] * Math.sqrt(T)) - delta);
  return strikes[least(strikes.keys(), miss)!];
}

type Leg = readonly [slice: Slice, type: Side, strike: number, sign: number];

/** Each is made of listed options of the chosen expiry. It has no legs where the quotes do not allow it. */
export const STRATEGIES: Record<string, { title: string; legs(market: Market, slice: Slice): Leg[] }> = {
  Straddle: {
    title: 'Buys the call and the put at the money',
    legs: (_, slice) => (['call', 'put'] as const).map((type) => [slice, type, atTheMoneyStrike(slice), 1]),
  },
  'Risk reversal': {
    title: 'Buys the 25-delta call, and sells the 25-delta put',
    legs: (_, slice) => [
      [slice, 'call', strikeAtDelta(slice, 0.75), 1],
      [slice, 'put', strikeAtDelta(slice, 0.25), -1],
    ],
  },
  Calendar: {
    title: 'Sells the call at the money, and buys that strike at about twice the term',
    legs({ slices }, slice) {
      const later = sliceNear({ slices: slices.filter(({ T }) => T > slice.T) }, 2 * slice.T);
      if (!later) return [];
      const shared = slice.strikes.filter((strike) => later.strikes.includes(strike));
      const strike = atTheMoneyStrike(shared.length > 0 ? { ...slice, strikes: shared } : slice);
      return [
        [slice, 'call', strike, -1],
        [later, 'call', strike, 1],
      ];
    },
  },
};

export const positionsOf = (market: Market, legs: readonly Leg[], quantity: number): Position[] =>
  legs.map(([{ expiry, T }, type, strike, sign]) => ({
    ...optionPosition(market, expiry ?? T, type, strike),
    quantity: sign * quantity,
  }));
