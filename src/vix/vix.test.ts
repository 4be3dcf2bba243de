import gammaFunction from '@stdlib/math-base-special-gamma';
import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { totalVariance } from '../curves/curve';
import { InputError, orInputError } from '../errors';
import { blackPrice } from '../math/black';
import { Random } from '../math/random';
import { standardError } from '../math/statistics';
import { processOf } from '../paths/process';
import { valueUnderModel } from '../products/value';
import { cboeVix } from './cboe';
import { WINDOW } from './law';
import { FINE, vixLaw, vixSmiles } from './model';

const FLAT = { kind: 'flat', level: 0.04 };
const RISING = { kind: 'parametric', beta0: 0.05, beta1: -0.025, beta2: 0.01, tau1: 0.5, tau2: 0.1 };
const TWO_FACTOR = {
  kappa1: 60,
  eta1: 14,
  rho1: -0.5,
  kappa2: 2,
  eta2: 4,
  rho2: -0.7,
  rho12: 0.1,
  mix: 0.5,
  ratio: 0.3,
};
const lawOf = (model, params, curve, T) => vixLaw(processOf({ model, params, curve }), T, FINE);

test('the VIX is lognormal where all forward variances move alike', () => {
  const law = lawOf('bergomi1f', { kappa: 0, eta: 1.6, rho: -0.7 }, FLAT, 0.5);
  const future = 20 * Math.exp((-(1.6 ** 2) * 0.5) / 8);
  expect(law.future).toBeCloseTo(future, 4);
  expect(law.option('call', 25)).toBeCloseTo(future * blackPrice(Math.log(25 / future), 0.8 * Math.sqrt(0.5)), 4);
  expect(law.option('put', 12)).toBeCloseTo(future * blackPrice(Math.log(12 / future), 0.8 * Math.sqrt(0.5)), 4);
});

test('under SABR with β = 1 it is a multiple of the vol, and below 1 it has no value', async () => {
  const params = { alpha: 0.2, beta: 1, nu: 0.9, rho: -0.5 };
  const [{ future, vols }] = vixSmiles({ model: 'sabr', params }, [{ T: 0.3, strikes: Float64Array.of(15, 30) }]);
  expect(future).toBeCloseTo(20 * Math.sqrt(Math.expm1(0.81 * WINDOW) / (0.81 * WINDOW)), 3);
  for (const vol of vols) expect(vol).toBeCloseTo(0.9, 3);
  const setting = { model: 'sabr', params: { ...params, beta: 0.7 } };
  await expect(valueUnderModel(setting, { kind: 'vix-future', T: 0.5 })).rejects.toThrow('can reach zero');
});

test.each([
  ['bergomi1f+jumps', { kappa: 1, eta: 0, rho: 0 }],
  ['rheston+jumps', { H: 0.1, nu: 0, rho: 0 }],
])('jumps add their log contract under %s', (model, params) => {
  const { future } = lawOf(model, { ...params, downRate: 0.5, downSize: 0.2, upRate: 1, upSize: 0.1 }, FLAT, 0.5);
  expect(future).toBeCloseTo(100 * Math.sqrt(0.04 + 2 * ((0.5 * 0.04) / 1.2 + 0.01 / 0.9)), 4);
});

test('two-factor Bergomi agrees with draws of its two factors', () => {
  const { kappa1, eta1, kappa2, eta2, rho12, mix, ratio } = TWO_FACTOR;
  const [T, random] = [0.15, new Random(5)];
  const covariance = (a, b) => -Math.expm1(-(a + b) * T) / (a + b);
  const [v1, v2, v12] = [covariance(kappa1, kappa1), covariance(kappa2, kappa2), rho12 * covariance(kappa1, kappa2)];
  const cells = range(60).map((i) => {
    const [from, to] = [i, i + 1].map((end) => (WINDOW * end) / 60);
    const [a, b] = [eta1 * Math.exp((-kappa1 * (from + to)) / 2), eta2 * Math.exp((-kappa2 * (from + to)) / 2)];
    return {
      a,
      b,
      v: a * a * v1 + b * b * v2 + 2 * a * b * v12,
      mass: totalVariance(RISING, T + to) - totalVariance(RISING, T + from),
    };
  });
  const draws = range(40_000).map(() => {
    const x1 = Math.sqrt(v1) * random.normal();
    const x2 = (v12 / v1) * x1 + Math.sqrt(v2 - v12 ** 2 / v1) * random.normal();
    const total = sum(cells, ({ a, b, v, mass }) => {
      const y = a * x1 + b * x2;
      return mass * ((1 - mix) * Math.exp(y - v / 2) + mix * Math.exp(ratio * y - (ratio ** 2 * v) / 2));
    });
    return 100 * Math.sqrt(total / WINDOW);
  });
  const law = lawOf('bergomi2f', TWO_FACTOR, RISING, T);
  for (const strike of [0, 15, 22, 40]) {
    const paid = draws.map((vix) => Math.max(0, vix - strike));
    expect(Math.abs(law.option('call', strike) - sum(paid) / paid.length)).toBeLessThan(3 * standardError(paid));
  }
});

/** Heston's variance is a Poisson mixture of gamma variables, and VIX² is linear in it. */
function hestonCall({ v0, theta, kappa, sigma }, T, strike) {
  const scale = (sigma ** 2 * -Math.expm1(-kappa * T)) / (2 * kappa);
  const [count, least] = [(v0 * Math.exp(-kappa * T)) / scale, (2 * kappa * theta) / sigma ** 2];
  const share = -Math.expm1(-kappa * WINDOW) / (kappa * WINDOW);
  const paid = (v) => Math.max(0, 100 * Math.sqrt(share * v + (1 - share) * theta) - strike);
  return sum(range(60), (n) => {
    const [chance, norm] = [(Math.exp(-count) * count ** n) / gammaFunction(n + 1), gammaFunction(least + n)];
    const inLogs = (x) => (paid(scale * Math.exp(x)) - paid(0)) * Math.exp((least + n) * x - Math.exp(x));
    return chance * (paid(0) + (0.005 * sum(range(-16, 5.5, 0.005), inLogs)) / norm);
  });
}

test.each([
  [{ v0: 0.02, theta: 0.05, kappa: 3, sigma: 1, rho: -0.7 }, 0.3],
  [{ v0: 0.09, theta: 0.04, kappa: 2, sigma: 0.3, rho: -0.7 }, 0.1],
])('Heston agrees with its variance’s own distribution, case %#', (params, T) => {
  const law = lawOf('heston', params, undefined, T);
  for (const strike of [0, 12, 20, 30, 45]) {
    expect(Math.abs(law.option('call', strike) - hestonCall(params, T, strike))).toBeLessThan(0.002);
  }
});

test('rough Heston’s options replicate the first two moments of VIX²', () => {
  const [H, nu, T] = [0.1, 0.3, 0.25];
  const { option } = lawOf('rheston', { H, nu, rho: -0.7 }, FLAT, T);
  const calls = range(0.025, 200, 0.05).map((strike) => ({ strike, price: 0.05 * option('call', strike) }));
  const exposure = (lag) => (nu * ((lag + WINDOW) ** (H + 0.5) - lag ** (H + 0.5))) / gammaFunction(H + 1.5);
  const variance = 0.04 * 1e-5 * sum(range(5e-6, T, 1e-5), (lag) => exposure(lag) ** 2) * (1e4 / WINDOW) ** 2;
  expect(sum(calls, ({ price }) => 2 * price) / 400).toBeCloseTo(1, 3);
  expect(sum(calls, ({ strike, price }) => 12 * strike ** 2 * price) / (400 ** 2 + variance)).toBeCloseTo(1, 2);
});

test('under any steps of the curve, rough Heston gives a future below the forward vol, or says why not', () => {
  const number = (min, max) => fc.double({ min, max, noNaN: true });
  const levels = fc.array(number(0.004, 0.06), { minLength: 12, maxLength: 12 });
  const cases = fc.sample(fc.tuple(number(0.02, 0.5), number(0.1, 0.8), levels), { seed: 1, numRuns: 60 });
  const refused = cases.filter(([H, nu, levels]) => {
    const curve = { kind: 'piecewise', times: range(1, 13).map((i) => i / 100), levels };
    const bound = 100 * Math.sqrt((totalVariance(curve, 0.06 + WINDOW) - totalVariance(curve, 0.06)) / WINDOW);
    const setting = { model: 'rheston', params: { H, nu, rho: -0.7 }, curve };
    const smiles = orInputError(() => vixSmiles(setting, [{ T: 0.06, strikes: new Float64Array() }]));
    if (smiles instanceof InputError) expect(smiles.message).toContain('could turn negative');
    else {
      expect(smiles[0].future).toBeLessThan(bound);
      expect(smiles[0].future).toBeGreaterThan(0.4 * bound);
    }
    return smiles instanceof InputError;
  });
  expect(refused.length).toBeLessThan(cases.length / 3);
});

const flatSlice = (days, vol, expiry) => {
  const strikes = Float64Array.from(range(40, 200, 0.25));
  const mid = strikes.map(() => vol);
  return { T: days / 365, expiry, forward: 100.1, discount: 0.99, strikes, bid: mid, mid, ask: mid };
};

test('Cboe’s method interpolates the variances of the Fridays around 30 days', () => {
  const [near, next] = [flatSlice(28, 0.2, '2025-01-31T16:00-05:00'), flatSlice(35, 0.3, '2025-02-07T16:00-05:00')];
  const monday = flatSlice(31, 0.5, '2025-02-03T16:00-05:00');
  const expected = 100 * Math.sqrt(((5 / 7) * 28 * 0.04 + (2 / 7) * 35 * 0.09) / 30);
  expect(cboeVix({ slices: [near, monday, next] })).toBeCloseTo(expected, 2);
  expect(cboeVix({ slices: [flatSlice(10, 0.2), flatSlice(60, 0.2)] })).toBeCloseTo(20, 1);
  expect(cboeVix({ slices: [next] })).toBeNaN();
});
