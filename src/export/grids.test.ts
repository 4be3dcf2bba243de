import { bisectRight, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { putDelta } from '../analytics/delta';
import { carryAt } from '../market/carry';
import { DEFAULT_CLOCK, timeOn } from '../market/clock';
import { yearsToExpiry } from '../market/expiry-dates';
import { interpolate } from '../math/interpolate';
import { Random } from '../math/random';
import { volGrids } from './grids';

const quoteTime = '2025-01-03T16:00-05:00';
const market = {
  quoteTime,
  underlying: 'SPX',
  slices: [3, 7, 28, 182, 1092].map((days) => {
    const T = days / 365;
    return {
      T,
      forward: 5000 * Math.exp(0.03 * T),
      discount: Math.exp(-0.04 * T),
      strikes: Float64Array.of(2000, 7000),
    };
  }),
};

/** A steep surface (SSVI) on the trading clock, so that its vols dip over every weekend. */
const timeOf = timeOn({ ...DEFAULT_CLOCK, start: quoteTime, underlying: 'SPX' });
function volAt(T, k) {
  const w = 0.02 * timeOf(T);
  const x = k / w ** 0.45;
  return Math.sqrt((w * (1 - 0.7 * x + Math.hypot(x - 0.7, 0.7141))) / 2 / T);
}
const price = async (strips) => strips.map(({ T, logMoneyness }) => logMoneyness.map((k) => volAt(T, k)));

const { strikeByDate, deltaByTenor } = await volGrids(market, price, 'Marks');

/** Linear in both directions, as a risk system would read the table. */
function reader([header, ...rows], first, position) {
  const times = rows.map((row) => row[header.indexOf('T')]);
  const columns = header.slice(first).map(position);
  return (T, x) => {
    const next = Math.min(bisectRight(times, T), times.length - 1);
    const vols = [next - 1, next].map((row) => interpolate(columns, rows[row].slice(first), x));
    return interpolate(times.slice(next - 1), vols, T);
  };
}

describe('linear interpolation loses under 5 bp', () => {
  const random = new Random(3);
  const days = range(300).map(() => Math.floor(random.logUniform(1, 1092)));

  test('by strike and date', () => {
    const read = reader(strikeByDate, 7, Number);
    for (const day of days) {
      const T = yearsToExpiry(market, new Date(Date.parse('2025-01-03') + day * 864e5).toISOString().slice(0, 10));
      const k = Math.max(-0.9, Math.min(0.2, random.uniform(-4, 4) * volAt(T, 0) * Math.sqrt(T)));
      expect(Math.abs(read(T, carryAt(market, T).forward * Math.exp(k)) - volAt(T, k))).toBeLessThan(5e-4);
    }
  });

  test('by delta and tenor', () => {
    const read = reader(
      deltaByTenor,
      9,
      (name) => (name.endsWith('P') ? parseFloat(name) : 100 - parseFloat(name)) / 100,
    );
    for (const day of days) {
      const T = day / 365;
      const k = random.uniform(-2.8, 1.5) * volAt(T, 0) * Math.sqrt(T);
      const vol = volAt(T, k);
      expect(Math.abs(read(T, putDelta(k, vol * Math.sqrt(T))) - vol)).toBeLessThan(5e-4);
    }
  });
});

test('each row has its source, quote time, date, forward and discount factor, and the tables stay small', () => {
  const [T, forward, discount] = [7 / 365, 5000 * Math.exp((0.03 * 7) / 365), Math.exp((-0.04 * 7) / 365)];
  const start = [
    'Marks',
    'SPX',
    quoteTime,
    '2025-01-10T16:00-05:00',
    T,
    expect.closeTo(forward, 8),
    expect.closeTo(discount, 12),
  ];
  expect(strikeByDate.find((row) => row[4] === T).slice(0, 7)).toEqual(start);
  expect(deltaByTenor.find(([tenor]) => tenor === '1W').slice(1, 8)).toEqual(start);
  expect(deltaByTenor[0]).toEqual(expect.arrayContaining(['ATM', '10P', '25P', '25C', '10C']));
  for (const table of [strikeByDate, deltaByTenor]) expect(table.length * table[0].length).toBeLessThan(100_000);
});

test('beyond the quotes, cells are blank and rows are left out, and the usual deltas are fixed columns', async () => {
  const quoted = [
    { T: 7 / 365, low: -0.01, high: 0.1 },
    { T: 182 / 365, low: -0.3, high: 0.2 },
  ];
  const grids = await volGrids(market, price, 'Marks', { quoted, usualDeltas: true });
  const [header, first, ...later] = grids.strikeByDate;
  expect([first[4], later.at(-1)[4]]).toEqual([7 / 365, 182 / 365]);
  const filled = header.filter((strike, i) => i >= 7 && first[i] > 0).map((strike) => Math.log(strike / first[5]));
  expect([filled[0], filled.at(-1)]).toEqual([expect.closeTo(-0.01, 2), expect.closeTo(0.1, 2)]);
  const [titles, week] = grids.deltaByTenor;
  expect(titles.slice(8)).toEqual(['ATM', '5P', '10P', '25P', '50P', '25C', '10C', '5C']);
  expect(week.slice(8).map(Number.isNaN)).toEqual([false, true, true, true, false, false, false, false]);
});
