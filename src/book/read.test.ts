import { expect, test } from 'vitest';
import { toCsv } from '../export/csv';
import { flatPricing } from './book.test.data';
import { readPositions } from './read';
import { entriesOf } from './trades/holdings';
import { bookTable } from './table';
import { valueBook } from './value';

const pricing = await flatPricing();
const { market } = pricing;
const tradesOf = (positions) => entriesOf(positions, market).map((entry) => entry.trade ?? entry);
const tradesIn = async (text) => tradesOf(await readPositions(text));
const WANTED = [
  { size: -1200, terms: { kind: 'european', type: 'put', strike: 97.5, T: market.slices[1].T } },
  { size: 300, terms: { kind: 'european', type: 'call', strike: 110, T: 1 } },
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
  expect(trades.map((trade) => 'size' in trade)).toEqual([false, true]);
});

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
      times: 'monthly until 2025-07-18',
      localFloor: '-2%',
      localCap: 0.02,
      globalFloor: 0,
    },
    { kind: 'asian', quantity: 'many' },
  ];
  const text = toCsv(bookTable(positions, await valueBook(pricing, positions, { paths: 1024, steps: 4 })));
  expect(text).toContain(`"'=1+1"`);
  expect(await tradesIn(text)).toEqual(tradesOf(positions));
  expect((await readPositions(text))[0].note).toBe('=1+1');
});
