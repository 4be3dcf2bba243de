import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toCsv } from '../export/csv';
import { flatPricing } from './book.test.data';
import { describePosition } from './describe';
import { isTrade, tradesOf } from './position';
import { readPositions } from './read';
import { schedule } from './schedule';
import { bookTable } from './table';
import { valueBook } from './value';

const pricing = await flatPricing();
const { market } = pricing;
const tradesIn = async (text) => tradesOf(await readPositions(text), market);
const WANTED = [
  { size: -1200, product: { kind: 'european', type: 'put', strike: 97.5, T: market.slices[1].T } },
  { size: 300, product: { kind: 'european', type: 'call', strike: 110, T: 1 } },
];

test.each([
  'symbol,quantity\nXYZ250221P00097500,-12\nXYZ260106C00110000,3',
  'XYZ250221P00097500 −12\n3 XYZ US 01/06/26 C110 Equity',
  '-12\t.XYZ250221P97.5\n\n+3\t.XYZ260106C110\n',
  'Positions on Monday\n\nSymbol,Right,Strike,Expiration,Position,Mult,Last\nXYZ,P,97.5,02/21/2025,(12),100,1\nXYZ,C,110,01/06/2026,3,100,2',
  '\uFEFFType;Strike;Expiry;Buy/Sell;Qty;Multiplier\r\nPut;97,5;21.02.2025;Sell;12;100\r\nCall;110;06.01.2026;Buy;3;100\r\n',
  'Symbol,Qty,Value\n-,-,-\nXYZ250221P00097500,-12,5\nSubtotal,-12,5\nXYZ260106C00110000,3,7\nTotal,-9,12\n',
  '```\nnote,type,strike,expiry,quantity\nTotal hedge,put,97.5,2025-02-21,-1200\n,call,110,1Y,300\n```\n',
  'type,strike,expiry,quantity\nput,97.5,21 Feb 2025,"-1,200"\ncall,110,1Y,300',
])('%j is the same book', async (text) => expect(await tradesIn(text)).toMatchObject(WANTED));

test('a row of spreadsheet errors stays, as a position with a fault', async () => {
  const trades = await tradesIn('symbol,quantity\n#REF!,#REF!\nXYZ250221P00097500,-12\n');
  expect(trades.map(isTrade)).toEqual([false, true]);
});

test.each([
  [{ symbol: 'ABC250221P00097500' }, 'symbol is "ABC": the quotes are of XYZ'],
  [{ symbol: 'XYZ1250221P00097500' }, 'adjusted contract'],
  [{ symbol: 'XYZ' }, 'symbol is "XYZ": expected one such as'],
  [{ symbol: 'XYZ250221P00097500', strike: 95 }, 'strike is 95: the symbol says otherwise'],
  [{ symbol: 'XYZ250221P00097500', quantity: undefined }, 'quantity is missing'],
  [{ symbol: 'XYZ250221P00097500', multiplier: 0 }, 'multiplier is 0'],
  [{ type: 'put', strike: 95, expiry: '03/04/2025' }, 'expiry is "03/04/2025": day and month'],
  [{ type: 'put', strike: 95, expiry: '2025-02-30' }, 'expiry is "2025-02-30"'],
  [{ type: 'put', strike: 95, expiry: '30' }, 'write 30D or 30Y'],
  [{ type: 'put', strike: 95 }, 'expiry is missing'],
  [{ type: 'both', strike: 95, expiry: '1M' }, 'type is "both"'],
  [{ kind: 'toString' }, 'kind is "toString"'],
])('%o has a fault that names its field', (position, message) =>
  expect(tradesOf([{ quantity: 1, ...position }], market)[0].message).toContain(message),
);

test.each([
  ['strike,bid,ask\n100,1,2', 'needs a column headed quantity'],
  ['type;strike;expiry;quantity\nput;100;1M;1.000', 'decimal mark or a thousands mark'],
  [`symbol,quantity\n${'XYZ250221P00097500,1\n'.repeat(20_001)}`, 'at most 20000'],
])('a table that cannot be read says why', (text, message) => expect(readPositions(text)).rejects.toThrow(message));

test('an exported book reads back as the same trades, and its text stays text', async () => {
  const positions = [
    {
      kind: 'european',
      quantity: -3,
      multiplier: 100,
      type: 'put',
      strike: 97.5,
      expiry: market.slices[1].expiry,
      note: '=1+1',
    },
    { symbol: 'XYZ260106C00110000', quantity: 2 },
    { kind: 'Variance swap', quantity: 1e4, expiry: '2025-07-18', strike: '20%' },
    {
      kind: 'cliquet',
      quantity: 1,
      times: schedule(market, '2025-07-18', 'monthly'),
      localFloor: '-2%',
      localCap: 0.02,
      globalFloor: 0,
    },
    { kind: 'asian', quantity: 'many' },
  ];
  const text = toCsv(bookTable(positions, await valueBook(pricing, positions, { paths: 1024, steps: 4 })));
  expect(text).toContain(`"'=1+1"`);
  expect(await tradesIn(text)).toEqual(tradesOf(positions, market));
  expect((await readPositions(text))[0].note).toBe('=1+1');
});

test('a schedule counts back from the expiry, and keeps off days on which the exchange is shut', () => {
  expect(schedule(market, '2025-05-31', 'monthly')).toEqual([
    '2025-01-31',
    '2025-02-28',
    '2025-03-31',
    '2025-04-30',
    '2025-05-31',
  ]);
  expect(schedule(market, '2025-01-22', 'daily').slice(-4)).toEqual([
    '2025-01-16',
    '2025-01-17',
    '2025-01-21',
    '2025-01-22',
  ]);
  expect(schedule({ slices: [] }, 1, 'quarterly')).toEqual([0.25, 0.5, 0.75, 1]);
});

test('whatever a position holds, it has a description and either a trade or a fault', () => {
  const names = [
    'kind',
    'quantity',
    'symbol',
    'type',
    'strike',
    'expiry',
    'times',
    'fixings',
    'lower',
    'start',
    'constructor',
  ];
  const cell = fc.oneof(
    fc.string(),
    fc.double(),
    fc.constantFrom('asian', 'no-touch', 'put', '1M', '2025-03-21', '9999-12-31', 1, 100),
  );
  const position = fc.dictionary(fc.constantFrom(...names), fc.oneof(cell, cell, fc.array(cell, { maxLength: 3 })));
  fc.assert(
    fc.property(position, (each) => {
      const [trade] = tradesOf([each], market);
      expect(isTrade(trade) ? trade.size : trade.message.length).not.toBeNaN();
      expect(describePosition(each)).toBeTypeOf('string');
    }),
    { seed: 1, numRuns: 2000 },
  );
});
