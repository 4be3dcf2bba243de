import { expect, test } from 'vitest';
import { totalVariance } from '../../curves/curve';
import { jumpsIn, varianceRate } from '../../models/jumps/parameters';
import { modelById, switchJumps } from '../../models/registry';
import { loadNetwork } from '../../node/load';
import { modelRatios } from '../../pricing/spot-response';
import { quotesFrom, typicalPoint } from '../../testing/markets';
import { calibrate } from '../calibrate';
import { chooseModel } from '../choice';

test('a held fit nears a ratio that the quotes do not show, the more so the better that is known, and pays in fit error', async () => {
  const network = await loadNetwork('bergomi1f');
  const point = typicalPoint(network.model);
  const surface = await quotesFrom(network, point, { expiries: [0.1, 0.25, 0.5, 1], noise: 0.003, halfSpread: 0.003 });
  const [own] = await modelRatios(network, point, [0.25]);
  const heldTo = async (ratio, error) =>
    (await calibrate(network, surface, { curve: 'parametric', ratios: [{ T: 0.25, ratio, error }] })).heldRatios;

  const [loose, tight, agreeing] = [
    await heldTo(own - 0.4, 0.3),
    await heldTo(own - 0.4, 0.05),
    await heldTo(own, 0.05),
  ];
  expect(loose.ratios[0]).toBeLessThan(loose.freeRatios[0]);
  expect(tight.ratios[0]).toBeLessThan(loose.ratios[0] - 0.1);
  expect(tight.error).toBeGreaterThan(loose.error);
  expect(agreeing.error / agreeing.freeError).toBeLessThan(1.02);
});

test('a held fit does not buy its ratio with a huge, rare jump that lifts the variance swaps', async () => {
  const network = await loadNetwork(switchJumps('bergomi1f', true));
  const { params, curve } = typicalPoint(network.model);
  const point = { params: { ...params, downRate: 0.02, downSize: 0.5 }, curve };
  const surface = await quotesFrom(network, point, {
    expiries: [0.05, 0.1, 0.25],
    noise: 0.003,
    halfSpread: 0.003,
  });
  const swapVol = ({ params, curve }) => Math.sqrt(4 * totalVariance(curve, 0.25) + varianceRate(jumpsIn(params)));
  const free = await calibrate(network, surface);
  const held = await calibrate(network, surface, { ratios: [{ T: 0.25, ratio: 0.3, error: 0.2 }] });
  expect(held.heldRatios.ratios[0]).toBeLessThan(held.heldRatios.freeRatios[0] - 0.1);
  expect(Math.abs(swapVol(held) - swapVol(free))).toBeLessThan(0.01);
});

test('the advice passes over the best fit where that was a far worse hedge', () => {
  const candidate = (id, error, share) => ({ model: modelById(id), misfit: { error }, hedge: share && { share } });
  expect(chooseModel([candidate('rheston', 0.003), candidate('rbergomi', 0.002)]).chosen.model.id).toBe('rbergomi');
  const { chosen, reason } = chooseModel([candidate('rheston', 0.003, 0.9), candidate('rbergomi', 0.002, 3)]);
  expect(chosen.model.id).toBe('rheston');
  expect(reason).toMatch(/fits to 20.0 bp, but its delta left 3.00\.$/);
  expect(chooseModel([candidate('rheston', 0.003, 1.5), candidate('rbergomi', 0.002, 1.6)]).reason).toMatch(
    /Hedge by the market’s rule/,
  );
});
