import { describe, expect, test } from 'vitest';
import { contractSize } from '../market/contract-sizes';
import { isoDate } from '../market/days';
import { checkLevel } from './absurd';
import { instrumentOf, usualMultiplier } from './symbols';
import { otherUnderlyings, placeOnChain } from './underlyings';

const nameless = { quoteTime: '2025-05-05T16:00-04:00', spot: 5000, slices: [{ strikes: Float64Array.of(200, 5000) }] };
const spx = { ...nameless, underlying: 'SPX' };

test.each([
  ['SPXW 250801P4500000', 'option SPXW 2025-08-01 4500'],
  ['US.KO260116C65000', 'option KO 2026-01-16 65'],
  ['.NDX250815C20000', 'option NDX 2025-08-15 20000'],
  ['BTC250627C100000', 'option BTC 2025-06-27 100000'],
  ['ESM5', 'future ES 2025-06-20'],
  ['ESM5 Index', 'future ES 2025-06-20'],
  ['/MESU25:XCME', 'future MES 2025-09-19'],
  // The third Friday is Juneteenth.
  ['ESM6', 'future ES 2026-06-18'],
  ['ES 20JUN25', 'future ES 2025-06-20'],
  ["ES Jun20'25 @CME", 'future ES 2025-06-20'],
  ['FESX Dec 25', 'future FESX 2025-12-19'],
  ['VXM25', 'future VX 2025-06-18'],
  ['VXMM25', 'future VXM 2025-06-18'],
  ['/ES', 'future ES'],
  ['^SPX', 'share SPX'],
  ['ES', 'share ES'],
  ['SX5E Index', 'share SX5E'],
  ['BRK.B', 'share BRK.B'],
  ['SPX251301C5', ''],
  ['4500', ''],
  ['#REF!', ''],
])('%s is "%s"', (symbol, wanted) => {
  const { kind, root, expiry, strike } = instrumentOf(symbol, spx) ?? {};
  expect([kind, root, expiry && isoDate(expiry), strike].filter(Boolean).join(' ')).toBe(wanted);
});

describe('a contract has its exchange’s size', () => {
  const terms = { type: 'put', strike: 4500, expiry: '2025-08-01' };
  test.each([
    [{ symbol: 'SPXW250801P04500000' }, 100],
    [{ underlying: 'SPX', ...terms }, 100],
    [{ symbol: 'SPX', kind: 'european', ...terms }, 100],
    [terms, 100],
    [{ underlying: 'ES', ...terms }, 50],
    [{ symbol: 'ESU5 19SEP25 4500 P' }, 50],
    [{ symbol: 'ES250815P00060000' }, 100],
    [{ symbol: 'SX5E 12/19/25 P4500 Index' }, 10],
    [{ symbol: 'MESM5' }, 5],
    [{ kind: 'future', underlying: 'FDAX', expiry: '2025-06-20' }, 25],
    [{ symbol: 'VXMM25' }, 100],
    [{ underlying: 'VIX', expiry: '2025-06-18' }, 1000],
    [{ symbol: 'BTC-27JUN25-100000-C' }, 1],
    [{ symbol: 'SPX' }, 1],
    [{ kind: 'european', ...terms }, 1],
    [{ ...terms, strike: '90%' }, 1],
    [{ ...terms, expiry: '3M' }, 1],
    [{ kind: 'barrier', underlying: 'SPX', ...terms }, 1],
  ])('%o holds %d', (position, size) => expect(usualMultiplier(position, spx)).toBe(size));

  test('and none where nothing is named', () => expect(contractSize(undefined)).toBe(1));
});

describe('other underlyings', () => {
  const book = ['SPXW250801P04500000', 'SPY250801P00450000', 'SPX', 'ESM5', 'VXM25', 'AAPL'].map((symbol) => ({
    symbol,
  }));

  test.each([spx, nameless])('are told from the chain’s own, with a name or without', (market) =>
    expect(placeOnChain(book, market)).toEqual({
      underlying: 'SPX',
      others: [undefined, 'SPY', undefined, undefined, undefined, 'AAPL'],
    }),
  );

  test('two that nameless quotes could be of are both left out', () => {
    const faults = otherUnderlyings([book[0], { underlying: 'SX5E', strike: 5200 }, { strike: 5000 }], nameless);
    expect(faults).toEqual([expect.stringContaining('name no underlying'), expect.stringContaining('SX5E'), undefined]);
  });
});

test('a level that is absurd beside the spot is refused, unless it is quoted', () => {
  expect(() => checkLevel('barrier', 0.85, spx)).toThrow('barrier is 0.85: that is absurd beside a spot of 5000');
  expect(() => checkLevel('strike', 450, spx)).toThrow('write it as 9%');
  expect(() => [0, 200, 1500, 9000].forEach((level) => checkLevel('strike', level, spx))).not.toThrow();
});
