/** Thin and odd markets give a sound fit or say why not, under every model and curve. */
import { min, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { MODELS } from '../models/registry';
import { loadNetwork } from '../node/load';
import { stripsFor, surfaceOf } from '../testing/markets';
import { calibrate } from './calibrate';
import { misfitMeter } from './quotes/misfit';

const EXPIRIES = [0.02, 0.1, 0.3, 1];

function market({ vol = 0.2, skew = -0.12, bend = 0.02, expiries = EXPIRIES, strikes = 9 }) {
  const strips = stripsFor({ curve: { kind: 'flat', level: vol * vol } }, { expiries, strikes, z: [-2, 2] });
  const smiles = strips.map(({ T, logMoneyness }) => ({
    vols: logMoneyness.map((k) => k / (vol * Math.sqrt(T))).map((z) => vol * (1 + skew * z + bend * z * z)),
  }));
  return { vol, surface: surfaceOf(strips, smiles, { halfSpread: 0.01 * vol }) };
}

/**
 * Each with the flags of which at least one must be raised, and the largest RMSE as a share of the vol. A flat line
 * misses the usual smile by 16%. A model or curve that cannot make the smile has a limit of its own.
 */
const MARKETS = [
  ['one expiry', market({ expiries: [0.25] }), ['thin-market'], { any: 0.02 }],
  ['five strikes', market({ expiries: [0.25], strikes: 5 }), ['thin-market'], { any: 0.02 }],
  // Under a curve that is held, path-dependent vol's firm prior keeps it from passing through both.
  ['two quotes', market({ expiries: [0.25], strikes: 2 }), ['too-few-quotes'], { any: 0.005, pdv: 0.015 }],
  // Only a rough model builds so much skew in an hour.
  [
    'an hour to expiry',
    market({ expiries: [1 / 8760] }),
    ['thin-market'],
    { any: 0.02, heston: 0.06, bergomi1f: 0.13, bergomi2f: 0.04, pdv: 0.08 },
  ],
  ['a flat surface', market({ skew: 0, bend: 0 }), ['at-bound', 'undetermined'], { any: 0.01 }],
  // Rough Heston's least ν is too much for so low a vol. SABR's skew does not fade with expiry, as these do.
  ['vols of 3%', market({ vol: 0.03 }), [], { any: 0.04, rheston: 0.11, sabr: 0.09 }],
  // At this vol most of a variance swap lies beyond the quotes.
  ['vols of 300%', market({ vol: 3 }), [], { any: 0.06, sabr: 0.07, 'variance-swap': 0.12 }],
];

test('an expiry beyond a Bergomi network is left out, and does not bend the fit to the rest', async () => {
  const network = await loadNetwork('rbergomi');
  const fit = await calibrate(network, market({ vol: 3 }).surface, { curve: 'flat' });
  const rest = await calibrate(network, market({ vol: 3, expiries: EXPIRIES.slice(0, 3) }).surface, { curve: 'flat' });
  expect(fit.quotes).toEqual({ used: 27, exact: 0, leftOut: 9 });
  expect(fit.rmse).toBeCloseTo(rest.rmse, 4);
  await expect(calibrate(network, market({ vol: 3, expiries: [2] }).surface)).rejects.toThrow(/beyond.*√w/);
});

describe.each(MODELS)('$label', async (model) => {
  const network = await loadNetwork(model.id);

  test('an upward skew is fitted far better than by a flat line, unless ρ ends at 0 and the fit says that it is poor', async () => {
    const { vol, surface } = market({ skew: 0.15 });
    const meter = misfitMeter(surface);
    const flatError = (share) => meter(surface.slices.map(({ mid }) => mid.map(() => share * vol))).total.error;
    const bestFlat = min(range(0.8, 1.2, 0.002), flatError);
    const rho = model.parameters.find(({ name }) => /^rho1?$/.test(name));
    for (const curve of model.ownCurve ? [undefined] : ['adjusted', 'parametric', 'per-expiry', 'variance-swap']) {
      const { params, misfit, flags } = await calibrate(network, surface, { curve });
      // Path-dependent vol has no ρ. Its calls' wing rises by its term for rallies.
      if (!rho) expect(misfit.error / bestFlat, curve).toBeLessThan(0.6);
      else if (rho.max > 0) {
        expect(params[rho.name]).toBeGreaterThan(0.25);
        expect(misfit.error / bestFlat, curve).toBeLessThan(0.6);
      } else {
        expect(params[rho.name]).toBe(0);
        expect(flags).toContainEqual(expect.objectContaining({ code: 'at-bound', parameter: rho.name }));
        expect(flags).toContainEqual(expect.objectContaining({ code: 'poor-fit' }));
      }
    }
  });

  test.each(MARKETS)('%s', async (_, { vol, surface }, wanted, limits) => {
    for (const curve of model.ownCurve ? [undefined] : ['adjusted', 'parametric', 'per-expiry', 'variance-swap']) {
      const fit = await calibrate(network, surface, { curve });
      const codes = fit.flags.map(({ code }) => code);
      expect(JSON.stringify([fit.params, fit.curve, fit.rmse])).not.toContain('null');
      expect(Object.values(fit.standardErrors)).not.toContain(NaN);
      if (model.suitsOneExpiry && wanted.includes('thin-market')) expect(codes).not.toContain('thin-market');
      else if (wanted.length > 0)
        expect(
          codes.filter((code) => wanted.includes(code)),
          `${curve}: ${codes}`,
        ).not.toEqual([]);
      expect(fit.rmse / vol, curve).toBeLessThan(limits[model.id] ?? limits[curve] ?? limits.any);
    }
  });
});
