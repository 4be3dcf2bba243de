/** The columns that list arbitrage: in the quotes as trades, and in a surface as spreads on its grid. */
import type { ArbitrageTrade } from '../../../analytics/arbitrage-trades';
import { carryAt } from '../../../market/carry';
import { expiryAfter } from '../../../market/expiry-dates';
import type { Market } from '../../../market/surface';
import { spreadOf, type Violation } from '../../../surface/arbitrage';
import type { Column } from '../../controls/Table';
import { expiryLabel, plain, price, significant } from '../../format';

const legText = (lots: number, strike: number, type: string, expiry: string): string =>
  `${lots < 0 ? 'Sell' : 'Buy'} ${Math.abs(lots)} × ${plain(strike, 5)} ${type}, ${expiry}`;

export const TRADE_COLUMNS: Column<ArbitrageTrade>[] = [
  {
    title: 'Trade',
    text: true,
    cell: ({ legs }) =>
      legs.map(({ lots, strike, type, T, expiry, price: paid }, i) => (
        <div key={i}>{`${legText(lots, strike, type, expiryLabel({ expiry, calendarT: T }))}, at ${price(paid)}`}</div>
      )),
    sortBy: ({ legs }) => legs[0].T,
  },
  { title: 'Credit', cell: ({ credit }) => price(credit), sortBy: ({ credit }) => credit },
  { title: 'Sure gain', cell: ({ gain }) => price(gain), sortBy: ({ gain }) => gain },
];

/** `calendarT` takes the surface's own terms to calendar years. */
export function spreadColumns(market: Market, calendarT: (T: number) => number): Column<Violation>[] {
  const legsOf = (violation: Violation): string[] =>
    spreadOf(violation).map(({ lots, type, moneyness, T: term }) => {
      const T = calendarT(term);
      const expiry = expiryLabel({ expiry: expiryAfter(market, T)?.slice(0, 10), calendarT: T });
      return legText(lots, moneyness * carryAt(market, T).forward, type, expiry);
    });
  const creditOf = ({ T, size }: Violation): number => {
    const { forward, discount } = carryAt(market, calendarT(T));
    return size * forward * discount;
  };
  return [
    { title: 'Kind', text: true, cell: ({ kind }) => kind },
    {
      title: 'Trade',
      text: true,
      cell: (violation) => legsOf(violation).map((leg) => <div key={leg}>{leg}</div>),
      sortBy: ({ T }) => T,
    },
    { title: 'Credit', cell: (violation) => significant(creditOf(violation), 2), sortBy: creditOf },
  ];
}
