import { max, range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { localVols } from '../analytics/local-vol';
import { blackPrice, impliedDeviation } from '../math/black';
import { Random } from '../math/random';
import { heston } from '../models/heston';
import { loadNetwork } from '../node/load';
import { exactSurface, modelSurface } from '../pricing/surfaces';
import { callPrice, surfaceArbitrage } from '../surface/arbitrage';
import { densityRatio, impliedDensity } from '../surface/density';
import { varianceSwap } from '../surface/variance-swap';
import { whatIfSurface } from '../surface/what-if';
import { totalVariance } from '../curves/curve';
import { HUMPED, quotesFrom, stripsFor, surfaceOf } from '../testing/markets';
import { mark, SHAPE_MODEL } from './mark';
import { marksSurface } from './surface';

const network = await loadNetwork(SHAPE_MODEL);

// The quotes come from Heston's transform, which the marks know nothing of.
const params = { v0: 0.02, theta: 0.05, kappa: 2.5, sigma: 0.9, rho: -0.7 };
const point = { params, curve: heston.ownCurve(params) };
const truth = exactSurface(heston, params, point.curve);

async function hestonQuotes(grid = {}) {
  const strips = stripsFor(point, { strikes: 41, z: [-5, 2], ...grid });
  const smiles = (await truth.price(strips)).map((vols) => ({ vols }));
  return surfaceOf(strips, smiles, grid);
}

const marked = async (market, options) => marksSurface(await mark(network, market, options));

async function worstError(surface, reference, strips) {
  const [ours, theirs] = await Promise.all([surface.price(strips), reference.price(strips)]);
  return max(ours.flatMap((vols, i) => Array.from(vols, (vol, j) => Math.abs(vol - theirs[i][j]) || (vol ? 0 : 1))));
}

const change = (surface, slice, quote, factor) => {
  for (const side of ['bid', 'mid', 'ask']) surface.slices[slice][side][quote] *= factor;
};

test('lies inside every spread of noisy quotes, and nearer to the truth than they are', async () => {
  const marks = await mark(network, await hestonQuotes({ noise: 4e-4, halfSpread: 2e-3 }));
  expect(marks).toMatchObject({ inside: 1, missed: [], quotes: 451 });
  // The worst of 451 mids is three deviations off: 12 bp.
  expect(await worstError(marksSurface(marks), truth, stripsFor(point, { strikes: 29, z: [-4, 1.5] }))).toBeLessThan(
    8e-4,
  );
});

test('goes through exact mids, and gives their local vol and variance swaps', async () => {
  const marks = await mark(network, await hestonQuotes({ expiries: range(0.1, 1.01, 0.05), z: [-8, 3], strikes: 61 }));
  expect(marks.inside).toBeNaN();
  const surface = marksSurface(marks);
  const between = stripsFor(point, { expiries: [0.325, 0.625], z: [-3, 1] });
  expect(await worstError(surface, truth, between)).toBeLessThan(3e-4);
  const [ours, theirs] = await Promise.all([surface, truth].map(({ smiles }) => localVols(smiles, between)));
  ours.forEach((vols, i) => vols.forEach((vol, j) => expect(Math.abs(vol / theirs[i][j] - 1)).toBeLessThan(0.02)));
  const [smile] = await surface.smiles([0.5]);
  expect(Math.sqrt(varianceSwap(smile) / 0.5)).toBeCloseTo(Math.sqrt(totalVariance(point.curve, 0.5) / 0.5), 3);
});

test('smooths mids that are noisy, instead of chasing them', async () => {
  const surface = await marked(await hestonQuotes({ noise: 5e-3 }));
  // The worst mid is 150 bp off.
  expect(await worstError(surface, truth, stripsFor(point, { z: [-4, 1.5] }))).toBeLessThan(60e-4);
});

test.each([1e-3, 0])('gives up a stale quote and names it, with half-spreads of %f', async (halfSpread) => {
  const quotes = await hestonQuotes({ halfSpread });
  const clean = await marked(quotes);
  change(quotes, 4, 20, 1.2);
  const marks = await mark(network, quotes);
  expect(marks.missed).toMatchObject([{ T: quotes.slices[4].T, strike: quotes.slices[4].strikes[20] }]);
  expect(await worstError(marksSurface(marks), clean, stripsFor(point))).toBeLessThan(1e-4);
});

test('marks wide quotes at their mids', async () => {
  const strips = stripsFor({ curve: { kind: 'flat', level: 0.04 } }, { expiries: [0.1, 0.5], z: [-2, 2] });
  const smiles = strips.map(({ logMoneyness }) => ({ vols: logMoneyness.map(() => 0.2) }));
  const surface = await marked(surfaceOf(strips, smiles, { halfSpread: 0.1 }));
  for (const vols of await surface.price(strips)) for (const vol of vols) expect(vol).toBeCloseTo(0.2, 2);
});

test.each([1.05, 0.95])('keeps to six good quotes beside eight that are stale by a factor of %f', async (factor) => {
  const quotes = await hestonQuotes({ halfSpread: 1e-3 });
  const stale = range(17, 25);
  for (const quote of stale) change(quotes, 4, quote, factor);
  const { missed } = await mark(network, quotes);
  expect(missed.map(({ strike }) => strike)).toEqual(stale.map((quote) => quotes.slices[4].strikes[quote]));
});

test('follows a stock before a takeover, whose density is a spike at the bid and a hump far below', async () => {
  const slices = [0.03, 0.07, 0.15, 0.25, 0.5].map((T) => {
    const outcomes = [
      { chance: 0.8, forward: 1.05, deviation: 0.04 * Math.sqrt(T) },
      { chance: 0.2, forward: 0.8, deviation: Math.sqrt(0.01 + 0.09 * T) },
    ];
    const strikes = Float64Array.from(range(0.7, 1.06, 0.025));
    const mid = strikes.map((strike) => {
      const call = sum(outcomes, ({ chance, forward, deviation }) => {
        const timeValue = forward * blackPrice(Math.log(strike / forward), deviation);
        return chance * (Math.max(0, forward - strike) + timeValue);
      });
      return impliedDeviation(Math.log(strike), Math.log(call - Math.max(0, 1 - strike))) / Math.sqrt(T);
    });
    return { T, forward: 1, strikes, mid, bid: mid.map((vol) => 0.99 * vol), ask: mid.map((vol) => 1.01 * vol) };
  });
  const marks = await mark(network, { slices });
  expect(marks.inside).toBeGreaterThan(0.95);
  expect(await surfaceArbitrage(marksSurface(marks), 0.5)).toEqual([]);
});

test('takes the model’s shape where an expiry has one quote', async () => {
  const rough = { params: { H: 0.1, nu: 0.35, rho: -0.7 }, curve: HUMPED };
  const quotes = await quotesFrom(network, rough, {
    expiries: [0.02, 0.25, 2],
    z: [-3, 1.5],
    strikes: 10,
    halfSpread: 1e-3,
  });
  const only = (values) => values.slice(6, 7);
  const { strikes, bid, mid, ask } = quotes.slices[0];
  const thin = { ...quotes.slices[0], strikes: only(strikes), bid: only(bid), mid: only(mid), ask: only(ask) };
  const surface = await marked({ slices: quotes.slices.with(0, thin) });
  const model = modelSurface(network, rough.params, rough.curve);
  // That smile spans 15 vol points.
  expect(await worstError(surface, model, stripsFor(rough, { expiries: [0.02] }))).toBeLessThan(0.006);
});

test('keeps the two peaks of a stock before its earnings', async () => {
  const jump = 0.08;
  const strips = [3, 10, 45].map((days) => ({
    T: days / 365,
    logMoneyness: Float64Array.from(range(-20, 21), (i) => i / 100),
  }));
  const smiles = strips.map(({ T, logMoneyness }) => ({
    vols: logMoneyness.map((k) => {
      const [up, down] = [1 + jump, 1 - jump].map(
        (level) => level * callPrice(k - Math.log(level), 0.4 * Math.sqrt(T)),
      );
      return impliedDeviation(k, Math.log((up + down) / 2 - Math.max(0, -Math.expm1(k)))) / Math.sqrt(T);
    }),
  }));
  const marks = await mark(network, surfaceOf(strips, smiles, { halfSpread: 0.004 }));
  expect(marks.inside).toBe(1);
  const [smile] = await marksSurface(marks).smiles([3 / 365]);
  for (const peak of [-jump, jump]) expect(impliedDensity(smile, peak)).toBeGreaterThan(3 * impliedDensity(smile, 0));
});

test('adds variance by the trading clock between expiries, and evenly without a date', async () => {
  const quotes = await hestonQuotes({ expiries: [7 / 365, 14 / 365], halfSpread: 1e-3 });
  const shareAt = async (market, days, options) => {
    const smiles = await (await marked(market, options)).smiles([7, days, 14].map((day) => day / 365));
    const [first, between, last] = smiles.map((smile) => smile.strikeDerivatives(-0.01).value);
    return (between - first) / (last - first);
  };
  const friday = { ...quotes, quoteTime: '2025-01-03T16:00-05:00' };
  expect(await shareAt(quotes, 9)).toBeCloseTo(2 / 7, 10);
  expect(await shareAt(friday, 9)).toBeCloseTo(0.2 / 5.2, 10);
  const clock = { weekendWeight: 0.5, events: [{ date: '2025-01-13', weight: 5 }] };
  expect(await shareAt(friday, 10, { clock })).toBeCloseTo(6 / 10, 10);
});

test('gives two slices of one time one smile', async () => {
  const { slices } = await hestonQuotes({ expiries: [0.1, 0.1, 0.5], halfSpread: 1e-3 });
  const marks = await mark(network, { slices });
  expect([marks.splines.length, marks.inside]).toEqual([2, 1]);
});

test('has the strike derivatives of its own vols, also when a what-if carries it', async () => {
  const surface = await marked(await hestonQuotes({ halfSpread: 1e-3 }));
  const [from, to] = [-0.7, -0.4].map((rho) => modelSurface(network, { H: 0.1, nu: 0.3, rho }, HUMPED));
  for (const { price, smiles } of [surface, whatIfSurface(surface, from, to)]) {
    for (const smile of await smiles([0.001, 0.3, 5])) {
      for (const z of [-20, -2.1, 0.05, 1.3, 7]) {
        const { T } = smile;
        const [k, step] = [z, 1e-3].map((size) => size * 0.14 * Math.sqrt(T));
        const [vols] = await price([{ T, logMoneyness: Float64Array.of(k - step, k, k + step) }]);
        const [below, at, above] = vols.map((vol) => vol * vol * T);
        const { value, slope, curvature } = smile.strikeDerivatives(k);
        expect(value / at).toBeCloseTo(1, 12);
        expect(slope).toBeCloseTo((above - below) / (2 * step), 6);
        expect(curvature).toBeCloseTo((above - 2 * at + below) / step ** 2, 3);
      }
    }
  }
});

test('has no arbitrage at any strike or time, however bad the quotes are', async () => {
  const faults = fc.record({
    seed: fc.nat(1e6),
    strikes: fc.constantFrom(2, 5, 30),
    noise: fc.constantFrom(0, 0.002, 0.015),
    halfSpread: fc.constantFrom(0, 1e-5, 0.003),
    level: fc.constantFrom(0.3, 1, 5),
    wrongExpiry: fc.constantFrom(0.5, 1, 2),
  });
  const property = fc.asyncProperty(faults, async ({ level, wrongExpiry, ...grid }) => {
    const random = new Random(grid.seed);
    const expiries = range(1 + random.index(8))
      .map(() => random.logUniform(0.002, 3))
      .sort((a, b) => a - b);
    const quotes = await hestonQuotes({ ...grid, expiries, z: [random.uniform(-6, -1), random.uniform(-0.5, 2)] });
    const wrong = random.index(expiries.length);
    quotes.slices.forEach(({ mid }, j) =>
      mid.forEach((_, i) =>
        change(quotes, j, i, level * (j === wrong ? wrongExpiry : 1) * (random.uniform() < 0.05 ? 2 : 1)),
      ),
    );
    const surface = await marked(quotes);
    expect(await surfaceArbitrage(surface, 0.5)).toEqual([]);
    for (let draw = 0; draw < 40; draw++) {
      const T = random.logUniform(1e-4, 30);
      const [smile, later] = await surface.smiles([T, 1.001 * T]);
      const ks = range(100).map(() => smile.vol(0) * Math.sqrt(T) * Math.sinh(random.uniform(-7, 7)));
      const isSound = (k) =>
        densityRatio(smile.strikeDerivatives(k), k) > 0.002 &&
        later.strikeDerivatives(k).value > smile.strikeDerivatives(k).value;
      expect(ks.filter((k) => !isSound(k))).toEqual([]);
    }
  });
  await fc.assert(property, { seed: 12, numRuns: 60 });
});

test('refuses what it cannot mark or answer', async () => {
  await expect(mark(network, { slices: [] })).rejects.toMatchObject({ code: 'no-quotes' });
  const quotes = await hestonQuotes({ expiries: [0.5] });
  await expect(mark(network, { slices: [{ ...quotes.slices[0], T: 1e6 }] })).rejects.toThrow('limit of 200');
  const surface = await marked(quotes);
  for (const T of [0, NaN, 201]) await expect(surface.smiles([T])).rejects.toMatchObject({ code: 'bad-expiry' });
});
