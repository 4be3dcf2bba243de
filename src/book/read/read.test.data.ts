import { isoDate } from '../../market/days';
import { entriesOf } from '../trades/holdings';
import { readPositionFile } from '.';
import { MARKET } from './statements.test.data';

const dateOf = (T) => isoDate(Math.floor((Date.parse(MARKET.quoteTime) + T * 365 * 864e5) / 864e5));

/** What the book makes of each position: its size and terms with dates for times, or its fault. */
export function tradesOf(positions, market = MARKET) {
  return entriesOf(positions, market).map((entry) => {
    if (!entry || entry instanceof Error) return entry?.message ?? 'not yet traded';
    const { T, times, ...terms } = entry.trade.terms;
    return {
      size: entry.trade.size,
      ...terms,
      ...(T !== undefined && { expiry: dateOf(T) }),
      ...(times && { times: times.map(dateOf) }),
    };
  });
}

export const read = (input, options = {}) => readPositionFile(input, { market: MARKET, ...options });
export const tradesIn = async (input, options = {}) => tradesOf((await read(input, options)).positions, options.market);

export const BOOK = [
  { size: -300, kind: 'european', type: 'put', strike: 4500, expiry: '2025-08-01' },
  { size: 200, kind: 'european', type: 'call', strike: 5250, expiry: '2025-08-01' },
];
