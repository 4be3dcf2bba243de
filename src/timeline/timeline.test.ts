import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { tenorFigures } from '../analytics/tenors';
import { DEFAULT_CLOCK } from '../market/clock';
import { doubtAboutPair, faultInPair } from '../market/vix';
import { marksSurface } from '../marks/surface';
import { loadNetwork } from '../node/load';
import { ALL, longTable, table } from '../quotes/market.test.data';
import { openQuotes, readQuotes } from '../quotes/read';
import { extrapolation } from '../surface/quoted';
import { timelinesOf } from './add';
import { changesBetween } from './changes';
import { fitTimeline } from './fit';
import { readSnapshots } from './read';
import { clockOf } from './snapshot';
import { seenLevels } from './timeline';

const network = await loadNetwork('rheston');
const networks = { model: network, shape: network };

const snapshotsIn = async (content) => readSnapshots('file', await openQuotes(content)).snapshots;
const timesIn = async (content) => (await snapshotsIn(content)).map(({ market }) => market.quoteTime.slice(11, 16));

/** Flat smiles with the vol that `volAt` gives for so many days. */
function flatMarket({ days, forward = 100, strikes = [0.8, 0.9, 1, 1.1, 1.2], volAt = () => 0.2, quoteTime }) {
  const slices = days.map((day) => {
    const mid = Float64Array.from(strikes, () => volAt(day));
    const expiry = quoteTime && `${new Date(Date.parse(quoteTime) + day * 864e5).toISOString().slice(0, 16)}Z`;
    const [bid, ask] = [-0.002, 0.002].map((half) => mid.map((vol) => vol + half));
    return {
      T: day / 365,
      expiry,
      forward,
      strikes: Float64Array.from(strikes, (share) => share * forward),
      bid,
      mid,
      ask,
    };
  });
  return { quoteTime, slices };
}
const named = (market, name = 'file') => ({ name, market, notes: [] });

describe('a file’s snapshots', () => {
  const at = (time, items = ALL) => longTable(items, `2025-03-14 ${time}`);

  test('are a day’s whole chains, none of them duplicates, and a time picks one', async () => {
    const text = [at('10:00'), at('12:00'), at('15:45')].join('\n');
    expect(await timesIn(text)).toEqual(['10:00', '12:00', '15:45']);
    expect((await snapshotsIn(text)).flatMap(({ notes }) => notes).join()).not.toMatch(/duplicate/i);
    expect((await readQuotes(text)).assumptions).toContain('The day has 3 snapshots. Read number 3.');
    expect((await readQuotes(text, { date: '2025-03-14T12:30' })).snapshot).toBe(2);
    await expect(readQuotes(text, { snapshot: 4 })).rejects.toThrow(/the last is number 3/);
  });

  test('are not rows with their own times, nor a few updates', async () => {
    const ownTimes = ALL.map((option, i) => at(`15:${10 + (i % 40)}`, [option]));
    expect(await timesIn(ownTimes.join('\n'))).toEqual(['15:49']);
    expect(await timesIn([at('10:00'), at('12:00'), at('12:01', ALL.slice(0, 5))].join('\n'))).toEqual([
      '10:00',
      '12:01',
    ]);
  });

  test('are an archive’s undated chains, but not its calls and puts or its single expiries', async () => {
    const vols = (items, shift = 0) =>
      strToU8(table('T,type,strike,forward,iv', items, (o) => [o.T - shift, o.side, o.strike, o.forward, o.vol]));
    const namesIn = async (files) => (await snapshotsIn(zipSync(files))).map(({ name }) => name);
    const where = (field, value) => vols(ALL.filter((option) => option[field] === value));
    expect(await namesIn({ 'a.csv': vols(ALL), 'b.csv': vols(ALL, 0.003) })).toEqual(['file/a.csv', 'file/b.csv']);
    expect(await namesIn({ 'a.csv': where('side', 'C'), 'b.csv': where('side', 'P') })).toEqual(['file']);
    const byExpiry = [...new Set(ALL.map(({ T }) => T))].map((T, i) => [`${i}.csv`, where('T', T)]);
    expect(await namesIn(Object.fromEntries(byExpiry))).toEqual(['file']);
  });
});

test('unnamed quotes at other levels make timelines of their own, and the levels seen never look ahead', () => {
  const at = (time, forward) => named(flatMarket({ days: [30], forward, quoteTime: `2025-03-${time}Z` }));
  const [index, share] = timelinesOf([
    at('11T15:00', 98),
    at('10T15:00', 100),
    at('10T16:00', 30),
    at('11T12:00', 103),
    at('12T15:00', 90),
  ]);
  expect([index.length, share.length]).toEqual([4, 1]);
  expect(seenLevels(index, 2)).toEqual([
    { date: '2025-03-10', close: 100, high: 100, low: 100, isSampled: true },
    { date: '2025-03-11', close: 98, high: 103, low: 98, isSampled: true },
  ]);
});

test('undated VIX quotes must agree with the index in level and in expiries', () => {
  const index = flatMarket({ days: [28, 63, 91, 119, 154, 182], forward: 5000, volAt: () => 0.15 });
  const vix = (forward, shift = 0) => ({
    ...flatMarket({ days: [33, 61, 89, 124, 152].map((day) => day + shift), forward, volAt: () => 0.8 }),
    underlying: 'VIX',
  });
  expect(doubtAboutPair(index, vix(18))).toBeUndefined();
  expect(doubtAboutPair(index, vix(40))).toMatch(/future is at 40.0 and the index’s vol at 15.0%/);
  expect(doubtAboutPair(index, vix(18, 2))).toMatch(/do not fall 30 days before/);
  expect(faultInPair(index, vix(5000))).toMatch(/forward of 5000/);
  expect(timelinesOf([named(index), named(vix(18))])[0]).toHaveLength(1);
  expect(timelinesOf([named(index), named(vix(18, 2))])[0]).toHaveLength(2);
});

test('each day sizes a dated event from its own quotes, and a past one is gone', () => {
  const day = (date, move) => {
    const untilEvent = (Date.parse('2025-01-29') - Date.parse(date)) / 864e5;
    const volAt = (days) => Math.sqrt(0.09 + (days >= untilEvent ? (365 * move ** 2) / days : 0));
    return named(flatMarket({ days: [7, 14, 21, 28, 35, 42], volAt, quoteTime: `${date}T21:00Z` }));
  };
  const choice = { ...DEFAULT_CLOCK, events: [{ date: '2025-01-29' }] };
  const [small, large, past] = [day('2025-01-10', 0.04), day('2025-01-17', 0.08), day('2025-01-31', 0)].map(
    (snapshot) => clockOf(snapshot, choice).events,
  );
  expect((large[0].weight - 1) / (small[0].weight - 1)).toBeCloseTo(4, 1);
  expect(past).toEqual([]);
});

describe('figures beyond the quotes', async () => {
  const days = [
    named(flatMarket({ days: [31, 92], strikes: [0.96, 0.98, 1, 1.02, 1.04], quoteTime: '2025-03-10T20:00Z' })),
    named(flatMarket({ days: [30, 60, 91, 200], volAt: () => 0.21, quoteTime: '2025-03-11T20:00Z' })),
  ];
  const [before, after] = await fitTimeline(networks, days, { limits: { maxDays: 70 }, curve: 'flat' });

  test('are not made by a fit’s limits', () => {
    expect([after.fit.quotes.used, after.marks.quotes]).toEqual([10, 20]);
    expect(after.tenors.find(({ tenor }) => tenor === '6M').atm).toBeCloseTo(0.21, 2);
  });

  test('are listed by tenor, with the share of the swap that a flat smile has there', async () => {
    const at = Object.fromEntries((await tenorFigures(marksSurface(before.marks))).map((row) => [row.tenor, row]));
    expect([at['1W'].extrapolated.length, at['1Y'].swapBeyond]).toEqual([6, 1]);
    expect(at['2M'].extrapolated).not.toContain('atm');
    expect(at['2M'].extrapolated).toContain('riskReversal25');
    const { swapBeyond, extrapolated } = after.tenors.find(({ tenor }) => tenor === '1M');
    // The quotes reach three deviations each way, beyond which a lognormal has 0.02% of its variance.
    expect([swapBeyond < 0.005, extrapolated]).toEqual([true, []]);
  });

  test('are blank among the changes, which need an option to be quoted on both days', async () => {
    const { strikes, fixedStrike, tenors } = await changesBetween(before, after);
    expect(fixedStrike.map(({ T }) => Math.round(365 * T))).toEqual([30, 91]);
    expect(strikes.filter((_, i) => Number.isFinite(fixedStrike[0].changes[i]))).toEqual([96, 98, 100, 102, 104]);
    expect(fixedStrike[0].changes[strikes.indexOf(100)]).toBeCloseTo(0.01, 2);
    expect(tenors.find(({ tenor }) => tenor === '6M').extrapolated).toContain('atm');
  });

  test.each([
    [10, 100, /expiry lies before/],
    [45, 119, undefined],
    [45, 121, /strike lies beyond/],
    [300, 100, /expiry lies beyond/],
  ])('are named for an option of %i days at %i', (term, strike, words) => {
    expect(extrapolation(after.market, term / 365, strike)).toEqual(words && expect.stringMatching(words));
  });
});

test('a grid of tenors has moves at fixed strikes, though its expiries move on, and 31 days count for a month', async () => {
  const days = ['10', '11'].map((day) =>
    named(flatMarket({ days: [31, 91, 182], quoteTime: `2025-03-${day}T20:00Z` })),
  );
  const { fixedStrike, tenors } = await changesBetween(...(await fitTimeline(networks, days, { curve: 'flat' })));
  expect(fixedStrike.map(({ T }) => Math.round(365 * T))).toEqual([31, 91]);
  expect(tenors.slice(1, 3).map(({ extrapolated }) => extrapolated.includes('atm'))).toEqual([true, false]);
});
