import { range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { loadNetwork } from '../node/load';
import { priceStrips } from './price';
import { spotResponse } from './spot-response';

const FLAT = { kind: 'flat', level: 0.04 };
const initial = ({ model }) => Object.fromEntries(model.parameters.map(({ name, initial }) => [name, initial]));
const at = (T, ...ks) => [{ T, logMoneyness: Float64Array.from(ks) }];

async function ratioOf(network, params, curve, T) {
  const [[response]] = await spotResponse(network, { params, curve })(at(T, 0));
  const [{ vols }] = await priceStrips(network, params, curve, at(T, -0.005, 0.005));
  return 1 + response / ((vols[1] - vols[0]) / 0.01);
}

test.each([0.1, 0.4])('with little vol of vol, rough Bergomi’s ratio is H + 3/2 for H = %s', async (H) => {
  // Fukasawa's limit, which holds to first order in the vol of vol.
  const ratio = await ratioOf(await loadNetwork('rbergomi'), { H, eta: 0.5, rho: -0.7 }, FLAT, 0.25);
  expect(Math.abs(ratio - (H + 1.5))).toBeLessThan(0.06);
});

test.each(['rheston', 'rbergomi', 'bergomi2f'])(
  '%s has the same ratio before a weekend as before a weekday',
  async (id) => {
    const network = await loadNetwork(id);
    const weekWithWeekendOn = (first) => ({
      kind: 'piecewise',
      times: [...range(1, 8).map((day) => day / 365), 1],
      levels: [...range(7).map((day) => (day === first || day === first + 1 ? 0.004 : 0.0544)), 0.04],
    });
    const [friday, monday] = await Promise.all(
      [0, 4].map((first) => ratioOf(network, initial(network), weekWithWeekendOn(first), 0.25)),
    );
    expect(Math.abs(friday - monday)).toBeLessThan(0.05);
  },
);

test('with jumps, the response is the regression over diffusion and jumps together', async () => {
  const network = await loadNetwork('rheston+jumps');
  const params = { ...initial(network), downRate: 3, downSize: 0.04, upRate: 1, upSize: 0.02 };
  const [[response]] = await spotResponse(network, { params, curve: FLAT })(at(0.5, 0));

  // The same by the midpoint rule. With no jumps counted, the network's own response is the diffusion's.
  const unaware = Object.create(network, { model: { value: { ...network.model, diffusion: undefined } } });
  unaware.smiles = (...terms) => network.smiles(...terms);
  const [[diffusing]] = await spotResponse(unaware, { params, curve: FLAT })(at(0.5, 0));
  const jumps = [
    { rate: 3, size: -0.04 },
    { rate: 1, size: 0.02 },
  ].flatMap(({ rate, size }) => range(0.05, 12, 0.1).map((x) => ({ jump: size * x, rate: 0.1 * rate * Math.exp(-x) })));
  const [{ vols }] = await priceStrips(network, params, FLAT, at(0.5, 0, ...jumps.map(({ jump }) => -jump)));
  const covariance = 0.04 * diffusing + sum(jumps, ({ jump, rate }, i) => rate * jump * (vols[i + 1] - vols[0]));
  const variance = 0.04 + sum(jumps, ({ jump, rate }) => rate * jump * jump);
  expect(Math.abs(response - covariance / variance)).toBeLessThan(0.005);
  expect(response - diffusing).toBeGreaterThan(0.05);
});
