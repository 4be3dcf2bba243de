import { expect, test } from 'vitest';
import { flatPricing } from '../book.test.data';
import { explainProfit } from '../explain';
import { factsOf } from '../facts';
import { valueBook } from '../value';

/** A week in January 2025, from Monday the 6th, and then Monday the 13th. */
const DAYS = ['06', '07', '08', '09', '10', '13'];
const CLOSES = [100, 102, 96, 99, 103, 101];
const levels = DAYS.map((day, i) => ({ date: `2025-01-${day}`, close: CLOSES[i] }));
const on = async (day, more) => ({
  ...(await flatPricing({ day: `2025-01-${day}`, spot: CLOSES[DAYS.indexOf(day)] })),
  levels,
  ...more,
});
const monday = await on('13');
const rowOf = async (position, pricing = monday) =>
  (await valueBook(pricing, [{ quantity: 1, traded: '2025-01-06', ...position }], { paths: 8192, steps: 8 })).rows[0];
/** This market quotes one strike, so every other level is said to be extrapolated. */
const notesOf = ({ notes = [] }) => notes.filter((note) => !note.includes('extrapolated'));
const without = (day) => ({ ...monday, levels: levels.filter(({ date }) => !date.endsWith(day)) });

const CALL = { type: 'call', strike: 100, expiry: '2025-07-18' };
const KNOCK_OUT = { ...CALL, kind: 'barrier', knock: 'down-out', barrier: '97%', rebate: 2 };
const NOTE = {
  kind: 'autocall',
  times: '2025-01-08 2025-01-09 2025-01-10 2025-07-18',
  coupon: '2%',
  protection: '70%',
};

test('a knock-out stays out when the spot comes back, and keeps its rebate in the profit', async () => {
  const row = await rowOf({ ...KNOCK_OUT, quantity: 10, tradePrice: 3.5 });
  expect(row).toMatchObject({ status: 'knocked out', ended: '2025-01-08', price: 0, cash: 20, profit: -15 });
  expect(Object.values(row.risk).every((figure) => figure === 0)).toBe(true);
});

test('a knock-in that was touched is the option', async () => {
  const [touched, plain] = [await rowOf({ ...KNOCK_OUT, knock: 'down-in' }), await rowOf(CALL)];
  expect([touched.price, touched.cash, touched.error]).toEqual([expect.closeTo(plain.price, 10), 0, undefined]);
});

test('a low touches where the close does not, and a row says when only closes were seen', async () => {
  const far = { ...KNOCK_OUT, barrier: 95 };
  expect(notesOf(await rowOf(far))).toEqual([expect.stringContaining('Only closes were seen on 5 of its days')]);
  const withLows = levels.map((level) => ({ ...level, low: level.close - 2 }));
  expect(await rowOf(far, { ...monday, levels: withLows })).toMatchObject({
    status: 'knocked out',
    ended: '2025-01-08',
  });
  // The trade's own low may have come before it.
  const late = await rowOf({ ...far, traded: '2025-01-08' }, { ...monday, levels: withLows });
  expect([late.status, notesOf(late)]).toEqual(['live', []]);
});

test('a barrier asks about a missing day, and takes the user’s word', async () => {
  expect((await rowOf(KNOCK_OUT, without('08'))).notes[0]).toContain('Was it touched on 2025-01-08?');
  const untouched = await rowOf({ ...KNOCK_OUT, touched: 'no' });
  expect([untouched.status, notesOf(untouched)]).toEqual(['live', []]);
  expect(await rowOf({ ...KNOCK_OUT, touched: '2025-01-07' }, without('08'))).toMatchObject({ ended: '2025-01-07' });
});

test('a barrier on dates looks at those closes alone', async () => {
  expect((await rowOf({ ...KNOCK_OUT, times: '2025-01-07 2025-01-09 2025-07-18' })).status).toBe('live');
  expect((await rowOf({ ...KNOCK_OUT, times: '2025-01-08 2025-07-18' })).status).toBe('knocked out');
});

test('nothing later than the quotes is looked at', async () => {
  expect((await rowOf(KNOCK_OUT, await on('07'))).status).toBe('live');
  expect(await rowOf({ ...KNOCK_OUT, traded: '2025-01-09' }, await on('07'))).toEqual({ status: 'not yet traded' });
});

test.each([
  [{ type: 'call', strike: 100, expiry: '2025-01-10' }, 'expired', 3],
  [{ type: 'call', strike: 100, expiry: '2025-01-10', fixings: 104.5 }, 'expired', 4.5],
  [{ kind: 'digital', type: 'put', strike: 100, expiry: '2025-01-09' }, 'expired', 1],
  [{ kind: 'future', expiry: '2025-01-10' }, 'expired', 103],
  [{ kind: 'one-touch', upper: 103, expiry: '3M' }, 'touched', 1],
  [{ kind: 'no-touch', lower: 90, upper: 110, expiry: '2025-01-10' }, 'expired', 1],
  [{ kind: 'asian', type: 'put', strike: 100, times: '2025-01-07 2025-01-08 2025-01-09' }, 'expired', 1],
  [
    { kind: 'cliquet', times: 'daily until 2025-01-08', localFloor: '-1%', localCap: '5%', globalFloor: 0 },
    'expired',
    0.01,
  ],
  [{ ...NOTE, trigger: '100%' }, 'called', 1.06],
  [{ ...NOTE, trigger: '100% 99% 98% 97%' }, 'called', 1.04],
  [{ ...NOTE, trigger: '105%', couponBarrier: '98%' }, 'live', 0.04],
  [{ ...NOTE, trigger: '105%', couponBarrier: '98%', memory: 'yes' }, 'live', 0.06],
  [{ ...NOTE, trigger: '100%', couponBarrier: '100%', memory: 'yes' }, 'called', 1.06],
  // Its first two coupons went to whoever held it before.
  [{ ...NOTE, couponBarrier: 0, reference: 100, traded: '2025-01-09' }, 'live', 0.02],
])('%o is %s, and has paid %f', async (position, status, cash) =>
  expect(await rowOf(position)).toMatchObject({ status, cash: expect.closeTo(cash, 12) }),
);

test('a swap realises the variance of the closes, continuously watched or on its dates', async () => {
  const squares = CLOSES.map((close, i, all) => Math.log(close / (all[i - 1] ?? close)) ** 2);
  const untilFriday = squares.slice(0, 5).reduce((total, square) => total + square) / (4 / 365);
  const swap = { kind: 'variance-swap', expiry: '2025-01-10' };
  expect((await rowOf(swap)).cash).toBeCloseTo(untilFriday, 12);
  expect((await rowOf({ ...swap, times: 'daily' })).cash).toBeCloseTo(untilFriday, 12);
  expect((await rowOf({ ...swap, strike: 0.2, cap: 0.5 })).cash).toBeCloseTo(0.21, 12);
});

test('a variance swap’s gamma and theta pay for each other at its implied vol', async () => {
  const { risk } = await rowOf({ kind: 'variance-swap', expiry: '2026-01-06', strike: 0.25 }, await on('06'));
  expect((risk.gamma * 100 ** 2) / (2 * Math.exp(-0.05))).toBeCloseTo(1, 2);
  expect(risk.theta / ((risk.gamma * 25 ** 2) / 2 / 365)).toBeCloseTo(-1, 2);
});

test('a fixing that is missing is asked for, and so is the level at which a position expired', async () => {
  const asian = { kind: 'asian', type: 'put', strike: 100, times: '2025-01-08 2025-07-18' };
  expect((await rowOf(asian, without('08'))).fault).toContain('fixings: give the daily levels of 2025-01-08');
  expect((await rowOf({ ...asian, fixings: 96 }, without('08'))).price).toBe((await rowOf(asian)).price);
  const expired = { ...CALL, expiry: '2025-01-10', quantity: 1 };
  const { rows, total, missingDates } = await valueBook(without('10'), [expired]);
  expect([rows[0].status, rows[0].cash, total.value, missingDates]).toEqual(['expired', NaN, 0, ['2025-01-10']]);
});

test('a called note makes no profit the day after', async () => {
  const note = { ...NOTE, trigger: '100%', quantity: 1e6, traded: '2025-01-06' };
  expect(await explainProfit(monday, await on('10'), [note])).toMatchObject({ total: 0, leftOut: [] });
});

test('near barriers come first in what comes next, and then fixings and expiries by date', () => {
  const positions = [CALL, { ...KNOCK_OUT, barrier: 98 }, { ...NOTE, trigger: 105, times: '2025-02-21 2025-07-18' }];
  const { upcoming } = factsOf(
    positions.map((position) => ({ ...position, quantity: 1 })),
    monday,
  );
  expect(upcoming).toMatchObject([
    { what: 'barrier', rows: [2], level: 98 },
    { what: 'fixing', rows: [3], date: '2025-02-21' },
    { what: 'expiry', rows: [1, 2], date: '2025-07-18' },
  ]);
});

test('a book with no valued row has no total', async () => {
  expect((await valueBook(monday, [{ quantity: 'some' }])).total.value).toBeNaN();
});
