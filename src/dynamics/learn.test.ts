import { deviation, mean, range } from 'd3-array';
import { beforeAll, expect, test } from 'vitest';
import { marksSurface } from '../marks/surface';
import { Random } from '../math/random';
import { generatedHistory } from '../testing/history';
import { instantOf } from '../timeline/snapshot';
import { learnRule, ruleFrom } from './learn';
import { moveBetween, movesOf } from './moves';
import { impliedRatios, ratioPath, realisedRatios } from './ratios';
import { weightedResponse } from './response';
import { PRIOR_RATIO, PRIOR_RULE } from './rule';

const DAY = 864e5;
const histories = {};
beforeAll(async () => {
  for (const ratio of [0.6, 1.8]) histories[ratio] = await generatedHistory({ days: 30, ratio });
});

async function ratioUnder(rule, { marks }) {
  const { price } = marksSurface(marks);
  return (await impliedRatios(weightedResponse(rule.weights, price), price, ['3M']))[0];
}

test.each([0.6, 1.8])('a ratio of %s is measured at each quoted tenor, and learned', async (ratio) => {
  const history = histories[ratio];
  const ratios = realisedRatios(await movesOf(history));
  expect(ratios.map(({ tenor }) => tenor)).toEqual(['2W', '1M', '2M', '3M', '6M', '1Y']);
  // The generated smiles also age and bend, which the shortest tenor feels.
  for (const found of ratios.slice(1)) expect(Math.abs(found.ratio - ratio), found.tenor).toBeLessThan(0.08);
  // After 29 moves the prior keeps a share of about a sixth, and more for the shape, whose miss spills into the level.
  const learned = await ratioUnder(await learnRule(history), history.at(-1));
  expect(Math.abs(learned - ratio)).toBeLessThan(Math.abs(PRIOR_RATIO - ratio) / 3);
});

test('a rule rests on no later move, starts at the prior, and returns to it years later', async () => {
  const history = histories[1.8];
  const moves = await movesOf(history);
  expect(ruleFrom(moves, instantOf(history[10]))).toEqual(await learnRule(history.slice(0, 11)));
  expect(await learnRule(history.slice(0, 1))).toBe(PRIOR_RULE);
  const later = ruleFrom(moves, instantOf(history.at(-1)) + 3650 * DAY);
  expect(await ratioUnder(later, history[0])).toBeCloseTo(PRIOR_RATIO, 4);
});

test('there is no move without dates, across months, or across a split', async () => {
  const [before, after] = histories[1.8];
  const changed = (change) => ({ ...after, market: { ...after.market, ...change } });
  expect(await moveBetween(before, after)).toBeDefined();
  expect(await moveBetween(before, changed({ quoteTime: undefined }))).toBeUndefined();
  expect(await moveBetween(before, changed({ quoteTime: '2025-05-05T16:00Z' }))).toBeUndefined();
  const slices = after.market.slices.map((slice) => ({ ...slice, forward: slice.forward / 10 }));
  expect(await moveBetween(before, changed({ slices }))).toBeUndefined();
});

/** A move of the three-month option at the money alone. */
const plainMove = (day, spotMove, volChange) => ({
  instant: day * DAY,
  spotMove,
  usualMove: 0.01,
  options: [{ tenor: '3M', deviations: 0, volChange, parts: { skew: -0.5, shape: 0, level: 2, term: 0, tilt: 0 } }],
});

test('the ratio’s error matches its scatter over many short histories', () => {
  const random = new Random(1);
  const found = range(1000).map(() => {
    const moves = range(15).map((day) => {
      const spotMove = 0.01 * random.normal();
      return plainMove(day, spotMove, -0.25 * spotMove + 0.003 * random.normal());
    });
    return ratioPath(moves, '3M').at(-1);
  });
  const scatter = deviation(found, ({ ratio }) => ratio);
  expect(Math.abs(mean(found, ({ ratio }) => ratio) - 1.5)).toBeLessThan((3 * scatter) / Math.sqrt(1000));
  expect(Math.sqrt(mean(found, ({ error }) => error ** 2)) / scatter).toBeGreaterThan(0.9);
  expect(Math.sqrt(mean(found, ({ error }) => error ** 2)) / scatter).toBeLessThan(1.2);
});

test('an earnings day, on which the spot falls and the vol collapses, does not undo the other days', () => {
  const usual = range(40).map((day) => plainMove(day, day % 2 ? 0.01 : -0.01, day % 2 ? -0.0025 : 0.0025));
  // Plain least squares would give 0.42.
  expect(ratioPath([...usual, plainMove(40, -0.1, -0.05)], '3M').at(-1).ratio).toBeGreaterThan(1.4);
});
