import { describe, expect, test } from 'vitest';
import {
  ALL,
  binomial,
  blackScholes,
  expectMarket,
  longTable,
  options,
  PAIRS,
  RATE,
  SPOT,
  withColumn,
  YIELD,
} from './market.test.data';
import { readQuotes } from './read';
import { atmVol, quoteCount } from '../market/surface';
import { exercisePremium } from '../market/early-exercise';

const ratesOf = ({ surface }) => surface.slices.map(({ discount, T }) => -Math.log(discount) / T);

describe('parity', () => {
  test('gives forwards and discount factors, whatever the spot says', async () => {
    const reading = await expectMarket(withColumn(ALL, 'spot', () => 1.02 * SPOT));
    for (const rate of ratesOf(reading)) expect(rate).toBeCloseTo(RATE, 3);
  });

  test('outvotes stale quotes in the money', async () => {
    const stale = (o, i) => o.side === 'C' && o.strike < SPOT && i % 6 === 0;
    await expectMarket(longTable(ALL.map((o, i) => (stale(o, i) ? { ...o, bid: o.bid + 40, ask: o.ask + 40 } : o))));
  });

  test('lends a forward to an expiry that has calls only, and uses those in the money', async () => {
    const reading = await expectMarket(longTable(ALL.filter((o) => o.side === 'C' || o.expiry !== '2025-06-27')));
    expect(quoteCount(reading.surface)).toBe(PAIRS.length);
    expect(reading.assumptions.join()).toMatch(/1 of 3 expiries/);
  });

  test("gives way to the user's forward and rate", async () => {
    const reading = await readQuotes(longTable(), { forward: { '2025-06-27': 5037 }, rate: 0.039 });
    expect(reading.surface.slices[1].forward).toBe(5037);
    expect(reading.surface.slices[0].forward).toBeCloseTo(ALL[0].forward, 1);
    expect(ratesOf(reading)[2]).toBeCloseTo(0.039, 12);
    await expect(readQuotes(longTable(), { forward: { '2025-06-26': 5037 } })).rejects.toMatchObject({
      code: 'no-such-expiry',
    });
  });
});

describe('without parity', () => {
  const calls = ALL.filter((o) => o.side === 'C');

  test('takes a spot, rate and yield from the user, or forwards from the file', async () => {
    await expectMarket(longTable(calls), { spot: SPOT, rate: RATE, dividendYield: YIELD });
    await expectMarket(withColumn(calls, 'S,r,q', () => [SPOT, RATE, YIELD]));
    await expectMarket(
      withColumn(calls, 'forward', (o) => o.forward),
      { rate: RATE },
    );
  });

  test('corrects a stale spot by calls deep in the money, and says what it took', async () => {
    const deep = options({ from: 0.3, count: 22, step: 0.04 }).filter((o) => o.side === 'C');
    const { surface, assumptions } = await readQuotes(
      withColumn(deep, 'spot', () => 1.01 * SPOT),
      { rate: RATE },
    );
    // An estimate, but much nearer than the 1% by which the spot is off.
    surface.slices.forEach((slice, i) =>
      expect(Math.abs(slice.forward / deep[22 * i].forward - 1)).toBeLessThan(0.002),
    );
    expect(atmVol(surface.slices[0])).toBeCloseTo(0.2, 2);
    expect(assumptions.join()).toMatch(/No strike has both a call and a put.*spot of (499|500)/);
  });

  test('joins puts below the money to calls above it', async () => {
    const items = ALL.filter((o) => (o.side === 'C') === o.strike > o.forward);
    await expectMarket(longTable(items), { rate: RATE }, { forwardError: 5e-5 });
  });

  test('asks for the rate, and shows a rough one only on request and only where the quotes reach deep', async () => {
    const deep = options({ from: 0.3, count: 22, step: 0.04 }).filter((o) => o.side === 'C');
    const [wide, narrow] = [deep, calls.filter((o) => o.strike >= SPOT)].map((items) =>
      withColumn(items, 'spot', () => SPOT),
    );
    await expect(readQuotes(wide)).rejects.toMatchObject({ setting: 'rate' });
    await expect(readQuotes(narrow, { roughRate: true })).rejects.toMatchObject({ setting: 'rate' });
    const rough = await readQuotes(wide, { roughRate: true });
    expect(Math.abs(ratesOf(rough)[2] - RATE)).toBeLessThan(0.01);
    expect(rough.assumptions.join()).toMatch(/may be off by/);
  });

  test("asks for the spot where a title's cannot be checked against quotes near the money", async () => {
    const week = options({ expiries: { '2025-03-21': 7 }, from: 0.995, step: 0.005, count: 6 });
    const file = `Spot: 4980\n${longTable(week.filter((o) => o.side === 'C'))}`;
    await expect(readQuotes(file, { rate: RATE })).rejects.toMatchObject({ setting: 'spot' });
  });

  test('asks for a spot where nothing gives one', async () => {
    await expect(readQuotes(longTable(calls.filter((o) => o.strike > SPOT)))).rejects.toMatchObject({
      setting: 'spot',
    });
  });
});

describe('American options', () => {
  test.each([
    ['P', 0.05, 0, 1],
    ['P', 0.08, 0.02, 3],
    ['P', 0.05, 0.015, 0.1],
    ['C', 0.02, 0.06, 1],
    ['C', 0, 0.04, 0.5],
  ])('the premium of a %s at rate %d, yield %d and %d years matches a binomial tree', (side, rate, q, T) => {
    for (const strike of [70, 90, 100, 110, 130]) {
      const exact =
        binomial(side, 100, strike, T, rate, q, 0.25, 1000) - blackScholes(side, 100, strike, T, rate, q, 0.25);
      const carry = { T, rate, yield: q, forward: 100 * Math.exp((rate - q) * T) };
      // The approximation is good to a few cents on 100, or about a tenth of a vol point.
      expect(Math.abs(exercisePremium(side === 'C' ? 'call' : 'put', strike, carry, 0.25) - exact)).toBeLessThan(
        0.04 * Math.sqrt(T),
      );
    }
  });

  const expiries = { '2025-03-21': 7, '2025-09-19': 189, '2026-03-13': 364 };
  const market = { spot: 400, rate: 0.05, q: 0.01, expiries, from: 0.8, count: 17, step: 0.025 };
  const items = options({ ...market, price: binomial }).filter((o) => o.mid > 0.05);
  const limits = { items, forwardError: 1.5e-3, volError: 2e-3 };

  test('takes the premium out, and estimates the rate with it', async () => {
    const reading = await expectMarket(
      withColumn(items, 'style', () => 'A'),
      {},
      limits,
    );
    expect(Math.abs(ratesOf(reading)[2] - 0.05)).toBeLessThan(0.003);
    expect(reading.assumptions.join()).toMatch(/estimated [45]\.\d\d%/);
  });

  test("takes the user's rate", async () => {
    expect(ratesOf(await expectMarket(longTable(items), { rate: 0.05 }, limits))[2]).toBeCloseTo(0.05, 12);
  });

  test('would give a forward far off at one year if taken for European', async () => {
    const [, , year] = (await readQuotes(longTable(items), { exercise: 'european', rate: 0.05 })).surface.slices;
    expect(Math.abs(year.forward / items.at(-1).forward - 1)).toBeGreaterThan(0.005);
  });

  test('tells the style from parity where the file does not say', async () => {
    expect((await expectMarket(longTable(items), {}, limits)).assumptions.join()).toMatch(/to be American/);
    const european = options(market).filter((o) => o.mid > 0.05);
    expect((await expectMarket(longTable(european), {}, { items: european })).assumptions.join()).toMatch(
      /to be European/,
    );
  });
});
