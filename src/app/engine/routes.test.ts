import { expect, test } from 'vitest';
import { chooseRoutes } from './routes';

const WASM_MS = { wide: 1000, paths: 500, monteCarlo: 300 };
const timer = (gpuMs) => async (kind, backend) =>
  (backend === 'wasm' ? WASM_MS : gpuMs)[kind] ?? Promise.reject(new Error('Lost'));

test('the GPU gets only the kinds of job at which it is clearly faster', async () => {
  const routes = await chooseRoutes('webgpu', timer({ wide: 200, paths: 100, monteCarlo: 280 }));
  expect(routes).toEqual({ wide: 'webgpu', paths: 'webgpu', monteCarlo: 'wasm' });
});

test('a GPU that stops answering keeps only what it has won', async () => {
  const routes = await chooseRoutes('webgpu', timer({ wide: 200 }));
  expect(routes).toEqual({ wide: 'webgpu', paths: 'wasm', monteCarlo: 'wasm' });
});

test('WebGL is tried only on Monte Carlo', async () => {
  const routes = await chooseRoutes('webgl', timer({ monteCarlo: 100 }));
  expect(routes).toEqual({ wide: 'wasm', paths: 'wasm', monteCarlo: 'webgl' });
});
