import { expect, test } from 'vitest';
import { surfaceOfVariance } from '../surface/vol-surface';
import { smileVol } from '../testing/history';
import { flatPricing } from './book.test.data';
import { bookProfits } from './ladder';
import { valueBook } from './value';

/** The smile is the same in K/F at any spot. */
async function skewedPricing(spot, ratio) {
  const variance = (T) => (k) => ({ value: smileVol(k, T, 0.25) ** 2 * T, slope: NaN, curvature: NaN });
  const surface = surfaceOfVariance(async (terms) => terms.map(variance));
  return { ...(await flatPricing({ spot, underlying: 'SPX' })), surface, dynamics: { kind: 'ratio', ratio } };
}

const POSITIONS = {
  put: { quantity: 1, type: 'put', strike: 92, expiry: '2025-07-18' },
  'variance swap': { quantity: 1, kind: 'variance-swap', strike: 0.25, expiry: '2025-07-18' },
  'VIX future': { quantity: 1, kind: 'vix-future', expiry: '2025-03-18' },
};

test('at a ratio of 0, the minimum-variance delta is that of a smile which travels with the spot', async () => {
  const [down, now, up] = await Promise.all(
    [99.99, 100, 100.01].map(async (spot) => (await valueBook(await skewedPricing(spot, 0), [POSITIONS.put])).total),
  );
  expect(Math.abs(now.minimumVarianceDelta - (up.value - down.value) / 0.02)).toBeLessThan(0.002);
  expect(now.minimumVarianceDelta - now.stickyStrikeDelta).toBeGreaterThan(0.05);
});

test.each(Object.keys(POSITIONS))(
  'a ladder whose vols follow the spot has a %s’s minimum-variance delta',
  async (name) => {
    const pricing = await skewedPricing(100, 1.8);
    const { total } = await valueBook(pricing, [POSITIONS[name]]);
    const [down, up] = await bookProfits(pricing, [POSITIONS[name]], [{ spot: -0.002 }, { spot: 0.002 }], {
      volsFollow: true,
    });
    expect((up - down) / 0.4 / total.minimumVarianceDelta).toBeCloseTo(1, 1);
    expect(total.minimumVarianceDelta / total.stickyStrikeDelta).toBeGreaterThan(1.1);
  },
);
