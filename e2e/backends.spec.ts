import { formulaQuotes } from './market.mjs';
import { expect, expectNear, test } from './workbench';

const SMALL = formulaQuotes({ days: [14, 61, 182, 365], strikes: 11 });

async function switchTo(app, name) {
  await app.page.getByRole('combobox', { name: 'Back end' }).selectOption({ label: name });
  await expect(app.page.getByTestId('backend')).toContainText(`Running on ${name}`);
  await app.settled();
}

/** Stands in for a driver reset: the device is lost in the middle of its next job. */
const LOSE_DEVICE = {
  WebGPU: () => {
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function () {
      this.destroy();
      return createCommandEncoder.call(this);
    };
  },
  WebGL: () => {
    WebGL2RenderingContext.prototype.drawElements = function () {
      this.getExtension('WEBGL_lose_context')?.loseContext();
    };
  },
};

const hasRealGpu = (page) =>
  page.evaluate(async () => (await navigator.gpu.requestAdapter())?.info.isFallbackAdapter === false);

async function workerOn(page, backend) {
  const workers = page.workers();
  const names = await Promise.all(
    workers.map((worker) => worker.evaluate(() => self._tfengine?.backendName).catch(() => 'ended')),
  );
  return workers[names.indexOf(backend)];
}

test('the first fit is made on WASM, without fetching any GPU code', async ({ app, page }) => {
  await app.open();
  await expect(page.getByTestId('backend')).toContainText('Running on WASM');
  expect(await page.workers()[0].evaluate(() => Object.keys(self._tfengine.registryFactory))).toEqual(['wasm']);
});

test('a GPU that passes for real is timed against WASM, and gets no job that it is slower at', async ({
  app,
  page,
  context,
}) => {
  await context.route('**/assets/worker-*.js', async (route) => {
    const disguise = "Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { get: () => false });";
    const response = await route.fetch();
    await route.fulfill({ response, body: disguise + (await response.text()) });
  });
  await app.open();
  test.skip(await hasRealGpu(page), 'Only an emulated GPU is sure to lose.');
  await expect(page.getByTestId('backend')).toHaveText('Running on WASM, as WebGPU was no faster', { timeout: 90_000 });
  const first = await app.parameter('H');
  await app.click('Calibrate');
  expect(await app.parameter('H')).toBe(first);
});

test('on WebGPU an iteration is one small read-back after a fixed number of dispatches', async ({ app, page }) => {
  await app.open();
  await app.load(SMALL);
  await app.choose('Curve', 'Parametric');
  await switchTo(app, 'WebGPU');
  const worker = await workerOn(page, 'webgpu');
  await worker.evaluate(() => {
    const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
    const { mapAsync } = GPUBuffer.prototype;
    let dispatches = 0;
    self.reads = [];
    GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...counts) {
      dispatches++;
      return dispatchWorkgroups.apply(this, counts);
    };
    GPUBuffer.prototype.mapAsync = function (...args) {
      self.reads.push({ bytes: this.size, dispatches });
      dispatches = 0;
      return mapAsync.apply(this, args);
    };
  });
  // On a real GPU the app first compiles its shaders, in this worker.
  const readsInASecond = async () => (await new Promise((done) => setTimeout(done, 1000)), self.reads.splice(0).length);
  await expect.poll(() => worker.evaluate(readsInASecond)).toBe(0);
  await app.click('Calibrate');
  const reads = await worker.evaluate(() => self.reads);
  const { evaluations } = await app.exportedFit();

  // Pricing quotes takes 16 dispatches. Any longer pass is an iteration: 43 for one start, and 103 for a batch.
  const iterations = reads.filter(({ dispatches }) => dispatches > 25);
  expect(iterations.length).toBeGreaterThan(5);
  expect(iterations.length).toBeLessThanOrEqual(evaluations);
  expect(reads.length - iterations.length).toBeLessThan(15);
  expect(Math.max(...reads.map(({ dispatches }) => dispatches))).toBeLessThan(120);
  // Four starts read 9 × 9 floats each. Their Jacobians would be ten times that.
  expect(iterations.map(({ bytes }) => bytes)).toContain(4 * 81 * 4);
  expect(Math.max(...reads.map(({ bytes }) => bytes))).toBeLessThan(4096);
});

for (const name of ['WebGL', 'WebGPU']) {
  test(`${name} calibrates and prices as WASM does, and carries on when its device is lost`, async ({ app, page }) => {
    await app.open();
    await switchTo(app, 'WASM');
    await app.load(SMALL);
    const [fit, quotes] = [await app.exportedFit(), await app.exportedTable()];

    await switchTo(app, name);
    const differences = (await app.exportedTable()).map(({ model }, i) => Math.abs(model - quotes[i].model));
    expect(Math.max(...differences)).toBeLessThan(1e-5);
    await app.type('H value', 0.4);
    await app.click('Calibrate');
    await expect(page.getByTestId('backend')).toContainText(name);
    const gpuFit = await app.exportedFit();
    expectNear(gpuFit.rmse, fit.rmse, 1e-5);
    for (const parameter of ['H', 'nu', 'rho']) expectNear(gpuFit.params[parameter], fit.params[parameter], 1e-3);

    await app.type('H value', 0.4);
    await (await workerOn(page, name.toLowerCase())).evaluate(LOSE_DEVICE[name]);
    await app.click('Calibrate');
    await expect(app.alert(`${name} was lost`)).toBeVisible();
    await expect(page.getByTestId('backend')).toHaveText('Running on WASM');
    expect((await app.exportedFit()).params).toEqual(fit.params);
  });
}

test('after an error that WebGPU only reports, the work carries on with WASM', async ({ app, page }) => {
  await app.open();
  await app.load(SMALL);
  await switchTo(app, 'WebGPU');
  await (
    await workerOn(page, 'webgpu')
  ).evaluate(() => {
    // A pipeline that is given no buffers is invalid, so its pass writes nothing.
    GPUComputePassEncoder.prototype.setBindGroup = () => {};
  });
  await app.type('H value', 0.4);
  await expect(app.alert('WebGPU was lost')).toBeVisible();
  await expect(page.getByTestId('backend')).toHaveText('Running on WASM');
  await app.settled();
  const error = await app.figure('error');
  await app.click('Undo');
  await app.click('Redo');
  expect(await app.figure('error')).toBe(error);
});

/** Counts in `self.held` the bytes that the worker takes from the GPU from now on, less those that it gives back. */
const COUNT_BYTES = {
  WebGPU: () => {
    const [{ createBuffer }, { destroy }] = [GPUDevice.prototype, GPUBuffer.prototype];
    GPUDevice.prototype.createBuffer = function (descriptor) {
      self.held += descriptor.size;
      return createBuffer.call(this, descriptor);
    };
    GPUBuffer.prototype.destroy = function () {
      self.held -= this.size;
      destroy.call(this);
    };
    self.held = 0;
  },
  WebGL: () => {
    const { prototype } = WebGL2RenderingContext;
    const { texStorage2D, deleteTexture } = prototype;
    prototype.texStorage2D = function (target, levels, format, width, height) {
      self.held += this.getParameter(this.TEXTURE_BINDING_2D).bytes = width * height * (format === this.R32F ? 4 : 16);
      texStorage2D.call(this, target, levels, format, width, height);
    };
    prototype.deleteTexture = function (texture) {
      self.held -= texture.bytes ?? 0;
      deleteTexture.call(this, texture);
    };
    self.held = 0;
  },
};

for (const name of ['WebGL', 'WebGPU']) {
  test(`${name} gives back the memory of disposed tensors once it is over 32 MB`, async ({ app, page }) => {
    await app.open();
    await app.load(SMALL);
    await switchTo(app, name);
    const worker = await workerOn(page, name.toLowerCase());
    await worker.evaluate(COUNT_BYTES[name]);
    // Real jobs this large take minutes on an emulated GPU.
    const held = await worker.evaluate(() => {
      const engine = self._tfengine;
      for (const rows of [1000, 1001, 1002]) {
        const tensor = engine.makeTensor(new Float32Array(3000 * rows), [rows, 3000], 'float32');
        engine.backend.uploadToGPU(tensor.dataId);
        tensor.dispose();
      }
      return self.held;
    });
    expect(held).toBeGreaterThan(32e6);
    await app.type('H value', 0.2);
    await app.type('H value', 0.3);
    expect(await worker.evaluate(() => self.held)).toBeLessThan(2e6);
    await expect(page.getByTestId('backend')).toContainText(name);
  });
}

test('fits and drags leave no tensors behind', async ({ app, page }) => {
  await app.open();
  const tensors = () => page.workers()[0].evaluate(() => globalThis._tfengine.memory().numTensors);
  const before = await tensors();
  await app.drag('ν', 20);
  await app.click('Calibrate');
  await app.tab('Book');
  await expect.poll(tensors).toBe(before);
});

test('the benchmark page times each job, and its result can be copied', async ({ app, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('./benchmark.html?backends=wasm&sizes=100');
  await app.button('Run').click();
  await expect(page.getByRole('row')).toHaveCount(7, { timeout: 90_000 });
  await app.click('Copy the result');
  const { timings } = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  expect(timings.filter(({ medianMs }) => medianMs >= 0)).toHaveLength(6);
  // The quotes' noise is about 3 bp.
  expectNear(timings.find(({ job }) => job === 'Default fit').rmseBp, 3, 1.5);
});

test('Monte Carlo gives the same check on a GPU as on WASM', async ({ app, page }) => {
  await app.open();
  await app.load(formulaQuotes({ days: [182], strikes: 15 }));
  await app.choose('Model', 'Rough Bergomi');
  await app.tab('Checks');
  await app.choose('Paths an expiry', '8,192 paths');
  const errors = [];
  for (const name of ['WASM', 'WebGPU', 'WebGL']) {
    await switchTo(app, name);
    await expect(page.getByTestId('checked-error')).toHaveText('–');
    await app.button('Check by Monte Carlo').click();
    await expect(page.getByTestId('checked-error')).toHaveText(/\d/, { timeout: 90_000 });
    await expect(page.getByTestId('backend')).toContainText(name);
    errors.push(await app.figure('checked-error'));
  }
  // The paths are the same, so only rounding differs: the back ends' 0.1 bp, and the figure's last digit.
  for (const error of errors) expectNear(error, errors[0], 0.21);
});
