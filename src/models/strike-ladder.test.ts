import { expect, test } from 'vitest';
import { evenGrid } from '../math/interpolate';
import { strikeLadder } from './strike-ladder';

const STRIKES = evenGrid(-0.4, 0.2, 200);
const smile = (k) => 0.2 - 0.3 * k + k * k;

test('a strike needs values only on the two rungs beside it and on one more', () => {
  const { rungs, interpolate } = strikeLadder(STRIKES, 0.1);
  const vols = rungs.map(smile);
  interpolate(vols.with(-1, NaN).with(0, NaN)).forEach((vol, i) => expect(vol).toBeCloseTo(smile(STRIKES[i]), 3));
  const short = interpolate(vols.with(-1, NaN).with(-2, NaN));
  STRIKES.forEach((k, i) => expect(Number.isNaN(short[i])).toBe(k > rungs.at(-3)));
});
