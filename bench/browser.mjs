/**
 * Times the built app in Chromium.
 *
 *   node bench/browser.mjs [--only startup,drag,sizes,backends,soak] [--build dist/app] [--json]
 *
 * startup   from opening the page to a fitted sample, and the bytes needed for that
 * drag      a fit and a drag with 9,000 generated quotes, or with those of --quotes FILE, under --model ID,
 *           on the tab that --view names, or on the Book tab if it is to hold --positions N
 * sizes     reading, fitting and exporting files of each of --sizes, or --quotes FILE, with the page's heap
 * backends  the benchmark page, on --backends (default wasm), --sizes and, if given, --jobs
 * soak      1,000 fits and 10,000 slider moves; it takes minutes, so it runs only when named
 *
 * SMILEFIT_CHROMIUM names the browser, and SMILEFIT_CHROMIUM_FLAGS adds flags, such as those that a GPU needs.
 */
import { loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { fitAndDrag } from './browser/drag.mjs';
import { quantile, startSession } from './browser/session.mjs';
import { bySize } from './browser/sizes.mjs';
import { soak } from './browser/soak.mjs';

const { values: options } = parseArgs({
  options: {
    build: { type: 'string', default: 'dist/app' },
    quotes: { type: 'string' },
    model: { type: 'string', default: 'rheston' },
    view: { type: 'string' },
    positions: { type: 'string' },
    only: { type: 'string', default: 'startup,drag,sizes,backends' },
    sizes: { type: 'string', default: '100,5000,50000' },
    backends: { type: 'string', default: 'wasm' },
    jobs: { type: 'string' },
    json: { type: 'boolean' },
  },
});

async function startUp({ open }) {
  const runs = [];
  for (let i = 0; i < 5; i++) {
    runs.push(await open());
    await runs[i].page.context().close();
  }
  return {
    'page to fitted sample, median ms': quantile(
      runs.map(({ ms }) => ms),
      0.5,
    ),
    'fetched for that, gzipped kB': runs[0].bytes / 1000,
  };
}

async function benchmarkPage({ browser, url }, { backends, sizes, jobs }) {
  const page = await browser.newPage();
  await page.goto(`${url}benchmark.html?${new URLSearchParams({ backends, sizes, ...(jobs && { jobs }) })}`);
  await page.getByRole('button', { name: 'Run' }).click();
  await page.locator('main[data-busy=false] tbody tr').first().waitFor({ timeout: 0 });
  return JSON.parse(await page.getByLabel('The result as JSON').inputValue()).timings;
}

const PARTS = { startup: startUp, drag: fitAndDrag, sizes: bySize, backends: benchmarkPage, soak };
const rounded = (_, value) =>
  typeof value === 'number' && value % 1 !== 0 ? +value.toFixed(value < 10 ? 3 : 1) : value;
/** One row for each figure, where a part has a column for each case. */
function transposed(results) {
  const [first] = Object.values(results);
  if (Array.isArray(results) || typeof first !== 'object') return results;
  const row = (figure) => Object.fromEntries(Object.entries(results).map(([name, figures]) => [name, figures[figure]]));
  return Object.fromEntries(Object.keys(first).map((figure) => [figure, row(figure)]));
}

const session = await startSession(options.build);
try {
  for (const part of options.only.split(',')) {
    const load = +loadavg()[0].toFixed(1);
    const results = JSON.parse(JSON.stringify(await PARTS[part](session, options), rounded));
    for (const context of session.browser.contexts()) await context.close();
    if (options.json) console.log(JSON.stringify({ part, load, results }));
    else {
      console.log(`Browser: ${part} (load average ${load})`);
      console.table(transposed(results));
    }
  }
} finally {
  await session.close();
}
