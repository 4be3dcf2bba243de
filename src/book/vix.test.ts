import { expect, test } from 'vitest';
import { blackPrice } from '../math/black';
import { loadNetwork } from '../node/load';
import { flatPricing } from './book.test.data';
import { readPositions } from './read';
import { explainProfit } from './explain';
import { bookProfits } from './ladder';
import { valueBook } from './value';

/** The VIX of a flat surface, with one listed expiry whose options all have a vol of 90%. */
async function pricingWith({ future = 25, ...terms } = {}) {
  const index = await flatPricing({ underlying: 'SPX', rate: 0, q: 0, ...terms });
  const { market, surface } = await flatPricing({ ...terms, vol: 0.9, rate: 0 });
  const T = (Date.parse('2025-02-19T09:30-05:00') - Date.parse(market.quoteTime)) / (365 * 864e5);
  const slices = [{ ...market.slices[0], T, forward: future }];
  return { ...index, vix: { market: { ...market, underlying: 'VIX', slices }, surface } };
}
const FUTURE = { symbol: 'VXG25', quantity: 1 };
const CALL = { underlying: 'VIX', type: 'call', strike: 30, expiry: '2025-02-19', quantity: 1 };

test('on a flat surface a future moves one for one with the vols, and not with the spot', async () => {
  const pricing = await pricingWith();
  const { rows, vegas } = await valueBook({ ...pricing, dynamics: { kind: 'model' } }, [FUTURE, CALL]);
  expect(rows[0].risk.value).toBeCloseTo(25_000, 6);
  expect(rows[0].risk.vega / 100_000).toBeCloseTo(1, 4);
  expect(rows[0].risk.stickyStrikeDelta).toBeCloseTo(0, 4);
  expect(rows[0].risk.minimumVarianceDelta).toBeLessThan(0);
  expect(vegas.reduce((total, { vega }) => total + vega, 0)).toBeCloseTo(rows[0].risk.vega + rows[1].risk.vega, 4);

  const call = (future, days) =>
    future * blackPrice(Math.log(30 / future), 0.9 * Math.sqrt(rows[1].product.T - days / 365));
  expect(rows[1].price).toBeCloseTo(call(25, 0), 8);
  expect(rows[1].risk.theta).toBeCloseTo(call(25, 1) - call(25, 0), 4);
  const [profit] = await bookProfits(pricing, [CALL], [{ vol: 0.03 }]);
  expect(profit).toBeCloseTo(call(28, 0) - call(25, 0), 3);
});

test('between two days that both list it, a future gains what it moved', async () => {
  const [earlier, later] = [await pricingWith(), await pricingWith({ day: '2025-01-07', future: 27.5 })];
  const { vol, total } = await explainProfit(later, earlier, [FUTURE]);
  expect(total).toBeCloseTo(2500, 4);
  expect(vol / total).toBeCloseTo(1, 3);
});

test('a position on the VIX needs the S&P 500, and a model with a VIX', async () => {
  expect(await readPositions('VXG25 -2')).toEqual([{ symbol: 'VXG25', quantity: -2 }]);
  expect((await valueBook(await flatPricing(), [FUTURE])).rows[0].fault).toContain('the quotes are of XYZ');
  const setting = {
    model: 'sabr',
    params: { alpha: 0.25, beta: 0.5, nu: 1, rho: -0.5 },
    curve: { kind: 'flat', level: 0.0625 },
  };
  const sabr = { ...(await flatPricing({ underlying: 'SPX' })), setting, network: await loadNetwork('sabr') };
  expect((await valueBook(sabr, [CALL])).rows[0].fault).toContain('gives the VIX no value');
});
