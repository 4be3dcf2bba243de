import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SKEW, smileVol } from '../testing/history';
import { followingVol, volResponse } from './response';
import { PRIOR_RATIO } from './rule';

const vols = { smiles: async (terms) => terms.map((T) => ({ vol: (k) => smileVol(k, T, 0.2) })) };
const noModel = () => expect.unreachable();
const strip = { T: 0.25, logMoneyness: Float64Array.of(-0.2, -0.1, 0, 0.1) };
const responses = async (rule) => (await volResponse(rule, vols, noModel)([strip]))[0];

test('a ratio of 1 is sticky strike, and one of 0 is sticky delta, at every strike', async () => {
  expect((await responses({ kind: 'ratio', ratio: 1 })).map(Math.abs)).toEqual(new Float64Array(4));
  const found = await responses({ kind: 'ratio', ratio: 0 });
  strip.logMoneyness.forEach((k, i) => {
    const travelled = (smileVol(k - 1e-6, 0.25, 0.2) - smileVol(k + 1e-6, 0.25, 0.2)) / 2e-6;
    // The rule's slopes are chords over half a deviation.
    expect(Math.abs(found[i] - travelled)).toBeLessThan(0.005);
  });
});

test('the vol at the money moves by the ratio times the skew, and without a rule by the prior ratio', async () => {
  expect((await responses({ kind: 'ratio', ratio: 2 }))[2]).toBeCloseTo(SKEW / Math.sqrt(0.25), 2);
  expect(await responses(undefined)).toEqual(await responses({ kind: 'ratio', ratio: PRIOR_RATIO }));
});

test('the model is asked only under its own rule', () => {
  expect(volResponse({ kind: 'model' }, noModel, () => vols)).toBe(vols);
});

test('a vol that follows the spot starts along its response, and stays positive', () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  fc.assert(
    fc.property(between(0.05, 2), between(-2, 2), between(-0.2, 0.2), (vol, response, move) => {
      expect(followingVol(vol, response, move)).toBeGreaterThan(0);
      expect((followingVol(vol, response, 1e-6) - followingVol(vol, response, -1e-6)) / 2e-6).toBeCloseTo(response, 6);
    }),
    { seed: 1 },
  );
  expect(followingVol(0.2, NaN, 0.1)).toBe(0.2);
});
