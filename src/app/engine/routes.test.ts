import { expect, test } from 'vitest';
import { chooseRoutes } from './routes';

const WASM_MS = { wide: 1000, monteCarlo: 300 };
const timer = (gpuMs) => async (kind, backend) =>
  (backend === 'wasm' ? WASM_MS : gpuMs)[kind] ?? Promise.reject(new Error('Lost'));

test('the GPU gets only the kinds of job at which it is clearly faster', async () => {
  const routes = await chooseRoutes('webgpu', timer({ wide: 200, monteCarlo: 280 }));
  expect(routes).toEqual({ wide: 'webgpu', monteCarlo: 'wasm' });
});

test('a GPU that stops answering keeps only what it has won', async () => {
  const routes = await chooseRoutes('webgl', timer({ wide: 200 }));
  expect(routes).toEqual({ wide: 'webgl', monteCarlo: 'wasm' });
});
