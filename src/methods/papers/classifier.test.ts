import { beforeAll, expect, test } from 'vitest';
import { modelById } from '../../models/registry';
import { useWasm } from '../../node/wasm';
import { surfaceOf } from '../experiments/markets';
import { adaptiveStrip } from './layouts';
import { shipped } from '../../testing/perceptrons';
import { classifierDesign, recognise } from './classifier';

beforeAll(useWasm);

/** Off the classifier's grid. */
const STRIPS = [0.08, 0.16, 0.25, 0.5, 0.75, 1.1].map((T) => adaptiveStrip(T, 21));
const PARAMS = {
  heston: { v0: 0.04, theta: 0.04, kappa: 3, sigma: 1, rho: -0.7 },
  bergomi1f: { kappa: 3, eta: 4, rho: -0.7 },
  rbergomi: { H: 0.08, eta: 2, rho: -0.7 },
};

async function exactSurface(id, strips = STRIPS, scale = 1) {
  const smiles = await modelById(id).exact(PARAMS[id], { kind: 'flat', level: 0.04 }, strips, { paths: 8192 });
  return surfaceOf(strips.map((strip, i) => ({ ...strip, vols: smiles[i].vols.map((vol) => scale * vol) })));
}

test.each(Object.keys(PARAMS))('recognises exact prices of %s, though it learned from networks', async (model) => {
  const shares = recognise(shipped(classifierDesign), await exactSurface(model));
  expect(shares.reduce((sum, { weight }) => sum + weight, 0)).toBeCloseTo(1, 10);
  expect(shares.find(({ id }) => id === model).weight).toBeGreaterThan(0.6);
});

test('declines quotes that are too short, or unlike its training', async () => {
  const network = shipped(classifierDesign);
  const [short, extreme] = [await exactSurface('heston', STRIPS.slice(0, 4)), await exactSurface('heston', STRIPS, 30)];
  expect(() => recognise(network, short)).toThrow('14 of its 35 points');
  expect(() => recognise(network, extreme)).toThrow('outside what it was trained on');
});
