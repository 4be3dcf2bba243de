import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { loadNetwork } from '../node/load';
import { priceByNetwork, priceStrips } from '../pricing/price';
import { stripsFor } from '../testing/markets';
import { formatNetworkFile, parseNetworkFile } from './file';
import { Network } from './network';

const network = await loadNetwork('rheston');
const PARAMS = { H: 0.1, nu: 0.3, rho: -0.7 };
const flat = (vol) => ({ kind: 'flat', level: vol * vol });

test.each([
  [1 / 8760, 0.05],
  [1 / 8760, 1.5],
  [10, 0.05],
  [10, 1.5],
])('covers T = %d at a vol of %d, to a thousandth of that vol', async (T, vol) => {
  const curve = flat(vol);
  const strips = stripsFor({ curve }, { expiries: [T] });
  const [[vols], [exact]] = await Promise.all([
    priceByNetwork(network, PARAMS, curve, strips),
    network.model.exact(PARAMS, curve, strips),
  ]);
  vols.forEach((value, i) => expect(Math.abs(value - exact.vols[i])).toBeLessThan(1e-3 * vol));
});

test.each([
  ['ν T^H / √(w/T)', { ...PARAMS, nu: 1.5 }, flat(0.05)],
  ['√w', PARAMS, flat(6)],
  ['1 + ρ', { ...PARAMS, rho: 0.5 }, flat(0.2)],
  ['curve shape', PARAMS, { kind: 'piecewise', times: [0.1, 1], levels: [1, 0.001] }],
])('outside its domain in %s it gives no vol, and the exact pricer stands in', async (name, params, curve) => {
  const [smile] = await network.smiles(params, curve, [1]);
  expect([smile.outside, smile.covers(0), smile.vol(0)]).toEqual([name, false, NaN]);
  const [{ vols, exact }] = await priceStrips(network, params, curve, [{ T: 1, logMoneyness: Float64Array.of(0) }]);
  expect([vols[0] > 0, exact[0]]).toEqual([true, 1]);
});

test('only the strikes beyond its range go to the exact pricer, which continues the smile', async () => {
  const logMoneyness = Float64Array.of(-30.001, -29.999, 0, 7.999, 8.001).map((z) => 0.02 * z);
  const [{ vols, exact }] = await priceStrips(network, PARAMS, flat(0.2), [{ T: 0.01, logMoneyness }]);
  expect([...exact]).toEqual([1, 0, 0, 0, 1]);
  expect(vols[0]).toBeCloseTo(vols[1], 3);
  expect(vols[4]).toBeCloseTo(vols[3], 3);
});

test('strike derivatives match finite differences', async () => {
  const [smile] = await network.smiles(PARAMS, flat(0.2), [0.5]);
  const total = (k) => 0.5 * smile.vol(k) ** 2;
  for (const k of [-0.5, 0, 0.1]) {
    const { value, slope, curvature } = smile.strikeDerivatives(k);
    expect(value).toBeCloseTo(total(k), 12);
    expect(slope).toBeCloseTo((total(k + 1e-5) - total(k - 1e-5)) / 2e-5, 7);
    expect(curvature).toBeCloseTo((total(k + 1e-4) - 2 * total(k) + total(k - 1e-4)) / 1e-8, 5);
  }
});

test.each([
  [{ ...PARAMS, H: NaN }, flat(0.2), 1, /H is NaN/],
  [{ H: 0.1, nu: 0.3 }, flat(0.2), 1, /rho is missing/],
  [
    PARAMS,
    { kind: 'parametric', beta0: 0.04, beta1: 0, beta2: -0.2, tau1: 1, tau2: 0.1 },
    1,
    /positive everywhere.*t = 0.1/,
  ],
  [PARAMS, { kind: 'piecewise', times: [1, 0.5], levels: [0.04, 0.04] }, 1, /times must be positive and rise/],
  [PARAMS, flat(0.2), 0, /T is 0/],
])('bad input %# is refused by name', async (params, curve, T, message) => {
  await expect(network.smiles(params, curve, [T])).rejects.toThrow(message);
});

test('a weights file reads back as written, and a damaged or stale one is refused', () => {
  const text = readFileSync('public/networks/rheston.json', 'utf8');
  const file = parseNetworkFile(text);
  expect(parseNetworkFile(formatNetworkFile(file))).toEqual(file);
  expect(() => parseNetworkFile(text.slice(0, -2000))).toThrow(/damaged/);
  expect(() => parseNetworkFile(text.replace(/"values": ".{8}/, '"values": "'))).toThrow(/damaged/);
  expect(() => new Network({ ...file, domain: { ...file.domain, skew: [-5, 5] } })).toThrow(/another version/);
});

test('weights that were trained on a narrower domain open, and keep to it', async () => {
  const { file } = await loadNetwork('bergomi1f');
  const released = new Network({ ...file, domain: { ...file.domain, κT: [0, 105], z: [-25, 6] } });
  const [near, far] = await released.smiles({ kappa: 60, eta: 8, rho: -0.7 }, { kind: 'flat', level: 0.04 }, [1, 2]);
  expect([near.covers(-4.9), near.covers(-5.1), far.outside]).toEqual([true, false, 'κT']);
});

test('rough Heston’s network gives no vol where the model does not exist and its formula oscillates', async () => {
  const network = await loadNetwork('rheston');
  const falling = { kind: 'piecewise', times: [0.3, 1], levels: [0.08, 0.01] };
  const covered = async (params, curve) =>
    (await network.smiles({ nu: 0.12, ...params }, curve, [0.25, 0.5])).map((smile) => smile.vol(0) > 0);
  expect(await covered({ H: 0.47, rho: -0.96 }, falling)).toEqual([true, false]);
  expect(await covered({ H: 0.47, rho: -0.96 }, { ...falling, levels: [0.01, 0.08] })).toEqual([true, true]);
  expect(await covered({ H: 0.1, rho: -0.96 }, falling)).toEqual([true, true]);
  expect(await covered({ H: 0.47, rho: -0.6 }, falling)).toEqual([true, true]);
});
