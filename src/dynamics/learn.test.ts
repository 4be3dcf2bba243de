import { deviation, mean, range, sum } from 'd3-array';
import { beforeAll, expect, test } from 'vitest';
import { Random } from '../math/random';
import { generatedHistory } from '../testing/marked-history';
import { instantOf } from '../timeline/snapshot';
import { realisedVols, standingOf } from './context';
import { fitPlaces, gridResponses, learnedResponses, leftBy } from './judge';
import { ruleFrom } from './learn';
import { moveBetween, movesOf } from './moves';
import { ratioPath, realisedRatios, ruleRatios } from './ratios';
import { PRIOR_RATIO, PRIOR_RULE } from './rule';

const DAY = 864e5;
const histories = {};
beforeAll(async () => {
  for (const ratio of [0.6, 1.8]) histories[ratio] = await generatedHistory({ days: 30, ratio });
});

const learnRule = (history) => ruleFrom(movesOf(history), instantOf(history.at(-1)));
const ratioUnder = (rule, { marks }) => ruleRatios(rule.weights, marks, ['3M'])[0];

test.each([0.6, 1.8])('a ratio of %s is measured at each quoted tenor, and learned', (ratio) => {
  const history = histories[ratio];
  const ratios = realisedRatios(movesOf(history));
  expect(ratios.map(({ tenor }) => tenor)).toEqual(['2W', '1M', '2M', '3M', '6M', '1Y']);
  // The generated smiles also age and bend, which the shortest tenor feels.
  for (const found of ratios.slice(1)) expect(Math.abs(found.ratio - ratio), found.tenor).toBeLessThan(0.08);
  // After 29 moves the prior keeps a share of about a sixth, and more for the shape, whose miss spills into the level.
  const learned = ratioUnder(learnRule(history), history.at(-1));
  expect(Math.abs(learned - ratio)).toBeLessThan(Math.abs(PRIOR_RATIO - ratio) / 3);
});

test('a rule rests on no later move, starts at the prior, and returns to it years later', () => {
  const history = histories[1.8];
  const moves = movesOf(history);
  expect(ruleFrom(moves, instantOf(history[10]))).toEqual(learnRule(history.slice(0, 11)));
  expect(learnRule(history.slice(0, 1))).toBe(PRIOR_RULE);
  const later = ruleFrom(moves, instantOf(history.at(-1)) + 3650 * DAY);
  expect(ratioUnder(later, history[0])).toBeCloseTo(PRIOR_RATIO, 4);
});

test('there is no move without dates, across months, or across a split', () => {
  const [before, after] = histories[1.8];
  const changed = (change) => ({ ...after, market: { ...after.market, ...change } });
  expect(moveBetween(before, after)).toBeDefined();
  expect(moveBetween(before, changed({ quoteTime: undefined }))).toBeUndefined();
  expect(moveBetween(before, changed({ quoteTime: '2025-05-05T16:00Z' }))).toBeUndefined();
  const slices = after.market.slices.map((slice) => ({ ...slice, forward: slice.forward / 10 }));
  expect(moveBetween(before, changed({ slices }))).toBeUndefined();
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

test('the true response leaves less than the learned one, and that less than sticky strike', () => {
  const moves = movesOf(histories[1.8]);
  const learned = leftBy(moves, learnedResponses(moves));
  const truth = leftBy(
    moves,
    moves.map(
      () =>
        ({ parts }) =>
          0.8 * parts.skew + parts.shape,
    ),
  );
  expect(learned.moves).toBe(29);
  expect(truth.share).toBeLessThan(learned.share);
  expect(learned.share + 2 * learned.error).toBeLessThan(1);
  expect(
    leftBy(
      moves,
      moves.map(() => () => 0),
    ),
  ).toEqual({ share: 1, error: 0, moves: 29 });
});

test('a model is judged on each move by its latest fit before that move', () => {
  const moves = movesOf(histories[1.8]);
  expect(fitPlaces(moves, 8)).toEqual([0, 4, 8, 12, 16, 20, 24, 28]);
  const gridOf = (value) => range(7).map(() => new Float64Array(8).fill(value));
  const responses = gridResponses(6, new Map([1, 3].map((index) => [index, gridOf(index)])));
  expect(responses.map((response) => response?.(moves[1].options[0]))).toEqual([undefined, undefined, 1, 1, 3, 3]);
});

test('a realised vol is that of the tenor’s own days, once the history covers them', () => {
  const history = histories[1.8];
  const vols = realisedVols(history, '2W');
  expect(vols.slice(0, 6).every(Number.isNaN)).toBe(true);
  const squares = range(20, 30).map((i) => Math.log(history[i].market.spot / history[i - 1].market.spot) ** 2);
  expect(vols[29]).toBeCloseTo(Math.sqrt((sum(squares) * 365) / 14), 10);
});

test('a figure stands among the earlier ones that are known', () => {
  expect(standingOf([4, NaN, 1, 3, 2, 3])).toEqual({ value: 3, percentile: 0.625, earlier: [1, 2, 3, 4] });
  expect(standingOf([1, 2, NaN]).percentile).toBeNaN();
  expect(standingOf([1]).percentile).toBeNaN();
});
