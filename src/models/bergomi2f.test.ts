import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { impliedDeviation, blackPrice } from '../math/black';
import { Random } from '../math/random';
import { standardError } from '../math/statistics';
import { useWasm } from '../node/wasm';
import { priceExactly } from '../pricing/price';
import { oneFactorBergomi } from './bergomi1f';
import { twoFactorBergomi } from './bergomi2f';
import { LONGEST, spotCorrelation } from './bergomi2f-correlations';
import { faultOf, withValues } from './setting';

beforeAll(useWasm);

const curve = { kind: 'flat', level: 0.04 };
const PARAMS = {
  kappa1: 30,
  eta1: 7,
  rho1: -0.5,
  kappa2: 1.5,
  eta2: 2.2,
  rho2: -0.7,
  rho12: 0.1,
  mix: 0.4,
  ratio: 0.3,
};
const stripAt = (T) => ({ T, logMoneyness: Float64Array.from([-2, -1, 0, 1], (z) => z * Math.sqrt(0.04 * T)) });

function expectAlike(a, b) {
  a.vols.forEach((vol, i) => expect(Math.abs(vol - b.vols[i])).toBeLessThan(4 * Math.hypot(a.errors[i], b.errors[i])));
}

/** The model's equations, step by step, with no trick but Black's formula given the two factors' paths. */
function plainSimulation({ kappa1, eta1, rho1, kappa2, eta2, rho2, rho12, mix, ratio }, { T, logMoneyness }) {
  const [random, steps] = [new Random(3), 200];
  const h = T / steps;
  const apart = Math.sqrt(1 - rho12 ** 2);
  const onSecond = (rho2 - rho12 * rho1) / apart;
  const explained = rho1 ** 2 + onSecond ** 2;
  const [fade1, fade2] = [kappa1, kappa2].map((kappa) => Math.exp((-kappa * h) / 2));
  const batches = Array.from({ length: 20 }, () => {
    const sums = logMoneyness.map(() => 0);
    for (let path = 0; path < 1000; path++) {
      let [x1, x2, v1, v2, v12, move, total] = [0, 0, 0, 0, 0, 0, 0];
      for (let step = 0; step < steps; step++) {
        const [y, v] = [eta1 * x1 + eta2 * x2, eta1 ** 2 * v1 + eta2 ** 2 * v2 + 2 * eta1 * eta2 * v12];
        const variance = 0.04 * ((1 - mix) * Math.exp(y - v / 2) + mix * Math.exp(ratio * y - (ratio ** 2 * v) / 2));
        const [a, b] = [random.normal() * Math.sqrt(h), random.normal() * Math.sqrt(h)];
        move += Math.sqrt(variance) * (rho1 * a + onSecond * b);
        total += variance * h;
        [x1, x2] = [fade1 * (fade1 * x1 + a), fade2 * (fade2 * x2 + rho12 * a + apart * b)];
        [v1, v2] = [fade1 ** 2 * (fade1 ** 2 * v1 + h), fade2 ** 2 * (fade2 ** 2 * v2 + h)];
        v12 = fade1 * fade2 * (fade1 * fade2 * v12 + rho12 * h);
      }
      const logForward = move - (explained * total) / 2;
      logMoneyness.forEach((k, i) => {
        const intrinsic = Math.max(0, (k < 0 ? -1 : 1) * (Math.exp(logForward) - Math.exp(k)));
        sums[i] += intrinsic + Math.exp(logForward) * blackPrice(k - logForward, Math.sqrt((1 - explained) * total));
      });
    }
    return sums.map((sum, i) => impliedDeviation(logMoneyness[i], Math.log(sum / 1000)) / Math.sqrt(T));
  });
  const column = (i) => batches.map((batch) => batch[i]);
  return {
    vols: logMoneyness.map((_, i) => column(i).reduce((a, b) => a + b) / batches.length),
    errors: logMoneyness.map((_, i) => standardError(column(i))),
  };
}

test('the pricer agrees with a plain simulation of the equations', async () => {
  const strip = stripAt(0.15);
  const [exact] = await priceExactly(twoFactorBergomi, PARAMS, curve, [strip], { paths: 32768 });
  expectAlike(exact, plainSimulation(PARAMS, strip));
});

test.each([
  ['one factor is off', { eta2: 0, mix: 0 }, { kappa: 30, eta: 7, rho: -0.5 }],
  ['both factors are the same', { kappa2: 30, rho2: -0.5, rho12: 1, mix: 0 }, { kappa: 30, eta: 9.2, rho: -0.5 }],
  ['all variance is the calm part’s', { eta2: 0, mix: 1, ratio: 0.5 }, { kappa: 30, eta: 3.5, rho: -0.5 }],
])('it is the one-factor model where %s', async (_, changes, single) => {
  const strips = [stripAt(0.5)];
  const [two] = await priceExactly(twoFactorBergomi, { ...PARAMS, ...changes }, curve, strips, { paths: 32768 });
  const [one] = await priceExactly(oneFactorBergomi, single, curve, strips, { paths: 32768, seed: 2 });
  expectAlike(two, one);
});

test('expiries that share their paths get the vols that each gets alone', async () => {
  const strips = [0.52, 0.7, 1].map(stripAt);
  const together = await priceExactly(twoFactorBergomi, PARAMS, curve, strips, { paths: 32768 });
  const [alone] = await priceExactly(twoFactorBergomi, PARAMS, curve, [strips[0]], { paths: 32768, seed: 2 });
  expectAlike(together[0], alone);
});

test('correlations that no three motions have are refused', async () => {
  const params = { ...PARAMS, rho1: -0.9, rho2: -0.9, rho12: 0 };
  await expect(priceExactly(twoFactorBergomi, params, curve, [stripAt(1)])).rejects.toThrow(/No three motions/);
});

test('whatever the sliders do, the correlations stay valid', () => {
  const correlation = fc.double({ min: -0.98, max: 0, noNaN: true });
  const move = fc.oneof(
    fc.record({ rho1: correlation }),
    fc.record({ rho2: correlation }),
    fc.record({ rho12: fc.double({ min: -1, max: 1, noNaN: true }) }),
  );
  const property = fc.property(fc.array(move), (moves) => {
    let setting = { model: 'bergomi2f', params: PARAMS, curve };
    for (const values of moves) {
      const fault = faultOf(setting, values);
      if (!('rho12' in values)) expect(fault).toBeUndefined();
      if (!fault) setting = withValues(setting, values);
      expect(spotCorrelation(setting.params)).toBeLessThan(LONGEST + 1e-6);
    }
  });
  fc.assert(property, { seed: 1 });
});
