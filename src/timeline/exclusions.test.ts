import { describe, expect, test } from 'vitest';
import { applyLimits, onlyUsed } from '../market/limits';
import { carryExclusions, toggleExpiry, includedQuotes, toggleStrikes } from './exclusions';

const STRIKES = [80, 90, 100, 110];
function slice(days, expiry, strikes = STRIKES) {
  const vols = Float64Array.from(strikes, () => 0.2);
  return { T: days / 365, expiry, forward: 100, strikes: Float64Array.from(strikes), bid: vols, mid: vols, ask: vols };
}
const undated = (...days) => ({ slices: days.map((day) => slice(day)) });

test('exclusions and limits together decide the quotes that a fit sees', () => {
  const market = undated(7, 30, 365);
  const kept = (excluded, range) =>
    applyLimits(onlyUsed(market, includedQuotes(market, { excluded })), range).slices.map(({ strikes }) => [
      ...strikes,
    ]);
  expect(kept([[], [90], []], { minDays: 30, maxMoneyness: 1.05 })).toEqual([
    [80, 100],
    [80, 90, 100],
  ]);
  // Two deviations are 5.5%, 11.5% and 40% of the forward.
  expect(kept([[], [], []], { maxDeviations: 2 })).toEqual([[100], [90, 100, 110], STRIKES]);
});

test('a lasso excludes all that it catches, unless all of that is excluded already', () => {
  const toggled = (exclusions) => toggleStrikes(undated(7), exclusions, 0, [80, 90]).excluded;
  expect(toggled({ excluded: [[80]] })).toEqual([[80, 90]]);
  expect(toggled({ excluded: [[80, 90, 100]] })).toEqual([[100]]);
  expect(toggled({ excluded: [[]], excludedExpiries: [0] })).toEqual([[100, 110]]);
});

test('an expiry that is excluded and restored keeps the quotes that were excluded by hand', () => {
  const toggled = (exclusions) => ({ ...exclusions, ...toggleExpiry(undated(7), exclusions, 0) });
  expect(toggled({ excluded: [[80]] })).toEqual({ excluded: [[80]], excludedExpiries: [0] });
  expect(toggled(toggled({ excluded: [[80]] }))).toEqual({ excluded: [[80]], excludedExpiries: [] });
  // Version 1 stored an excluded expiry as all of its strikes.
  expect(toggled({ excluded: [STRIKES] })).toEqual({ excluded: [[]], excludedExpiries: [] });
});

describe('carryExclusions', () => {
  test('matches expiries by date, and keeps a whole expiry out when it gains strikes', () => {
    const old = {
      slices: [slice(1, '2025-01-06T16:00Z'), slice(2, '2025-01-07T16:00Z'), slice(3, '2025-01-08T16:00Z')],
    };
    const next = {
      slices: [slice(1, '2025-01-07T16:00Z'), slice(2, '2025-01-08T16:00Z', [95, 100]), slice(3, '2025-01-09T16:00Z')],
    };
    expect(carryExclusions(old, { excluded: [[80], [90], STRIKES] }, next)).toEqual({
      excluded: [[90], [100], []],
      excludedExpiries: [1],
    });
  });

  test('works out the time that has passed where the quotes have no dates', () => {
    const excluded = [[80], [90], [], [110]];
    const carried = (next) => carryExclusions(undated(1, 2, 30, 90), { excluded }, next).excluded;
    expect(carried(undated(1, 2, 29, 89))).toEqual([[90], [], [], [110]]);
    expect(carried(undated(0.8, 1.8, 29.8, 89.8))).toEqual(excluded);
  });
});
