/** A browser with the built app, and the ways to watch it. */
import { readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { launchOptions } from '../../e2e/browser.mjs';
import { formulaQuotes, quoteFile } from '../../e2e/market.mjs';

export const IDLE = 'main[data-busy=false]';

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** Waits for the checks that follow a fit. */
export const checked = (page) => page.getByTestId('arbitrage').filter({ hasNotText: '–' }).waitFor();

export const fitMs = async (page) => Number(/(\d+) ms/.exec(await page.getByTestId('fit-summary').textContent())[1]);

/** A path, since a file passed as bytes would be decoded on the page's main thread, and count as the app's work. */
export function generatedFile(expiries, strikes) {
  const days = Array.from({ length: expiries }, (_, i) => Math.round(1 + i + 1400 * (i / (expiries - 1)) ** 4));
  const { name, buffer } = quoteFile(
    `smilefit-${expiries}-by-${strikes}.csv`,
    formulaQuotes({ days, strikes, from: -6, to: 2.5 }),
  );
  writeFileSync(join(tmpdir(), name), buffer);
  return join(tmpdir(), name);
}

/** Returns once the file has been read. */
export async function load(page, file) {
  await page.locator('input[type=file]').first().setInputFiles(file);
  await page.getByTestId('market-name').getByText(basename(file)).waitFor();
}

export async function startSession(build) {
  const server = await preview({
    build: { outDir: build },
    preview: { host: '127.0.0.1', port: 0 },
    logLevel: 'error',
  });
  const browser = await chromium.launch(launchOptions);
  const [url] = server.resolvedUrls.local;

  /** Opens the app with an empty cache, and notes when the fitted sample has been painted. */
  async function open() {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
    context.setDefaultTimeout(120_000);
    const fetched = new Set();
    context.on('request', (request) => fetched.add(new URL(request.url()).pathname.replace(/\/$/, '/index.html')));
    const page = await context.newPage();
    await page.addInitScript((idle) => {
      localStorage.setItem('smilefit.preferences.1', JSON.stringify({ showsAllControls: true }));
      window.painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
      window.when = (holds) =>
        new Promise((resolve) => {
          const observer = new MutationObserver(() => holds() && resolve(observer.disconnect()));
          observer.observe(document, { subtree: true, attributeFilter: ['data-busy'] });
        });
      window.whenIdle = () => window.when(() => document.querySelector(idle));
      window.fitted = window
        .whenIdle()
        .then(window.painted)
        .then(() => performance.now());
    }, IDLE);
    await page.goto(url);
    const ms = await page.evaluate(() => window.fitted);
    const bytes = [...fetched].reduce((sum, path) => sum + gzipSync(readFileSync(join(build, path))).length, 0);
    return { page, ms, bytes };
  }

  /** The main thread's tasks and the page's `frame` marks, in ms. `cpu` leaves out time lost to other processes. */
  async function traced(page, action) {
    await browser.startTracing(page, { categories: ['toplevel', 'blink.user_timing'] });
    await page.evaluate(() => performance.mark('main'));
    await action();
    const { traceEvents } = JSON.parse(await browser.stopTracing());
    const { pid, tid } = traceEvents.find(({ name }) => name === 'main');
    const own = traceEvents.filter((event) => event.pid === pid && event.tid === tid);
    const tasks = own.filter(({ name, dur }) => name === 'ThreadControllerImpl::RunTask' && dur);
    return {
      tasks: tasks.map(({ ts, dur, tdur = dur }) => ({ start: ts / 1000, wall: dur / 1000, cpu: tdur / 1000 })),
      frames: own.filter(({ name }) => name === 'frame').map(({ ts }) => ts / 1000),
    };
  }

  return { browser, url, open, traced, close: () => browser.close().then(() => server.close()) };
}

/** In MB, typed arrays included. */
export async function pageHeap(page, collect) {
  const devtools = await page.context().newCDPSession(page);
  if (collect) await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize = 0 } = await devtools.send('Runtime.getHeapUsage');
  return (usedSize + backingStorageSize) / 1e6;
}
