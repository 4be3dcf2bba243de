import { cross } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { MODELS } from '../../models/registry';
import { faultOf, namedValues, withValues } from '../../models/setting';
import { loadNetwork } from '../../node/load';
import { modelSurface } from '../../pricing/surfaces';
import { HUMPED, quotesFrom, stripsFor } from '../../testing/markets';
import { calibrate } from '../calibrate';
import { misfitMeter } from './misfit';

describe('four quotes at 20%', () => {
  const mid = Float64Array.of(0.2, 0.2, 0.2, 0.2);
  const strikes = Float64Array.of(-0.4, -0.1, 0, 0.4).map(Math.exp);
  const slice = {
    T: 1,
    forward: 1,
    strikes,
    mid,
    bid: mid.map((vol) => vol - 0.035),
    ask: mid.map((vol) => vol + 0.035),
  };
  const measure = (vols, weights, used) =>
    misfitMeter({ slices: [slice] }, weights, used && [Uint8Array.from(used)])([Float64Array.from(vols)]).total;

  test('equal weights give the plain RMSE, over the quotes in use', () => {
    const rmse = expect.closeTo(0.05 / Math.sqrt(3), 12);
    expect(measure([0.16, 0.23, 0.2, 9], 'equal', [1, 1, 1, 0])).toEqual({
      error: rmse,
      rmse,
      nearMoney: expect.closeTo(0.03 / Math.SQRT2, 12),
      wings: expect.closeTo(0.04, 12),
      inside: 2 / 3,
      counts: { priced: 3, unpriced: 0, nearMoney: 2, twoSided: 3 },
    });
    expect(measure(mid, 'equal', [0, 0, 0, 0]).error).toBeNaN();
  });

  test('a small miss of every quote is the error, and one far miss is damped', () => {
    expect(measure([0.201, 0.199, 0.201, 0.199]).error).toBeCloseTo(0.001, 7);
    const outlier = measure([0.2, 0.2, 3, 0.2]);
    expect(outlier.error).toBeLessThan(outlier.rmse / 4);
  });

  test.each(['spread', 'equal'])('leaving out the worst quote does not help under %s weights', (weights) => {
    const [priced, leftOut] = [0.3, NaN].map((vol) => measure([vol, 0.2, 0.2, 0.2], weights));
    expect(leftOut).toMatchObject({ rmse: 0, inside: 0.75, counts: { priced: 3, unpriced: 1 } });
    expect(leftOut.error).toBeGreaterThan(priced.error);
  });
});

/** A chain that no model matches: deep wings that are too high, noise, and a stale quote. */
const TRUTH = { params: { H: 0.08, nu: 0.4, rho: -0.7 }, curve: HUMPED };
const LAYOUT = { strikes: 60, z: [-8, 2], noise: 0.001, halfSpread: 0.002 };
const CHAIN = await quotesFrom(await loadNetwork('rheston'), TRUTH, LAYOUT);
for (const side of ['bid', 'mid', 'ask']) {
  for (const slice of CHAIN.slices)
    for (let i = 0; i < 40; i++) slice[side][i] += (5e-6 * (40 - i) ** 2) / slice.T ** 0.5;
  CHAIN.slices[4][side][47] += 0.1;
}

/** Each expiry's miss of the quote at the money, or where that is the stale one of its neighbour. */
const moneyMisses = (vols) =>
  CHAIN.slices.map(({ mid }, i) => Math.abs(vols[i][i === 4 ? 48 : 47] / mid[i === 4 ? 48 : 47] - 1));

describe.each(cross(MODELS, ['parametric', 'adjusted'], (model, curve) => ({ model, curve })))(
  '$model.label, $curve',
  async ({ model, curve }) => {
    const network = await loadNetwork(model.id);
    const fit = await calibrate(network, CHAIN, { curve });
    /** The penalty on an uneven curve is worth 0.2% of the error for each jump by a factor of e. */
    const least = 0.998 * fit.misfit.error;

    /** The share of the error that a firm prior gives up to keep a parameter from moving away from its usual value. */
    function priorGain({ initial, leeway = Infinity, logScale, min }, from, to) {
      const distance = (value) => (logScale && min > 0 ? Math.log(value / initial) : value - initial) / leeway;
      return ((model.priorShare ?? 0) / 2) * Math.max(0, distance(to) ** 2 - distance(from) ** 2 || 0);
    }

    test('no move of a parameter, small or large, lowers the fit error', async () => {
      const meter = misfitMeter(CHAIN);
      const volsAt = ({ params, curve }) => modelSurface(network, params, curve).price(stripsFor(TRUTH, LAYOUT));
      expect(meter(await volsAt(fit)).total.error).toBeCloseTo(fit.misfit.error, 9);
      const misses = moneyMisses(await volsAt(fit));
      for (const { parameter, value } of namedValues(fit)) {
        for (const factor of [0.5, 0.9, 0.99, 0.999, 1.001, 1.01, 1.1, 2]) {
          const move = { [parameter.name]: factor * value };
          if (faultOf(fit, move)) continue;
          const vols = await volsAt(withValues(fit, move));
          // An adjusted curve gives up some of the error where it must to keep within 3% of the money.
          if (curve === 'adjusted' && moneyMisses(vols).some((miss, i) => miss > Math.max(0.03, misses[i]))) continue;
          expect(meter(vols).total.error, JSON.stringify(move)).toBeGreaterThan(
            least * (1 - priorGain(parameter, value, factor * value)),
          );
        }
      }
    });

    test('nor does holding one elsewhere and refitting the rest', async () => {
      for (const { name, initial } of model.parameters) {
        const held = await calibrate(network, CHAIN, { curve, fixed: { [name]: initial } });
        expect(held.misfit.error, name).toBeGreaterThan(least);
      }
    });
  },
);

test('a mask gives the figures of a fit to the quotes that it keeps', async () => {
  const network = await loadNetwork('heston');
  const keeps = (_, i) => i < 45 || i > 50;
  const slices = CHAIN.slices.slice(1).map((slice) => ({
    ...slice,
    ...Object.fromEntries(['strikes', 'bid', 'mid', 'ask'].map((name) => [name, slice[name].filter(keeps)])),
  }));
  const fit = await calibrate(network, { slices });
  const used = CHAIN.slices.map(({ mid }, slice) => Uint8Array.from(mid, (vol, i) => slice > 0 && keeps(vol, i)));
  const vols = await modelSurface(network, fit.params, fit.curve).price(stripsFor(TRUTH, LAYOUT));
  const { total, byExpiry } = misfitMeter(CHAIN, 'spread', used)(vols);
  expect(total.error).toBeCloseTo(fit.misfit.error, 9);
  expect(total.counts).toEqual(fit.misfit.counts);
  fit.slices.forEach(({ misfit }, i) => expect(byExpiry[i + 1].error).toBeCloseTo(misfit.error, 9));
});

test('a fit is called poor exactly when its error passes one limit', async () => {
  const network = await loadNetwork('rheston');
  const fits = [];
  for (const rho of [-0.7, -0.5, -0.3, 0, 0.3]) fits.push(await calibrate(network, CHAIN, { fixed: { rho, nu: 0.4 } }));
  const poor = fits
    .sort((a, b) => a.misfit.error - b.misfit.error)
    .map(({ flags }) => flags.some(({ code }) => code === 'poor-fit'));
  expect(poor).toEqual(poor.toSorted());
  expect([poor[0], poor.at(-1)]).toEqual([false, true]);
});

test('the same smiles get the same verdict under either weights', async () => {
  const network = await loadNetwork('rheston');
  const point = { params: { H: 0.1, nu: 0.3, rho: -0.7 }, curve: { kind: 'flat', level: 0.04 } };
  const { slices } = await quotesFrom(network, point, { z: [-12, 2] });
  // Only far wings are missed, which swamp a plain RMSE.
  const surface = {
    slices: slices.map((slice) => ({ ...slice, mid: slice.mid.map((vol, i) => (i < 3 ? 2 * vol : vol)) })),
  };
  for (const [level, isPoor] of [
    [0.04, false],
    [0.06, true],
  ]) {
    for (const weights of ['spread', 'equal']) {
      const { flags } = await calibrate(network, surface, {
        weights,
        curve: 'flat',
        fixed: { ...point.params, level },
      });
      expect(
        flags.some(({ code }) => code === 'poor-fit'),
        `${level}, ${weights}`,
      ).toBe(isPoor);
    }
  }
});
