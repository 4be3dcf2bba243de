/** Cash dividends. The share less the value of its coming dividends is taken to be lognormal. */
import { sum } from 'd3-array';
import type { Dividend } from './surface';

/** What it costs to carry the underlying to one expiry. The rate and yield are continuously compounded. */
export interface Financing {
  readonly T: number;
  readonly forward: number;
  readonly rate: number;
  /** Only for American options, which need it to know what waiting costs. It comes on top of any cash dividends. */
  readonly yield?: number;
  /** Only for American options: the cash dividends before expiry, by rising time, where there are any. */
  readonly dividends?: readonly Dividend[];
}

/** The dividends up to `T`, or undefined where there is none. */
export function paidBy(dividends: readonly Dividend[], T: number): Dividend[] | undefined {
  return dividends[0]?.T <= T ? dividends.filter((dividend) => dividend.T <= T) : undefined;
}

/** What the dividends after the time `from`, and up to `to`, are worth at `from`. */
export function dividendValue(dividends: readonly Dividend[], rate: number, from: number, to: number): number {
  return sum(dividends, ({ T, amount }) => (T > from && T <= to ? amount * Math.exp(-rate * (T - from)) : 0));
}

/** The price of the share that grows into an American option's forward. */
export function shareBehind({ T, forward, rate, yield: q = 0, dividends }: Financing): number {
  return forward * Math.exp((q - rate) * T) + (dividends ? dividendValue(dividends, rate, 0, T) : 0);
}
