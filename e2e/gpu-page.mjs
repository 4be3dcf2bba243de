/** Runs in a page: the same work on the processor and on WebGPU, for `gpu.spec.ts` to compare. */
import { range } from 'd3-array';
import { bootstrap } from '../src/calibration/bands/bootstrap';
import { calibrate } from '../src/calibration/calibrate';
import { descendOnDevice } from '../src/calibration/linearise/on-device';
import { HostLineariser } from '../src/calibration/linearise/on-host';
import { linksOf } from '../src/calibration/search/chain-rule';
import { NormalEquations } from '../src/calibration/solver/normal-equations';
import { FitSpace } from '../src/calibration/search/space';
import { noCarry } from '../src/market/carry';
import { setTensorHost } from '../src/math/tensor-host';
import { networkLoader } from '../src/network/loader';
import { walkEach } from '../src/paths/batches';
import { diffusionOf, processOf } from '../src/paths/process';
import { simulate } from '../src/paths/simulate';
import { halvedTimes, stepTimes } from '../src/paths/steps';
import { planOf } from '../src/paths/walk';
import { quotesFrom, stripsFor, typicalPoint } from '../src/testing/markets';
import { formulaVol } from './market.mjs';

const loadNetwork = networkLoader(async (id) => (await fetch(`networks/${id}.json`)).text());
const device = await (await navigator.gpu.requestAdapter()).requestDevice();

let dispatches = 0;
const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
GPUComputePassEncoder.prototype.dispatchWorkgroups = function (count) {
  dispatches++;
  dispatchWorkgroups.call(this, count);
};

async function onBoth(work) {
  const on = (device) => (
    setTensorHost({ start: async () => {}, isGpu: () => !!device, device: () => device }),
    work(device)
  );
  dispatches = 0;
  return { processor: await on(undefined), gpu: await on(device), dispatches };
}

/** Each trial's [J r]ᵀ[J r], and how its cost really falls along any leap. The trials differ in size. */
export async function equations(id) {
  const network = await loadNetwork(id);
  const truth = typicalPoint(network.model);
  const piecesAt = async (moves) =>
    Promise.all(
      [{ kind: 'flat', level: 0.04 }, truth.curve].map(async (curve, i) => {
        const layout = { expiries: [0.05, 0.4, 1.5].slice(0, 2 + i), strikes: 9 - 2 * i };
        const { slices } = await quotesFrom(network, truth, layout);
        const targets = stripsFor(truth, layout).map((strip, j) => ({
          ...strip,
          vols: slices[j].mid,
          weights: slices[j].mid.map(() => 0.05),
        }));
        const start = typicalPoint(network.model, curve);
        const space = new FitSpace(network.model, start.curve, {}, 1.5);
        const x = space.encode(start).map((value, c) => 0.85 * value + (moves?.[i][c] ?? 0));
        const point = space.decode(x);
        const trial = { ...point, x, links: linksOf(space, point), equations: new NormalEquations(x.length) };
        return { trial, targets, bounds: space };
      }),
    );
  const host = new HostLineariser(network, Infinity);
  return onBoth(async (device) => {
    const pieces = await piecesAt();
    await (device ? descendOnDevice(device, network, pieces) : host.add(pieces));
    const after = await piecesAt(device && pieces.map(({ trial }) => trial.equations.leap.step));
    host.add(after);
    return pieces.map(({ trial: { equations } }, i) => {
      const products = new Float32Array((equations.size + 1) ** 2);
      equations.writeProducts(products, equations.size + 1);
      return { products: [...products], share: after[i].trial.equations.cost / equations.cost };
    });
  });
}

async function noisyQuotes(id) {
  const network = await loadNetwork(id);
  const layout = { expiries: [0.05, 0.2, 0.6, 1.5], strikes: 7, noise: 0.002, halfSpread: 0.003 };
  return [network, await quotesFrom(network, typicalPoint(network.model), layout)];
}

export async function search(id) {
  const [network, surface] = await noisyQuotes(id);
  return onBoth(async () => (await calibrate(network, surface, { starts: 64, curve: 'per-expiry' })).misfit.error);
}

export async function bands(id) {
  const [network, surface] = await noisyQuotes(id);
  const options = { curve: 'per-expiry' };
  const fit = await calibrate(network, surface, options);
  return onBoth(async () => (await bootstrap(network, surface, fit, { ...options, draws: 80 })).bands);
}

const PAYOFFS = [
  { times: [0.1, 0.3, 0.5], pay: ({ spots }) => spots[0] + spots[1] - spots[2] },
  { times: [0.5], corridor: { lower: 0.85, upper: 1.2 }, pay: ({ survival }) => survival },
  { times: [0.3], readsVariance: true, pay: ({ variance }) => variance },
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
  const walks = range(4).map((index) => [plans[index % 2], { seed: 5, index, paths: 1024, isHalved: index % 2 === 1 }]);
  return onBoth(async () => (await Array.fromAsync(walkEach(walks, PAYOFFS))).flat().map((paid) => [...paid]));
}

export async function estimates(id) {
  const model = await pathModel(id, true);
  return onBoth(() => simulate(model, PAYOFFS, { paths: 8192, steps: 16 }));
}
