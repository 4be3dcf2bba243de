import { deviation, mean, range } from 'd3-array';
import { expect, test } from 'vitest';
import { Random } from '../math/random';
import { isClear, varianceLeft } from './variance-left';

test.each([20, 200])('the error matches the scatter of the share over %i moves', (moves) => {
  const random = new Random(2);
  const found = range(600).map(() => {
    const unhedgeable = range(moves).map(() => random.normal());
    const sticky = unhedgeable.map((profit) => profit + 0.5 * random.normal());
    return varianceLeft(
      unhedgeable.map((profit) => profit ** 2),
      sticky.map((profit) => profit ** 2),
    );
  });
  expect(Math.abs(mean(found, ({ share }) => share) - 0.8)).toBeLessThan(0.04);
  const told = Math.sqrt(mean(found, ({ error }) => error ** 2)) / deviation(found, ({ share }) => share);
  expect(told).toBeGreaterThan(0.9);
  expect(told).toBeLessThan(1.2);
});

test('a gain that comes from one day is not clear', () => {
  const left = varianceLeft([1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 25]);
  expect(left.share).toBe(0.2);
  expect(isClear(left)).toBe(false);
  expect(varianceLeft([1, 1], [2, 2]).error).toBeNaN();
});
