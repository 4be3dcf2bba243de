import fc from 'fast-check';
import { expect, test } from 'vitest';
import { interpolate, interpolateRising } from './interpolate';

test('one pass gives what a search for each place does, with gaps and beyond the ends', () => {
  const rising = fc.uniqueArray(fc.integer({ min: 0, max: 40 })).map((xs) => xs.sort((a, b) => a - b));
  fc.assert(
    fc.property(rising, rising, (known, places) => {
      const xs = known.map((x) => (x % 7 === 0 ? NaN : x));
      const ys = xs.map((x) => x * x);
      expect(interpolateRising(xs, ys, places)).toEqual(places.map((x) => interpolate(xs, ys, x)));
    }),
    { seed: 1 },
  );
  expect(interpolateRising([1, 3], [10, 20], [0, 1, 2, 4])).toEqual([NaN, 10, 15, NaN]);
});
