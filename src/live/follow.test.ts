import { expect, test } from 'vitest';
import { Random } from '../math/random';
import { marksSurface } from '../marks/surface';
import { loadNetwork } from '../node/load';
import { surfaceArbitrage } from '../surface/arbitrage';
import { EXPIRIES, HUMPED, quotesFrom } from '../testing/markets';
import { follow } from './follow';

const shape = await loadNetwork('rheston');
const networks = { shape, model: await loadNetwork('rbergomi') };
const OPTIONS = { fit: {}, marks: {} };

/** Quotes that the fitted model cannot match exactly, with their variance multiplied by `level`. */
function marketAt(level, seed, expiries = EXPIRIES) {
  const curve = { ...HUMPED, beta0: level * HUMPED.beta0, beta1: level * HUMPED.beta1, beta2: level * HUMPED.beta2 };
  const grid = { expiries, strikes: 31, noise: 0.0004, halfSpread: 0.002, seed };
  return quotesFrom(shape, { params: { H: 0.1, nu: 0.35, rho: -0.7 }, curve }, grid);
}

async function expectAsCold(followed, market, options = OPTIONS) {
  const cold = await follow(networks, market, options);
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
  let followed = await follow(networks, await marketAt(1, 0), OPTIONS);
  let freshStarts = 0;
  for (let update = 1, level = 1; update <= 40; update++) {
    level *= Math.exp(update <= 20 ? 0.002 * random.normal() : 0.03);
    const clockRuns = EXPIRIES.map((T) => T - update * 1e-6);
    const market = await marketAt(level, update, clockRuns);
    const before = followed.fit;
    followed = await follow(networks, market, OPTIONS, followed);
    if (followed.last.marks.isFresh) freshStarts++;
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
  ['a jump in vol', () => marketAt(1.08, 1), OPTIONS],
  ['a crash', () => marketAt(4, 1), OPTIONS],
  ['an expiry that has gone', () => marketAt(1, 1, EXPIRIES.slice(1)), OPTIONS],
  ['a parameter that is now held', () => marketAt(1, 1), { ...OPTIONS, fit: { fixed: { H: 0.3 } } }],
])('after %s it ends where a cold start does', async (_, later, options) => {
  const first = await follow(networks, await marketAt(1, 0), OPTIONS);
  const market = await later();
  await expectAsCold(await follow(networks, market, options, first), market, options);
});

test('earlier marks stay as they were', async () => {
  const first = await follow(networks, await marketAt(1, 0), OPTIONS);
  const copy = structuredClone(first.marks);
  await follow(networks, await marketAt(1.01, 1), OPTIONS, first);
  expect(first.marks).toEqual(copy);
});
