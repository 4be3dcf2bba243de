import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { InputError } from '../errors';
import { ALL, longTable, options } from '../quotes/market.test.data';
import { readQuotes } from '../quotes/read';
import { poll, RateLimitError } from './poll';
import { readFeed, writeFeed } from './wire';

const WHOLE = `${longTable()}\n`;
const copyOf = (text) => ({ name: 'quotes.csv', bytes: new TextEncoder().encode(text), receivedAt: Date.now() });

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** Follows a source whose contents the test sets. Each call gives what was delivered in the time that follows. */
function following(settings = {}) {
  const looks = [];
  const deliveries = [];
  let held;
  const look = async () => {
    looks.push(Date.now());
    if (held instanceof Error) throw held;
    return held;
  };
  const collect = async () => {
    for await (const delivery of poll({ look, intervalMs: 100, ...settings }, {})) deliveries.push(delivery);
  };
  const hold = async (contents, ms = 1000) => {
    const isFirst = !held;
    held = typeof contents === 'string' ? copyOf(contents) : contents;
    if (isFirst) void collect();
    await vi.advanceTimersByTimeAsync(ms);
    return deliveries.splice(0).map(({ fault, market }) => fault?.code ?? market.slices.length);
  };
  return { hold, looks };
}

test.each([
  ['empty', '', 'no-table'],
  ['cut within a row', WHOLE.slice(0, WHOLE.indexOf('\n', 1500) - 15), 'half-written'],
  ['cut after a row', WHOLE.slice(0, WHOLE.indexOf('\n', 1500) + 1), 'half-written'],
  ['cut within its last number', WHOLE.slice(0, -3), 'half-written'],
  ['of another underlying', `${longTable(options({ spot: 100 }))}\n`, 'other-underlying'],
])('a file that is %s does not take the place of the last good one', async (_, text, code) => {
  const { hold } = following();
  expect(await hold(WHOLE)).toEqual([3]);
  expect(await hold(text, 200)).toEqual([]);
  expect(await hold(text, 3000)).toEqual([code]);
  expect(await hold(WHOLE)).toEqual([3]);
});

test('a table that has lost its first rows is whole at once, and one that has lost its last when it stays so', async () => {
  const { hold } = following();
  await hold(WHOLE);
  expect(await hold(`${longTable(ALL.slice(26))}\n`)).toEqual([2]);
  expect(await hold(`${longTable(ALL.slice(26, 52))}\n`, 6000)).toEqual(['half-written', 1]);
});

test('a server that fails is asked half as often each time, and never before it says', async () => {
  const { hold, looks } = following({ isRemote: true, intervalMs: 10_000 });
  const good = copyOf(WHOLE);
  await hold(good);
  await hold(new InputError('failed-reply', 'Down.'), 140_000);
  await hold(new RateLimitError('Too often.', 300_000), 60_000);
  expect(await hold(good, 304_000)).toEqual([3]);
  expect(looks.slice(1).map((time, i) => (time - looks[i]) / 1000)).toEqual([10, 20, 40, 60, 60, 300, 10]);
});

test('the page gets the very market that the server read', async () => {
  const { surface } = await readQuotes(WHOLE);
  const state = { version: '1', source: 'feed', update: { name: 'feed', market: surface, notes: [], receivedAt: 5 } };
  expect(readFeed(writeFeed(state))).toEqual(state);
});
