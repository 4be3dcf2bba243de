import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { chainFile, formulaQuotes, formulaVol, quoteFile } from '../../../e2e/market.mjs';
import { scratchFolder, smilefit } from '../../testing/command';

const scratch = scratchFolder();
const written = ({ name, buffer }) => scratch(name, buffer.toString());
const quotes = formulaQuotes({ days: [7, 30, 91, 365], strikes: 21 });
const file = written(quoteFile('quotes.csv', quotes.with(30, { ...quotes[30], mid: quotes[30].mid + 0.04 })));
const CHAIN = {
  expiries: ['2025-04-11', '2025-05-02', '2025-06-30'],
  strikes: Array.from({ length: 13 }, (_, i) => 3800 + 30 * i),
};
const days = [chainFile('2025-04-01', CHAIN), chainFile('2025-04-02', { ...CHAIN, level: 1.1 })].map(written);

function lines(...args) {
  const { status, stdout, stderr } = smilefit(...args, '--json');
  expect(status, stderr).toBe(0);
  return stdout.trim().split('\n').map(JSON.parse);
}

test('mark gives the share inside, the quote that it gave up, and vols at the points in their order', () => {
  const points = [
    [0.25, 0.9],
    [30 / 365, 1],
    [0.25, 1.05],
  ];
  const [line] = lines('mark', file, '--points', scratch('points.json', JSON.stringify(points)));
  expect(line).toMatchObject({ inside: 83 / 84, quotes: 84, missed: [{ strike: quotes[30].strike }], file });
  expect(line.elapsedMs).toBeGreaterThan(0);
  points.forEach(([T, moneyness], i) =>
    expect(Math.abs(line.impliedVols[i] - formulaVol(T, Math.log(moneyness)))).toBeLessThan(3e-4),
  );
  expect(smilefit('mark', file).stdout).toMatch(new RegExp(`98.81% inside[^]*cannot meet: 1[^]*${quotes[30].strike}`));
});

test('mark, calibrate and history take the same limits and clock', () => {
  const tuning = ['--min-days', '20', '--max-moneyness', '101%', '--event', '2025-04-30=3'];
  const [[marks], [fit], [before, after]] = [
    ['mark', days[1]],
    ['calibrate', days[1]],
    ['history', ...days],
  ].map((args) => lines(...args, ...tuning));
  // Two expiries, of the nine strikes up to 4040.
  expect([marks.quotes, fit.quotes.used]).toEqual([18, 18]);
  expect(fit.tradingClock).toMatchObject({
    start: '2025-04-02T16:00-04:00',
    events: [{ date: '2025-04-30', weight: 3 }],
  });
  // To 2 May there are 20 ordinary days, the event, eight weekend days and Good Friday.
  expect(fit.slices[0].T * 365).toBeCloseTo(((20 + 3 + 0.9) * 7) / 5.2, 10);
  expect(after).toMatchObject({ params: fit.params, misfit: fit.misfit });
  // Only the limits of `mark` itself cut the marks.
  expect(after.marks.tenors).toEqual(lines('mark', days[1], ...tuning.slice(-2))[0].tenors);

  expect(before.changes).toBeUndefined();
  expect(after.changes.tenors[2].atm).toBeCloseTo(after.marks.tenors[2].atm - before.marks.tenors[2].atm, 12);
  const { strikes, fixedStrike } = after.changes;
  const k = Math.log(3900 / 4000);
  expect(fixedStrike[1].changes[strikes.indexOf(3900)]).toBeCloseTo(
    1.1 * formulaVol(30 / 365, k) - formulaVol(31 / 365, k),
    3,
  );
});

test('mark and calibrate export their grids, in calendar time whatever the clock', async () => {
  const folder = scratch('grids');
  expect(smilefit('mark', days[0], '--export', folder).status).toBe(0);
  const table = Papa.parse(readFileSync(`${folder}/spx-2025-04-01-delta-by-tenor.csv`, 'utf8'), { header: true }).data;
  const marked = Number(table.find(({ tenor }) => tenor === '1M').ATM);
  expect(Math.abs(marked - formulaVol(30 / 365, 0))).toBeLessThan(1e-3);

  expect(
    smilefit(
      'calibrate',
      days[0],
      '--event',
      '2025-04-08=20',
      '--curve',
      'per-expiry',
      '--export',
      folder,
      '--format',
      'xlsx',
    ).status,
  ).toBe(0);
  const [header, ...rows] = await readSheet(`${folder}/spx-2025-04-01-vols.xlsx`, 'Delta by tenor');
  const month = rows.find(([tenor]) => tenor === '1M');
  expect(month[1]).toBe('Rough Heston');
  // On that clock the vol would be a quarter lower.
  expect(Math.abs(month[header.indexOf('ATM')] - marked)).toBeLessThan(0.005);
});

test.each([
  [['--min-moneyness', '1.1', '--max-moneyness', '0.9'], 'lowest strike lies above the highest'],
  [['--min-days', '400'], 'no quote lies within the limits'],
  [['--trading-time'], 'needs the date of the quotes'],
  [['--event', '2025-02-30=2'], 'DATE=WEIGHT'],
  [['--points', scratch('negative.json', '[[1, 1], [-1, 1]]')], 'negative.json: points[1][0] is -1'],
  [['--points', scratch('far.json', '[[1e9, 1]]')], 'at most 200 years'],
  [['--export', file], 'cannot write'],
  [[file, '--export', scratch('twice')], 'two files are named quotes'],
])('mark refuses %j', (flags, cause) => {
  const { status, stderr } = smilefit('mark', file, ...flags);
  expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
});
