import { describe, expect, test } from 'vitest';
import { AVERAGE_COUNT, curveAverages } from '../../curves/averages';
import { backboneOf, forwardVariance, meanTotalVariance, totalVariance } from '../../curves/curve';
import { evenGrid } from '../../math/interpolate';
import { loadNetwork } from '../../node/load';
import { modelArbitrage } from '../../pricing/arbitrage';
import { HUMPED, quotesFrom, typicalPoint } from '../../testing/markets';
import { describeAnchoring } from '../report/anchoring';
import { calibrate } from '../calibrate';
import { chooseModel } from '../choice';
import { modelById } from '../../models/registry';

const network = await loadNetwork('rheston');
const { params } = typicalPoint(network.model);
const STEPPED = { ...HUMPED, kind: 'adjusted', times: [0.02, 0.05, 0.3], factors: [0.6, 3, 1.1] };

describe('an adjusted curve', () => {
  const times = evenGrid(1e-4, 1, 10_000);
  const fine = {
    kind: 'piecewise',
    times: [...times],
    levels: [...times.map((t) => forwardVariance(STEPPED, t - 5e-5))],
  };

  test('has the integrals of the same curve in fine steps', () => {
    for (const [from, to] of [
      [0.01, 0.01],
      [0.01, 0.04],
      [0.03, 0.9],
      [0.7, 0.7],
    ]) {
      expect(meanTotalVariance(STEPPED, from, to) / meanTotalVariance(fine, from, to)).toBeCloseTo(1, 5);
    }
  });

  test.each([1, 0.5])('has their averages of the power %s', (power) => {
    const [own, expected] = [STEPPED, fine].map((curve) => {
      const averages = new Float64Array(AVERAGE_COUNT);
      curveAverages(curve, 0.06, power, averages);
      return averages;
    });
    own.forEach((value, k) => expect(value / expected[k]).toBeCloseTo(1, 3));
  });
});

describe('the default fit', () => {
  test('has a backbone that follows years which have only a few wide quotes', async () => {
    const expiries = [0.02, 0.04, 0.06, 0.1, 0.15, 0.25, 0.5, 1, 2, 4, 6];
    const curve = { kind: 'piecewise', times: [0.1, 0.5, 1, 2, 4, 6], levels: [0.02, 0.03, 0.04, 0.05, 0.07, 0.09] };
    const quotes = await quotesFrom(network, { params, curve }, { expiries, noise: 0.003, halfSpread: 0.001 });
    for (const { T, bid, ask } of quotes.slices) bid.forEach((_, i) => ((bid[i] -= 0.008 * T), (ask[i] += 0.008 * T)));
    const fit = await calibrate(network, quotes);
    // Eq. (4) bends the other way, so it cannot meet these steps exactly.
    for (const factor of fit.curve.factors.slice(-4)) expect(Math.abs(Math.log(factor))).toBeLessThan(Math.log(1.25));
  });

  test('gives a dated event its own day, and not to the backbone', async () => {
    const flat = { kind: 'parametric', beta0: 0.12, beta1: 0, beta2: 0, tau1: 1, tau2: 0.1 };
    const curve = { ...flat, kind: 'adjusted', times: [19 / 365, 20 / 365, 2], factors: [1, 20, 1] };
    const days = [7, 14, 21, 28, 35, 49, 140, 357];
    const grid = { expiries: days.map((day) => day / 365), z: [-2, 2], noise: 0.004, halfSpread: 0.005 };
    const { slices } = await quotesFrom(network, { params, curve }, grid);
    const stamp = (day) => new Date(Date.UTC(2016, 0, 29 + day, 16)).toISOString().slice(0, 16) + '-05:00';
    const market = { quoteTime: stamp(0), slices: slices.map((slice, i) => ({ ...slice, expiry: stamp(days[i]) })) };
    const fit = await calibrate(network, market, { eventDates: ['2016-02-18'] });
    expect(totalVariance(fit.curve, 19 / 365) / totalVariance(curve, 19 / 365)).toBeCloseTo(1, 0.7);
  });

  test('meets the money through earnings, which the parametric curve cannot, and keeps them out of its backbone', async () => {
    const expiries = [0.003, 0.02, 0.04, 0.06, 0.08, 0.1, 0.2, 0.5, 1];
    const flat = { kind: 'parametric', beta0: 0.12, beta1: 0, beta2: 0, tau1: 1, tau2: 0.1 };
    const curve = { ...flat, kind: 'adjusted', times: [0.04, 0.06, 1], factors: [1, 4, 1] };
    const quotes = await quotesFrom(network, { params, curve }, { expiries, z: [-2, 2], halfSpread: 0.003 });
    const worstMiss = ({ slices }) =>
      Math.max(...slices.map(({ vols }, i) => Math.abs(vols[6] / quotes.slices[i].mid[6] - 1)));
    const fit = await calibrate(network, quotes);
    expect(worstMiss(fit)).toBeLessThan(0.003);
    expect(worstMiss(await calibrate(network, quotes, { curve: 'parametric' }))).toBeGreaterThan(0.05);
    expect(fit.curve.factors[3]).toBeCloseTo(4, 0);
    expect(forwardVariance(backboneOf(fit.curve), 0.05)).toBeCloseTo(0.12, 2);
  });

  test('meets the money where the wings, which the model cannot follow, would set the level', async () => {
    const quotes = await quotesFrom(network, { params, curve: HUMPED }, { strikes: 41, z: [-2, 2] });
    const { mid, bid, ask } = quotes.slices[0];
    mid.forEach((vol, i) => (bid[i] = ask[i] = mid[i] = vol * (1 + 0.3 * Math.tanh(((i - 20) / 6) ** 2))));
    const missOf = async (curve) => (await calibrate(network, quotes, { curve })).slices[0].vols[20] / mid[20] - 1;
    expect(await missOf('per-expiry')).toBeGreaterThan(0.06);
    expect(await missOf(undefined)).toBeLessThan(0.045);
  });

  test('flattens a step that is too deep for rough Heston', async () => {
    const expiries = [0.02, 0.05, 0.1, 0.11, 0.2, 0.5];
    const levels = expiries.map((_, i) => (i === 3 ? 0.008 : 0.04));
    const point = { params: { H: 0.2, nu: 0.5, rho: -0.8 }, curve: { kind: 'piecewise', times: expiries, levels } };
    const quotes = await quotesFrom(network, point, { expiries, z: [-2, 0.3], noise: 0.003, halfSpread: 0.01 });
    const violations = async (curve) => {
      const fit = await calibrate(network, quotes, { curve });
      return (await modelArbitrage(network, fit.params, fit.curve)).length;
    };
    expect(await violations('per-expiry')).toBeGreaterThan(0);
    expect(await violations(undefined)).toBe(0);
  });

  test('holds a factor and a term of the backbone', async () => {
    const quotes = await quotesFrom(network, { params, curve: HUMPED });
    const { curve } = await calibrate(network, quotes, { fixed: { factor3: 1.2, beta0: 0.05 } });
    expect([curve.factors[2], curve.beta0]).toEqual([1.2, 0.05]);
    expect(totalVariance(curve, 2.4) / totalVariance(HUMPED, 2.4)).toBeCloseTo(1, 2);
  });
});

describe('a prior', () => {
  test('settles the parameters that quotes leave idle, and names them', async () => {
    const rich = await loadNetwork('bergomi2f');
    const truth = typicalPoint(rich.model);
    const quotes = await quotesFrom(rich, { ...truth, params: { ...truth.params, mix: 0 } }, { noise: 0.002 });
    const fit = await calibrate(rich, quotes, { fixed: { mix: 0 } });
    const idle = fit.flags.filter(({ code }) => code === 'idle').map(({ parameter }) => parameter);
    expect(idle).toContain('ratio');
    expect(idle).not.toContain('eta2');
    expect(Math.abs(fit.params.ratio - 0.35)).toBeLessThan(0.25);
  });
});

describe('an anchored fit', () => {
  const dayOf = (seed, changes, noise = 0.004) =>
    quotesFrom(network, { params: { ...params, ...changes }, curve: HUMPED }, { noise, seed, strikes: 5 });

  test.each(['adjusted', 'parametric'])('with the %s curve is steadier at little cost', async (curve) => {
    // An anchor is weighed by the fit error, so these days are as far from the model as real ones.
    const noisy = (day) => dayOf(day, {}, 0.007);
    let anchor = await calibrate(network, await noisy(0), { curve });
    const reports = [];
    for (let day = 1; day < 6; day++)
      reports.push((anchor = await calibrate(network, await noisy(day), { curve, anchor })).anchoring);
    const total = (name) => reports.reduce((sum, report) => sum + report[name], 0);
    expect(total('move')).toBeLessThan(0.9 * total('freeMove'));
    expect(total('curveMove')).toBeLessThan(0.5 * total('freeCurveMove'));
    expect(total('error')).toBeLessThan(1.06 * total('freeError'));
    expect(describeAnchoring(reports)).toMatch(
      /move \d+% less than a free fit’s, and the curve’s \d+% less\. The fit error is [\d.]+ bp against [\d.]+\./,
    );
  });

  test('follows a real move', async () => {
    const anchor = await calibrate(network, await dayOf(0));
    const fit = await calibrate(network, await dayOf(1, { rho: -0.4 }), { anchor });
    expect(Math.abs(fit.params.rho + 0.4)).toBeLessThan(0.06);
  });
});

describe('the choice of a model', () => {
  const candidates = (errors) =>
    Object.entries(errors).map(([id, bp]) => ({
      model: modelById(id),
      misfit: { error: bp / 1e4, nearMoney: 0.002, wings: bp / 2e3 },
    }));

  test('takes more parameters where they pay', () => {
    expect(chooseModel(candidates({ rheston: 55, heston: 70, 'bergomi2f+jumps': 11 })).reason).toBe(
      'Use Two-factor Bergomi with jumps: its fit error, 11.0 bp, is 80% below that of the best simpler model, Rough Heston, above all in the wings.',
    );
  });

  test('and fewer where they do not', () => {
    const { chosen, reason } = chooseModel(candidates({ rheston: 20, 'bergomi2f+jumps': 19 }));
    expect(chosen.model.id).toBe('rheston');
    expect(reason).toMatch(/gains only 5% with 13 parameters against 3/);
  });
});
