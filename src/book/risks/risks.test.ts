import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalCdf } from '../../math/black';
import { loadNetwork } from '../../node/load';
import { networkSurface } from '../../pricing/surfaces';
import { PRODUCTS } from '../../products/registry';
import { valueUnderModel } from '../../products/value';
import { typicalPoint } from '../../testing/markets';
import { flatPricing } from '../book.test.data';
import { explainProfit } from '../explain';
import { bookProfits } from '../ladder';
import { valueBook } from '../value';
import { suggestHedge } from './hedge';

const pricing = await flatPricing({ underlying: 'SPX' });
const localVol = { ...pricing, mixing: 0 };
const QUICK = { paths: 8192, steps: 16 };
const expiry = '2025-07-18';
const OPTION = { type: 'put', strike: 98, expiry };
const times = '2025-01-08 2025-02-21 2025-07-18';
/** Each fixes, is touched or expires on some of the paths that the tests take. */
const POSITIONS = [
  { kind: 'european', ...OPTION, expiry: '2025-01-08' },
  { kind: 'american', ...OPTION },
  { kind: 'share' },
  { kind: 'future', expiry },
  { kind: 'cash' },
  { kind: 'digital', ...OPTION },
  { kind: 'barrier', ...OPTION, type: 'call', knock: 'down-out', barrier: 97, rebate: 1 },
  { kind: 'one-touch', upper: 103, expiry },
  { kind: 'no-touch', lower: 80, upper: 125, expiry },
  { kind: 'forward-start', ...OPTION, strike: 1, start: '2025-01-08' },
  { kind: 'asian', ...OPTION, times },
  { kind: 'cliquet', times, localFloor: '-3%', localCap: '3%', globalFloor: 0 },
  { kind: 'autocall', times, trigger: '101%', coupon: '2%', protection: '80%', couponBarrier: '98%', memory: 'yes' },
  { kind: 'variance-swap', expiry, strike: 0.2 },
  { kind: 'vol-swap', expiry, strike: 0.2, cap: 0.4 },
  { kind: 'vix-future', expiry: '2025-02-19' },
  { kind: 'vix-option', type: 'call', strike: 20, expiry: '2025-02-19' },
].map((position) => ({ ...position, quantity: 1, traded: '2025-01-06' }));
const book = await valueBook(pricing, POSITIONS, QUICK);
const forSome = (numRuns, ...rest) => fc.assert(fc.asyncProperty(...rest), { seed: 1, numRuns });

test('these tests hold every product', () => {
  expect(book.rows.map(({ product }) => product.kind)).toEqual(PRODUCTS.map(({ kind }) => kind));
  expect(book.rows.filter(({ fault }) => fault)).toEqual([]);
});

test.each(POSITIONS.map(({ kind }, row) => [kind, row]))('small moves agree with the Greeks of a %s', (_, row) =>
  forSome(2, fc.integer({ min: -15, max: 15 }), fc.integer({ min: -5, max: 5 }), async (basisPoints, tenths) => {
    const { risk, errors = {} } = book.rows[row];
    const shock = { spot: basisPoints / 1e4, vol: tenths / 1e3, rate: tenths / 1e4, dividendYield: basisPoints / 1e4 };
    const move = 100 * shock.spot;
    const sizes = {
      stickyStrikeDelta: move,
      gamma: move ** 2 / 2,
      vega: shock.vol,
      vanna: move * shock.vol,
      volga: shock.vol ** 2 / 2,
      rho: shock.rate,
      dividendRisk: shock.dividendYield,
    };
    const total = (term) => Object.entries(sizes).reduce((sum, [name, size]) => sum + term(name, size), 0);
    const allowed = total((name, size) => Math.abs(size) * (0.03 * Math.abs(risk[name]) + 4 * (errors[name] ?? 0)));
    const [profit] = await bookProfits(pricing, [POSITIONS[row]], [shock], QUICK);
    expect(Math.abs(profit - total((name, size) => size * risk[name]))).toBeLessThanOrEqual(allowed + 1e-9);
  }),
);

test('risks add up over positions, exactly without paths and within their errors on them', () =>
  forSome(
    4,
    fc.shuffledSubarray([...POSITIONS.keys()], { minLength: 2, maxLength: 3 }),
    fc.integer({ min: -9, max: 9 }),
    async (rows, quantity) => {
      const part = await valueBook(
        pricing,
        rows.map((row) => ({ ...POSITIONS[row], quantity })),
        QUICK,
      );
      for (const [name, figure] of Object.entries(part.total)) {
        const inWhole = (figures) =>
          rows.reduce((sum, row) => sum + quantity * (book.rows[row][figures]?.[name] ?? 0), 0);
        const allowed = 3 * Math.hypot(inWhole('errors'), part.errors[name]) + 1e-9;
        expect(Math.abs(figure - inWhole('risk')), name).toBeLessThanOrEqual(allowed);
      }
      expect(part.vegas.reduce((sum, { vega }) => sum + vega, 0)).toBeCloseTo(part.total.vega, 6);
    },
  ));

test('the profit explained is each position’s change in value plus its cash', () =>
  forSome(
    3,
    fc.array(fc.integer({ min: 94, max: 106 }), { minLength: 3, maxLength: 3 }),
    fc.integer({ min: 20, max: 30 }),
    async (closes, points) => {
      const levels = [100, ...closes].map((close, i) => ({ date: `2025-01-0${6 + i}`, close }));
      const later = {
        ...(await flatPricing({ underlying: 'SPX', day: '2025-01-09', spot: closes[2], vol: points / 100 })),
        levels,
      };
      const explained = await explainProfit(later, pricing, POSITIONS, QUICK);
      const { rows } = await valueBook(later, POSITIONS, QUICK);
      expect(explained.leftOut).toEqual([]);
      explained.rows.forEach(({ delta, gamma, time, vol, rest, total }, i) => {
        expect(total).toBeCloseTo(rows[i].risk.value + rows[i].cash - book.rows[i].risk.value, 9);
        expect(delta + gamma + time + vol + rest).toBeCloseTo(total, 9);
      });
    },
  ));

test('beside a barrier, delta and gamma are those of Merton’s formula', async () => {
  const T = 1;
  const call = (spot) => {
    const d1 = (Math.log(spot / 100) + 0.04 * T) / 0.25 + 0.125;
    return spot * Math.exp(-0.01) * normalCdf(d1) - 100 * Math.exp(-0.05) * normalCdf(d1 - 0.25);
  };
  const value = (spot) => call(spot) - (99.6 / spot) ** ((2 * 0.04) / 0.25 ** 2 - 1) * call(99.6 ** 2 / spot);
  const position = {
    kind: 'barrier',
    quantity: 1,
    type: 'call',
    strike: 100,
    expiry: '1Y',
    knock: 'down-out',
    barrier: 99.6,
  };
  const { total, errors } = await valueBook(localVol, [position], { steps: 16 });
  expect(Math.abs(total.value - value(100))).toBeLessThan(3 * errors.value);
  expect(total.stickyStrikeDelta).toBeCloseTo((value(100.01) - value(99.99)) / 0.02, 1);
  expect(total.gamma / ((value(100.1) + value(99.9) - 2 * value(100)) / 0.01)).toBeCloseTo(1, 0);
  const [throughIt] = await bookProfits(localVol, [position], [{ spot: -0.01 }], { steps: 16 });
  expect(throughIt).toBeCloseTo(-total.value, 12);
});

test('a note’s chance of a first call is that of a digital', async () => {
  const note = { kind: 'autocall', quantity: 1, times: '6M 1Y', trigger: '100%', coupon: '2%', protection: '70%' };
  const [{ callChances }] = (await valueBook(localVol, [note], QUICK)).rows;
  expect(callChances[0]).toBeCloseTo(normalCdf((0.04 / 0.25 - 0.125) * Math.sqrt(0.5)), 2);
});

test('before an event, a day uses up only its own variance', async () => {
  const put = { ...OPTION, strike: 100, expiry: '2025-02-21', quantity: 1 };
  const thetaWith = async (events) =>
    (await valueBook({ ...(await flatPricing({ rate: 0, q: 0 })), events }, [put])).total.theta;
  // Up to the expiry lie 32 trading days and 14 others, which count a tenth each. The event counts 30 more.
  expect((await thetaWith([{ date: '2025-02-04', weight: 31 }])) / (await thetaWith([]))).toBeCloseTo(46 / 64.4, 1);
});

test('an exotic keeps its model’s jumps where the marks have room for them, and says so where they have not', async () => {
  const network = await loadNetwork('heston+jumps');
  const params = {
    v0: 0.02,
    theta: 0.02,
    kappa: 2,
    sigma: 0.2,
    rho: -0.5,
    downRate: 0.5,
    downSize: 0.15,
    upRate: 0.01,
    upSize: 0.02,
  };
  const setting = { model: 'heston+jumps', params, curve: network.model.ownCurve(params) };
  const given = { ...(await flatPricing({ rate: 0, q: 0, spot: 1 })), network, setting };
  const crash = { kind: 'cliquet', times: [0.1, 0.2, 0.3, 0.4, 0.5], localFloor: -1, localCap: -0.1, globalFloor: -9 };
  const positions = [
    { ...crash, quantity: 1 },
    { kind: 'variance-swap', expiry: 0.5, quantity: 1 },
  ];
  const { rows } = await valueBook({ ...given, source: 'model' }, positions, { paths: 32_768, steps: 16 });
  const alone = await valueUnderModel(setting, crash, { paths: 2 ** 16 });
  expect((rows[0].price + 0.5) / (alone.value + 0.5)).toBeCloseTo(1, 1);
  expect(rows[1].price).toBeCloseTo((await valueUnderModel(setting, { kind: 'variance-swap', T: 0.5 })).value, 3);
  const onFlatMarks = await valueBook(given, positions.slice(1));
  expect(onFlatMarks.rows[0].notes).toEqual([expect.stringMatching(/room for \d\d?% of the model’s jumps down/)]);
});

test('the suggested hedge leaves the risks that it says, and little of an exotic’s', async () => {
  const network = await loadNetwork('rheston');
  const { params, curve } = typicalPoint(network.model);
  const strikes = Float64Array.from({ length: 21 }, (_, i) => 50 + 5 * i);
  const quotes = { strikes, bid: strikes.map(() => 0.2), ask: strikes.map(() => 0.2) };
  const market = { ...pricing.market, slices: pricing.market.slices.map((slice) => ({ ...slice, ...quotes })) };
  const given = { ...pricing, market, surface: networkSurface(network, params, curve) };
  const held = [{ kind: 'barrier', ...OPTION, knock: 'down-in', barrier: 80, quantity: -1e5 }];
  const before = await valueBook(given, held, QUICK);
  const { positions, risk, left } = await suggestHedge(given, before);
  const { total } = await valueBook(given, [...held, ...positions], QUICK);
  for (const name of ['value', 'minimumVarianceDelta', 'gamma', 'vega']) expect(total[name]).toBeCloseTo(risk[name], 4);
  expect(Math.abs(total.minimumVarianceDelta)).toBeLessThanOrEqual(0.5);
  expect(Math.abs(total.vega / before.total.vega)).toBeLessThan(0.1);
  expect(left).toBeLessThan(0.2);
});

test('a cancelled valuation stops', async () => {
  const controller = new AbortController();
  const rounds = [];
  const onProgress = (_, done) => (rounds.push(done), controller.abort());
  await expect(valueBook(pricing, [POSITIONS[6]], { signal: controller.signal, onProgress })).rejects.toThrow('abort');
  expect(rounds).toHaveLength(1);
});
