import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flatPricing } from '../book.test.data';
import { describeHolding, describePosition } from '../describe';
import { booked } from './booking';
import { entriesOf } from './holdings';
import { dateAt } from './times';

const { market } = await flatPricing();
const entryOf = (position, on = market) => entriesOf([{ quantity: 1, ...position }], on)[0];
const termsOf = (position, on) => entryOf(position, on).trade.terms;
const ASIAN = { kind: 'asian', type: 'call', strike: 100 };
const NOTE = { kind: 'autocall', times: 'quarterly for a year', coupon: '2%', protection: '70%' };

test.each([
  ['quarterly for two years', 8, '2025-04-07', '2027-01-06'],
  ['Every 3 months for 2Y', 8, '2025-04-07', '2027-01-06'],
  ['2y quarterly', 8, '2025-04-07', '2027-01-06'],
  ['8 quarterly fixings', 8, '2025-04-07', '2027-01-06'],
  ['semi-annually, for three years', 6, '2025-07-07', '2028-01-06'],
  ['every month until 31 May 2025', 5, '2025-01-31', '2025-05-31'],
  ['monthly from 2025-03-03 to 2025-06-03', 4, '2025-03-03', '2025-06-03'],
  ['weekly for 1 month', 4, '2025-01-13', '2025-02-06'],
  // The exchange is shut on the 20th.
  ['daily until 2025-01-22', 11, '2025-01-07', '2025-01-22'],
  ['2025-02-03, 2025-03-03,2025-04-01', 3, '2025-02-03', '2025-04-01'],
])('the schedule %j has %i dates from %s to %s', (times, ...wanted) => {
  const dates = termsOf({ ...ASIAN, times }).times.map((time) => dateAt(market, time));
  expect([dates.length, dates[0], dates.at(-1)]).toEqual(wanted);
});

test('a schedule runs to the expiry, and is in years where the quotes have no dates', () => {
  const undated = { spot: 100, slices: market.slices.map((slice) => ({ ...slice, expiry: undefined })) };
  expect(termsOf({ ...ASIAN, times: 'quarterly', expiry: '1Y' }, undated).times).toEqual([0.25, 0.5, 0.75, 1]);
  expect(termsOf({ kind: 'variance-swap', times: 'daily', expiry: '1Y' }, undated).times).toHaveLength(252);
});

test.each([
  '100% 95% 90% 85%',
  '100%,95%,90%,85%',
  '100 % / 95 % / 90 % / 85 %',
  '100; 95; 90; 85',
  [100, '95%', 90, 85],
])('the triggers %j are four levels', (trigger) =>
  expect(termsOf({ ...NOTE, trigger }).trigger).toEqual([100, 95, 90, 85]),
);

test('a percentage is a share of the reference, or else of the spot', () => {
  expect(termsOf({ ...NOTE, trigger: '100%', reference: 120 })).toMatchObject({ trigger: [120], protection: 84 });
  expect(termsOf({ type: 'put', strike: '90%', expiry: '1M' }).strike).toBe(90);
});

test('a booked position keeps its dates and prices on a later day', async () => {
  const later = (await flatPricing({ day: '2025-01-09', spot: 97 })).market;
  const sentenceOn = (position, on) => describeHolding(entryOf(position, on), on);
  const position = booked({ ...NOTE, trigger: '100% 95% 90% 85%', couponBarrier: '80%', memory: 'Y' }, market);
  expect(sentenceOn(position, later)).toBe(
    'Fixes on 2025-04-07, 2025-07-07, 2025-10-06, 2026-01-06. Each fixing at or above 80 (80%) pays 2%, and any coupons that were missed. ' +
      'It is called at the first fixing at or above 100, then 95 (95%), then 90 (90%), then 85 (85%), and repays 1. ' +
      'At the end it repays 1, or below 70 (70%) the spot over 100.',
  );
  expect(sentenceOn(booked({ type: 'put', strike: '95%', expiry: '1M' }, market), later)).toBe(
    'A put struck at 95 (95%) for 2025-02-06.',
  );
});

test('a listed contract, and an exotic that has a past, may be older than their booking', () => {
  for (const position of [
    { symbol: 'XYZ250221P00097500' },
    { ...NOTE, trigger: '100%', times: '2024-12-20 2025-03-21' },
  ]) {
    expect(booked(position, market)).toBe(position);
  }
});

test.each([
  [{ symbol: 'XYZ' }, 'share'],
  [{ kind: 'Stock' }, 'share'],
  [{ kind: 'future', expiry: '2025-03-21' }, 'future'],
  [{ ...NOTE, kind: 'Reverse convertible' }, 'autocall'],
])('%o is a %s', (position, kind) => expect(termsOf(position).kind).toBe(kind));

test.each([
  [{ symbol: 'ABC250221P00097500' }, 'underlying is "ABC": the quotes are of XYZ'],
  [{ symbol: 'XYZ1250221P00097500' }, 'adjusted contract'],
  [{ symbol: 'what is this?' }, 'symbol is "what is this?": expected one such as'],
  [{ symbol: 'XYZ250221P00097500', strike: 95 }, 'strike is 95: the symbol says otherwise'],
  [{ symbol: 'XYZ250221P00097500', quantity: undefined }, 'quantity is missing'],
  [{ symbol: 'XYZ250221P00097500', multiplier: 0 }, 'multiplier is 0'],
  [{ type: 'put', strike: 95, expiry: '03/04/2025' }, 'expiry is "03/04/2025": day and month'],
  [{ type: 'put', strike: 95, expiry: '2025-02-30' }, 'expiry is "2025-02-30"'],
  [{ type: 'put', strike: 95, expiry: '30' }, 'write 30D or 30Y'],
  [{ type: 'put', strike: 95 }, 'expiry is missing'],
  [{ type: 'both', strike: 95, expiry: '1M' }, 'type is "both"'],
  [
    { kind: 'barrier', type: 'put', strike: 95, expiry: '1M', knock: 'down-in', barrier: 0.85 },
    'barrier is 0.85: that is absurd',
  ],
  [{ kind: 'phoenix', times: '1Y', trigger: 100, coupon: 0.02, protection: 70 }, 'couponBarrier is missing'],
  [{ kind: 'share', strike: 100 }, 'strike: the share has no such term'],
  [{ ...ASIAN, times: 'monthly' }, 'say how long it runs'],
  [{ ...ASIAN, times: 'every so often' }, 'expected dates, or words such as'],
  [{ ...ASIAN, times: '1M 2M', expiry: '3M' }, 'it must be the day of the last fixing'],
  [
    { ...ASIAN, strike: '95%', times: '3M', traded: '2025-01-02' },
    'reference is missing: give it, or the level of 2025-01-02',
  ],
  [{ kind: 'toString' }, 'kind is "toString"'],
])('%o has a fault that names its field', (position, message) => expect(entryOf(position).message).toContain(message));

test('whatever a position holds, it has a description and either a trade or a fault', () => {
  const names = [
    'kind',
    'quantity',
    'symbol',
    'type',
    'strike',
    'expiry',
    'times',
    'fixings',
    'lower',
    'start',
    'traded',
    'touched',
    'reference',
    'constructor',
  ];
  const cell = fc.oneof(
    fc.string(),
    fc.double(),
    fc.constantFrom('asian', 'no-touch', 'put', '1M', '2025-03-21', '9999-12-31', '2024-12-20', 'daily', '95%', 1, 100),
  );
  const position = fc.dictionary(fc.constantFrom(...names), fc.oneof(cell, cell, fc.array(cell, { maxLength: 3 })));
  fc.assert(
    fc.property(position, (each) => {
      const [entry] = entriesOf([each, booked(each, market)], market);
      expect(entry?.trade?.size ?? entry?.message.length).not.toBeNaN();
      expect(describePosition(each)).toBeTypeOf('string');
    }),
    { seed: 1, numRuns: 2000 },
  );
});
