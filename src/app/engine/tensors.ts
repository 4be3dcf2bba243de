/** What `backends.ts` loads on demand. Naming them here lets the bundler leave out the rest of TensorFlow.js. */
export { backend, env, setBackend } from '@tensorflow/tfjs-core';
