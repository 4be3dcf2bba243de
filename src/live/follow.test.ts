import { expect, test } from 'vitest';
import { Random } from '../math/random';
import { marksSurface } from '../marks/surface';
import { loadNetwork } from '../node/load';
import { surfaceArbitrage } from '../surface/arbitrage';
import { EXPIRIES, HUMPED, quotesFrom } from '../testing/markets';
import { fitFollower, marksFollower } from './follow';

const shape = await loadNetwork('rheston');

function follower() {
  const markNext = marksFollower(loadNetwork);
  const fitNext = fitFollower(loadNetwork);
  return async (market, options = {}) => {
    const marking = markNext(market, {});
    const fit = await fitNext('rbergomi', market, options, marking);
    return { ...(await marking), fit };
  };
}

/** Quotes that the fitted model cannot match exactly, with their variance multiplied by `level`. */
function marketAt(level, seed, expiries = EXPIRIES) {
  const curve = { ...HUMPED, beta0: level * HUMPED.beta0, beta1: level * HUMPED.beta1, beta2: level * HUMPED.beta2 };
  const grid = { expiries, strikes: 31, noise: 0.0004, halfSpread: 0.002, seed };
  return quotesFrom(shape, { params: { H: 0.1, nu: 0.35, rho: -0.7 }, curve }, grid);
}

async function expectAsCold(followed, market, options) {
  const cold = await follower()(market, options);
  const strips = market.slices.map(({ T }) => ({ T, logMoneyness: Float64Array.of(-0.2 * Math.sqrt(T), 0) }));
  const [warmVols, coldVols] = await Promise.all(
    [followed, cold].map(({ marks }) => marksSurface(marks).price(strips)),
  );
  // Each solution stops within about 0.06 half-spreads of the best, and 2 bp is a tenth of one.
  warmVols.forEach((vols, i) => vols.forEach((vol, j) => expect(Math.abs(vol - coldVols[i][j])).toBeLessThan(2e-4)));
  expect(followed.marks.inside).toBe(cold.marks.inside);
  expect(followed.fit.misfit.error / cold.fit.misfit.error).toBeCloseTo(1, 1.7);
  return cold;
}

test('through a calm spell and a sell-off, updates take few steps and end where a cold start does', async () => {
  const random = new Random(3);
  const follow = follower();
  let followed = await follow(await marketAt(1, 0));
  let freshStarts = 0;
  for (let update = 1, level = 1; update <= 40; update++) {
    level *= Math.exp(update <= 20 ? 0.002 * random.normal() : 0.03);
    const clockRuns = EXPIRIES.map((T) => T - update * 1e-6);
    const market = await marketAt(level, update, clockRuns);
    const before = followed.fit;
    followed = await follow(market);
    if (followed.isFresh) freshStarts++;
    if (update <= 20) expect(Math.abs(followed.fit.params.H - before.params.H)).toBeLessThan(0.005);
    if (update % 10 !== 0) continue;
    const cold = await expectAsCold(followed, market);
    expect(followed.fit.evaluations).toBeLessThan(cold.fit.evaluations);
    expect(await surfaceArbitrage(marksSurface(followed.marks), EXPIRIES.at(-1))).toEqual([]);
    if (update === 20) expect(freshStarts).toBe(0);
  }
  expect(freshStarts).toBeGreaterThan(1);
  expect(freshStarts).toBeLessThan(10);
});

test.each([
  ['a jump in vol', () => marketAt(1.08, 1), {}],
  ['a crash', () => marketAt(4, 1), {}],
  ['an expiry that has gone', () => marketAt(1, 1, EXPIRIES.slice(1)), {}],
  ['a parameter that is now held', () => marketAt(1, 1), { fixed: { H: 0.3 } }],
])('after %s it ends where a cold start does', async (_, later, options) => {
  const follow = follower();
  await follow(await marketAt(1, 0));
  const market = await later();
  await expectAsCold(await follow(market, options), market, options);
});

test('earlier marks stay as they were', async () => {
  const follow = follower();
  const first = await follow(await marketAt(1, 0));
  const copy = structuredClone(first.marks);
  await follow(await marketAt(1.01, 1));
  expect(first.marks).toEqual(copy);
});
