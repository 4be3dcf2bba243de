import { expect, test } from 'vitest';
import { DEFAULT_CLOCK, clockTime, retime } from './clock';
import { findEvents, sizedClock, withEventOn } from './events';

const START = '2025-01-03T16:00-05:00';
const EXPIRIES = [7, 14, 21, 28, 35, 42, 77, 168];

/** A flat 30% vol in trading time, with a move on the given day after the start. */
function marketWith({ move = 0, day = 26, days = EXPIRIES, halfSpread = 0.003 }) {
  const market = { quoteTime: START, slices: [] };
  const timeOf = clockTime(market, { ...DEFAULT_CLOCK, trading: true });
  const slices = days.map((count) => {
    const T = count / 365;
    const mid = new Float64Array(2).fill(Math.sqrt((0.09 * timeOf(T) + (count >= day ? move ** 2 : 0)) / T));
    const [bid, ask] = [-halfSpread, halfSpread].map((shift) => mid.map((vol) => vol + shift));
    const expiry = new Date(Date.parse(START) + count * 86_400_000).toISOString().slice(0, 10) + START.slice(10);
    return { T, expiry, forward: 100, strikes: Float64Array.of(95, 105), bid, mid, ask };
  });
  return { ...market, slices };
}

test('earnings are found between two expiries, with their move and the vol without them', () => {
  const [event, ...others] = findEvents(marketWith({ move: 0.07 }));
  expect(others).toEqual([]);
  expect(event).toMatchObject({ days: ['2025-01-27', '2025-01-31'], from: 21 / 365, to: 28 / 365 });
  expect(event.date).toBeUndefined();
  expect(event.move).toBeCloseTo(0.07, 6);
  expect(event.volWithout).toBeCloseTo(0.3, 6);
});

test('earnings before the first expiry are found too', () => {
  expect(findEvents(marketWith({ move: 0.06, day: 3 }))).toMatchObject([{ from: 0, move: expect.closeTo(0.06, 6) }]);
});

test('weekends among daily expiries are no events, and one that lies between two has its date', () => {
  const days = [3, 4, 5, 6, 7, 10, 11, 12, 13, 14];
  expect(findEvents(marketWith({ days }))).toEqual([]);
  expect(findEvents(marketWith({ days, move: 0.04, day: 11 }))).toMatchObject([{ date: '2025-01-14' }]);
});

test('a move that the spreads could hide is not reported', () => {
  expect(findEvents(marketWith({ move: 0.03 }))).toHaveLength(1);
  expect(findEvents(marketWith({ move: 0.03, halfSpread: 0.05 }))).toEqual([]);
});

test('a date narrows the event to its day, on any clock with the same move', () => {
  const market = marketWith({ move: 0.07 });
  const [event] = findEvents(market, ['2025-01-29']);
  expect([365 * event.from, 365 * event.to]).toEqual([expect.closeTo(25, 6), expect.closeTo(26, 6)]);

  const clock = sizedClock(market, withEventOn(market, { ...DEFAULT_CLOCK, trading: true }, '2025-01-29'));
  const timed = retime(market, clockTime(market, clock));
  expect(findEvents(timed, ['2025-01-29'])[0].move).toBeCloseTo(0.07, 6);
  // On a clock that gives the day its weight, the vol is flat again.
  for (const { mid } of timed.slices.slice(0, 6)) expect(mid[0]).toBeCloseTo(0.3, 3);
  expect(withEventOn(market, clock, '2025-01-30').events.map(({ date }) => date)).toEqual(['2025-01-30']);
});

test.each(['2025-01-25', '2024-12-01', '2030-01-03'])('no event can be put on %s', (date) => {
  expect(() => withEventOn(marketWith({ move: 0.07 }), DEFAULT_CLOCK, date)).toThrow(/cannot size an event/);
});
