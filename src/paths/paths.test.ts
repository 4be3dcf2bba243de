import { deviation, mean, range, sum } from 'd3-array';
import { beforeAll, describe, expect, test } from 'vitest';
import { noCarry } from '../market/carry';
import { blackPrice, logBlackVega } from '../math/black';
import { Random } from '../math/random';
import { powerKernel } from '../models/monte-carlo/kernel';
import { ALL_MODELS, modelById } from '../models/registry';
import { useWasm } from '../node/wasm';
import { exactSurface } from '../pricing/surfaces';
import { HUMPED, typicalPoint } from '../testing/markets';
import { floatsAt, freshProcessor } from '../machine/machine';
import { drawNoise, halved } from '../machine/noise';
import { diffusionOf, processOf } from './process';
import { eachPath } from './payoff';
import { simulate } from './simulate';
import { stepTimes } from './steps';

beforeAll(useWasm);

const vanilla = (T, k) => ({
  times: [T],
  pay: eachPath(({ spots }) => Math.max(0, Math.sign(k + 1e-9) * (spots[0] - Math.exp(k)))),
});
const typical = (id) => ({ model: id, ...typicalPoint(modelById(id)) });
const ROUGHEST = { model: 'rheston', params: { H: 0.02, nu: 0.45, rho: -0.7 }, curve: HUMPED };

test.each([...ALL_MODELS.map(({ id }) => typical(id)), ROUGHEST])(
  '$model’s paths give its own vanillas within their error',
  async (setting) => {
    const [T, logMoneyness] = [0.5, Float64Array.of(-0.25, -0.1, 0, 0.1)];
    const model = { process: processOf(setting), carry: noCarry };
    const estimates = await simulate(
      model,
      Array.from(logMoneyness, (k) => vanilla(T, k)),
    );
    const [{ vols, errors }] = await modelById(setting.model).exact(
      setting.params,
      setting.curve,
      [{ T, logMoneyness }],
      { paths: 16_384 },
    );
    estimates.forEach(({ value, error }, i) => {
      const [k, width] = [logMoneyness[i], vols[i] * Math.sqrt(T)];
      const vega = Math.exp(logBlackVega(k, width)) * Math.sqrt(T);
      expect(Math.abs(value - blackPrice(k, width))).toBeLessThan(3.5 * Math.hypot(error, vega * (errors?.[i] ?? 0)));
      expect(error / vega).toBeLessThan(0.003);
    });
  },
);

test('over many seeds, the error given is the scatter that there is', async () => {
  const model = { process: processOf(typical('heston')), carry: noCarry };
  const runs = await Promise.all(range(40).map((seed) => simulate(model, [vanilla(0.5, 0)], { paths: 8192, seed })));
  const ratio = mean(runs, ([{ error }]) => error) / deviation(runs, ([{ value }]) => value);
  expect(ratio).toBeGreaterThan(0.8);
  expect(ratio).toBeLessThan(1.7);
  expect(await simulate(model, [vanilla(0.5, 0)], { paths: 8192, seed: 3 })).toEqual(runs[3]);
});

test('a long run reports as it goes, and can be stopped', async () => {
  const [controller, shares] = [new AbortController(), []];
  const onProgress = (_, done) => shares.push(done) === 2 && controller.abort();
  const model = { process: processOf(ROUGHEST), carry: noCarry };
  const run = simulate(model, [vanilla(1, 0)], { paths: 2 ** 26, steps: 64, signal: controller.signal, onProgress });
  await expect(run).rejects.toMatchObject({ name: 'AbortError' });
  expect(shares[1]).toBeGreaterThan(shares[0]);
});

test.each([0.02, 0.1, 0.3, 0.5])('a few exponentials stand for the rough kernel at H = %f', (H) => {
  const kernel = powerKernel(H, 1.5);
  const factors = kernel.asFactors(1 / 256, 1);
  expect(factors.length).toBeLessThan(9);
  for (const lag of [1 / 256, 0.01, 0.05, 0.2, 0.5, 1]) {
    const found = sum(factors, ({ reversion, volOfVol }) => volOfVol * Math.exp(-reversion * lag));
    expect(Math.abs(found / kernel.value(lag) - 1)).toBeLessThan(0.012);
  }
});

test('each step’s noise is a standard normal of its own, and halved steps add up to it', () => {
  const [count, steps] = [4096, 37];
  const read = (noise, times) => range(times).map(() => floatsAt(noise()[1], count).slice());
  const paths = { machine: freshProcessor(), count };
  const whole = read(drawNoise(paths, steps, 2, new Random(1)), steps);
  const halves = read(halved(drawNoise(paths, steps, 2, new Random(1)), paths, 2, new Random(2)), 2 * steps);
  whole.forEach((normals, step) => {
    expect(Math.abs(deviation(normals) - 1)).toBeLessThan(0.05);
    if (step > 0) expect(Math.abs(mean(normals, (z, path) => z * whole[step - 1][path]))).toBeLessThan(0.07);
    expect((halves[2 * step][9] + halves[2 * step + 1][9]) / Math.SQRT2).toBeCloseTo(normals[9], 5);
  });
});

test('the kernels’ exponential has single precision', () => {
  const xs = range(-20, 20, 0.625);
  const { allocate, constant, kernels } = freshProcessor();
  const [from, to] = [constant(xs), allocate(xs.length)];
  kernels.readSpots(4 * xs.length, from, to, 1);
  floatsAt(to, xs.length).forEach((value, i) => expect(Math.abs(value / Math.exp(xs[i]) - 1)).toBeLessThan(2e-6));
});

test('the steps hold every fixing, and enough for the shortest product', () => {
  const times = stepTimes([{ times: [-0.1, 0.3, 2] }, { times: [0.02] }], 10);
  expect(times).toEqual(expect.arrayContaining([0, 0.02, 0.3, 2]));
  expect(times.filter((time) => time <= 0.02)).toHaveLength(11);
  expect(() => stepTimes([{ times: range(1, 4000) }], 10)).toThrow('over the limit');
});

describe('local-stochastic vol', () => {
  const heston = { model: 'heston', params: { v0: 0.03, theta: 0.05, kappa: 2.5, sigma: 0.6, rho: -0.7 } };
  const { price: vols } = exactSurface(modelById('heston'), heston.params, undefined);
  const options = { paths: 65_536, steps: 24 };

  test.each([0, 1])('with %i of another model’s vol of vol it reprices a surface', async (share) => {
    const logMoneyness = Float64Array.of(-0.2, 0, 0.12);
    const model = { process: diffusionOf(processOf(typical('bergomi2f')), share), carry: noCarry, vols };
    const estimates = await simulate(
      model,
      Array.from(logMoneyness, (k) => vanilla(1, k)),
      options,
    );
    const [wanted] = await vols([{ T: 1, logMoneyness }]);
    estimates.forEach(({ value }, i) =>
      expect(Math.abs(value - blackPrice(logMoneyness[i], wanted[i]))).toBeLessThan(5e-4),
    );
  });

  test('on a model’s own surface it gives that model’s exotics, and local vol does not', async () => {
    const later = { times: [0.5, 1], pay: eachPath(({ spots }) => Math.max(0, spots[1] / spots[0] - 1)) };
    const process = processOf(heston);
    const [[own], [levered], [local]] = await Promise.all([
      simulate({ process, carry: noCarry }, [later]),
      simulate({ process, carry: noCarry, vols }, [later], options),
      simulate({ process: diffusionOf(process, 0), carry: noCarry, vols }, [later], options),
    ]);
    expect(Math.abs(levered.value - own.value)).toBeLessThan(3 * Math.hypot(own.error, levered.error));
    expect(local.value - own.value).toBeGreaterThan(0.002);
  });
});
