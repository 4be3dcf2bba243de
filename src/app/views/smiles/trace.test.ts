import { expect, test } from 'vitest';
import { trace } from './trace';

test('a week of daily expiries is drawn at its mean, and an event’s single day as it is', () => {
  const times = [3, 4, 5, 6, 7, 30, 31, 90].map((days) => days / 365);
  const levels = [0.01, 0.045, 0.045, 0.045, 0.045, 0.04, 0.5, 0.04];
  const { xs, ys } = trace({ kind: 'piecewise', times, levels }, 0.25);
  for (const level of ys.filter((_, i) => xs[i] <= 7 / 365)) expect(level).toBeCloseTo(0.03, 12);
  expect(new Set(ys.filter((_, i) => xs[i] > 7 / 365))).toEqual(new Set([0.04, 0.5]));
});

test('the hours between a morning and an afternoon expiry make no spike', () => {
  const times = [24.73, 25, 90].map((days) => days / 365);
  const { ys } = trace({ kind: 'piecewise', times, levels: [0.02, 0.08, 0.02] }, 0.25);
  expect(Math.max(...ys)).toBeCloseTo(0.02 + (0.06 * 0.27) / 7, 12);
});
