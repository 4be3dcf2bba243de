/** The compute shaders against the processor. Without a GPU they run on Chromium's software adapter. */
import { expect, test } from '@playwright/test';
import { mean, median } from 'd3-array';
import { build } from 'vite';
import { assemblyScript } from '../vite.assembly.config';

const MODELS = ['rheston', 'rbergomi', 'bergomi1f', 'bergomi2f', 'heston', 'sabr'];
let page;

test.beforeAll(async ({ browser }) => {
  const [{ output }] = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [assemblyScript()],
    build: { write: false, minify: false, lib: { entry: 'e2e/gpu-page.mjs', formats: ['es'] } },
  });
  page = await browser.newPage();
  await page.route('**/gpu.html', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  for (const { fileName, code, isEntry } of output)
    await page.route(`**/${isEntry ? 'gpu.js' : fileName}`, (route) =>
      route.fulfill({ contentType: 'text/javascript', body: code }),
    );
  await page.goto('./gpu.html');
});

const run = (name, ...args) =>
  page.evaluate(async ([name, args]) => (await import('./gpu.js'))[name](...args), [name, args]);

for (const model of MODELS) {
  test(`${model}: the normal equations are the processor’s, and a leap takes out most of the cost`, async () => {
    const { processor, gpu, dispatches } = await run('equations', model);
    expect(dispatches).toBe(1);
    processor.forEach(({ products }, trial) => {
      const size = Math.sqrt(products.length);
      const scale = (i) => Math.sqrt(products[i * (size + 1)]);
      const gaps = products.map(
        (value, at) => Math.abs(gpu[trial].products[at] - value) / (scale(at % size) * scale(Math.floor(at / size))),
      );
      expect(Math.max(...gaps)).toBeLessThan(5e-4);
      expect(gpu[trial].share).toBeLessThan(0.5);
    });
  });

  for (const isLevered of [false, true]) {
    test(`${model}${isLevered ? ' under a leverage' : ''}: each path pays what it does on the processor`, async () => {
      const { processor, gpu, dispatches } = await run('payments', model, isLevered);
      expect(dispatches).toBe(1);
      processor.forEach((paid, i) => {
        const gaps = paid.map((value, path) => Math.abs(gpu[i][path] - value) / mean(paid));
        // A particle that rounds into the next cell moves the leverage in the tails a little.
        expect(median(gaps)).toBeLessThan(isLevered ? 1e-4 : 1e-5);
        expect(mean(gaps)).toBeLessThan(isLevered ? 1e-3 : 1e-4);
      });
    });
  }
}

test('a valuation gives the same values and errors, in one dispatch for each size of step', async () => {
  const { processor, gpu, dispatches } = await run('estimates', 'rheston');
  expect(dispatches).toBe(2);
  processor.forEach(({ value, error }, i) => {
    expect(Math.abs(gpu[i].value - value)).toBeLessThan(0.1 * error);
    expect(gpu[i].error / error).toBeCloseTo(1, 1);
  });
});

test('a wide search ends at the same fit, after a few dispatches', async () => {
  const { processor, gpu, dispatches } = await run('search', 'bergomi1f');
  expect(gpu / processor).toBeCloseTo(1, 2);
  expect(dispatches).toBeGreaterThan(0);
  expect(dispatches).toBeLessThan(6);
});

test('error bands are the same, after a few dispatches', async () => {
  const { processor, gpu, dispatches } = await run('bands', 'rbergomi');
  expect(dispatches).toBeGreaterThan(0);
  expect(dispatches).toBeLessThan(6);
  for (const [name, band] of Object.entries(processor)) {
    for (const end of ['low', 'high'])
      expect(Math.abs(gpu[name][end] - band[end])).toBeLessThan(0.1 * (band.high - band.low));
  }
});
