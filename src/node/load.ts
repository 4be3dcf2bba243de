/** The shipped networks under Node, where TensorFlow.js runs on WebAssembly. */
import { readFile } from 'node:fs/promises';
import { setTensorHost } from '../math/tensor-host';
import { networkLoader } from '../network/loader';
import { packageFile } from './package-file';

setTensorHost({ start: async () => (await import('./wasm')).useWasm(), isGpu: () => false });

/** The shipped network of a model, ready to price and calibrate with. It is read once and then shared. */
export const loadNetwork = networkLoader((id) => readFile(packageFile(`public/networks/${id}.json`), 'utf8'));
