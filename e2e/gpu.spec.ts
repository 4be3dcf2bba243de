/** The library on a GPU against the processor. Without a GPU it runs on Chromium's software adapters. */
import { expect, test } from '@playwright/test';
import { mean, median, sum } from 'd3-array';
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

/** Single precision sends two descents along slightly different ways, to the same error. */
function expectSameFit({ processor, gpu }, backend) {
  expect([processor.backend, gpu.backend]).toEqual(['wasm', backend]);
  expect(gpu.error / processor.error).toBeCloseTo(1, 2);
}

for (const backend of ['webgpu', 'webgl']) {
  for (const model of [...MODELS, 'pdv', 'rheston+jumps']) {
    test(`${model} fits on ${backend} as on the processor`, async () => {
      const result = await run('fit', model, backend);
      expectSameFit(result, backend);
      expect(result.readBacks).toBeGreaterThanOrEqual(result.gpu.evaluations);
    });
  }

  test(`the index and the VIX fit together on ${backend} as on the processor`, async () => {
    expectSameFit(await run('jointFit', backend), backend);
  });

  test(`on ${backend}, all the starts of a search share each step’s one read-back`, async () => {
    const result = await run('fit', 'bergomi1f', backend, { starts: 32 });
    expectSameFit(result, backend);
    // The rest price the quotes, once after the first search and once after each round.
    expect(result.readBacks - result.gpu.evaluations).toBeLessThan(8);
  });

  test(`on ${backend}, many days share their read-backs`, async () => {
    const { processor, gpu, readBacks } = await run('days', 'bergomi1f', backend);
    gpu.forEach((day, i) => expectSameFit({ processor: processor[i], gpu: day }, backend));
    expect(readBacks).toBeLessThan(sum(gpu, ({ evaluations }) => evaluations) / 3);
  });

  test(`on ${backend}, error bands are the same, from fewer read-backs than refits`, async () => {
    const { processor, gpu, readBacks } = await run('bands', 'rbergomi', backend);
    expect(readBacks).toBeGreaterThan(0);
    expect(readBacks).toBeLessThan(40);
    for (const [name, band] of Object.entries(processor)) {
      for (const end of ['low', 'high'])
        expect(Math.abs(gpu[name][end] - band[end])).toBeLessThan(0.1 * (band.high - band.low));
    }
  });
}

for (const model of MODELS) {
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
