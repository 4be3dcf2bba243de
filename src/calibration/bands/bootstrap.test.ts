import { expect, test } from 'vitest';
import { loadNetwork } from '../../node/load';
import { quotesFrom, stripsFor } from '../../testing/markets';
import { bootstrap, smileBands } from './bootstrap';
import { calibrate } from '../calibrate';

const network = await loadNetwork('rheston');
const FLAT = { params: { H: 0.12, nu: 0.4, rho: -0.65 }, curve: { kind: 'flat', level: 0.04 } };
const NAMES = ['H', 'nu', 'rho'];
const width = ({ low, high }) => high - low;

test('where the model is right, bands are a little wider than the noise within the spreads implies', async () => {
  const [halfSpread, options] = [0.004, { curve: 'flat', weights: 'equal' }];
  const surface = await quotesFrom(network, FLAT, { halfSpread });
  const fit = await calibrate(network, surface, options);
  const { bands, draws } = await bootstrap(network, surface, fit, options);
  const noisy = await quotesFrom(network, FLAT, { noise: halfSpread / Math.sqrt(3) });
  const { standardErrors } = await calibrate(network, noisy, options);
  // Equal weights are the best for this noise. Random shares of the expiries alone cost a factor of √2.
  for (const name of NAMES) {
    const ratio = width(bands[name]) / (2 * 1.645 * standardErrors[name]);
    expect([ratio > 1, ratio < 2.5], `${name}: ${ratio}`).toEqual([true, true]);
  }
  const [{ low, high }] = await smileBands(network, draws, stripsFor(FLAT));
  fit.slices[0].vols.forEach((vol, i) => expect([low[i] < vol, vol < high[i]]).toEqual([true, true]));
});

test('bands are centred on the mids, however lopsided the spreads are', async () => {
  const { slices } = await quotesFrom(network, FLAT, { halfSpread: 0.001 });
  const surface = { slices: slices.map((slice) => ({ ...slice, bid: slice.mid.map((vol) => vol - 0.02) })) };
  const fit = await calibrate(network, surface, { curve: 'flat' });
  const { level } = (await bootstrap(network, surface, fit, { curve: 'flat' })).bands;
  // 200 draws fix a band's middle to 3% of its width.
  expect(Math.abs((level.low + level.high) / 2 - fit.curve.level)).toBeLessThan(0.15 * width(level));
});

test('where the model is wrong, bands reach the fit under other weights, spreads or not', async () => {
  const bergomi = await loadNetwork('rbergomi');
  const surface = await quotesFrom(bergomi, { ...FLAT, params: { H: 0.2, eta: 2.5, rho: -0.7 } }, { z: [-10, 2] });
  const [fit, plain] = await Promise.all(
    ['spread', 'equal'].map((weights) => calibrate(network, surface, { curve: 'flat', weights })),
  );
  const { bands } = await bootstrap(network, surface, fit, { curve: 'flat' });
  const { low, high } = bands.nu;
  const gap = plain.params.nu - fit.params.nu;
  expect(Math.abs(gap)).toBeGreaterThan(3 * fit.standardErrors.nu);
  expect((gap > 0 ? high - fit.params.nu : low - fit.params.nu) / gap).toBeGreaterThan(0.99);
  for (const name of NAMES)
    expect(bands[name].low <= fit.params[name] && fit.params[name] <= bands[name].high).toBe(true);
});
