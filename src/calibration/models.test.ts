/** The suite that every registered model passes. */
import { statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { PAPER_TIMES } from '../curves/parameters';
import { Random } from '../math/random';
import { ALL_MODELS, switchJumps } from '../models/registry';
import { errorAt } from '../network/file';
import { loadNetwork } from '../node/load';
import { modelArbitrage } from '../pricing/arbitrage';
import { priceByNetwork } from '../pricing/price';
import { EXPIRIES, HUMPED, quotesFrom, stripsFor, typicalPoint } from '../testing/markets';
import { calibrate } from './calibrate';
import { networkTerm } from './terms/network-term';
import { NormalEquations } from './solver/normal-equations';
import { FitSpace } from './search/space';
import { derivativesOf } from './search/chain-rule';

const CURVES = {
  flat: { kind: 'flat', level: 0.05 },
  parametric: HUMPED,
  adjusted: { ...HUMPED, kind: 'adjusted', times: EXPIRIES, factors: EXPIRIES.map(() => 1) },
  piecewise: { kind: 'piecewise', times: PAPER_TIMES, levels: [0.03, 0.04, 0.035, 0.05, 0.045, 0.06, 0.07, 0.06] },
  'per-expiry': { kind: 'piecewise', times: EXPIRIES, levels: EXPIRIES.map((T, i) => 0.04 + 0.01 * (T + (i % 2))) },
};

/** The parameters that an index's smiles hardly see. The joint fit's test recovers them from the VIX. */
const IDLE = { bergomi2f: ['mix', 'ratio'] };

/**
 * What a network may miss by, where labels on paths leave more than 5 bp. This one's weights state an RMSE of 37 bp.
 * Where its density is near zero, that error can leave a butterfly below zero, by at most this share of the forward.
 */
const COARSER = { pdv: { error: 3e-3, paths: 32_768, butterfly: 2e-6 } };

describe.each(ALL_MODELS)('$label', async (model) => {
  const network = await loadNetwork(model.id);
  const choices = model.ownCurve || model.diffusion ? ['adjusted'] : Object.keys(CURVES);
  const determined = model.parameters.filter(({ name }) => !IDLE[switchJumps(model.id, false)]?.includes(name));

  test('the weights are under 500 kB and state their error', () => {
    expect(statSync(`public/networks/${switchJumps(model.id, false)}.json`).size).toBeLessThan(500_000);
    expect(errorAt(network.file, typicalPoint(model).params).rmse).toBeGreaterThan(0);
  });

  test('the network agrees with the exact pricer', async () => {
    const point = typicalPoint(model);
    const strips = stripsFor(point, { expiries: [0.02, 0.3, 1.5], strikes: 7 });
    const { error = 5e-4, paths } = COARSER[switchJumps(model.id, false)] ?? {};
    const exact = await model.exact(point.params, point.curve, strips, { paths });
    (await priceByNetwork(network, point.params, point.curve, strips)).forEach((vols, strip) =>
      vols.forEach((vol, i) => {
        const { errors } = exact[strip];
        // 1 bp for a Fourier model, and 0.3 more for the average over jumps. Monte Carlo labels allow 5 bp, and the check has its own error.
        expect(Math.abs(vol - exact[strip].vols[i])).toBeLessThan(
          errors ? error + 3 * errors[i] : model.diffusion ? 1.3e-4 : 1e-4,
        );
      }),
    );
  });

  describe.each(choices)('%s curve', (choice) => {
    const point = typicalPoint(model, CURVES[choice]);
    const space = new FitSpace(model, point.curve, {}, EXPIRIES.at(-1));
    const targets = stripsFor(point).map((strip) => ({
      ...strip,
      vols: new Array(13).fill(0.2),
      weights: new Array(13).fill(0.01),
      remainder: 0,
    }));
    async function equationsAt(xs, combinations) {
      const trials = xs.map((x) => ({
        ...space.decode(x),
        x,
        derivatives: derivativesOf(space, space.decode(x)),
        equations: new NormalEquations(x.length),
      }));
      await networkTerm(network, targets, combinations)(trials);
      return trials.map(({ equations }) => equations);
    }

    test('the gradient matches finite differences', async () => {
      // An adjusted curve's factors are moved off 1.
      const x = space
        .encode(point)
        .map((value, p) => (p < space.beforeSteps ? value : value * (1 + 0.2 * Math.sin(p))));
      const [centre] = await equationsAt([x]);
      for (let p = 0; p < x.length; p++) {
        const step = 0.01 * Math.min(2, Math.abs(x[p]));
        const [up, down] = await equationsAt([x.with(p, x[p] + step), x.with(p, x[p] - step)]);
        // The gradient's natural size is √(cost × curvature). Float32 leaves 1e-8 of noise in each cost.
        // The jumps' derivatives are those of the true average, which its few points miss a little.
        const allowed = (model.diffusion ? 1e-2 : 2e-3) * Math.sqrt(centre.cost * centre.hessian(p, p)) + 1e-8 / step;
        expect(Math.abs((up.cost - down.cost) / (4 * step) - centre.gradient[p])).toBeLessThan(allowed);
      }
    });

    test('a few combinations of the residuals keep the cost and its gradient, and nearly all the curvature', async () => {
      const x = space.encode(point);
      const [[few], [all]] = [await equationsAt([x]), await equationsAt([x], Infinity)];
      expect(few.cost / all.cost).toBeCloseTo(1, 10);
      x.forEach((_, p) => {
        expect((few.gradient[p] - all.gradient[p]) / Math.sqrt(all.cost * all.hessian(p, p))).toBeCloseTo(0, 4);
        expect(few.hessian(p, p) / all.hessian(p, p)).toBeGreaterThan(0.9);
      });
    });

    test.each(['equal', 'spread'])('clean quotes give their parameters back under %s weights', async (weights) => {
      const fit = await calibrate(network, await quotesFrom(network, point, { strikes: 40 }), {
        curve: choice,
        weights,
      });
      expect(fit.stopReason).toBe('converged');
      expect(fit.rmse).toBeLessThan(model.parameters.some(({ leeway }) => leeway) ? 5e-5 : 1e-5);
      // Each starts 15% away. One that has a prior lies in a flat valley, where the fit stops sooner.
      for (const { name, leeway } of determined)
        expect(Math.abs(fit.params[name] / point.params[name] - 1), name).toBeLessThan(leeway ? 0.05 : 0.005);
    });
  });

  test('noisy quotes give parameters within four standard errors, which are small, and no arbitrage', async () => {
    const point = typicalPoint(model);
    const fit = await calibrate(
      network,
      await quotesFrom(network, point, { strikes: 30, noise: 0.002, halfSpread: 0.003 }),
    );
    for (const [name, value] of Object.entries(point.params)) {
      expect(Math.abs(fit.params[name] - value)).toBeLessThan(4 * fit.standardErrors[name]);
    }
    for (const { name, min, max } of determined) expect(fit.standardErrors[name], name).toBeLessThan(0.1 * (max - min));
    expect(await modelArbitrage(network, fit.params, fit.curve)).toEqual([]);
  });

  test.skipIf(model.diffusion)('fits to rough markets of another shape have no arbitrage', async () => {
    const random = new Random(7);
    const source = await loadNetwork('rheston');
    for (let day = 0; day < 5; day++) {
      const level = random.logUniform(0.02, 0.2);
      const params = { H: random.uniform(0.02, 0.3), nu: random.uniform(0.25, 0.6), rho: random.uniform(-0.85, -0.55) };
      const curve = {
        ...HUMPED,
        beta0: level,
        beta1: level * random.uniform(-0.6, 2),
        tau1: random.logUniform(0.05, 1),
      };
      const fit = await calibrate(network, await quotesFrom(source, { params, curve }, { noise: 0.002, seed: day }));
      const violations = await modelArbitrage(network, fit.params, fit.curve);
      const allowed = COARSER[model.id]?.butterfly ?? 0;
      expect(violations.filter(({ kind, size }) => kind !== 'butterfly' || size > allowed)).toEqual([]);
    }
  });
});
