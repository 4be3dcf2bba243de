import { sum } from 'd3-array';
import { expect, test, vi } from 'vitest';
import { blackPrice, normalCdf, normalDensity } from '../math/black';
import { modelById } from '../models/registry';
import { loadNetwork } from '../node/load';
import { processOf } from '../paths/process';
import { eachPath } from '../paths/payoff';
import { simulate } from '../paths/simulate';
import { exactSurface, networkSurface } from '../pricing/surfaces';
import { typicalPoint } from '../testing/markets';
import { flatPricing, HESTON } from './book.test.data';
import { repriceMarks } from './leverage';
import { modelRisk } from './model-risk';
import { explainProfit } from './explain';
import { bookProfits } from './ladder';
import { valueBook } from './value';

const pricing = await flatPricing();
const PUT = { quantity: 1, type: 'put', strike: 95, expiry: '2026-01-06' };
/** The same put, in a form that needs paths. */
const ON_PATHS = { quantity: 1, kind: 'asian', type: 'put', strike: 95, times: ['2026-01-06'] };
const QUICK = { paths: 32_768, steps: 24 };

const expectNear = (found, wanted, share) => expect(Math.abs(found / wanted - 1)).toBeLessThan(share);

function blackPut(spot, strike, T, vol, rate = 0.05, q = 0.01) {
  const forward = spot * Math.exp((rate - q) * T);
  const timeValue = forward * blackPrice(Math.log(strike / forward), vol * Math.sqrt(T));
  return Math.exp(-rate * T) * (timeValue + Math.max(0, strike - forward));
}

test('a European option has the risks of Black and Scholes, times its size', async () => {
  const { total, rows, vegas } = await valueBook(pricing, [{ ...PUT, quantity: -2, multiplier: 50 }]);
  const d1 = (Math.log(100 / 95) + 0.04) / 0.25 + 0.125;
  const [carried, d2] = [Math.exp(-0.01), d1 - 0.25];
  const vega = 100 * carried * normalDensity(d1);
  const wanted = {
    value: blackPut(100, 95, 1, 0.25),
    stickyStrikeDelta: -carried * normalCdf(-d1),
    gamma: vega / (100 * 100 * 0.25),
    vega,
    vanna: (-vega * d2) / (100 * 0.25),
    volga: (vega * d1 * d2) / 0.25,
    rho: -95 * Math.exp(-0.05) * normalCdf(-d2),
    dividendRisk: 100 * carried * normalCdf(-d1),
    theta: blackPut(100, 95, 364 / 365, 0.25) - blackPut(100, 95, 1, 0.25),
  };
  for (const name in wanted) expectNear(total[name], -100 * wanted[name], 2e-3);
  expect(rows[0].vol).toBe(0.25);
  expect(vegas).toMatchObject([{ T: 1, vega: expect.closeTo(total.vega, 9) }]);
});

test('with a day left, theta is the whole time value, and a call’s differs from a put’s', async () => {
  const { rows } = await valueBook(
    pricing,
    ['put', 'call'].map((type) => ({ ...PUT, type, strike: 100.5, expiry: '2025-01-07' })),
  );
  expect(rows[0].risk.theta).toBeCloseTo(0.5 - rows[0].price, 12);
  expect(rows[1].risk.theta).toBeCloseTo(-rows[1].price, 12);
  expect(rows[0].risk.theta - rows[1].risk.theta).toBeGreaterThan(0.01);
});

test.each([
  ['put', 110, 0.01, [14.075, -0.589, 0.01916]],
  ['put', 95, 0.01, [5.9952, -0.3298, 0.01555]],
  ['call', 95, 0.09, [10.3387, 0.5799, 0.01799]],
])('an American chain’s %s at %i agrees with QuantLib’s finite differences', async (type, strike, q, wanted) => {
  const { total } = await valueBook(await flatPricing({ q, exercise: 'american' }), [{ ...PUT, type, strike }]);
  [total.value, total.stickyStrikeDelta, total.gamma].forEach((found, i) =>
    expectNear(found, wanted[i], [0.004, 0.01, 0.03][i]),
  );
});

test('deep in the money an American put is worth its exercise, and before a dividend a call is worth more too', async () => {
  const { total } = await valueBook(await flatPricing({ exercise: 'american' }), [{ ...PUT, strike: 160 }]);
  expect([total.value, total.stickyStrikeDelta, total.theta]).toEqual([60, -1, 0].map((x) => expect.closeTo(x, 6)));
  const dividends = [{ T: 0.9, amount: 8 }];
  const calls = ['american', 'european'].map((kind) => ({ ...PUT, kind, type: 'call', strike: 80 }));
  const { rows } = await valueBook(await flatPricing({ q: 0.08, dividends }), calls);
  expect(rows[0].price - rows[1].price).toBeGreaterThan(4);
});

test('Heston’s minimum-variance delta is ∂V/∂S + (ρσ/S) ∂V/∂v', async () => {
  const given = { ...(await flatPricing({ rate: 0, q: 0 })), source: 'model', dynamics: { kind: 'model' } };
  const T = given.market.slices[1].T;
  const priceAt = async (spot, v0) => {
    const surface = exactSurface(modelById('heston'), { ...HESTON.params, v0 }, undefined);
    const [[vol]] = await surface.price([{ T, logMoneyness: Float64Array.of(Math.log(99 / spot)) }]);
    return blackPut(spot, 99, T, vol, 0, 0);
  };
  const along = (move) => priceAt(100 + move, 0.04 - (0.7 * 0.5 * move) / 100);
  const { total } = await valueBook(given, [{ ...PUT, strike: 99, expiry: '2025-02-21' }]);
  expect(total.minimumVarianceDelta).toBeCloseTo(((await along(0.01)) - (await along(-0.01))) / 0.02, 3);
  expect(total.minimumVarianceDelta).toBeLessThan(total.stickyStrikeDelta - 0.04);
});

test.each(['rheston', 'bergomi2f', 'sabr'])(
  'under %s it is the regression of the payoff on a first small move',
  async (model) => {
    const network = await loadNetwork(model);
    const setting = { model, ...typicalPoint(network.model) };
    const given = {
      ...(await flatPricing({ rate: 0, q: 0 })),
      network,
      setting,
      source: 'model',
      dynamics: { kind: 'model' },
    };
    const [T, soon, carry] = [given.market.slices[1].T, 1 / 365, () => ({ forward: 100, discount: 1 })];
    const { total } = await valueBook(given, [{ ...PUT, strike: 100, expiry: '2025-02-21' }]);
    // Hedging the rest of the way, with any delta, takes noise out and leaves the mean.
    const hedged = ({ spots: [first, last] }) => Math.max(0, 100 - last) + 0.5 * (last - first) - total.value;
    const [covariance, variance] = await simulate(
      { process: processOf(setting), carry },
      [(path) => hedged(path) * (path.spots[0] - 100), ({ spots }) => (spots[0] - 100) ** 2].map((pay) => ({
        times: [soon, T],
        pay: eachPath(pay),
      })),
      { steps: 128 },
    );
    expect(Math.abs(total.minimumVarianceDelta - covariance.value / variance.value)).toBeLessThan(0.025);
  },
);

test('on paths, the same option has the same value and risks on a skewed surface', async () => {
  const network = await loadNetwork('rheston');
  const { params, curve } = typicalPoint(network.model);
  const skewed = { ...pricing, surface: networkSurface(network, params, curve) };
  const [formula, paths] = await Promise.all([valueBook(skewed, [PUT]), valueBook(skewed, [ON_PATHS], QUICK)]);
  const shares = {
    value: 0.01,
    stickyStrikeDelta: 0.02,
    minimumVarianceDelta: 0.03,
    gamma: 0.15,
    vega: 0.03,
    theta: 0.1,
  };
  for (const name in shares) expectNear(paths.total[name], formula.total[name], shares[name]);
  expect(sum(paths.vegas, ({ vega }) => vega)).toBeCloseTo(paths.total.vega, 9);
  expectNear(paths.vegas.at(-1).vega, formula.total.vega, 0.05);
  expect(paths.error).toBeGreaterThan(0);
});

test('an exotic’s risks need no exact prices at strikes that no path reaches', async () => {
  const exact = vi.spyOn(pricing.network.model, 'exact');
  const { total } = await valueBook({ ...pricing, dynamics: { kind: 'model' } }, [ON_PATHS], {
    paths: 4096,
    steps: 24,
  });
  expect(total.minimumVarianceDelta).toBeLessThan(total.stickyStrikeDelta);
  expect(exact.mock.calls.flatMap(([, , strips]) => strips)).toEqual([]);
  exact.mockRestore();
});

test('a ladder is the book valued anew, with or without paths', async () => {
  const shocks = [{ spot: -0.1 }, { spot: 0.05, vol: 0.03 }, { spot: -0.2, elapsed: 1 }];
  const after = [blackPut(90, 95, 1, 0.25), blackPut(105, 95, 1, 0.28), 15];
  const [formula, paths] = await Promise.all(
    [PUT, ON_PATHS].map((each) => bookProfits(pricing, [each], shocks, QUICK)),
  );
  after.forEach((value, i) => {
    expect(formula[i]).toBeCloseTo(value - blackPut(100, 95, 1, 0.25), 9);
    expect(Math.abs(paths[i] - formula[i])).toBeLessThan(0.06);
  });
});

test('the profit between two days is split by time, spot, vol and the rest', async () => {
  const later = await flatPricing({ day: '2025-01-09', spot: 97, vol: 0.27, rate: 0.06 });
  const T = 362 / 365;
  const values = [
    blackPut(100, 95, 1, 0.25),
    blackPut(100, 95, T, 0.25),
    blackPut(97, 95, T, 0.25),
    blackPut(97, 95, T, 0.27),
    blackPut(97, 95, T, 0.27, 0.06),
  ];
  const formula = await explainProfit(later, pricing, [PUT, { quantity: 'some' }]);
  const paths = await explainProfit(later, pricing, [ON_PATHS], QUICK);
  ['time', 'spot', 'vol', 'rest'].forEach((part, i) => {
    expect(formula[part]).toBeCloseTo(values[i + 1] - values[i], 9);
    expectNear(paths[part], formula[part], 0.1);
  });
  expect(formula).toMatchObject({ total: expect.closeTo(values[4] - values[0], 9), leftOut: [2] });
  await expect(explainProfit(pricing, later, [PUT])).rejects.toThrow('from an earlier day to a later one');
});

test('a bad position names its row and field, and the rest are valued against the market', async () => {
  const listed = { ...PUT, strike: 100, quantity: 3 };
  const { rows, total, overMarket } = await valueBook(pricing, [
    { ...PUT, strike: 'high' },
    listed,
    { ...PUT, expiry: '2024-31-20' },
  ]);
  expect(rows.map(({ fault }) => fault)).toEqual([
    'Row 1: strike is "high": expected a number',
    undefined,
    'Row 3: expiry is "2024-31-20": expected a date, a tenor such as 3M, or years',
  ]);
  expect(total.value).toBeCloseTo(3 * blackPut(100, 100, 1, 0.25), 9);
  expect(rows[1].quote.bid).toBeCloseTo(blackPut(100, 100, 1, 0.24), 9);
  expect(Math.abs(overMarket)).toBeLessThan(0.01);
});

test('on a flat surface, local vol has a flat forward smile and a stochastic vol has not', async () => {
  const cliquet = { quantity: 1, kind: 'cliquet', times: '3M 6M', localFloor: 0, localCap: '5%', globalFloor: 0 };
  const [local, heston] = await modelRisk(pricing, [pricing.setting], [PUT, cliquet], QUICK);
  for (const vol of local.forwardSmile.vols) expect(Math.abs(vol - 0.25)).toBeLessThan(0.003);
  expect(Math.max(...heston.forwardSmile.vols) - Math.min(...heston.forwardSmile.vols)).toBeGreaterThan(0.015);
  expect([local.model, heston.model, heston.values[0].row]).toEqual([undefined, 'heston', 2]);
});

test('the leverage reprices the marks on fresh paths', async () => {
  const { rmse, tenors } = await repriceMarks(pricing, { paths: 2 ** 18 });
  expect(rmse).toBeLessThan(0.001);
  expect(tenors.map(({ tenor }) => tenor).at(-1)).toBe('1Y');
  // The model's skew has to be undone: less vol below the forward, and more above.
  expect(tenors.at(-1).leverage[0]).toBeLessThan(0.9);
  expect(tenors.at(-1).leverage.at(-1)).toBeGreaterThan(1.5);
});
