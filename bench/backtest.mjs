/**
 * Times a back-test of 500 listed positions against the marks of the same days, which it has to make as well.
 *
 *   node bench/backtest.mjs [QUOTES]
 *
 * Without a file it generates 695 days. It counts processor time, so other work on the machine matters little.
 */
import { readFileSync } from 'node:fs';
import { backtest, loadNetwork, mark, readTimeline } from 'smilefit';
import { formulaQuotes } from '../e2e/market.mjs';

const DAYS = 695;
const POSITIONS = 500;
const EXPIRIES = 10;
const DAY_MS = 864e5;

const dateOf = (instant) => new Date(instant).toISOString().slice(0, 10);

/** Mid vols on 14 terms and 13 strikes, whose level rises as the spot falls. */
function generatedHistory() {
  const terms = [30, 61, 91, 122, 152, 182, 273, 365, 456, 547, 638, 730, 912, 1095];
  const quotes = formulaQuotes({ days: terms, strikes: 13 });
  const rows = Array.from({ length: DAYS }, (_, i) => {
    const today = Date.parse('2021-01-04') + (i + 2 * Math.floor(i / 5)) * DAY_MS;
    const growth = Math.exp(0.02 * Math.sin(i) + 0.1 * Math.sin(i / 40));
    return quotes.map(({ T, strike, forward, mid }) =>
      [dateOf(today), T, growth * strike, growth * forward, (mid / growth ** 2).toFixed(3)].join(),
    );
  });
  return ['quote_date,T,strike,forward,iv', ...rows.flat()].join('\n');
}

/** All of them live to the last day. */
function positionsFor(timeline) {
  const { forward } = timeline[0].market.slices[0];
  const last = Date.parse(timeline.at(-1).market.quoteTime);
  return Array.from({ length: POSITIONS }, (_, i) => ({
    quantity: (i % 7) - 2.5,
    type: i % 2 ? 'put' : 'call',
    strike: +(forward * (0.7 + (0.6 * i) / POSITIONS)).toPrecision(4),
    expiry: dateOf(last + 28 * (1 + (i % EXPIRIES)) * DAY_MS),
  }));
}

async function seconds(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

const [file] = process.argv.slice(2);
const content = file ? readFileSync(file) : generatedHistory();
const { timeline } = await readTimeline([{ name: file ?? 'generated', content }]);
const network = await loadNetwork('rheston');
const networks = { model: network, shape: network };
const positions = positionsFor(timeline);

await backtest(networks, timeline.slice(0, 30), positions);
const ofMarks = await seconds(async () => {
  for (const { market } of timeline) await mark(network, market);
});
console.log(`The marks of ${timeline.length} days: ${ofMarks.toFixed(1)} s`);
for (const [name, held] of [
  [`${POSITIONS} listed positions`, positions],
  ['a rolled straddle', { roll: 'straddle' }],
]) {
  const time = await seconds(() => backtest(networks, timeline, held));
  console.log(
    `A back-test of ${name}, with its marks: ${time.toFixed(1)} s, ${(time / ofMarks).toFixed(2)} times that`,
  );
}
