/** Made-up books in made-up layouts, whole and damaged. FUZZ_RUNS sets how many of each kind. */
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { InputError } from '../../errors';
import { describePosition } from '../describe';
import { positionsSchema } from '../schema';
import { read, tradesOf } from './read.test.data';
import { STATEMENTS } from './statements.test.data';

const RUNS = Number(process.env.FUZZ_RUNS ?? 400);
const OPTIONS = { seed: 24, numRuns: RUNS };
const TIMEOUT = 20_000 + 50 * RUNS;
const oneOf = fc.constantFrom;

const MONTHS = { '06': 'Jun', '08': 'Aug', 10: 'Oct' };
const leg = fc.record({
  root: oneOf('SPXW', 'SPXW', 'SPXW', 'SPY'),
  type: oneOf('call', 'put'),
  strike: oneOf(3975, 4500, 4997.5, 5250),
  expiry: oneOf('2025-06-06', '2025-08-01', '2025-10-31'),
  quantity: oneOf(-1200, -12, -3, -1, 2, 7, 250, 1000),
});

const DATES = [
  (y, m, d) => `${y}-${m}-${d}`,
  (y, m, d) => `${y}${m}${d}`,
  (y, m, d) => `${+d} ${MONTHS[m]} ${y.slice(2)}`,
  (y, m, d) => `${MONTHS[m]} ${+d}, ${y}`,
  (y, m, d) => `${d}.${m}.${y}`,
  (y, m, d) => `${+m}/${+d}/${y}`,
  (y, m, d) => `${d}/${m}/${y}`,
];
const SYMBOLS = [
  ({ root, letter, strike }, y, m, d) =>
    `${root.padEnd(6)}${y.slice(2)}${m}${d}${letter}${String(1000 * strike).padStart(8, '0')}`,
  ({ root, letter, strike }, y, m, d) => `.${root}${y.slice(2)}${m}${d}${letter}${strike}`,
  ({ root, letter, strike }, y, m, d) => `${root} ${y.slice(2)}${m}${d}${letter}${1000 * strike}`,
  ({ root, letter, strike }, y, m, d) => `${root} ${m}/${d}/${y} ${strike.toFixed(2)} ${letter}`,
  ({ root, letter, strike }, y, m, d) => `${root} ${d}${MONTHS[m].toUpperCase()}${y.slice(2)} ${strike} ${letter}`,
  ({ root, type, strike }, y, m, d) => `${root} ${MONTHS[m]} ${d} '${y.slice(2)} $${strike} ${type}`,
  ({ root, type, strike }, y, m, d) => `${root} 100 (Weeklys) ${+d} ${MONTHS[m]} ${y.slice(2)} ${strike} ${type}`,
];
const SIDES = [
  ['Buy', 'Sell'],
  ['B', 'S'],
  ['L', 'S'],
  ['LONG', 'SHORT'],
  ['Buy to Open', 'Sell to Open'],
  ['Bought', 'Sold'],
];
const EXTRAS = [
  ['Last', '38.25'],
  ['Account', 'U123'],
  ['Type', 'Margin'],
  ['Type', 'Cash'],
  ['Asset Class', 'Equity Option'],
  ['Notional', '1350000'],
  ['Delta', '-1'],
  ['Currency', 'USD'],
  ['Strategy', 'Long strangle'],
  ['Xyzzy', '17'],
  ['Mult', '100'],
];

const layout = fc.record({
  symbol: fc.option(oneOf(...SYMBOLS), { nil: undefined, freq: 2 }),
  date: oneOf(...DATES),
  side: fc.option(oneOf(...SIDES), { nil: undefined, freq: 2 }),
  negative: oneOf(
    (text) => `-${text}`,
    (text) => `(${text})`,
    (text) => `−${text}`,
    (text) => `${text}-`,
  ),
  locale: oneOf('en-US', 'en-US', 'de-DE', 'fr-FR', 'de-CH'),
  useGrouping: fc.boolean(),
  delimiter: oneOf(',', ';', '\t'),
  headings: fc.record({
    symbol: oneOf('Symbol', 'Instrument', 'Contract', 'Description', 'Security', 'Wkn'),
    root: oneOf('Symbol', 'Underlying', 'Ticker', 'Root'),
    type: oneOf('Type', 'Call/Put', 'Right', 'P/C', 'Option Type'),
    strike: oneOf('Strike', 'Strike Price', 'K'),
    expiry: oneOf('Exp', 'Expiration Date', 'Maturity'),
    quantity: oneOf('Qty', 'Quantity', 'Contracts', 'Net Pos', 'Lots'),
    side: oneOf('Side', 'B/S', 'Action', 'Position', 'Type', 'Leg', 'Transaction'),
  }),
  extras: fc.subarray(EXTRAS, { maxLength: 3 }),
  order: fc.array(fc.nat(99), { minLength: 10, maxLength: 10 }),
  title: oneOf('', 'Positions as of 2025-05-05\n\n', 'Account 123\n'),
  footer: oneOf('', '\nTotal', '\n\nPrices are delayed.'),
});

function fileOf(
  legs,
  { symbol, date, side, negative, locale, useGrouping, delimiter, headings, extras, order, title, footer },
) {
  // A file that is divided by commas has a decimal point.
  const number = (value) => value.toLocaleString(delimiter === ',' ? 'en-US' : locale, { useGrouping });
  const rows = legs.map((each) => {
    const size = number(Math.abs(each.quantity));
    const ymd = each.expiry.split('-');
    const cells = [
      [headings.quantity, side || each.quantity > 0 ? size : negative(size)],
      ...(side ? [[headings.side, side[each.quantity > 0 ? 0 : 1]]] : []),
      ...(symbol
        ? [[headings.symbol, symbol({ ...each, letter: each.type[0].toUpperCase() }, ...ymd)]]
        : [
            [headings.root, each.root],
            [headings.type, each.type],
            [headings.strike, number(each.strike)],
            [headings.expiry, date(...ymd)],
          ]),
      ...extras.map(([heading, cell]) => [heading, heading === 'Last' ? number(+cell) : cell]),
    ];
    return cells
      .map((cell, i) => [order[i], cell])
      .sort(([a], [b]) => a - b)
      .map(([, cell]) => cell);
  });
  const table = [rows[0].map(([heading]) => heading), ...rows.map((row) => row.map(([, cell]) => cell))];
  return title + Papa.unparse(table, { delimiter, newline: '\n' }) + footer;
}

const legs = fc
  .array(leg, { maxLength: 4 })
  .map((more) => [{ root: 'SPXW', type: 'put', strike: 4000, expiry: '2025-08-01', quantity: -5 }, ...more]);

test(
  'a book in any layout is read rightly, or the reader asks how its dates or numbers are written',
  () =>
    fc.assert(
      fc.asyncProperty(legs, layout, async (book, style) => {
        const text = fileOf(book, style);
        const reading = await read(text).catch((error) => error);
        if (reading instanceof Error)
          return void expect(reading.code, `${text}\n${reading.message}`).toMatch(/^ambiguous/);
        const wanted = book
          .filter(({ root }) => root === 'SPXW')
          .map(({ type, strike, expiry, quantity }) => ({
            size: 100 * quantity,
            kind: 'european',
            type,
            strike,
            expiry,
          }));
        expect(tradesOf(reading.positions), text).toEqual(wanted);
      }),
      OPTIONS,
    ),
  TIMEOUT,
);

const TERM_SHEETS = [
  'kind,quantity,type,strike,expiry,barrier,knock,rebate,traded\nbarrier,1,put,100%,1Y,85%,down-in,5,2025-05-05',
  'Product;Notional;Frequency;Tenor;Trigger;Coupon (%);KI level;Memory\nAutocall;1m;Quarterly;1Y;100% 95% 90% 85%;2,5;70%;no',
  'product,vega notional,strike,expiry,cap\nVariance swap,100k,20%,6M,50%',
];
const SCRAPS = [
  ',',
  ';',
  '\t',
  '"',
  '\n',
  '-',
  '%',
  '.',
  '0',
  '1e308',
  '#REF!',
  'Total',
  'Header',
  'Short',
  'put',
  '__proto__',
  'constructor',
  '{',
  '[',
  '\0',
  '𝟗',
  '9999-99-99',
  '/',
];
const damage = fc.record({
  at: fc.nat(),
  cut: oneOf(0, 0, 1, 1, 3, 30, 1e4),
  put: fc.oneof(oneOf('', ...SCRAPS), fc.string({ maxLength: 4 })),
});
const damaged = fc
  .tuple(
    fc.oneof(
      oneOf(...Object.values(STATEMENTS)),
      oneOf(...TERM_SHEETS),
      fc.tuple(legs, layout).map((parts) => fileOf(...parts)),
    ),
    fc.array(damage, { minLength: 1, maxLength: 4 }),
  )
  .map(([whole, changes]) =>
    changes.reduce(
      (text, { at, cut, put }) =>
        text.slice(0, at % (text.length + 1)) + put + text.slice((at % (text.length + 1)) + cut),
      whole,
    ),
  );

test(
  'a damaged file gives a clear error, or positions that each have a finite size or a fault',
  () =>
    fc.assert(
      fc.asyncProperty(damaged, async (text) => {
        const reading = await read(text).catch((error) => error);
        if (reading instanceof InputError) return;
        if (reading instanceof Error) throw reading;
        const { positions, rows, setAside } = reading;
        expect(positionsSchema.safeParse(positions).success).toBe(true);
        expect(new Set([...rows, ...setAside.map(({ row }) => row)]).size).toBe(positions.length + setAside.length);
        for (const trade of tradesOf(positions))
          expect(typeof trade === 'string' || Number.isFinite(trade.size)).toBe(true);
        for (const position of positions) expect(describePosition(position)).toBeTypeOf('string');
      }),
      OPTIONS,
    ),
  TIMEOUT,
);
