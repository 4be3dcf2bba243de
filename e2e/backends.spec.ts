import { sum } from 'd3-array';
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

/** What the function gives in each worker that is on this back end. */
async function inWorkersOn(page, backend, action) {
  const isOn = (worker) => worker.evaluate((name) => self._tfengine?.backendName === name, backend).catch(() => false);
  const found = await Promise.all(page.workers().map(async (worker) => ((await isOn(worker)) ? [worker] : [])));
  return Promise.all(found.flat().map((worker) => worker.evaluate(action)));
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
  await expect(page.getByTestId('backend')).toHaveText('Running on WASM, as the GPU was no faster', {
    timeout: 90_000,
  });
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

/** Makes a new fit, and returns its network's error against Monte Carlo. */
async function checkByMonteCarlo(app) {
  await app.click('Calibrate');
  await expect(app.page.getByTestId('checked-error')).toHaveText('–');
  await app.button('Check by Monte Carlo').click();
  await expect(app.page.getByTestId('checked-error')).toHaveText(/\d/, { timeout: 90_000 });
  return app.figure('checked-error');
}

test('a dropped chain fits to the same error on all three back ends, and drags and fits use the GPU that is chosen', async ({
  app,
  page,
  context,
}) => {
  await beforeWorkers(context, () => {
    self.passes = 0;
    for (const [{ prototype }, name] of [
      [GPUComputePassEncoder, 'dispatchWorkgroups'],
      [WebGL2RenderingContext, 'drawElements'],
    ]) {
      const original = prototype[name];
      prototype[name] = function (...args) {
        self.passes++;
        return original.apply(this, args);
      };
    }
  });
  const passes = async () => sum(await Promise.all(page.workers().map((worker) => worker.evaluate(() => self.passes))));
  await app.open();
  await app.load(formulaQuotes({ days: [14, 61, 182, 365], strikes: 15 }));
  const errors = [];
  for (const name of ['WASM', 'WebGPU', 'WebGL']) {
    await switchTo(app, name);
    await app.drag('ρ', 30);
    const afterDrag = await passes();
    await app.click('Calibrate');
    await expect(page.getByTestId('fit-summary')).toContainText(`ms on ${name}`);
    expect([afterDrag > 0, (await passes()) > afterDrag]).toEqual([name !== 'WASM', name !== 'WASM']);
    errors.push((await app.exportedFit()).misfit.error);
  }
  await expect(page.getByTestId('backend')).toContainText(/^Running on WebGL.*, with exotics on WASM$/);
  for (const error of errors) expectNear(error / errors[0], 1, 0.01);
});

test('error bands run on WebGPU, and WASM takes over when its device is lost', async ({ app, page }) => {
  await openOnWebGpu(app);
  const bands = async () => {
    await app.click('Calibrate');
    await app.button('Error bands').click();
    return app.table('Parameter bands');
  };
  const onGpu = await bands();
  expect(await inWorkersOn(page, 'webgpu', LOSE_DEVICE.WebGPU)).toHaveLength(2);

  const onWasm = await bands();
  await expect(app.alert('WebGPU was lost')).toBeVisible();
  await expect(page.getByTestId('backend')).toHaveText('Running on WASM');
  onWasm.forEach((row, i) => {
    const [low, high] = [row.Low, row.High].map(toNumber);
    for (const end of ['Low', 'High']) expectNear(toNumber(onGpu[i][end]), toNumber(row[end]), 0.1 * (high - low));
  });
});

test('an error of our own is not blamed on the GPU', async ({ app, page }) => {
  await openOnWebGpu(app);
  await app.click('Calibrate');
  await inWorkersOn(page, 'webgpu', () => {
    self._tfengine.tidy = () => {
      throw new TypeError('A slip in the code');
    };
  });
  await app.button('Calibrate').click();
  await expect(app.alert('No fit was made. A slip in the code')).toBeVisible();
  await expect(page.getByTestId('backend')).toContainText('Running on WebGPU');

  // A pipeline that is given no buffers is invalid, so its pass writes nothing.
  await inWorkersOn(page, 'webgpu', () => {
    delete self._tfengine.tidy;
    GPUComputePassEncoder.prototype.setBindGroup = () => {};
  });
  await app.click('Calibrate');
  await expect(app.alert('WebGPU refused a faulty command from smilefit')).toBeVisible();
  await expect(page.getByTestId('fit-summary')).toContainText('on WASM');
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
    await app.choose('Curve', 'Flat');
    await app.tab('Research');
    await app.choose('Paths an expiry', '8,192 paths');
    await switchTo(app, name);
    const onGpu = await checkByMonteCarlo(app);
    const inWorkers = (action) => inWorkersOn(page, name.toLowerCase(), action);
    const tensors = () => inWorkers(() => self._tfengine.memory().numTensors);
    const before = await tensors();
    await inWorkers(COUNT_BYTES[name]);
    // Real jobs this large take minutes on an emulated GPU.
    const held = await inWorkers(() => {
      const engine = self._tfengine;
      for (const rows of [1000, 1001, 1002]) {
        const tensor = engine.makeTensor(new Float32Array(3000 * rows), [rows, 3000], 'float32');
        engine.backend.uploadToGPU(tensor.dataId);
        tensor.dispose();
      }
      return self.held;
    });
    expect(Math.min(...held)).toBeGreaterThan(32e6);
    await checkByMonteCarlo(app);
    expect(Math.max(...(await inWorkers(() => self.held)))).toBeLessThan(2e6);
    expect(await tensors()).toEqual(before);
    await expect(page.getByTestId('backend')).toContainText(name);

    await inWorkers(LOSE_DEVICE[name]);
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
