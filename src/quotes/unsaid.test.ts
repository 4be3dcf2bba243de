/** What the reader must not pass over without a word. */
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { isoDate } from '../market/days';
import { exchangeOf } from '../market/exchanges';
import { cboeVix } from '../vix/cboe';
import { ALL, expectMarket, longTable, options, RATE, spell, SPOT, table, withColumn } from './market.test.data';
import { readQuotes } from './read';
import { CUT_OFF } from './reading';

test('a file that is cut off within a row says so, and its half-written number is not used', async () => {
  const text = withColumn(ALL.slice(0, -1), 'volume', () => 10);
  for (let end = text.lastIndexOf('\n') + 2; end <= text.lastIndexOf(','); end++)
    expect((await expectMarket(text.slice(0, end))).assumptions, text.slice(end - 20, end)).toContain(CUT_OFF);
  for (const ending of ['', '\n', '\nDownloaded on 2025-03-14', '\nTotal,77'])
    expect((await expectMarket(text + ending)).assumptions).not.toContain(CUT_OFF);
});

test('a spot that changes nothing is named', async () => {
  const vols = table('T,strike,forward,iv', ALL, (o) => [o.T, o.strike, o.forward, o.vol]);
  for (const text of [longTable(), vols])
    expect((await readQuotes(text, { spot: 5001 })).assumptions.join()).toContain('spot of 5001 moves no forward');
});

test('unknown words for a call and a put are named, and can be mapped', async () => {
  const text = longTable(ALL.map((o) => ({ ...o, side: o.side === 'C' ? 'Osto' : 'Myynti' })));
  await expect(readQuotes(text)).rejects.toThrow('column 3, with "Osto" and "Myynti"');
  const columns = { type: 'type' };
  await expect(readQuotes(text, { columns })).rejects.toMatchObject({
    message: expect.stringContaining('Row 2 has the type "Osto"'),
    setting: 'callWord',
    choices: ['Osto', 'Myynti'],
  });
  await expect(readQuotes(text, { columns, callWord: 'Osto' })).rejects.toMatchObject({ setting: 'putWord' });
  await expectMarket(text, { columns, callWord: 'osto', putWord: 'Myynti' });
});

test('an expiry beyond any clock is dropped', async () => {
  const { dropped } = await readQuotes('years,strike,forward,iv\n1,100,100,0.2\n8000,100,100,0.2\n');
  expect(dropped).toEqual({ 'too-distant': 1 });
});

const inCents = () =>
  table('date,expiry,type,strike,bid,ask', ALL, (o) => [
    '2025-03-14',
    o.expiry,
    o.side,
    o.strike,
    o.bid.toFixed(2),
    o.ask.toFixed(2),
  ]);

test('a file that is cut within its last cell says so, in an archive too', async () => {
  const text = inCents();
  for (let end = text.lastIndexOf(',') + 1; end < text.length; end++)
    expect((await readQuotes(text.slice(0, end))).assumptions, text.slice(end - 9, end)).toContain(CUT_OFF);
  expect((await readQuotes(text)).assumptions).not.toContain(CUT_OFF);
  const archive = zipSync({ 'chain.csv': strToU8(text.slice(0, -12)) });
  expect((await readQuotes(archive)).assumptions).toContain(CUT_OFF);
});

test('a quote date under a strange heading is found by its cells, and other dates are not', async () => {
  const { assumptions } = await expectMarket(longTable().replace('quote_date', 'Paivays'));
  expect(assumptions).toContain('Took the column "Paivays" for the quote date.');
  for (const text of [
    longTable().replace('quote_date', 'next_dividend'),
    longTable(ALL, '2026-03-14').replace('quote_date', 'x_day'),
  ])
    await expect(readQuotes(text)).rejects.toMatchObject({ setting: 'date' });
});

test('trades among settlement prices are of another moment, and are left out', async () => {
  const moved = options({ spot: 4950, from: 4300 / 4950, step: 100 / 4950 });
  const isTraded = (o) => o.strike === 5000 || o.strike === 5100;
  const text = table('date,expiry,type,strike,last', ALL, (o, i) => [
    '2025-03-14',
    o.expiry,
    o.side,
    o.strike,
    isTraded(o) ? moved[i].mid : `${o.mid}s`,
  ]);
  expect((await expectMarket(text)).dropped['other-moment']).toBe(12);
});

test('parity overrules an index that stands where a coin’s futures should, however wide the spreads', async () => {
  const inCoin = (o) => (o.mid * Math.exp(RATE * o.T)) / o.forward;
  const items = ALL.filter((o) => inCoin(o) > 0.008);
  const text = table('date,symbol,bid,ask,underlying_price', items, (o) => [
    '2025-03-14',
    `BTC-${spell(o.expiry, 'DMONYY')}-${o.strike}-${o.side}`,
    inCoin(o) - 0.007,
    inCoin(o) + 0.007,
    SPOT,
  ]);
  const forwards = [...new Set(ALL.map(({ forward }) => forward))];
  (await readQuotes(text)).surface.slices.forEach(({ forward }, i) => expect(forward / forwards[i]).toBeCloseTo(1, 4));
});

test.each([
  [
    '{"format":"smilefit-workspace","version":2,"workspace":{"slices":[{"strike":1,"bid":1,"ask":2}]}}',
    'saved workspace',
  ],
  ['expiry,T,clock_T,forward,0.9,1,1.1\n,0.5,0.5,100,0.25,0.2,0.17\n,1,1,100,0.24,0.2,0.18', 'local vols'],
  ['kind,quantity,type,strike,expiry,price,bid,ask,fault\neuropean,1,put,100,2025-06-27,2,1,3,', 'book of positions'],
])('our own file %j is not read as quotes', (text, message) => expect(readQuotes(text)).rejects.toThrow(message));

test('Cboe’s VIX passes one strike with no bid, and stops at two in a row', async () => {
  const chain = options({ expiries: { '2025-04-11': 28, '2025-04-25': 42 } });
  const vixOf = async (unbid, lowest = 0) => {
    const items = chain
      .filter((o) => o.strike >= lowest)
      .map((o) => (o.side === 'P' && unbid.includes(o.strike) ? { ...o, bid: 0 } : o));
    return cboeVix((await readQuotes(longTable(items))).surface);
  };
  const cutShort = await vixOf([], 4700);
  expect(await vixOf([4500, 4600])).toBeCloseTo(cutShort, 3);
  expect(await vixOf([4600])).toBeGreaterThan(cutShort + 0.5);
});

test.each([
  ['SENSEX', 2024, 6, '2024-06-28'],
  ['BANKEX', 2024, 6, '2024-06-24'],
  ['SENSEX', 2025, 6, '2025-06-24'],
  ['SENSEX', 2025, 10, '2025-10-30'],
  ['NIFTY', 2025, 10, '2025-10-28'],
])('%s of %d-%d expires on %s', (name, year, month, date) =>
  expect(isoDate(exchangeOf(name).monthly(year, month))).toBe(date),
);
