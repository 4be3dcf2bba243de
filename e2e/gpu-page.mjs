/** Runs in a page: the same work on the processor and on a GPU, for `gpu.spec.ts` to compare. */
import '@tensorflow/tfjs-backend-webgl';
import '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import { range } from 'd3-array';
import { generateMarket } from '../src/app/samples/generate';
import { SAMPLES } from '../src/app/samples/samples';
import { loadNetwork } from '../src/browser/load';
import { bootstrap } from '../src/calibration/bands/bootstrap';
import { calibrate } from '../src/calibration/calibrate';
import { calibrateMany } from '../src/calibration/many';
import { noCarry } from '../src/market/carry';
import { walkEach } from '../src/paths/batches';
import { eachPath } from '../src/paths/payoff';
import { diffusionOf, processOf } from '../src/paths/process';
import { simulate } from '../src/paths/simulate';
import { halvedTimes, stepTimes } from '../src/paths/steps';
import { planOf } from '../src/paths/walk';
import { quotesFrom, typicalPoint } from '../src/testing/markets';
import { formulaVol } from './market.mjs';

let counts = {};
function count(prototype, name, counter) {
  const original = prototype[name];
  prototype[name] = function (...args) {
    counts[counter]++;
    return original.apply(this, args);
  };
}
count(GPUComputePassEncoder.prototype, 'dispatchWorkgroups', 'dispatches');
count(WebGL2RenderingContext.prototype, 'drawElements', 'dispatches');
count(GPUBuffer.prototype, 'mapAsync', 'readBacks');
count(WebGL2RenderingContext.prototype, 'readPixels', 'readBacks');
tf.env().set('WEBGL_USE_SHAPES_UNIFORMS', true);

/** The back end is set as a page that uses the library would set it. Whatever is not a GPU's means the compiled loops. */
tf.registerBackend('none', () => new tf.KernelBackend(), -1);
async function onBoth(work, backend = 'webgpu') {
  const on = (name) => tf.setBackend(name).then(work);
  counts = { dispatches: 0, readBacks: 0 };
  return { processor: await on('none'), gpu: await on(backend), ...counts };
}

async function noisyQuotes(id, seed = 1) {
  await tf.setBackend('none');
  const network = await loadNetwork(id);
  const grid = { expiries: [0.05, 0.4, 1.5], strikes: 9, noise: 0.002, halfSpread: 0.003, seed };
  return [network, await quotesFrom(network, typicalPoint(network.model), grid)];
}

const summaryOf = ({ misfit, vix, backend, evaluations }) => ({
  error: vix?.jointError ?? misfit.error,
  backend,
  evaluations,
});

export async function fit(id, backend, options) {
  const [network, surface] = await noisyQuotes(id);
  return onBoth(async () => summaryOf(await calibrate(network, surface, { curve: 'per-expiry', ...options })), backend);
}

export async function jointFit(backend) {
  await tf.setBackend('none');
  const network = await loadNetwork(SAMPLES.joint.model);
  const sample = await generateMarket(network, SAMPLES.joint, { days: [30, 91, 273], strikes: 9 });
  const surface = sample.market;
  const vix = sample.vix.market;
  return onBoth(async () => summaryOf(await calibrate(network, surface, { vix, curve: 'flat' })), backend);
}

export async function days(id, backend) {
  const [network] = await noisyQuotes(id);
  const surfaces = await Promise.all(range(12).map(async (seed) => (await noisyQuotes(id, seed))[1]));
  return onBoth(async () => (await calibrateMany(network, surfaces, { curve: 'per-expiry' })).map(summaryOf), backend);
}

export async function bands(id, backend) {
  const [network, surface] = await noisyQuotes(id);
  const options = { curve: 'per-expiry' };
  const fit = await calibrate(network, surface, options);
  return onBoth(async () => (await bootstrap(network, surface, fit, { ...options, draws: 40 })).bands, backend);
}

const PAYOFFS = [
  { times: [0.1, 0.3, 0.5], pay: eachPath(({ spots }) => spots[0] + spots[1] - spots[2]) },
  { times: [0.5], corridor: { lower: 0.85, upper: 1.2 }, pay: eachPath(({ survival }) => survival) },
  { times: [0.3], varianceFrom: 0, pay: eachPath(({ variance }) => variance) },
];
const vols = async (strips) => strips.map(({ T, logMoneyness }) => logMoneyness.map((k) => formulaVol(T, k)));

async function pathModel(id, isLevered) {
  const process = processOf({ model: id, ...typicalPoint((await loadNetwork(id)).model) });
  return isLevered ? { process: diffusionOf(process, 1), carry: noCarry, vols } : { process, carry: noCarry };
}

/** Every path's payments, by batch and payoff, on whole steps and on halved ones. */
export async function payments(id, isLevered) {
  const [model, times] = [await pathModel(id, isLevered), stepTimes(PAYOFFS, 12)];
  const plans = [await planOf(model, times), await planOf(model, halvedTimes(times))];
  const walks = range(4).map((index) => ({
    plan: plans[index % 2],
    payoffs: PAYOFFS,
    draw: { seed: 5, index, paths: 1024, halvings: index % 2 },
  }));
  return onBoth(async () => (await Array.fromAsync(walkEach(walks))).flat().map((paid) => [...paid]));
}

export async function estimates(id) {
  const model = await pathModel(id, true);
  return onBoth(() => simulate(model, PAYOFFS, { paths: 8192, steps: 16 }));
}
