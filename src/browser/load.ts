/** The shipped networks in a page or a worker. Each is a module of its own, which a bundler loads on demand. */
import * as tf from '@tensorflow/tfjs-core';
import { setTensorHost } from '../math/tensor-host';
import { networkLoader } from '../network/loader';

const WEIGHTS = import.meta.glob<string>('../../public/networks/*.json', { query: '?raw', import: 'default' });

/** A back end that the page has chosen is left alone. */
async function useWasmUnlessChosen(): Promise<void> {
  if (!tf.getBackend()) await (await import('./wasm')).useWasm();
  await tf.ready();
}

setTensorHost({
  start: useWasmUnlessChosen,
  // WebGL's half floats would cost whole vol points.
  isGpu: () =>
    tf.getBackend() === 'webgpu' || (tf.getBackend() === 'webgl' && tf.env().getBool('WEBGL_RENDER_FLOAT32_ENABLED')),
  device: () => (tf.findBackend(tf.getBackend()) as { device?: GPUDevice } | null)?.device,
});

/** The shipped network of a model, ready to price and calibrate with. It is loaded once and then shared. */
export const loadNetwork = networkLoader((id) => WEIGHTS[`../../public/networks/${id}.json`]());
