/** The VIX on the command line: reading, marks, the joint fit and the book. */
import { expect, test } from 'vitest';
import { readQuotes } from '../../quotes/read';
import { scratchFolder, smilefit } from '../../testing/command';
import { INDEX, tableOf, VIX } from '../../testing/joint-market';
import { toCsv } from '../../testing/markets';

const scratch = scratchFolder();
const [index, vix, both] = Object.entries({ index: [INDEX], vix: [VIX], both: [VIX, INDEX] }).map(([name, markets]) =>
  scratch(`${name}.csv`, tableOf(...markets)),
);
const jsonOf = (...args) => JSON.parse(smilefit(...args, '--json').stdout);

test('two files and one file give the same joint fit, by a model that can make it', () => {
  const [apart, together] = [jsonOf('calibrate', index, '--vix', vix), jsonOf('calibrate', both)];
  expect(apart).toMatchObject({ model: 'pdv', jumps: {}, params: together.params });
  expect(apart.vix.volError).toBeLessThan(0.01);
  for (const { model, market } of apart.impliedVix.futures) expect(Math.abs(model - market)).toBeLessThan(0.1);
  expect(Math.abs(apart.impliedVix.cboe / apart.impliedVix.model - 1)).toBeLessThan(0.1);

  const { stdout, stderr } = smilefit('calibrate', both, '--model', 'heston');
  expect(stderr).toContain('Heston is fitted to the index alone');
  expect(stdout).toContain('VIX futures in the model (and the market)');
  expect(stdout).toMatch(/VIX vols missed by expiry, in points: 19d \d/);
});

test('alone it gets no fit, and beside another moment’s index it is refused', () => {
  const alone = smilefit('calibrate', vix);
  expect([alone.status, alone.stderr]).toEqual([2, expect.stringMatching(/needs the index too.*--vix/)]);
  const later = scratch('later.csv', tableOf({ ...VIX, quoteTime: '2025-01-06T16:00-05:00' }));
  const { status, stderr } = smilefit('calibrate', index, '--vix', later);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/2025-01-03T16:00.*2025-01-06T16:00/)]);
});

test('its marks meet an expiry that has less variance than the one before', () => {
  const [first, second, ...rest] = VIX.slices;
  const calm = { ...second, bid: second.bid.map((vol) => 0.4 * vol), ask: second.ask.map((vol) => 0.4 * vol) };
  expect(jsonOf('mark', scratch('calm.csv', tableOf({ ...VIX, slices: [first, calm, ...rest] }))).inside).toBe(1);
});

test('a table with no name is known by its futures and smiles, which a share’s are not', async () => {
  const { surface, assumptions } = await readQuotes(toCsv(VIX));
  expect([surface.underlying, assumptions.at(-1)]).toEqual(['VIX', expect.stringContaining('Took these for VIX')]);
  expect((await readQuotes(toCsv(VIX), { underlying: 'GME' })).surface.underlying).toBe('GME');
  const slices = VIX.slices.map((slice) => {
    const forward = 20 * Math.exp(0.05 * slice.T);
    return { ...slice, forward, strikes: slice.strikes.map((strike) => (strike * forward) / slice.forward) };
  });
  expect((await readQuotes(toCsv({ slices }))).surface.underlying).toBeUndefined();
});

test('a file’s VIX options of another moment are left out, with both times', async () => {
  const { vix, assumptions } = await readQuotes(tableOf(INDEX, { ...VIX, quoteTime: '2025-01-03T11:00-05:00' }));
  expect([vix, assumptions.at(-1)]).toEqual([undefined, expect.stringMatching(/Left out.*T16:00.*T11:00/)]);
});

test('a book takes listed contracts at their marks, and others under the model', () => {
  const positions = scratch(
    'book.csv',
    'symbol,kind,expiry,quantity\nVXG25,,,2\nVIX250219C00020000,,,-3\n,vix-future,2025-02-26,1',
  );
  const [future, option, weekly] = jsonOf('book', positions, index, '--vix', vix).rows;
  expect([future.size, option.size, weekly.quote]).toEqual([2000, -300, undefined]);
  expect(future.price).toBeCloseTo(VIX.slices[1].forward, 9);
  expect(option.price).toBeGreaterThan(option.quote.bid);
  expect(option.price).toBeLessThan(option.quote.ask);
  expect(weekly.price).toBeGreaterThan(future.price);
  expect(weekly.price).toBeLessThan(VIX.slices[2].forward);
});
