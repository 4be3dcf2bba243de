import { describe, expect, test } from 'vitest';
import { loadPositionSheet, readPositions } from '.';
import { contentsOf } from './contents';
import { BOOK, read, tradesIn, tradesOf } from './read.test.data';
import { describeReading } from './reading';
import { MARKET, STATEMENTS } from './statements.test.data';

const PUT = 'SPXW250801P04500000';
const CALL = 'SPXW250801C05250000';
const sizesIn = async (text, options) => (await tradesIn(text, options)).map((trade) => trade.size ?? trade);

test.each(Object.entries(STATEMENTS))('%s: the same book, with no doubt', async (_, text) => {
  const { positions, doubts } = await read(text);
  expect(tradesOf(positions)).toEqual(BOOK);
  expect(doubts).toEqual([]);
});

test('the account names what was assumed, passed over and set aside', async () => {
  const reading = await read(STATEMENTS['thinkorswim’s statement']);
  expect(reading.rows).toEqual([14, 15]);
  expect(reading.positions[0]).toMatchObject({ quantity: -3, tradePrice: 39 });
  expect(describeReading(reading)).toEqual([
    'One SPX option holds 100, as on its exchange.',
    'Passed over the column Mark.',
    'Set aside 1 row on other underlyings (KO): row 9.',
    'Set aside 3 rows of other tables (Account Trade History, Profits and Losses): rows 5, 7, 19.',
    'Set aside 5 rows of titles, totals and remarks: rows 1, 3, 10, 12, 17.',
  ]);
});

describe('hedges', () => {
  test.each([
    ['SPX,-40', { kind: 'share', size: -40 }],
    ['ESU5,2', { kind: 'future', size: 100, expiry: '2025-09-19' }],
    ['/MESM25,-3', { kind: 'future', size: -15, expiry: '2025-06-20' }],
    ['VXMM25,4', { kind: 'vix-future', size: 400, expiry: '2025-06-18' }],
    ['USD,"1,500.25"', { kind: 'cash', size: 1500.25 }],
  ])('%s', async (line, wanted) => expect(await tradesIn(`symbol,quantity\n${line}`)).toEqual([wanted]));

  test('by columns, with zeros for the terms that do not apply', async () => {
    const text =
      'Ticker,Sec Type,Expiry,Strike,Right,Multiplier,Qty\nSPX,STK,,0,0,0,-40\nES,FUT,202509,0,,,2\n,Cash,,,,,900';
    expect(await sizesIn(text)).toEqual([-40, 100, 900]);
  });

  test('a future whose name follows its code counts once', async () => {
    const text = 'Instrument,Qty,Days\n/MES,+1,\n"Micro E-mini S&P 500, Jun-25 (prev. /MESM5)",+1,46';
    expect(await tradesIn(text)).toEqual([{ kind: 'future', size: 5, expiry: '2025-06-20' }]);
  });
});

describe('other underlyings', () => {
  const text = `symbol,quantity\n${PUT},-3\nSPY250801P00450000,5\nAAPL,100\n${CALL},2`;

  test('are set aside even if the quotes name none', async () => {
    const market = { ...MARKET, underlying: undefined };
    const { positions, setAside, assumptions } = await read(text, { market });
    expect(tradesOf(positions, market)).toEqual(BOOK);
    expect(setAside.map(({ name }) => name)).toEqual(['SPY', 'AAPL']);
    expect(assumptions.join()).toContain('Took them for SPX’s');
  });

  test('stay as faults where the reader has no quotes', async () =>
    expect(tradesOf(await readPositions(text))[1]).toBe('underlying is "SPY": the quotes are of SPX'));

  test('alone make no book', () =>
    expect(read('AAPL 100')).rejects.toThrow('no position on SPX. Set aside 1 row on other underlyings (AAPL)'));
});

test.each([
  [`symbol,side,qty\n${PUT},Buy,-3`, 'quantity is -3, but the row says that it is long'],
  [`symbol,side,qty\n${PUT},2,3`, 'side is "2": expected buy or sell'],
  [`symbol,side,qty\n${PUT},,3\n${CALL},Buy,1\n${CALL},Sell,2`, 'side is missing'],
  [`symbol,qty,market value\n${PUT},3,"-11,400.00"`, 'market value is "-11,400.00"'],
  [`symbol,qty,quantity\n${PUT},3,4`, 'quantity is "4", but qty is "3"'],
  [`symbol,qty\n${PUT},1,000\n${CALL},2`, 'the row has 3 cells under 2 headings'],
  [`symbol,qty\n${PUT},$500`, 'not a sum of money'],
  [`symbol,qty\n${PUT},\n${CALL},2`, 'quantity is missing'],
  [`symbol,qty\n${PUT},1350000\n${CALL},2`, 'so many contracts are absurd beside the other rows’ 2'],
  [`symbol,qty,multiplier\n${PUT},3,#REF!`, 'multiplier is "#REF!"'],
  [`symbol,qty\n#REF!,#REF!\n${CALL},2`, '#REF!'],
  [`symbol,qty,ratio\n${PUT},3,2`, 'ratio is "2"'],
  [`symbol,qty,strike\n${PUT},3,4400`, 'the symbol says otherwise'],
  ['symbol,qty\nSPX 1 AUG 25 4500/4400 PUT,3', 'symbol is "SPX 1 AUG 25 4500/4400 PUT"'],
  ['symbol,qty\nSPX 1 AUG 25 4500 digital put,3', 'symbol is "SPX 1 AUG 25 4500 digital put"'],
  ['symbol,description,qty\nSPX,Aug 4500 put,3', 'description is "Aug 4500 put"'],
  ['symbol,class,qty\nSPX,Option,3', 'missing'],
  ['symbol,qty\nSPX1250801P04500000,3', 'adjusted contract'],
  ['type,strike,expiry,qty\nput,450,2025-08-01,3', 'absurd beside a spot of 5000'],
  [`symbol,qty,ccy\nCASH,500,EUR\n${PUT},1,USD`, 'ccy is "EUR": the other rows are in USD'],
])('%j has its first row refused by name', async (text, fault) => expect((await tradesIn(text))[0]).toContain(fault));

test.each([
  [`symbol,qty\n${PUT},5000\n${CALL},2`, 'Check row 2: its quantity is 5000 beside the other rows’ 2.'],
  [`symbol,qty\n${PUT},4500`, 'its quantity is its strike'],
  [`symbol,qty\n${PUT},1.5`, 'no whole number of contracts'],
  [`${PUT},1,500`, 'its multiplier is 500, where the exchange’s is 100'],
  [`symbol,qty\n${PUT},-3\n${PUT},-1\n${PUT},-2`, 'If those are its lots, it counts twice'],
  [`symbol,qty,DR/CR\n${PUT},3,CR\n${CALL},2,DR`, 'DR/CR holds CR and DR, which could be sides'],
  [`symbol,qty\nSPX,-1\n${PUT},-3\n${CALL},2`, 'the sum of the options beside it'],
  ['type,strike,expiry,qty\nput,1400,3M,3', 'its strike of 1400 is far from the spot'],
])('%j is read, and doubted', async (text, doubt) => expect((await read(text)).doubts.join()).toContain(doubt));

describe('what a file leaves open is asked', () => {
  test.each([
    [`symbol;quantity\n${PUT};1.000`, 'decimalMark', { decimalMark: 'comma' }, 100_000],
    ['type,strike,expiry,quantity\nput,4500,09/10/2025,1', 'dateOrder', { dateOrder: 'dmy' }, 100],
    [`symbol,Held,Score\n${PUT},-3,7`, 'columns', { columns: { Held: 'quantity' } }, -300],
  ])('%j', async (text, setting, options, size) => {
    await expect(read(text)).rejects.toMatchObject({ setting });
    expect(await sizesIn(text, options)).toEqual([size]);
  });

  test('but the quotes settle thousands and dates', async () => {
    const { positions, assumptions } = await read('type\tstrike\texpiry\tquantity\nput\t4.500\t01/08/2025\t-3.000');
    expect(tradesOf(positions)).toEqual([{ ...BOOK[0], size: -300_000 }]);
    expect(assumptions).toEqual(expect.arrayContaining(['Read "4.500" as 4500.', 'Read "01/08/2025" as 2025-08-01.']));
  });
});

test.each([
  [`${PUT} 1,500`, 150_000],
  ['short 2k SPX', -2000],
  ['SPX 1 Aug 25 4500 P -12', -1200],
  ['10 3M 95% put', 10],
])('the typed line %j has the size %d', async (text, size) => expect(await sizesIn(text)).toEqual([size]));

test.each([
  ['', 'empty'],
  ['strike,bid,ask\n100,1,2', 'needs a column headed quantity'],
  ['symbol,quantity\n', 'no row under its headings'],
  [`symbol,quantity\n${`${PUT},1\n`.repeat(20_001)}`, 'at most 20000'],
  [`symbol,quantity\n${'x,1\n'.repeat(200_001)}`, 'limit of 200000 rows'],
])('a file that cannot be read says why', (text, message) => expect(read(text)).rejects.toThrow(message));

test.each([
  [STATEMENTS.Schwab, 'positions'],
  [STATEMENTS['typed symbols'], 'positions'],
  ['Date,Open,High,Low,Close,Volume\n2025-05-05,1,2,1,2,5', 'levels'],
  [`date,symbol,bid,ask,size\n2025-05-05,${PUT},1,2,5`, undefined],
  [`expiry,strike,bid,ask,position\n${'2025-08-01,4500,1,2,\n'.repeat(9)}2025-08-01,4600,1,2,3`, undefined],
  ['expiry,4000,4500,5000\n2025-08-01,0.3,0.25,0.2', undefined],
  ['T,strike,forward,iv\n0.25,4500,5000,0.2', undefined],
])('a file that is dropped on the book is told by what it holds', async (text, contents) =>
  expect(contentsOf(await loadPositionSheet(text))).toBe(contents),
);
