import fc from 'fast-check';
import { expect, test } from 'vitest';
import { optionPrice } from '../../../market/american';
import { carryCurve } from '../../../market/borrow';
import { carryAt } from '../../../market/carry';
import { dividendTable } from '../../../market/dividend-table';
import { paidBy } from '../../../market/dividends';
import { readQuotes } from '../../read';
import { americanChain, dateAfter } from './chain.test.data';

const between = (min, max) => fc.integer({ min: 0, max: 100 }).map((step) => min + ((max - min) * step) / 100);
const market = { rate: between(-0.01, 0.07), vol: between(0.15, 0.5) };
const RUNS = { seed: 25, numRuns: 12 };
const PAYER = americanChain({
  dividends: [
    [20, 0.6],
    [111, 0.6],
  ],
});

/** Forwards within a tenth of a percent, and every true vol within a fifth of a point of its spread. */
function expectTruth({ slices }, { financings, volAt }) {
  slices.forEach(({ forward, strikes, bid, ask }, j) => {
    expect(Math.abs(forward / financings[j].forward - 1)).toBeLessThan(1e-3);
    strikes.forEach((strike, i) => {
      const vol = volAt(strike, financings[j]);
      expect(Math.max(bid[i] - vol, vol - ask[i])).toBeLessThan(2e-3);
    });
  });
}

test('finds quarterly dividends, on any weekday and at any rate', async () => {
  const first = fc.record({ week: fc.integer({ min: 2, max: 12 }), weekday: fc.integer({ min: 3, max: 7 }) });
  await fc.assert(
    fc.asyncProperty(fc.record(market), first, between(0.4, 2), async (terms, { week, weekday }, amount) => {
      const dividends = [0, 91].map((later) => [7 * week + weekday + later, amount]);
      const chain = americanChain({ ...terms, dividends });
      const { surface } = await readQuotes(chain.file, { exercise: 'american' });
      expect(surface.dividends).toHaveLength(2);
      for (const found of surface.dividends) expect(Math.abs(found.amount / amount - 1)).toBeLessThan(0.15);
      expectTruth(surface, chain);
    }),
    RUNS,
  );
});

test('invents no dividend under a negative rate or a borrow cost, and finds that cost', async () => {
  await fc.assert(
    fc.asyncProperty(fc.record({ ...market, borrow: fc.oneof(fc.constant(0), between(0.03, 0.2)) }), async (terms) => {
      const chain = americanChain(terms);
      const { surface } = await readQuotes(chain.file, { exercise: 'american' });
      const { dividends, borrow } = dividendTable(surface);
      expect(dividends).toEqual([]);
      expect(Math.abs(borrow.at(-1).rate - terms.borrow)).toBeLessThan(0.005);
      expectTruth(surface, chain);
    }),
    { ...RUNS, examples: [[{ rate: -0.0075, vol: 0.2, borrow: 0 }]] },
  );
});

test('the table, given back, reads as the same market, and an empty one leaves the dividends in the borrow cost', async () => {
  const { surface } = await readQuotes(PAYER.file);
  const table = dividendTable(surface);
  expect(table.dividends[0].date).toBe(dateAfter(20));
  const dividends = Object.fromEntries(table.dividends.map(({ date, amount }) => [date, amount]));
  const given = (await readQuotes(PAYER.file, { dividends })).surface;
  expect(given.dividends).toEqual(surface.dividends);
  given.slices.forEach(({ forward }, j) => expect(forward).toBeCloseTo(surface.slices[j].forward, 1.7));

  const without = dividendTable((await readQuotes(PAYER.file, { dividends: {}, rate: 0.04 })).surface);
  expect(without.dividends).toEqual([]);
  expect(without.borrow.at(-1).rate).toBeGreaterThan(0.015);
});

test('a given borrow cost leaves the dividends to be implied, and one that the forwards contradict is named', async () => {
  const { file } = americanChain({ dividends: [[20, 1]], borrow: 0.05 });
  const { surface, assumptions } = await readQuotes(file, { borrow: 0.05 });
  expect(surface.dividends.map(({ amount }) => amount)).toEqual([expect.closeTo(1, 1)]);
  expect(assumptions.join()).not.toMatch(/not the given/);
  const wrong = await readQuotes(file, { borrow: 0.01, rate: 0.04, dividends: { [dateAfter(20)]: 1 } });
  expect(wrong.assumptions.join()).toMatch(/of [45]\.\d\d%, not the given 1\.00%/);
});

test("a market's own carry prices each quote at its mid, and the forward drops on the ex-dividend date", async () => {
  const { surface } = await readQuotes(PAYER.file);
  const carry = carryCurve(surface, surface.spot);
  for (const { T, forward, discount, strikes, mid, contracts } of surface.slices) {
    const financing = {
      T,
      forward,
      rate: -Math.log(discount) / T,
      yield: carry(T).yield,
      dividends: paidBy(surface.dividends, T),
    };
    contracts.forEach(({ side, bid, ask }, i) =>
      expect(optionPrice(side, strikes[i], financing, mid[i])).toBeCloseTo((bid + ask) / 2, 3),
    );
  }
  const [{ T, amount }] = surface.dividends;
  expect(carryAt(surface, T - 1e-9).forward - carryAt(surface, T).forward).toBeCloseTo(amount, 6);
});

test('a dividend schedule in a file is used, gives way to the user, and is refused where it is garbled', async () => {
  const file = (schedule) =>
    `quote_date,T,strike,forward,mid_iv,exercise,dividend_schedule\n${[90, 100, 110].map((strike) => `2025-03-14,0.5,${strike},100,0.2,american,${schedule}`).join('\n')}`;
  const amounts = async (...args) => (await readQuotes(...args)).surface.dividends.map(({ amount }) => amount);
  expect(await amounts(file('2025-04-03=0.6 0.4=0.7'))).toEqual([0.6, 0.7]);
  expect(await amounts(file('2025-04-03=0.6'), { dividends: { '2025-04-04': 2 } })).toEqual([2]);
  await expect(readQuotes(file('2025-04-03=lots'))).rejects.toThrow(/dividend schedule has "2025-04-03=lots"/);
});
