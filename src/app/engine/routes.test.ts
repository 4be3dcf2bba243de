import { expect, test } from 'vitest';
import { chooseRoutes } from './routes';

const wasm = { fit: 20, wide: 1000, paths: 500, monteCarlo: 300 };
const routesFor = (gpus) =>
  chooseRoutes(
    Object.keys(gpus),
    async (kind, backend) => ({ wasm, ...gpus })[backend][kind] ?? Promise.reject(new Error('Lost')),
  );

test('a GPU gets only the kinds of job at which it is clearly faster', async () => {
  const routes = await routesFor({ webgpu: { fit: 90, wide: 200, paths: 100, monteCarlo: 280 } });
  expect(routes).toEqual({ fit: 'wasm', wide: 'webgpu', paths: 'webgpu', monteCarlo: 'wasm' });
});

test('a GPU that stops answering keeps only what it has won', async () => {
  const routes = await routesFor({ webgpu: { wide: 200 } });
  expect(routes).toEqual({ fit: 'wasm', wide: 'webgpu', paths: 'wasm', monteCarlo: 'wasm' });
});

test('each kind goes to the faster of two GPU back ends, and exotics never to WebGL', async () => {
  const routes = await routesFor({
    webgpu: { fit: 15, wide: 200, paths: 450, monteCarlo: 100 },
    webgl: { fit: 10, wide: 300, paths: 1, monteCarlo: 50 },
  });
  expect(routes).toEqual({ fit: 'webgl', wide: 'webgpu', paths: 'wasm', monteCarlo: 'webgl' });
});
