import { beforeAll, expect, test } from 'vitest';
import { Random } from '../../math/random';
import { useWasm } from '../../node/wasm';
import { shipped } from '../../testing/perceptrons';
import { BARRIER_NETWORK, networkHits } from './network';
import { blackHits, simulateHits } from './hits';

beforeAll(useWasm);

const ROUGH = {
  params: { H: 0.1, eta: 1.9, rho: -0.8 },
  curve: { kind: 'flat', level: 0.04 },
  T: 1,
  logBarriers: Float64Array.of(0.98, 0.9, 0.8, 0.6).map(Math.log),
};

function expectWithinErrors({ probabilities, errors }, expected, slack = 0) {
  probabilities.forEach((chance, i) => expect(Math.abs(chance - expected[i])).toBeLessThan(4 * errors[i] + slack));
}

test('the Black–Scholes formula is the integral of the first-passage density', () => {
  const [barrier, vol, slices] = [Math.log(0.85), 0.3, 20_000];
  let integral = 0;
  for (let t = 0.5 / slices; t < 1; t += 1 / slices) {
    const exponent = -((barrier + (vol * vol * t) / 2) ** 2) / (2 * vol * vol * t);
    integral += (-barrier * Math.exp(exponent)) / (vol * Math.sqrt(2 * Math.PI * t ** 3)) / slices;
  }
  const [chance] = blackHits({ curve: { kind: 'flat', level: vol ** 2 }, T: 1, logBarriers: [barrier] });
  expect(chance).toBeCloseTo(integral, 7);
});

test.each([8, 128])('at η = 0 the pricer matches Black–Scholes on %i steps, under any curve', async (steps) => {
  const curve = { kind: 'piecewise', times: [0.3, 1], levels: [0.11, 0.01] };
  const hits = await simulateHits({ ...ROUGH, params: { ...ROUGH.params, eta: 0 }, curve }, { steps });
  expectWithinErrors(hits, blackHits(ROUGH));
  expect(Math.max(...hits.errors)).toBeLessThan(0.003);
});

test('at H = ½ it matches a plain simulation of lognormal vol', async () => {
  const [eta, rho, paths, steps] = [1.5, -0.7, 12_000, 250];
  const random = new Random(9);
  const chances = new Float64Array(ROUGH.logBarriers.length);
  for (let path = 0; path < paths; path++) {
    let [level, variance, lowest] = [0, 0.04, 0];
    for (let step = 0; step < steps; step++) {
      const [shock, deviation] = [random.normal(), Math.sqrt(variance / steps)];
      level += deviation * (rho * shock + Math.sqrt(1 - rho * rho) * random.normal() - deviation / 2);
      // Broadie, Glasserman and Kou's shift, a correction for monitoring that owes nothing to the bridge.
      lowest = Math.min(lowest, level - 0.5826 * deviation);
      variance *= Math.exp((eta * shock) / Math.sqrt(steps) - (eta * eta) / (2 * steps));
    }
    ROUGH.logBarriers.forEach((barrier, i) => (chances[i] += (lowest <= barrier) / paths));
  }
  // The slack is two standard errors of the plain simulation.
  expectWithinErrors(await simulateHits({ ...ROUGH, params: { H: 0.5, eta, rho } }), chances, 1 / Math.sqrt(paths));
});

test('the network agrees with the pricer', async () => {
  const { probabilities } = networkHits(shipped({ id: BARRIER_NETWORK }), ROUGH);
  expectWithinErrors(await simulateHits(ROUGH), probabilities, 0.002);
});

test('the network gives nothing outside its domain', () => {
  const network = shipped({ id: BARRIER_NETWORK });
  for (const change of [
    { T: 4 },
    { params: { ...ROUGH.params, eta: 3.8 } },
    { params: { ...ROUGH.params, eta: 0.1 } },
    { logBarriers: Float64Array.of(-2) },
  ]) {
    expect(networkHits(network, { ...ROUGH, ...change }).probabilities[0]).toBeNaN();
  }
});

test('refuses a barrier at or above the forward', async () => {
  await expect(simulateHits({ ...ROUGH, logBarriers: Float64Array.of(0) })).rejects.toThrow('below the forward');
});
