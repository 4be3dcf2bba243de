import { expect, test } from 'vitest';
import { impliedDeviation, normalCdf, normalDensity } from '../../math/black';
import { useWasm } from '../../node/wasm';
import { priceExactly } from '../../pricing/price';
import { oneFactorBergomi } from '../bergomi1f';
import { haganVol, heatKernelVol, limitVol } from './expansions';
import { sabr } from './sabr';

const price = async (params, T, strikes) =>
  (await priceExactly(sabr, params, undefined, [{ T, logMoneyness: Float64Array.from(strikes, Math.log) }]))[0];

test('with β = 0 and no vol of vol, it is a Brownian motion that is absorbed at zero', async () => {
  const [deviation, strikes] = [0.6, [0.2, 0.5, 1, 1.5, 2.2]];
  const bachelier = (d) => deviation * (d * normalCdf(d) + normalDensity(d));
  const { vols } = await price({ alpha: deviation, beta: 0, nu: 0.001, rho: 0 }, 1, strikes);
  strikes.forEach((K, i) => {
    // The reflection principle takes out the paths that have reached zero.
    const call = bachelier((1 - K) / deviation) - bachelier((-1 - K) / deviation);
    expect(Math.abs(vols[i] - impliedDeviation(Math.log(K), Math.log(call - Math.max(0, 1 - K))))).toBeLessThan(1e-4);
  });
});

test('with β = 1, it is one-factor Bergomi without mean reversion', async () => {
  await useWasm();
  const [alpha, nu, rho, T] = [0.25, 0.9, -0.6, 1];
  const strikes = [0.5, 0.8, 1, 1.2, 1.5];
  const times = Array.from({ length: 200 }, (_, i) => (i + 1) / 200);
  const curve = { kind: 'piecewise', times, levels: times.map((t) => alpha ** 2 * Math.exp(nu ** 2 * (t - 1 / 400))) };
  const strips = [{ T, logMoneyness: Float64Array.from(strikes, Math.log) }];
  const [simulated] = await priceExactly(oneFactorBergomi, { kappa: 0, eta: 2 * nu, rho }, curve, strips);
  const { vols, errors } = await price({ alpha, beta: 1, nu, rho }, T, strikes);
  vols.forEach((vol, i) =>
    expect(Math.abs(vol - simulated.vols[i])).toBeLessThan(4 * Math.hypot(errors[i], simulated.errors[i])),
  );
});

test('the series’ error falls as T², and that of Hagan’s formula as T', async () => {
  const params = { alpha: 0.3, beta: 0.6, nu: 1, rho: -0.4 };
  const k = Math.log(0.6);
  const [short, long] = await Promise.all(
    [0.2, 0.4].map(async (T) => ({ T, vol: (await price(params, T, [0.6])).vols[0] })),
  );
  const growth = (formula) => (formula(params, long.T, k) - long.vol) / (formula(params, short.T, k) - short.vol);
  expect(growth(heatKernelVol)).toBeGreaterThan(3.3);
  expect(growth(haganVol)).toBeGreaterThan(1.8);
  expect(growth(haganVol)).toBeLessThan(3);
});

test('at the money, the series and Hagan’s formula have the same first correction', () => {
  const params = { alpha: 0.2, beta: 0.5, nu: 0.8, rho: -0.3 };
  const byHand = 0.2 * (1 + (0.25 * 0.04) / 24 - (0.3 * 0.5 * 0.8 * 0.2) / 4 + ((2 - 0.27) * 0.64) / 24);
  expect(haganVol(params, 1, 0)).toBeCloseTo(byHand, 12);
  expect(heatKernelVol(params, 1, 0)).toBeCloseTo(byHand, 6);
});

test('a day’s far wing, whose price no grid could hold, has the vol of the limit', async () => {
  const params = { alpha: 0.15, beta: 0.7, nu: 1, rho: -0.6 };
  const { vols } = await price(params, 1 / 365, [0.8, 1.05]);
  [0.8, 1.05].forEach((K, i) => expect(vols[i] / limitVol(params, Math.log(K))).toBeCloseTo(1, 3));
});
