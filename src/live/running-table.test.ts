import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quoteCount } from '../market/surface';
import { ALL, longTable, options, table, trueVol } from '../quotes/market.test.data';
import { readQuotes } from '../quotes/read';
import { RunningTable } from './running-table';

const NOW = Date.parse('2025-03-14T19:00Z');
const MINUTE = 60_000;
const HEAD = 'T,strike,forward,bid_iv,ask_iv';
const CALLS = ALL.filter(({ side }) => side === 'C');

const volRow = ({ T, strike, forward }, factor = 1) =>
  [T, strike, forward, ...[0.99, 1.01].map((side) => factor * side * trueVol(strike, forward))].join();
const VOLS = [HEAD, ...CALLS.map((option) => volRow(option))].join('\n');

function started(text = VOLS, settings = {}) {
  const running = new RunningTable('feed', settings);
  const send = (batch, time = NOW) => {
    running.add(`${batch}\n`, time);
    return running.read();
  };
  return { send, first: send(text) };
}

const priceRow = (o, factor = 1) =>
  ['2025-03-14 15:00', o.expiry, o.side, o.strike, o.bid * factor, o.ask * factor].join();

test.each([
  ['vols', HEAD, CALLS, volRow, [0, 0.4, 0.9, 1.1, 3]],
  ['vols in percent', HEAD, CALLS, (option, factor = 1) => volRow(option, 100 * factor), [0.01, 0.9, 1.1]],
  ['prices', 'quote_date,expiry,type,strike,bid,ask', ALL, priceRow, [0, 0.999, 1.001]],
])('after any batches of %s, the market is that of a file of the newest rows', async (_, head, items, row, factors) => {
  const change = fc.tuple(fc.nat(items.length - 1), fc.constantFrom(...factors));
  const batches = fc.array(fc.array(change, { minLength: 1, maxLength: 4 }), { maxLength: 5 });
  const holds = async (changes) => {
    const rows = items.map((item) => row(item));
    const { send } = started([head, ...rows].join('\n'));
    for (const batch of changes) {
      const { market } = send(batch.map(([i, factor]) => (rows[i] = row(items[i], factor))).join('\n'));
      expect(market).toEqual((await readQuotes([head, ...rows].join('\n'))).surface);
    }
  };
  await fc.assert(fc.asyncProperty(batches, holds), { seed: 1, numRuns: 15 });
});

test('an update leaves the markets that came before it as they were', () => {
  const { send, first } = started();
  const copy = structuredClone(first.market);
  expect(send(volRow(CALLS[0], 1.1)).market.slices[0].mid[0]).toBeCloseTo(1.1 * copy.slices[0].mid[0], 12);
  expect(first.market).toEqual(copy);
});

test('a contract is the same however its numbers are spelt, and while its time to expiry runs down', () => {
  const { send, first } = started();
  const [{ T, strike, forward }] = CALLS;
  const { market } = send(`${T - 1e-6},${strike}.0,${forward},0.3,0.32`);
  expect(market.slices.map(({ T }) => T)).toEqual(first.market.slices.map(({ T }, i) => (i ? T : T - 1e-6)));
  expect(quoteCount(market)).toBe(CALLS.length);
  expect(market.slices[0].mid[0]).toBeCloseTo(0.31, 12);
});

test('a batch may repeat the header in another order, or be JSON, or use decimal commas', () => {
  const [{ T, strike, forward }] = CALLS;
  const record = { ask_iv: 0.32, bid_iv: 0.3, strike, T, forward };
  const commas = (text) => text.replaceAll(',', ';').replaceAll('.', ',');
  const updates = [
    started().send(`${Object.keys(record)}\n${Object.values(record)}`),
    started().send(JSON.stringify([record])),
    started(commas(VOLS)).send(commas(`${T},${strike},${forward},0.3,0.32`)),
  ];
  for (const { market } of updates) {
    expect(quoteCount(market)).toBe(CALLS.length);
    expect(market.slices[0].mid[0]).toBeCloseTo(0.31, 12);
  }
});

test('the header may come alone, and the table may grow from one row', async () => {
  const running = new RunningTable('feed', {});
  expect(() => running.add(`${HEAD}\n`, NOW)).toThrow(/no (table|rows)/);
  for (const option of CALLS) {
    running.add(`${volRow(option)}\n`, NOW);
    running.read();
  }
  expect(running.read().market).toEqual((await readQuotes(VOLS)).surface);
});

test('a bad batch loses nothing, and lines of no use are named', () => {
  const { send, first } = started();
  expect(() => send('Connection reset')).toThrow('no row of quotes');
  expect(() => send(`${HEAD},vega\n${volRow(CALLS[0], 1.1)},3`)).toThrow('a column "vega"');
  const { market, notes } = send(`Reconnected\n${volRow(CALLS[0])}`);
  expect(market).toEqual(first.market);
  expect(notes).toEqual(['Passed over lines that name no contract: 1, such as "Reconnected".']);
  expect(send(volRow(CALLS[0])).notes).toEqual([]);
});

test('a table whose titles name the expiries is refused, since its rows would replace each other', () => {
  const section = (expiry) =>
    `Expiry ${expiry}\n${table(
      'type,strike,bid,ask',
      ALL.filter((o) => o.expiry === expiry),
      (o) => [o.side, o.strike, o.bid, o.ask],
    )}`;
  const text = ['2025-04-25', '2025-06-27'].map(section).join('\n');
  expect(() => started(text, { date: '2025-03-14' })).toThrow('each row must name its own expiry');
});

test('quotes that are not renewed leave, by their arrival or by their own time', () => {
  const { send } = started();
  const rest = CALLS.slice(3).map((option) => volRow(option));
  expect(quoteCount(send(rest.join('\n'), NOW + 14 * MINUTE).market)).toBe(CALLS.length);
  const later = send(rest[0], NOW + 16 * MINUTE);
  expect([quoteCount(later.market), later.notes]).toEqual([CALLS.length - 3, ['Dropped 3 stale.']]);

  const stamped = started(longTable(ALL, '2025-03-14 15:00'), { maxAge: 60 });
  const { market, notes } = stamped.send(longTable(ALL.slice(26), '2025-03-14 15:02'));
  expect(market.slices).toHaveLength(2);
  expect(notes.at(-1)).toContain('26 stale');
});

test.each([
  ['no date', (items) => table('expiry,type,strike,bid,ask', items, (o) => [o.expiry, o.side, o.strike, o.bid, o.ask])],
  ['a date alone', longTable],
])('quotes with %s are of the moment of their arrival', (_, write) => {
  const items = options({ expiries: { '2025-03-14': 10, '2025-04-25': 42 } });
  const { send, first } = started(write(items), { maxAge: Infinity });
  expect(first.market.quoteTime).toBe('2025-03-14T15:00-04:00');
  expect(first.market.slices[0].T).toBeCloseTo(1 / 24 / 365, 12);
  const afterClose = send(write(items.slice(-1)), NOW + 61 * MINUTE);
  expect(afterClose.market.slices.map(({ expiry }) => expiry)).toEqual(['2025-04-25T16:00-04:00']);
  expect(afterClose.notes.at(-1)).toContain('26 expired');
});
