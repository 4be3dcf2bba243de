/** Shares, futures and cash, which no vol bears on. */
import { EXPIRING, type Expiring } from './fields';
import type { Product, WholePayoff } from './product';

export const share: Product<{ kind: 'share' }> = {
  kind: 'share',
  label: 'Share',
  otherNames: ['shares', 'stock', 'equity', 'underlying', 'spot'],
  family: 'linear',
  pays: 'One unit of the underlying.',
  fields: {},
  replicated: (_terms, _state, { spot }) => spot,
};

export const cash: Product<{ kind: 'cash' }> = {
  kind: 'cash',
  label: 'Cash',
  family: 'linear',
  pays: 'One unit of money, which earns no interest.',
  fields: {},
  replicated: () => 1,
};

/** Pays what is read at expiry. */
export const futurePayoff = ({ T }: Expiring): WholePayoff => ({
  times: [T],
  pay({ spots: [last], discounts: [discount] }, payments) {
    for (let i = 0; i < payments.length; i++) payments[i] = discount * last[i];
  },
});

/** Its gains are paid daily, so its price is not discounted. */
export const future: Product<Expiring & { kind: 'future' }> = {
  kind: 'future',
  label: 'Future',
  otherNames: ['futures', 'fut'],
  family: 'linear',
  pays: 'The spot at expiry. Its price is the forward.',
  fields: EXPIRING,
  payoff: futurePayoff,
  replicated: ({ T }, _state, { carry }) => carry(T).forward,
};
