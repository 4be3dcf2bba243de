import { formulaQuotes } from './market.mjs';
import { expect, expectNear, test, toNumber } from './workbench';

async function switchTo(app, name) {
  await app.page.getByRole('combobox', { name: 'Back end' }).selectOption({ label: name });
  await expect(app.page.getByTestId('backend')).toContainText(name === 'WASM' ? /on WASM$/ : `on ${name}`);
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

/** The first worker on this back end. A job starts it. */
async function workerOn(page, backend) {
  await expect.poll(() => findWorker(page, backend)).toBeDefined();
  return findWorker(page, backend);
}

async function searchWidely(app) {
  await app.button('Wide search').click();
  await expect(app.page.getByText(/starts found/)).toBeVisible({ timeout: 90_000 });
}

async function findWorker(page, backend) {
  const workers = page.workers();
  const names = await Promise.all(
    workers.map((worker) => worker.evaluate(() => self._tfengine?.backendName).catch(() => 'ended')),
  );
  return workers[names.indexOf(backend)];
}

/** Runs the function in every worker, before the worker's own code. */
const beforeWorkers = (context, script) =>
  context.route('**/assets/worker-*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${script})();${await response.text()}` });
  });

test('the first fit is made on WASM, without loading TensorFlow.js', async ({ app, page }) => {
  await app.open();
  await expect(page.getByTestId('backend')).toContainText('Running on WASM');
  expect(await page.workers()[0].evaluate(() => self._tfengine)).toBeUndefined();
});

test('a GPU that passes for real is timed against WASM, and gets no job that it is slower at', async ({
  app,
  page,
  context,
}) => {
  await beforeWorkers(context, () =>
    Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { get: () => false }),
  );
  await app.open();
  test.skip(await hasRealGpu(page), 'Only an emulated GPU is sure to lose.');
  await expect(page.getByTestId('backend')).toHaveText('Running on WASM, as WebGPU was no faster', { timeout: 90_000 });
});

const TINY = formulaQuotes({ days: [61, 365], strikes: 7 });

/** Opens quotes whose wide jobs an emulated GPU gets through in seconds. */
async function openOnWebGpu(app) {
  await app.open();
  await app.load(TINY);
  await app.choose('Model', 'One-factor Bergomi');
  await app.choose('Curve', 'Flat');
  await switchTo(app, 'WebGPU');
}

async function bandsOf(app) {
  await app.click('Calibrate');
  await app.button('Error bands').click();
  return app.table('Parameter bands');
}

/** Makes a new fit, and returns its network's error against Monte Carlo. */
async function checkByMonteCarlo(app) {
  await app.click('Calibrate');
  await expect(app.page.getByTestId('checked-error')).toHaveText('–');
  await app.button('Check by Monte Carlo').click();
  await expect(app.page.getByTestId('checked-error')).toHaveText(/\d/, { timeout: 90_000 });
  return app.figure('checked-error');
}

test('on WebGPU a wide search is a few dispatches with a small read-back each, and an error that it only reports hands the work to WASM', async ({
  app,
  page,
  context,
}) => {
  await beforeWorkers(context, () => {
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
  await openOnWebGpu(app);
  await searchWidely(app);
  const worker = await workerOn(page, 'webgpu');
  const reads = await worker.evaluate(() => self.reads.splice(0));
  expect(reads.map(({ dispatches }) => dispatches).join()).toMatch(/^1(,1){0,9}$/);
  // Each start reads the normal equations of three parameters and two levels, and its leap.
  expect(reads[0].bytes).toBe(256 * (6 * 6 + 6) * 4);

  await app.click('Calibrate');
  expect(await worker.evaluate(() => self.reads)).toEqual([]);

  // A pipeline that is given no buffers is invalid, so its pass writes nothing.
  await worker.evaluate(() => void (GPUComputePassEncoder.prototype.setBindGroup = () => {}));
  await searchWidely(app);
  await expect(app.alert('WebGPU was lost')).toBeVisible();
  await expect(page.getByTestId('backend')).toHaveText('Running on WASM');
});

test('WebGPU finds the error bands that WASM does, which takes over when its device is lost', async ({ app, page }) => {
  await openOnWebGpu(app);
  const onGpu = await bandsOf(app);
  await expect(page.getByTestId('backend')).toContainText('WebGPU');
  const worker = await workerOn(page, 'webgpu');

  await worker.evaluate(LOSE_DEVICE.WebGPU);
  const onWasm = await bandsOf(app);
  await expect(app.alert('WebGPU was lost')).toBeVisible();
  await expect(page.getByTestId('backend')).toHaveText('Running on WASM');
  onWasm.forEach((row, i) => {
    const [low, high] = [row.Low, row.High].map(toNumber);
    for (const end of ['Low', 'High']) expectNear(toNumber(onGpu[i][end]), toNumber(row[end]), 0.1 * (high - low));
  });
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
  test(`Monte Carlo on ${name} gives back its memory, and WASM takes over with the same result`, async ({
    app,
    page,
  }) => {
    await app.open();
    await app.load(formulaQuotes({ days: [182], strikes: 15 }));
    await app.choose('Model', 'Rough Bergomi');
    await app.tab('Research');
    await app.choose('Paths an expiry', '8,192 paths');
    await switchTo(app, name);
    const onGpu = await checkByMonteCarlo(app);
    const worker = await workerOn(page, name.toLowerCase());
    const tensors = () => worker.evaluate(() => self._tfengine.memory().numTensors);
    const before = await tensors();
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
    await checkByMonteCarlo(app);
    expect(await worker.evaluate(() => self.held)).toBeLessThan(2e6);
    expect(await tensors()).toBe(before);
    await expect(page.getByTestId('backend')).toContainText(name);

    await worker.evaluate(LOSE_DEVICE[name]);
    // The paths are the same, so only rounding differs: the back ends' 0.1 bp, and the figure's last digit.
    expectNear(await checkByMonteCarlo(app), onGpu, 0.21);
    await expect(app.alert(`${name} was lost`)).toBeVisible();
    await expect(page.getByTestId('backend')).toHaveText('Running on WASM');
  });
}

test('the benchmark page times each job, and its result can be copied', async ({ app, page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('./benchmark.html?backends=wasm&sizes=100');
  await app.button('Run').click();
  await expect(page.getByRole('row')).toHaveCount(8, { timeout: 90_000 });
  await app.click('Copy the result');
  const { timings } = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  expect(timings.filter(({ medianMs }) => medianMs >= 0)).toHaveLength(7);
  // The quotes' noise is about 3 bp.
  expectNear(timings.find(({ job }) => job === 'Default fit').rmseBp, 3, 1.5);
});
