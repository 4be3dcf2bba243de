/**
 * Times every feature through the library, the command line and the browser, on generated quotes.
 *
 *   npm run bench [-- [--only library,command,browser] [--match TEXT]]
 *
 * Compare figures within one run: each table gives its times as multiples of the default fit's as well.
 */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { modelById, MODELS } from 'smilefit';
import {
  csvOf,
  CURVE,
  DAYS,
  jobsFor,
  nameOf,
  paramsOf,
  positionsCsv,
  positionsOf,
  quotesOf,
  SIZES,
  vixCsv,
} from './jobs.mjs';

const { values: options } = parseArgs({
  options: { only: { type: 'string', default: 'library,command,browser' }, match: { type: 'string', default: '' } },
});
const scratch = mkdtempSync(join(tmpdir(), 'smilefit-bench-'));
const YARDSTICK = { kind: 'fit', model: 'rheston', curve: 'adjusted' };

function library(job, size) {
  const request = JSON.stringify({ ...job, sizes: undefined, size });
  return JSON.parse(execFileSync(process.execPath, ['bench/library-job.mjs', request]));
}

function write(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return join(scratch, name);
}

function commandArguments({ kind, model, ...flags }, size) {
  const named = Object.entries(flags).flatMap(([name, value]) =>
    name === 'sizes' || !value ? [] : [`--${name}`, `${value}`],
  );
  if (kind === 'read') return ['quotes', write('quotes.csv', csvOf(size)), '--json'];
  if (kind === 'mark') return ['mark', write('quotes.csv', csvOf(size)), '--json'];
  if (kind === 'export') return ['mark', write('quotes.csv', csvOf(size)), '--export', scratch];
  if (kind === 'fit') return ['calibrate', write('quotes.csv', csvOf(size)), '--json', '--model', model, ...named];
  if (kind === 'joint') return ['calibrate', write('quotes.csv', csvOf(size)), '--vix', write('vix.csv', vixCsv())];
  if (kind === 'history') return ['history', ...Array(DAYS).fill(write('quotes.csv', csvOf(size))), '--csv'];
  if (kind === 'book') {
    const positions = write('positions.csv', positionsCsv(positionsOf(size, flags.held)));
    return ['book', positions, write('quotes.csv', csvOf(5000)), '--json'];
  }
  if (kind !== 'price' || !SIZES.includes(size)) return undefined;
  const params = paramsOf(modelById(model));
  const points = quotesOf(size).map(({ T, strike, forward }) => [T, strike / forward]);
  return ['price', write('cases.jsonl', JSON.stringify({ model, params, curve: CURVE, points })), ...named];
}

/** The whole process, from its start to its exit. */
function command(job, size) {
  const args = commandArguments(job, size);
  if (!args) return undefined;
  const reportMemory = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ['--import', reportMemory, 'dist/node/cli.js', ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(stderr);
  return { ms: performance.now() - start, mb: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

function table(title, measure) {
  const unit = measure(YARDSTICK, 5000).ms;
  console.log(`\n${title}: quotes, ms (× "${nameOf(YARDSTICK)}" on 5,000), peak MB`);
  for (const job of jobsFor(MODELS).filter((candidate) => nameOf(candidate).includes(options.match))) {
    const cells = (job.sizes ?? SIZES).flatMap((size) => {
      const result = measure(job, size);
      return result
        ? `${size}: ${result.ms.toFixed(1)} (${(result.ms / unit).toFixed(2)}×) ${result.mb.toFixed(0)}`.padEnd(30)
        : [];
    });
    if (cells.length > 0) console.log(`${nameOf(job).padEnd(36)}${cells.join('').trimEnd()}`);
  }
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`);
const parts = options.only.split(',');
try {
  if (parts.includes('library')) table('Library, warm', library);
  if (parts.includes('command')) table('Command line, whole process', command);
  if (parts.includes('browser')) execFileSync(process.execPath, ['bench/browser.mjs'], { stdio: 'inherit' });
} finally {
  rmSync(scratch, { recursive: true });
}
