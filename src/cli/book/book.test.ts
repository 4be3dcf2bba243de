/** Products and books on the command line. */
import { expect, test } from 'vitest';
import { chainFile } from '../../../e2e/market.mjs';
import { scratchFolder, smilefit } from '../../testing/command';

const scratch = scratchFolder();
const linesOf = ({ stdout }) => stdout.trim().split('\n').map(JSON.parse);

const chain = (date, more) => {
  const layout = {
    expiries: ['2025-02-07', '2025-04-04'],
    strikes: Array.from({ length: 17 }, (_, i) => 3500 + 50 * i),
  };
  return scratch(`${date}.csv`, chainFile(date, { ...layout, ...more }).buffer.toString());
};
const [monday, tuesday] = [chain('2025-01-06'), chain('2025-01-07', { forward: 3950, level: 1.1 })];
const book = scratch('book.csv', 'symbol,quantity\nSPXW250207P03900000,2\nSPXW250404P04200000,-1');

test('value gives a line for each case, and names the line and field of a bad one', () => {
  const heston = { model: 'heston', params: { v0: 0.04, theta: 0.04, kappa: 2, sigma: 0.001, rho: 0 } };
  const products = [
    { kind: 'variance-swap', T: 1 },
    { kind: 'no-touch', T: 1 },
    { kind: 'no-touch', T: 1, upper: 1.2 },
  ];
  const file = scratch('cases.jsonl', products.map((product) => JSON.stringify({ ...heston, product })).join('\n'));
  const run = smilefit('value', file, '--paths', '4096');
  const [swap, bad, touch] = linesOf(run);
  expect(swap).toMatchObject({ value: expect.closeTo(0.04, 12), error: 0, elapsedMs: expect.any(Number) });
  expect([run.status, bad.error]).toEqual([2, expect.stringMatching(/^line 2: lower/)]);
  // By the reflection principle.
  expect(Math.abs(touch.value - 0.6704)).toBeLessThan(3.5 * touch.error);
  expect(touch.error).toBeLessThan(0.01);
});

test('a book is valued inside the spreads, and its profit since the day before adds up', () => {
  const [before] = linesOf(smilefit('book', book, monday, '--json'));
  const [after] = linesOf(smilefit('book', book, tuesday, '--since', monday, '--ladder', '--json'));
  for (const { price, quote } of after.rows) {
    expect(quote.isQuoted).toBe(true);
    expect(Math.abs(price - (quote.bid + quote.ask) / 2)).toBeLessThan(0.25);
  }
  expect(after.explained.total).toBeCloseTo(after.total.value - before.total.value, 4);
  expect(after.ladder).toContainEqual({ spot: 0, vol: 0, profit: 0 });
});

test('a bad position is named and the rest are valued, exotics under each model', () => {
  const file = scratch('exotic.csv', 'kind,quantity,expiry,lower\nno-touch,1000,2025-02-07,3800\nno-touch,1,soon,3800');
  const { status, stdout, stderr } = smilefit('book', file, monday, '--paths', '4096', '--model-risk', '--leverage');
  expect([status, stderr]).toEqual([2, expect.stringContaining('Row 2: expiry is "soon"')]);
  expect(stdout).toMatch(/the book is worth [5-8]\d\d\./);
  expect(stdout).toMatch(/Local vol.*Rough Heston.*SABR.*Range/);
  expect(stdout).toContain('On fresh paths it misses the marks by');
});
