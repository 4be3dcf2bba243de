import * as tf from '@tensorflow/tfjs-core';
import { deviation, mean, range } from 'd3-array';
import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { blackPrice, impliedDeviation } from '../../math/black';
import { Random } from '../../math/random';
import { rms } from '../../math/statistics';
import { useWasm } from '../../node/wasm';
import { oneFactorBergomi } from '../bergomi1f';
import { roughBergomi } from '../rbergomi';

beforeAll(useWasm);

const FLAT = { kind: 'flat', level: 0.04 };
const ROUGH = { H: 0.1, eta: 1.9, rho: -0.8 };

async function smile(model, params, curve, T, strikes, options) {
  const [result] = await model.exact(params, curve, [{ T, logMoneyness: Float64Array.from(strikes) }], options);
  return result;
}

/** Three standard errors of the difference, and 0.1 bp for single precision. */
function expectAgreement(a, b) {
  a.vols.forEach((vol, i) => {
    const tolerance = 3 * Math.hypot(a.errors[i], b.errors[i]) + 1e-5;
    expect(Math.abs(vol - b.vols[i]), `strike ${i}: ${vol} and ${b.vols[i]}`).toBeLessThan(tolerance);
  });
}

describe('limits', () => {
  it('is Black’s model on the curve’s mean variance without vol of vol, 25 deviations out', async () => {
    const curve = { kind: 'piecewise', times: [0.13, 1], levels: [0.09, 0.02] };
    const deviation = Math.sqrt(0.13 * 0.09 + 0.37 * 0.02);
    const strikes = [-25, -10, -1, 0, 2, 6].map((z) => z * deviation);
    const result = await smile(roughBergomi, { ...ROUGH, eta: 0 }, curve, 0.5, strikes);
    expectAgreement(result, { vols: strikes.map(() => deviation / Math.sqrt(0.5)), errors: strikes.map(() => 0) });
    expect(Math.max(...result.errors)).toBeLessThan(1e-4);
  });

  // To first order in η, the skew is ρ / (2 T²) times the kernel integrated twice.
  it.each([
    [roughBergomi, { H: 0.05 }, (T) => (Math.sqrt(0.1) * T ** 1.55) / (0.55 * 1.55)],
    [roughBergomi, { H: 0.3 }, (T) => (Math.sqrt(0.6) * T ** 1.8) / (0.8 * 1.8)],
    [oneFactorBergomi, { kappa: 8 }, (T) => (8 * T - 1 + Math.exp(-8 * T)) / 64],
  ])('has the first-order skew at a small vol of vol, case %#', async (model, own, doubleIntegral) => {
    const [T, eta, rho] = [0.5, 0.1, -0.7];
    const { vols } = await smile(model, { ...own, eta, rho }, FLAT, T, [-0.05, 0.05]);
    const expected = (rho * eta * doubleIntegral(T)) / (2 * T * T);
    expect((vols[1] - vols[0]) / 0.1 / expected).toBeCloseTo(1, 1.7);
  });

  it('gives a smile that is symmetric in ln(K/F) without correlation', async () => {
    const { vols } = await smile(roughBergomi, { ...ROUGH, rho: 0 }, FLAT, 1, [-0.5, 0.5], { paths: 4096 });
    expect(vols[0]).toBeCloseTo(vols[1], 8);
  });

  it('has one-factor Bergomi at κ = 0 equal to rough Bergomi at H = ½', async () => {
    const curve = { kind: 'parametric', beta0: 0.06, beta1: -0.03, beta2: 0.05, tau1: 0.5, tau2: 0.05 };
    const price = (model, own) =>
      smile(model, { ...own, eta: 2, rho: -0.7 }, curve, 1.5, [-1, 0, 0.3], { paths: 65536 });
    const [rough, classical] = [await price(roughBergomi, { H: 0.5 }), await price(oneFactorBergomi, { kappa: 0 })];
    // One is summed from waves and the other walked step by step, so they share no path.
    rough.vols.forEach((vol, i) =>
      expect(Math.abs(classical.vols[i] - vol)).toBeLessThan(4 * Math.hypot(rough.errors[i], classical.errors[i])),
    );
  });
});

/** The textbook scheme: left-point sums on an exact Ornstein–Uhlenbeck path, with Black's formula for the rest. */
function eulerSmile({ kappa, eta, rho }, forwardVariance, T, strikes, steps, paths) {
  const random = new Random(5, steps);
  const h = T / steps;
  const decay = Math.exp(-kappa * h);
  const times = Array.from({ length: steps }, (_, i) => i * h);
  const scales = times.map(
    (t) => Math.sqrt(forwardVariance(t + h / 2) * h) * Math.exp((eta * eta * Math.expm1(-2 * kappa * t)) / (8 * kappa)),
  );
  const shock = Math.sqrt((1 - decay * decay) / (2 * kappa));
  const payoffs = strikes.map(() => []);
  for (let path = 0; path < paths; path++) {
    let [x, move, variance] = [0, 0, 0];
    for (let i = 0; i < steps; i++) {
      const [deviation, normal] = [scales[i] * Math.exp((eta * x) / 2), random.normal()];
      move += deviation * normal;
      variance += deviation * deviation;
      x = decay * x + shock * normal;
    }
    const logForward = rho * move - (rho * rho * variance) / 2;
    strikes.forEach((k, j) => {
      const intrinsic = Math.max(0, (k < 0 ? -1 : 1) * (Math.exp(logForward) - Math.exp(k)));
      const timeValue = Math.exp(logForward) * blackPrice(k - logForward, Math.sqrt((1 - rho * rho) * variance));
      payoffs[j].push(intrinsic + timeValue);
    });
  }
  const results = strikes.map((k, j) => {
    const mean = payoffs[j].reduce((sum, value) => sum + value) / paths;
    const error = Math.sqrt(payoffs[j].reduce((sum, value) => sum + (value - mean) ** 2, 0)) / paths;
    const [vol, shifted] = [mean, mean + error].map((price) => impliedDeviation(k, Math.log(price)) / Math.sqrt(T));
    return { vol, error: shifted - vol };
  });
  return { vols: results.map(({ vol }) => vol), errors: results.map(({ error }) => error) };
}

describe('accuracy', () => {
  it('agrees with a plain simulation of one-factor Bergomi on a stepped curve', async () => {
    const params = { kappa: 3, eta: 3, rho: -0.6 };
    const curve = { kind: 'piecewise', times: [0.2, 1], levels: [0.08, 0.03] };
    const strikes = [-0.3, -0.1, 0, 0.1, 0.25];
    const [fine, coarse] = [250, 25].map((steps) =>
      eulerSmile(params, (t) => (t < 0.2 ? 0.08 : 0.03), 0.5, strikes, steps, 80_000),
    );
    // The plain scheme's bias is in proportion to its step. At 250 steps it is still four standard errors in the call
    // wing, so it is extrapolated away.
    const plain = {
      vols: fine.vols.map((vol, i) => (10 * vol - coarse.vols[i]) / 9),
      errors: fine.errors.map((error, i) => Math.hypot(10 * error, coarse.errors[i]) / 9),
    };
    expectAgreement(await smile(oneFactorBergomi, params, curve, 0.5, strikes), plain);
  });

  it.each([
    [roughBergomi, { H: 0.2, eta: 1.5, rho: -0.7 }],
    [oneFactorBergomi, { kappa: 3, eta: 3, rho: -0.6 }],
  ])('reports errors that match the scatter between seeds and cover the truth, case %#', async (model, params) => {
    const price = (seed, paths) => smile(model, params, FLAT, 0.5, [-1, -0.3, 0], { seed, paths });
    const [truth, runs] = [await price(0, 2 ** 18), []];
    for (const seed of range(1, 101)) runs.push(await price(seed, 4096));
    truth.vols.forEach((vol, i) => {
      const [found, stated] = [runs.map(({ vols }) => vols[i]), runs.map(({ errors }) => errors[i])];
      // The deviation of n runs has a relative standard error of 1/√(2n).
      expect(Math.abs(deviation(found) / rms(stated) - 1)).toBeLessThan(3 / Math.sqrt(2 * runs.length));
      // By Student's law for 16 batches, 93.6% lie within two errors. In 100 runs that share is uncertain by 2.4%.
      expect(mean(found, (value, run) => Math.abs(value - vol) < 2 * stated[run])).toBeGreaterThan(0.936 - 3 * 0.024);
    });
  });

  it('reads many strikes off a ladder as it would price them singly', async () => {
    const many = Array.from({ length: 2001 }, (_, i) => -1.5 + i / 1000);
    const picks = [0, 777, 1500, 1633, 2000];
    const options = { paths: 16384 };
    const all = await smile(roughBergomi, ROUGH, FLAT, 1, many, options);
    const few = await smile(
      roughBergomi,
      ROUGH,
      FLAT,
      1,
      picks.map((i) => many[i]),
      options,
    );
    expectAgreement(few, { vols: picks.map((i) => all.vols[i]), errors: picks.map((i) => all.errors[i]) });
  });

  it('prices near the money anywhere in the parameters’ ranges, with calls that fall with the strike', async () => {
    const within = (min, max) => fc.double({ min, max, noNaN: true });
    const cases = fc.record({ H: within(0.025, 0.5), eta: within(0.5, 4), rho: within(-0.99, 0), T: within(1e-4, 1) });
    const property = fc.asyncProperty(cases, async ({ T, ...params }) => {
      const strikes = [-2, -1, -0.3, 0, 0.2].map((z) => z * 0.2 * Math.sqrt(T));
      const { vols } = await smile(roughBergomi, params, FLAT, T, strikes, { paths: 8192 });
      const calls = strikes.map((k, i) => blackPrice(k, vols[i] * Math.sqrt(T)) + Math.max(0, -Math.expm1(k)));
      expect(vols.every((vol) => vol > 0)).toBe(true);
      expect(calls).toEqual(calls.toSorted((a, b) => b - a));
    });
    await fc.assert(property, { seed: 1, numRuns: 12 });
  });
});

describe('use', () => {
  const quick = (options, strikes = [0]) => smile(roughBergomi, ROUGH, FLAT, 1, strikes, { paths: 4096, ...options });

  it('repeats itself for one seed and differs for another', async () => {
    const [first, again, other] = [await quick({ seed: 3 }), await quick({ seed: 3 }), await quick({ seed: 4 })];
    expect(again).toEqual(first);
    expect(other.vols[0]).not.toBe(first.vols[0]);
  });

  it('gives NaN for a strike that no path reaches, and prices the others', async () => {
    const { vols, errors } = await smile(roughBergomi, { ...ROUGH, eta: 0.01 }, FLAT, 1e-4, [0, 1], { paths: 4096 });
    expect(Math.abs(vols[0] - 0.2)).toBeLessThan(3 * errors[0]);
    expect([vols[1], errors[1]]).toEqual([NaN, NaN]);
  });

  it('accepts an expiry without strikes', async () => {
    expect((await quick({}, [])).vols).toHaveLength(0);
  });

  it('reports rising progress up to 1, and leaves no tensor behind', async () => {
    const [before, reports] = [tf.memory().numTensors, []];
    const strips = [0.1, 1].map((T) => ({ T, logMoneyness: Float64Array.of(0) }));
    await roughBergomi.exact(ROUGH, FLAT, strips, { paths: 4096, onProgress: (done) => reports.push(done) });
    expect(reports).toEqual(reports.toSorted((a, b) => a - b));
    expect(reports.at(-1)).toBe(1);
    expect(tf.memory().numTensors).toBe(before);
  });

  it('hears a cancellation that arrives as a task', async () => {
    const controller = new AbortController();
    const onProgress = () => setTimeout(() => controller.abort(new Error('cancelled')));
    await expect(quick({ paths: 2 ** 24, signal: controller.signal, onProgress })).rejects.toThrow('cancelled');
  });

  it.each([100, 2 ** 30, NaN])('refuses %d paths', async (paths) => {
    await expect(quick({ paths })).rejects.toMatchObject({ code: 'bad-paths' });
  });
});
