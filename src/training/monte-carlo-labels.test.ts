import { beforeAll, expect, it } from 'vitest';
import { totalVariance } from '../curves/curve';
import { Random } from '../math/random';
import { oneFactorBergomi } from '../models/bergomi1f';
import { roughBergomi } from '../models/rbergomi';
import { ExpiryInputs } from '../network/inputs';
import { useWasm } from '../node/wasm';
import { labelGroups } from './monte-carlo-labels';
import { twoFactorBergomi } from '../models/bergomi2f';
import { drawOneFactor, drawRough, drawTwoFactor } from './bergomi-draws';

beforeAll(useWasm);

it.each([
  { model: roughBergomi, draw: drawRough, noise: 0.007 },
  { model: oneFactorBergomi, draw: drawOneFactor, noise: 0.007 },
  { model: twoFactorBergomi, draw: drawTwoFactor, noise: 0.012 },
])('labels $model.label inside its domain, close to its pricer', async ({ model, draw, noise }) => {
  const smiles = await labelGroups(model, draw, new Random(1), 6, 'train');
  const misses = [];
  for (const [i, { params, curve, T, logMoneyness, vols }] of smiles.entries()) {
    expect(new ExpiryInputs(model).load(params, curve, T).outside).toBeUndefined();
    // Each group's last smile, whose correlation and curve differ from those that the group was drawn with.
    if (smiles[i + 1]?.T === T) continue;
    const [exact] = await model.exact(params, curve, [{ T, logMoneyness }], { paths: 16384 });
    const deviation = Math.sqrt(totalVariance(curve, T));
    logMoneyness.forEach((k, j) => k > -4 * deviation && k < 0 && misses.push(vols[j] / exact.vols[j] - 1));
  }
  expect(misses.length).toBeGreaterThan(20);
  // `noise` bounds one label's at these strikes, as a share of its vol. A fast factor adds to it.
  expect(Math.hypot(...misses) / Math.sqrt(misses.length)).toBeLessThan(noise);
});

it('makes the same labels from the same seed', async () => {
  const label = () => labelGroups(roughBergomi, drawRough, new Random(2), 2, 'train');
  expect(await label()).toEqual(await label());
});
