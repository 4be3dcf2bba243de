import { cumsum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { forwardVariance, lowestPoint, totalVariance } from '../curves/curve';
import { InputError } from '../errors';
import { Network } from '../network/network';
import { loadNetwork } from '../node/load';
import { modelArbitrage } from '../pricing/arbitrage';
import { modelSurface } from '../pricing/surfaces';
import { inSteps } from '../testing/arbitraries';
import { HUMPED, quotesFrom, stripsFor, surfaceOf } from '../testing/markets';
import { calibrate } from './calibrate';
import { calibrateMany } from './many';
import { misfitMeter } from './quotes/misfit';
import { stripVarianceSwaps } from './quotes/variance-swap';

const network = await loadNetwork('rheston');
const TRUTH = { params: { H: 0.12, nu: 0.4, rho: -0.65 }, curve: HUMPED };
const FLAT = { ...TRUTH, curve: { kind: 'flat', level: 0.04 } };
const NOISY = { strikes: 40, noise: 0.002, halfSpread: 0.003 };

const flagged = (fit, code) => fit.flags.filter((flag) => flag.code === code).map((flag) => flag.parameter);
const exactQuotes = async (point, layout) => {
  const strips = stripsFor(point, layout);
  return surfaceOf(strips, await network.model.exact(point.params, point.curve, strips), layout);
};
function expectParams(fit, params, tolerance) {
  for (const [name, value] of Object.entries(params))
    expect(Math.abs(fit.params[name] - value), name).toBeLessThan(tolerance);
}

test('recovers the parameters behind exact prices to 0.0004', async () => {
  expectParams(await calibrate(network, await exactQuotes(TRUTH), { weights: 'equal' }), TRUTH.params, 4e-4);
});

test('the reported RMSE is the plain one over all quotes', async () => {
  const surface = await quotesFrom(network, TRUTH, NOISY);
  const fit = await calibrate(network, surface);
  const errors = surface.slices.flatMap(({ mid }, i) => Array.from(mid, (vol, j) => vol - fit.slices[i].vols[j]));
  expect(fit.rmse).toBeCloseTo(Math.hypot(...errors) / Math.sqrt(errors.length), 12);
  expect(fit.quotes).toEqual({ used: errors.length, exact: 0, leftOut: 0 });
});

test('the same input and seed give the same result', async () => {
  const surface = await quotesFrom(network, TRUTH, NOISY);
  const [first, second] = [await calibrate(network, surface), await calibrate(network, surface)];
  expect({ ...second, elapsedMs: 0 }).toEqual({ ...first, elapsedMs: 0 });
});

test('standard errors match the scatter of fits to fresh noise', async () => {
  const fits = [];
  for (let seed = 0; seed < 60; seed++) {
    fits.push(
      await calibrate(network, await quotesFrom(network, FLAT, { ...NOISY, seed }), {
        curve: 'flat',
        weights: 'equal',
      }),
    );
  }
  for (const [name, value] of Object.entries(FLAT.params)) {
    const scores = fits.map((fit) => (fit.params[name] - value) / fit.standardErrors[name]);
    // The deviation of 60 standard scores is 1 ± 0.09.
    expect(Math.abs(Math.hypot(...scores) / Math.sqrt(60) - 1)).toBeLessThan(0.3);
  }
});

describe('default weights', () => {
  test.each([3, 0.002])('an outlying vol of %d does not steer the fit', async (outlier) => {
    const surface = await quotesFrom(network, TRUTH, NOISY);
    const clean = await calibrate(network, surface);
    for (const side of ['bid', 'mid', 'ask']) surface.slices[2][side][26] = outlier;
    expectParams(await calibrate(network, surface), clean.params, 1e-3);
  });

  test('a wrong wing with wide spreads steers it far less than under equal weights', async () => {
    const surface = await quotesFrom(network, TRUTH, { ...NOISY, z: [-6, 1.5] });
    for (const { bid, mid, ask } of surface.slices)
      for (let i = 0; i < 6; i++) [bid[i], mid[i], ask[i]] = [mid[i], mid[i] + 0.05, mid[i] + 0.1];
    expect(Math.abs((await calibrate(network, surface)).params.nu - 0.4)).toBeLessThan(0.005);
    expect(Math.abs((await calibrate(network, surface, { weights: 'equal' })).params.nu - 0.4)).toBeGreaterThan(0.03);
  });

  test('a curve that falls too fast for the model is fitted without its arbitrage', async () => {
    const steep = {
      params: { H: 0.2, nu: 0.8, rho: -0.6 },
      curve: { ...HUMPED, beta0: 0.05, beta1: 0.6, beta2: 0, tau1: 0.05 },
    };
    const surface = await quotesFrom(network, steep);
    const plain = await calibrate(network, surface, { curve: 'parametric', weights: 'equal' });
    expect((await modelArbitrage(network, plain.params, plain.curve))[0].kind).toBe('calendar');
    const fit = await calibrate(network, surface, { curve: 'parametric' });
    expect(await modelArbitrage(network, fit.params, fit.curve)).toEqual([]);
    // An adjusted curve meets these quotes, which have the arbitrage themselves, and says so.
    expect(flagged(await calibrate(network, surface), 'arbitrage')).toHaveLength(1);
  });
});

describe('held parameters', () => {
  test.each([{ H: 0.2 }, { beta1: -0.02, tau2: 0.1 }, { beta0: 0.05, rho: -0.5 }, { beta2: -0.1 }])(
    '%o stay as given',
    async (fixed) => {
      const fit = await calibrate(network, await quotesFrom(network, TRUTH), { curve: 'parametric', fixed });
      expect({ ...fit.params, ...fit.curve }).toMatchObject(fixed);
      expect(Object.keys(fit.standardErrors)).toHaveLength(8 - Object.keys(fixed).length);
      expect(lowestPoint(fit.curve).level).toBeGreaterThan(0);
    },
  );

  test('holding all of them only prices', async () => {
    const fit = await calibrate(network, await quotesFrom(network, FLAT), {
      curve: 'flat',
      fixed: { ...FLAT.params, level: 0.04 },
    });
    expect(fit).toMatchObject({ ...FLAT, stopReason: 'all-fixed' });
  });

  test.each([
    [{ kappa: 1 }, /cannot hold "kappa".*H, nu, rho, beta0/],
    [{ H: 0.7 }, /H is 0.7: it must be from 0.01 to 0.5/],
    [{ beta0: 0.02, beta1: -0.05 }, /held parameters.*must stay above zero/],
  ])('%o is refused', async (fixed, message) => {
    await expect(calibrate(network, await quotesFrom(network, TRUTH), { fixed })).rejects.toThrow(message);
  });
});

test('a fit slides along a joint constraint, and pricers refuse to cross it', async () => {
  const refusal = 'ν may be at most twice H.';
  const constraints = [{ margins: ({ H, nu }) => [2 - nu / H], refusal }];
  const parameters = network.model.parameters.map((own) => (own.name === 'H' ? { ...own, initial: 0.3 } : own));
  const bound = new Network(network.file, { ...network.model, parameters, constraints });
  await expect(bound.smiles(FLAT.params, FLAT.curve, [1])).rejects.toThrow(refusal);
  const surface = await quotesFrom(network, FLAT);
  const options = { curve: 'flat', weights: 'equal' };
  const { params, rmse } = await calibrate(bound, surface, options);
  expect(params.nu / params.H).toBeCloseTo(1.995, 2);
  for (const H of [0.95 * params.H, 1.05 * params.H])
    expect((await calibrate(bound, surface, { ...options, fixed: { H, nu: 1.98 * H } })).rmse).toBeGreaterThan(rmse);
});

describe('flags', () => {
  test('a parameter that wants to pass its bound', async () => {
    const fit = await calibrate(network, await quotesFrom(network, { ...FLAT, params: { ...FLAT.params, nu: 0.05 } }), {
      curve: 'flat',
    });
    expect(fit.params.nu).toBe(0.1);
    expect(flagged(fit, 'at-bound')).toEqual(['nu']);
  });

  test('one expiry does not determine H or the curve, and eleven do', async () => {
    const thin = await calibrate(network, await quotesFrom(network, TRUTH, { expiries: [0.25] }), {
      curve: 'parametric',
    });
    expect(flagged(thin, 'undetermined')).toEqual(expect.arrayContaining(['H', 'tau1']));
    expect((await calibrate(network, await quotesFrom(network, TRUTH, NOISY))).flags).toEqual([]);
  });

  test('levels after the last expiry continue the one before', async () => {
    const fit = await calibrate(
      network,
      await quotesFrom(network, TRUTH, { expiries: [0.01, 0.02, 0.08, 0.2, 0.5, 0.9] }),
      { curve: 'piecewise' },
    );
    expect(flagged(fit, 'undetermined')).toEqual(['level7', 'level8']);
    expect(new Set(fit.curve.levels.slice(5)).size).toBe(1);
  });

  test.each([
    [{ expiries: [0.25, 1] }, /only two expiries/],
    [{ expiries: [0.003, 0.01, 0.03, 0.05] }, /18 days away/],
    [{ z: [-0.5, 0.5] }, /near the money/],
  ])('%j is too thin, however well it fits', async (layout, message) => {
    const { flags } = await calibrate(network, await quotesFrom(network, TRUTH, layout));
    expect(flags[0]).toEqual({ code: 'thin-market', message: expect.stringMatching(message) });
  });

  test.each([
    [[-4, 0], /wing above/],
    [[0, 3], /wing below/],
  ])('quotes from %j deviations leave ρ open, unless it is held', async (z, message) => {
    const surface = await quotesFrom(network, TRUTH, { z });
    const fit = await calibrate(network, surface);
    expect(fit.flags[0]).toEqual({ code: 'thin-market', message: expect.stringMatching(message) });
    expect([flagged(fit, 'undetermined'), fit.standardErrors.rho]).toEqual([['rho'], Infinity]);
    expect(flagged(await calibrate(network, surface, { fixed: { rho: -0.7 } }), 'undetermined')).toEqual([]);
  });

  test('a full market is not called thin because a model leaves its own parameters open', async () => {
    const surface = await quotesFrom(network, { ...TRUTH, params: { H: 0.01, nu: 0.3, rho: -0.15 } }, { noise: 0.02 });
    const fit = await calibrate(await loadNetwork('rbergomi'), surface);
    expect(flagged(fit, 'undetermined')).toEqual(expect.arrayContaining(['eta', 'rho']));
    expect(flagged(fit, 'thin-market')).toEqual([]);
  });

  test('many quotes on one smile are counted as they are, and are still too little', async () => {
    const quotes = await quotesFrom(network, TRUTH, { expiries: [0.25], strikes: 125 });
    const { flags } = await calibrate(await loadNetwork('bergomi2f'), quotes);
    expect(flags.find(({ code }) => code === 'too-few-quotes').message).toMatch(/^125 quotes lie on too few smiles/);
  });

  test('five quotes are too few', async () => {
    const fit = await calibrate(network, await quotesFrom(network, TRUTH, { expiries: [0.25], strikes: 5 }));
    expect(flagged(fit, 'too-few-quotes')).toHaveLength(1);
    expect(fit.standardErrors.H).toBe(Infinity);
  });
});

describe('beyond the network’s domain', () => {
  test.each([
    ['far strikes', FLAT, { expiries: [0.01, 0.1, 1], z: [-40, 2] }],
    [
      'a total deviation over 5',
      { ...FLAT, curve: { kind: 'flat', level: 9 } },
      { expiries: [0.02, 0.3, 4], z: [-2, 2] },
    ],
  ])('the exact pricer takes over for %s', async (_, point, layout) => {
    const fit = await calibrate(network, await exactQuotes(point, layout), { curve: 'flat', weights: 'equal' });
    expect(fit.quotes.exact).toBeGreaterThan(0);
    expect(fit.quotes.leftOut).toBe(0);
    expect(flagged(fit, 'outside-network')).toHaveLength(1);
    expectParams(fit, point.params, 5e-3);
  });

  test.each(['rheston', 'heston'])('%s can be fitted by the exact pricer alone', async (id) => {
    const own = await loadNetwork(id);
    const surface = await exactQuotes(FLAT, { expiries: [0.05, 0.2, 0.6, 1.5] });
    const [byNetwork, exactly] = await Promise.all(
      ['network', 'exact'].map((pricer) => calibrate(own, surface, { curve: 'flat', pricer })),
    );
    expect(exactly.quotes.exact).toBe(52);
    expect(Math.abs(exactly.rmse - byNetwork.rmse)).toBeLessThan(5e-5);
    expect(exactly.params.rho).toBeCloseTo(byNetwork.params.rho, 2);
  });
});

describe('variance swaps', () => {
  test('the log contract gives the model’s total variance, and the fit holds it', async () => {
    const surface = await quotesFrom(network, TRUTH, { strikes: 80, z: [-12, 4] });
    const curve = stripVarianceSwaps(surface);
    for (const { T } of surface.slices) expect(totalVariance(curve, T) / totalVariance(HUMPED, T)).toBeCloseTo(1, 2);
    const fit = await calibrate(network, surface, { curve: 'variance-swap' });
    expect(fit.curve).toEqual(curve);
    expectParams(fit, TRUTH.params, 0.01);
  });

  test('a morning expiry makes no spike before that afternoon’s', () => {
    const strips = stripsFor(FLAT, { expiries: [0.1, 0.2493, 0.25] });
    const smiles = [0.2, 0.2, 0.205].map((vol) => ({ vols: new Float64Array(13).fill(vol) }));
    expect(stripVarianceSwaps(surfaceOf(strips, smiles)).times).toEqual([0.1, 0.25]);
  });

  test('flat smiles give their variance, and a swap that falls is left out', () => {
    const strips = stripsFor(FLAT, { expiries: [0.1, 0.2, 0.21, 0.5] });
    const curve = stripVarianceSwaps(
      surfaceOf(
        strips,
        [0.2, 0.2, 0.1, 0.2].map((vol) => ({ vols: new Float64Array(13).fill(vol) })),
      ),
    );
    expect(curve.times).toEqual([0.1, 0.2, 0.5]);
    for (const level of curve.levels) expect(level).toBeCloseTo(0.04, 6);
  });
});

test('a curve of variance swaps leaves out the jumps, whose variance the swaps hold already', async () => {
  const withJumps = await loadNetwork('rheston+jumps');
  const params = { H: 0.2, nu: 0.2, rho: -0.6, downRate: 1, downSize: 0.08, upRate: 0.3, upSize: 0.03 };
  const truth = { params, curve: { kind: 'flat', level: 0.04 } };
  const quotes = await quotesFrom(withJumps, truth, { expiries: [0.1, 0.25, 0.5, 1], strikes: 80, z: [-12, 4] });
  const fit = await calibrate(withJumps, quotes, { curve: 'variance-swap' });
  // The swaps themselves are at 0.052.
  for (const level of fit.curve.levels) expect(Math.abs(level - 0.04)).toBeLessThan(0.002);
  expect(fit.misfit.error).toBeLessThan(5e-4);
});

test('progress is reported, and aborting rejects', async () => {
  const controller = new AbortController();
  const seen = [];
  const onProgress = ({ rmse }) => void (seen.push(rmse) === 2 && controller.abort(new Error('stop')));
  await expect(
    calibrate(network, await quotesFrom(network, TRUTH), { signal: controller.signal, onProgress }),
  ).rejects.toThrow('stop');
  expect(seen[1]).toBeLessThan(seen[0]);
});

describe('random markets', () => {
  const between = inSteps(100);
  const smiles = fc.array(fc.record({ gap: between(-6, 0), vol: between(0.1, 0.6), skew: between(-0.1, 0.1) }), {
    minLength: 1,
    maxLength: 4,
  });
  const expiriesOf = (list) => [...cumsum(list, ({ gap }) => Math.exp(gap))];

  // Such markets send rough Heston to its exact pricer, which takes seconds a fit.
  test.each([
    ['rheston', 4],
    ['rbergomi', 40],
  ])('give %s a finite fit and a positive curve, however much arbitrage they hold', async (id, numRuns) => {
    const network = await loadNetwork(id);
    const curves = fc.constantFrom('flat', 'parametric', 'piecewise', 'per-expiry', 'variance-swap');
    await fc.assert(
      fc.asyncProperty(smiles, curves, async (list, curve) => {
        const strips = stripsFor(FLAT, { expiries: expiriesOf(list), strikes: 7 });
        const vols = list.map(({ vol, skew }) => ({
          vols: Float64Array.from({ length: 7 }, (_, i) => vol * (1 + skew * (i - 4))),
        }));
        const fit = await calibrate(network, surfaceOf(strips, vols), { curve });
        expect(JSON.stringify([fit.params, fit.curve, fit.rmse, fit.misfit.error])).not.toContain('null');
        for (let t = 1e-5; t < 30; t *= 1.05) expect(forwardVariance(fit.curve, t)).toBeGreaterThan(0);
      }),
      { seed: 1, numRuns },
    );
  });

  test('that the model made, with 20 bp of noise, are fitted as well as the truth fits them', async () => {
    const truths = fc.record({ H: between(0.05, 0.4), nu: between(0.15, 0.8), rho: between(-0.9, 0.2) });
    const curves = fc.constantFrom('flat', 'parametric', 'piecewise', 'per-expiry');
    await fc.assert(
      fc.asyncProperty(smiles, truths, curves, async (list, params, curve) => {
        const truth = { params, curve: { kind: 'flat', level: list[0].vol ** 2 } };
        const layout = { expiries: expiriesOf(list), noise: 0.002 };
        const surface = await quotesFrom(network, truth, layout);
        const vols = await modelSurface(network, params, truth.curve).price(stripsFor(truth, layout));
        const { misfit } = await calibrate(network, surface, { curve });
        expect(misfit.error).toBeLessThan(misfitMeter(surface)(vols).total.error);
      }),
      { seed: 1, numRuns: 20 },
    );
  });
});

test('many surfaces fit as they do alone, and a bad one does not stop the rest', async () => {
  const surfaces = [
    await quotesFrom(network, TRUTH, NOISY),
    { slices: [] },
    await quotesFrom(network, FLAT, { ...NOISY, expiries: [0.1, 0.5, 1] }),
  ];
  const results = await calibrateMany(network, surfaces);
  expect(results[1]).toBeInstanceOf(InputError);
  for (const i of [0, 2]) expect(results[i].rmse).toBeCloseTo((await calibrate(network, surfaces[i])).rmse, 6);
});
