import { expect, test } from 'vitest';
import { extrapolation } from './extrapolation';

const IN_USE = {
  slices: [
    { T: 0.1, strikes: [90, 110] },
    { T: 0.2, strikes: [80, 120] },
  ],
};

test.each([
  [0.15, 85, undefined],
  [0.2, 120, undefined],
  [1, 100, 'expiry lies beyond'],
  [0.05, 100, 'expiry lies before'],
  [0.1, 85, 'strike lies beyond'],
])('an option of %f years at %i is called extrapolated only outside the quotes in use', (T, strike, words) => {
  expect(extrapolation(IN_USE, T, strike)).toEqual(words && expect.stringContaining(words));
});
