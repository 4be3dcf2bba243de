import '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import * as smilefit from 'smilefit';
import { formulaQuotes, formulaVol } from '../../e2e/market.mjs';
import { useWasm } from '../../src/browser/wasm';

let traffic = {};

/** A software adapter takes minutes over these. Their traffic does not depend on the results, so it is spared the work. */
const DRY = ['paths', 'exotic'];
let isDry = false;
const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...counts) {
  if (!isDry) dispatchWorkgroups.apply(this, counts);
};

function count(prototype, name, add) {
  const original = prototype[name];
  prototype[name] = function (...args) {
    add(this, ...args);
    return original.apply(this, args);
  };
}
count(GPUComputePassEncoder.prototype, 'dispatchWorkgroups', () => traffic.dispatches++);
count(GPUQueue.prototype, 'writeBuffer', (_, __, ___, data) => (traffic.bytesSent += data.byteLength));
count(
  GPUDevice.prototype,
  'createBuffer',
  (_, { mappedAtCreation, size }) => (traffic.bytesSent += mappedAtCreation ? size : 0),
);
count(GPUBuffer.prototype, 'mapAsync', ({ size }) => {
  traffic.readBacks++;
  traffic.bytesRead += size;
});

async function marketAt(level) {
  const quotes = formulaQuotes({
    days: [7, 30, 61, 120, 250, 500],
    strikes: 17,
    vol: (T, k) => level * formulaVol(T, k),
  });
  const rows = quotes.map(({ T, strike, forward, mid }) => [T, strike, forward, mid - 0.002, mid + 0.002]);
  return (await smilefit.readQuotes(['T,strike,forward,bid_iv,ask_iv', ...rows].join('\n'))).surface;
}

await useWasm();
const network = await smilefit.loadNetwork('rbergomi');
const days = await Promise.all(Array.from({ length: 128 }, (_, day) => marketAt(1 + day / 200)));
const [market] = days;
const fit = await smilefit.calibrate(network, market);
const setting = { model: 'rbergomi', params: fit.params, curve: fit.curve };
const noTouch = { kind: 'no-touch', T: 1, lower: 0.8 };

const JOBS = {
  search: () => smilefit.calibrate(network, market, { starts: 256 }),
  bands: () => smilefit.bootstrap(network, market, fit),
  days: () => smilefit.calibrateMany(network, days),
  smile: () =>
    smilefit.priceExactly(
      network.model,
      fit.params,
      fit.curve,
      [{ T: 1, logMoneyness: Float64Array.of(-0.2, 0, 0.1) }],
      { paths: 2 ** 17 },
    ),
  paths: () => smilefit.valueProduct(setting, noTouch, { steps: 64 }),
  async exotic() {
    const surface = smilefit.marksSurface(await smilefit.mark(network, market));
    return smilefit.valueBook({ market, surface, setting, network }, [
      { kind: 'no-touch', lower: 3200, expiry: '1Y', quantity: 1 },
    ]);
  },
};

export const names = Object.keys(JOBS);

export async function run(job, backend) {
  await tf.setBackend(backend);
  traffic = { dispatches: 0, readBacks: 0, bytesSent: 0, bytesRead: 0 };
  isDry = DRY.includes(job);
  await JOBS[job]();
  return traffic;
}
