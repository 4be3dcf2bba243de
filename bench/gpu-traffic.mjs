/**
 * What each job asks of WebGPU, through the browser library: dispatches, read-backs and bytes. These do not depend on
 * the GPU, so a software adapter will do. The page's own script time bounds what any GPU could gain.
 *
 *   node bench/gpu-traffic.mjs [library] [job…]
 */
import { resolve } from 'node:path';
import { chromium } from '@playwright/test';
import { createServer } from 'vite';
import { launchOptions } from '../e2e/browser.mjs';

const [library = 'dist/browser/index.js', ...chosen] = process.argv.slice(2);
const server = await createServer({
  configFile: false,
  logLevel: 'error',
  root: 'bench/gpu-traffic',
  resolve: { alias: { smilefit: resolve(library) } },
  server: { host: '127.0.0.1', port: 0, hmr: false, fs: { strict: false } },
});
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage();
await page.goto((await server.listen()).resolvedUrls.local[0]);
const session = await page.context().newCDPSession(page);
await session.send('Performance.enable');
const threadMs = async () =>
  1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;

async function measure(job, backend) {
  const run = () => page.evaluate(async (args) => (await import('/jobs.mjs')).run(...args), [job, backend]);
  await run();
  const before = await threadMs();
  return { ...(await run()), ms: Math.round((await threadMs()) - before) };
}

for (const job of chosen.length > 0 ? chosen : await page.evaluate(async () => (await import('/jobs.mjs')).names)) {
  const [wasm, { ms, ...traffic }] = [await measure(job, 'wasm'), await measure(job, 'webgpu')];
  console.log(JSON.stringify({ job, ...traffic, processorMs: { withGpu: ms, alone: wasm.ms } }));
}
await Promise.all([browser.close(), server.close()]);
