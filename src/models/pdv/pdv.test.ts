import { deviation, mean, range } from 'd3-array';
import { expect, test } from 'vitest';
import { totalVariance } from '../../curves/curve';
import { blackPrice, logBlackVega } from '../../math/black';
import { Random } from '../../math/random';
import { standardError } from '../../math/statistics';
import { loadNetwork } from '../../node/load';
import { processOf } from '../../paths/process';
import { HUMPED } from '../../testing/markets';
import { volUnder, WINDOW } from '../../vix/law';
import { FINE, networkVixSmiles, vixLaw } from '../../vix/model';
import { pathDependent } from './pdv';

const USUAL = Object.fromEntries(pathDependent.parameters.map(({ name, initial }) => [name, initial]));
const FLAT = { kind: 'flat', level: 0.04 };
const lawOf = (params, curve, T, model = 'pdv') => vixLaw(processOf({ model, params, curve }), T, FINE);

test('without a trend or a rally the vol is not random, and every strike has the curve’s', async () => {
  const strip = { T: 0.2, logMoneyness: Float64Array.of(-0.2, 0, 0.15) };
  const [{ vols }] = await pathDependent.exact({ ...USUAL, trend: 0, rally: 0 }, HUMPED, [strip], { paths: 32_768 });
  for (const vol of vols) expect(vol).toBeCloseTo(Math.sqrt(totalVariance(HUMPED, 0.2) / 0.2), 3);
});

/** The model's equations by Euler's rule, path after path within each step. Returns each path's spot. */
function eulerSpots(p, level, T, steps, count) {
  const random = new Random(3);
  const dt = T / steps;
  const paths = range(count).map(() => ({ r1: p.fastStart, r2: p.slowStart, a1: 1, a2: 1, a: NaN, x: 0 }));
  for (let step = 0; step < steps; step++) {
    for (const path of paths) {
      const R = path.r1 + p.trendShare * (path.r2 - path.r1);
      const A = path.a1 + p.activityShare * (path.a2 - path.a1);
      path.a = Math.min(10, Math.abs(p.base + p.trend * R + p.activity * Math.sqrt(A) + p.rally * Math.max(R, 0) ** 2));
    }
    const scale = Math.sqrt(level / mean(paths, ({ a }) => a * a));
    for (const path of paths) {
      const move = path.a * Math.sqrt(dt) * random.normal();
      path.x += scale * move - ((scale * path.a) ** 2 * dt) / 2;
      path.r1 += p.trendFast * (move - path.r1 * dt);
      path.r2 += p.trendSlow * (move - path.r2 * dt);
      path.a1 += p.activityFast * (path.a ** 2 - path.a1) * dt;
      path.a2 += p.activitySlow * (path.a ** 2 - path.a2) * dt;
    }
  }
  return paths.map(({ x }) => Math.exp(x));
}

test('the exact pricer agrees with Euler’s rule on the model’s equations', async () => {
  const T = 0.06;
  const logMoneyness = Float64Array.of(-0.1, -0.04, 0, 0.04);
  const [{ vols }] = await pathDependent.exact(USUAL, FLAT, [{ T, logMoneyness }], { paths: 32_768 });
  const spots = eulerSpots(USUAL, FLAT.level, T, 120, 40_000);
  expect(vols[0] - vols[3]).toBeGreaterThan(0.1);
  logMoneyness.forEach((k, i) => {
    const paid = spots.map((spot) => Math.max(0, (k < 0 ? -1 : 1) * (spot - Math.exp(k))));
    const width = vols[i] * Math.sqrt(T);
    // Euler's own bias is under 10 bp here.
    const allowed = 3 * standardError(paid) + 1e-3 * Math.exp(logBlackVega(k, width)) * Math.sqrt(T);
    expect(Math.abs(mean(paid) - blackPrice(k, width))).toBeLessThan(allowed);
  });
});

test('over many seeds, the exact pricer’s error covers the scatter that there is', async () => {
  const strip = { T: 0.1, logMoneyness: Float64Array.of(-0.15, 0) };
  const runs = await Promise.all(
    range(16).map((seed) => pathDependent.exact(USUAL, FLAT, [strip], { seed, paths: 8192 })),
  );
  for (const i of [0, 1]) {
    const ratio = mean(runs, ([{ errors }]) => errors[i]) / deviation(runs, ([{ vols }]) => vols[i]);
    expect(ratio).toBeGreaterThan(0.7);
    expect(ratio).toBeLessThan(3);
  }
});

/** With one trend and nothing else, da = λ (1 − a) dt − ν a dW, and E[a²] a time t later is a quadratic in a. */
const ONE_TREND = { ...USUAL, base: 1, trend: -0.1, activity: 0, rally: 0, trendFast: 20, trendShare: 0, fastStart: 2 };
const START = 0.8;
const RATE = 20;
const VOL_OF_VOL = 2;
function meanSquare(a, t) {
  const decay = 2 * RATE - VOL_OF_VOL ** 2;
  const settled = (2 * RATE) / decay;
  const carried = (2 * RATE * (a - 1)) / (decay - RATE);
  return settled + carried * Math.exp(-RATE * t) + (a * a - settled - carried) * Math.exp(-decay * t);
}

test('with one trend, the VIX is that of the formula for E[a²]', () => {
  const T = 0.05;
  const random = new Random(4);
  const lags = range(0.5, 20).map((i) => (i * WINDOW) / 20);
  const means = lags.map((lag) => meanSquare(START, T + lag));
  const draws = range(20_000).map(() => {
    let a = START;
    for (let step = 0, dt = T / 50; step < 50; step++) {
      const fade = Math.exp((-RATE * dt) / 2);
      a = (1 + (a - 1) * fade) * Math.exp(VOL_OF_VOL * Math.sqrt(dt) * random.normal() - (VOL_OF_VOL ** 2 * dt) / 2);
      a = 1 + (a - 1) * fade;
    }
    return 20 * Math.sqrt(mean(lags, (lag, i) => meanSquare(a, lag) / means[i]));
  });
  const law = lawOf(ONE_TREND, FLAT, T);
  for (const strike of [0, 20, 24, 30]) {
    const paid = draws.map((vix) => Math.max(0, vix - strike));
    const error = Math.hypot(standardError(paid), law.errorOf('call', strike));
    expect(Math.abs(law.option('call', strike) - mean(paid))).toBeLessThan(3 * error);
    expect(law.errorOf('call', strike)).toBeLessThan(0.01);
  }
});

test('with one trend, the curve answers a move of the spot as that formula does', () => {
  const { response, paramsAfter } = pathDependent.variance(ONE_TREND);
  const rise = (-VOL_OF_VOL * START * 1e-4) / 0.2;
  expect(1 - 0.1 * paramsAfter(1e-4, 0.2).fastStart).toBeCloseTo(START + rise, 12);
  for (const t of [0.003, 0.02, 0.1]) {
    const expected = Math.log(meanSquare(START + rise, t) / meanSquare(START, t)) / 1e-4;
    expect(response(t, t, FLAT.level, 0.2) / expected).toBeCloseTo(1, 1);
  }
});

test('the VIX’s network agrees with the exact VIX, with jumps and under a curve that slopes', async () => {
  const params = { ...USUAL, downRate: 0.3, downSize: 0.08, upRate: 0.1, upSize: 0.03 };
  const strips = [0.06].map((T) => ({ T, strikes: Float64Array.of(19, 24, 32, 45) }));
  const smiles = await networkVixSmiles(await loadNetwork('pdv+jumps'), { params, curve: HUMPED }, strips);
  strips.forEach(({ T, strikes }, i) => {
    const law = lawOf(params, HUMPED, T, 'pdv+jumps');
    // Its measured median errors are 0.05 points for a future near 20, and 1.9 points of vol.
    expect(Math.abs(smiles[i].future - law.future)).toBeLessThan(0.1);
    strikes.forEach((strike, j) => expect(Math.abs(smiles[i].vols[j] - volUnder(law, T, strike))).toBeLessThan(0.03));
  });
});

test('a steady rise implies a trend of its rate over its vol, where the closes go back far enough', () => {
  // Each day the log spot rises by 0.002, plus or minus 0.01 in turn.
  const closes = (days) =>
    range(days, -1, -1).map((day) => ({ age: day / 365, spot: Math.exp(-0.002 * day + 0.005 * (-1) ** day) }));
  const implied = (past) => pathDependent.impliedByPast(USUAL, past);
  const vol = Math.hypot(0.01, 0.002) * Math.sqrt(365);
  // The last close lies 0.005 above the line, which each trend takes up at its own rate.
  expect(implied(closes(900)).slowStart / ((0.002 * 365 + 0.005 * USUAL.trendSlow) / vol)).toBeCloseTo(1, 1);
  expect(implied(closes(900)).fastStart / ((0.002 * 365 + 0.005 * USUAL.trendFast) / vol)).toBeCloseTo(1, 1);
  expect(Object.keys(implied(closes(30)))).toEqual(['fastStart']);
  expect(implied(closes(5))).toEqual({});
  expect(implied(closes(900).toSpliced(-15, 10))).toEqual({});
});
