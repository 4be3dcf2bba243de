import { expect, test } from 'vitest';
import { ExactShare } from './exact-share';

const strikes = Float64Array.of(-3, -1, 0, 1, 2);
const target = { T: 1, logMoneyness: strikes, vols: [5, 4, 3, 2, 1], weights: [1, 2, 3, 4, 5], remainder: 0 };
const weightsOf = (targets) => targets.map(({ weights }) => Array.from(weights));

test('the exact pricer takes far strikes and whole expiries, and gives none back', () => {
  const share = new ExactShare();
  expect(share.takeStrikes(0, strikes, Uint8Array.of(0, 0, 0, 0, 0))).toBe(false);
  expect(share.isEmpty).toBe(true);
  expect(share.takeStrikes(0, strikes, Uint8Array.of(1, 0, 0, 0, 0))).toBe(true);
  expect(share.takeStrikes(0, strikes, Uint8Array.of(0, 0, 0, 0, 1))).toBe(true);
  expect(share.takeStrikes(0, strikes, Uint8Array.of(1, 0, 0, 0, 0))).toBe(false);
  expect(share.takeStrikes(1, strikes, Uint8Array.of(1, 1, 1, 1, 1))).toBe(true);
  expect([0, 1, 2].map((expiry) => share.hasWhole(expiry))).toEqual([false, true, false]);

  const { exact, network } = share.split([target, target, target]);
  expect(weightsOf(exact)).toEqual([[1, 5], target.weights]);
  expect(weightsOf(network)).toEqual([[2, 3, 4], target.weights]);
});

test('a gap among the network’s strikes is taken once, with all that lies beyond it', () => {
  const [share, gap] = [new ExactShare(), Uint8Array.of(0, 0, 0, 1, 0)];
  expect(share.takeStrikes(0, strikes, gap)).toBe(true);
  expect(share.takeStrikes(0, strikes, gap)).toBe(false);
  expect(weightsOf(share.split([target]).exact)).toEqual([[4, 5]]);
});
