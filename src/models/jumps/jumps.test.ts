import { sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blackPrice, impliedDeviation } from '../../math/black';
import { Random } from '../../math/random';
import { standardError } from '../../math/statistics';
import { loadNetwork } from '../../node/load';
import { parseCases } from '../../pricing/cases';
import { priceByNetwork, priceExactly } from '../../pricing/price';
import { modelById } from '../registry';
import { asCase } from '../setting';
import { JumpAverage } from './average';
import { netJumps } from './law';
import { compensation } from './parameters';
import { withJumps } from './with-jumps';

const curve = { kind: 'flat', level: 0.03 };
const DIFFUSION = { H: 0.1, nu: 0.35, rho: -0.7 };
const JUMPS = { downRate: 0.8, downSize: 0.1, upRate: 0.5, upSize: 0.06 };
const stripAt = (T) => ({ T, logMoneyness: Float64Array.from([-8, -3, -1, 0, 1, 3], (z) => z * Math.sqrt(0.03 * T)) });

test('the net jumps’ law sums to 1, and with the drift keeps the forward at 1', () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const anyJumps = fc.record({
    downRate: between(0, 20),
    downSize: between(0.005, 2),
    upRate: between(0, 20),
    upSize: between(0.005, 0.2),
  });
  const property = fc.property(anyJumps, between(0.001, 3), (jumps, T) => {
    const law = netJumps(jumps, T);
    const growth = (n) => (n < 0 ? (1 + jumps.downSize) ** n : (1 - jumps.upSize) ** -n);
    expect(sum(law)).toBeCloseTo(1, 4);
    // A forward that rests on far fewer jumps down than usual needs none of the cut tail.
    expect(
      sum(law, (chance, i) => chance * growth(i - (law.length >> 1))) * Math.exp(compensation(jumps) * T),
    ).toBeCloseTo(1, 3);
  });
  fc.assert(property, { seed: 1 });
});

test('on Black’s model, the average agrees with drawn jumps', () => {
  const [T, deviation, random] = [0.7, 0.15, new Random(1)];
  const total = (rate, size) => {
    let jumps = 0;
    for (let t = -Math.log(random.uniform()) / rate; t < T; t -= Math.log(random.uniform()) / rate)
      jumps -= size * Math.log(random.uniform());
    return jumps;
  };
  const moves = Array.from({ length: 100_000 }, () => compensation(JUMPS) * T + total(0.5, 0.06) - total(0.8, 0.1));
  const average = new JumpAverage(JUMPS, T, () => deviation, 8);
  for (const k of [-0.6, -0.2, 0, 0.3]) {
    const payoffs = moves.map(
      (y) => Math.exp(y) * blackPrice(k - y, deviation) + Math.max(0, (k < 0 ? -1 : 1) * (Math.exp(y) - Math.exp(k))),
    );
    expect(Math.abs(average.price(k) - sum(payoffs) / payoffs.length)).toBeLessThan(4 * standardError(payoffs));
  }
});

test('the price’s derivatives match finite differences', () => {
  const priceUnder = (jumps) => new JumpAverage(jumps, 0.4, (k) => 0.12 * Math.hypot(1, 2 * k - 0.2), 12);
  const slopes = new Float64Array(4);
  for (const k of [-0.5, -0.05, 0.02, 0.25]) {
    const average = priceUnder(JUMPS);
    average.price(k);
    average.derivatives(k, slopes);
    Object.entries(JUMPS).forEach(([name, value], i) => {
      const [up, down] = [1.001, 0.999].map((scale) => priceUnder({ ...JUMPS, [name]: scale * value }).price(k));
      expect(slopes[i] / ((up - down) / (0.002 * value))).toBeCloseTo(1, 2);
    });
  }
});

test.each([
  ['rare crashes', { downRate: 0.005, downSize: 1.8, upRate: 0.05, upSize: 0.05 }],
  ['many small jumps', { downRate: 7, downSize: 0.025, upRate: 3, upSize: 0.02 }],
  ['no jumps up', { ...JUMPS, upRate: 0, upSize: 0 }],
])('with %s, the network’s average agrees with the transform to 1 bp', async (_, jumps) => {
  const network = await loadNetwork('rheston+jumps');
  const [params, strips] = [{ ...DIFFUSION, ...jumps }, [0.004, 0.1, 2].map(stripAt)];
  const exact = await priceExactly(network.model, params, curve, strips);
  (await priceByNetwork(network, params, curve, strips)).forEach((vols, strip) =>
    vols.forEach((vol, i) => expect(Math.abs(vol - exact[strip].vols[i])).toBeLessThan(1e-4)),
  );
});

test('a model without a transform averages its own exact smile', async () => {
  // Without vol of vol and with β = 1, SABR is Black's model.
  const strip = stripAt(0.3);
  const params = { alpha: 0.2, beta: 1, nu: 0.001, rho: 0, ...JUMPS };
  const [{ vols }] = await priceExactly(modelById('sabr+jumps'), params, undefined, [strip]);
  const black = new JumpAverage(JUMPS, 0.3, () => 0.2 * Math.sqrt(0.3), 12);
  strip.logMoneyness.forEach((k, i) =>
    expect(vols[i]).toBeCloseTo(impliedDeviation(k, Math.log(black.price(k))) / Math.sqrt(0.3), 5),
  );
});

test('past a simulated smile’s last strike, the part of a price that jumps do not make counts as error', async () => {
  const blackUpTo = (last) =>
    withJumps({
      ...modelById('rbergomi'),
      exact: async (_, __, strips) =>
        strips.map(({ logMoneyness }) => ({
          vols: logMoneyness.map((k) => (k <= last ? 0.1 : NaN)),
          errors: logMoneyness.map(() => 0),
        })),
    });
  const params = { H: 0.1, eta: 1, rho: -0.7, downRate: 0.02, downSize: 0.03, upRate: 0.006, upSize: 0.2 };
  const strips = [{ T: 0.08, logMoneyness: Float64Array.of(0.07, 0.1) }];
  const [whole] = await blackUpTo(Infinity).exact(params, curve, strips);
  const [{ vols, errors }] = await blackUpTo(0.06).exact(params, curve, strips);
  expect(vols[0]).toBeNaN();
  expect(vols[1]).toBeCloseTo(whole.vols[1], 10);
  expect(errors[1] - whole.errors[1]).toBeGreaterThan(1e-4);
});

test('a strike beyond the network’s domain has a vol only if the jumps make its price', async () => {
  const network = await loadNetwork('rheston+jumps');
  const far = [{ T: 0.002, logMoneyness: Float64Array.of(-0.4) }];
  const [[withJumps]] = await priceByNetwork(network, { ...DIFFUSION, ...JUMPS }, curve, far);
  const [{ vols }] = await priceExactly(network.model, { ...DIFFUSION, ...JUMPS }, curve, far);
  expect(withJumps).toBeCloseTo(vols[0], 3);
  const [[without]] = await priceByNetwork(network, { ...DIFFUSION, ...JUMPS, downRate: 0 }, curve, far);
  expect(without).toBeNaN();
});

test('a case keeps its jumps in a field of their own, and reads back', () => {
  const setting = { model: 'rheston+jumps', params: { ...DIFFUSION, ...JUMPS }, curve };
  expect(asCase(setting)).toEqual({ model: 'rheston', params: DIFFUSION, jumps: JUMPS, curve });
  const [read] = parseCases(JSON.stringify({ ...asCase(setting), points: [[1, 1]] }));
  expect({ model: read.model.id, params: read.params, curve: read.curve }).toEqual(setting);
  const [refused] = parseCases(
    JSON.stringify({ ...asCase(setting), jumps: { ...JUMPS, upSize: 1 }, points: [[1, 1]] }),
  );
  expect(refused.message).toMatch(/upSize is 1/);
});
