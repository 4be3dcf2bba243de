import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { noCarry } from '../market/carry';
import { blackPrice } from '../math/black';
import { modelById } from '../models/registry';
import { processOf } from '../paths/process';
import { simulate } from '../paths/simulate';
import { typicalPoint } from '../testing/markets';
import { checkProduct } from './check';
import { endOf, payoffLeft } from './unit';
import { unitOf, valueUnderModel } from './value';

/** Black and Scholes's model, on a spot of 100. */
const black = (vol, rate = 0, dividendYield = 0) => ({
  setting: { model: 'bergomi1f', params: { kappa: 1, eta: 0, rho: 0 }, curve: { kind: 'flat', level: vol * vol } },
  carry: (T) => ({ forward: 100 * Math.exp((rate - dividendYield) * T), discount: Math.exp(-rate * T) }),
});
const typical = (id) => ({ model: id, ...typicalPoint(modelById(id)) });

/** On shared paths, with no leverage. */
function valueProducts({ setting, carry }, products, options) {
  const payoffs = products.map((terms) => payoffLeft(unitOf(checkProduct(terms), 100), 100));
  return simulate({ process: processOf(setting), carry }, payoffs, options);
}

function expectWithin({ value, error }, expected, most) {
  expect(Math.abs(value - expected)).toBeLessThan(3.5 * error + 1e-4 * Math.min(1, Math.abs(expected)) + 1e-9);
  expect(error).toBeLessThan(most);
}

describe('the values in QuantLib’s test suite, which are from Haug’s “Option Pricing Formulas”', () => {
  // By strikes of 90, 100 and 110. Each pays a rebate of 3.
  test.each([
    ['down-out', 'call', 95, [9.0246, 6.7924, 4.8759]],
    ['up-out', 'put', 105, [3.776, 5.4932, 7.5187]],
    ['down-in', 'call', 95, [7.7627, 4.0109, 2.0576]],
    ['down-in', 'put', 95, [2.9586, 6.5677, 11.9752]],
    ['up-in', 'call', 105, [14.1112, 8.4482, 4.591]],
    ['up-in', 'put', 105, [1.4653, 3.3721, 7.0846]],
  ])('%s %s', async (knock, type, barrier, expected) => {
    const options = [90, 100, 110].map((strike) => ({
      kind: 'barrier',
      T: 0.5,
      type,
      strike,
      barrier,
      knock,
      rebate: 3,
    }));
    const found = await valueProducts(black(0.25, 0.08, 0.04), options, { steps: 16 });
    found.forEach((estimate, i) => expectWithin(estimate, expected[i], 0.02));
  });

  // They pay 10, between 80 and 120, 85 and 115, 90 and 110, and 95 and 105.
  test.each([
    [0.1, [9.8716, 9.7961, 8.9054, 3.6323]],
    [0.2, [8.9307, 7.23, 3.6752, 0.0911]],
    [0.3, [6.3272, 3.71, 0.796, 0.0002]],
    [0.5, [1.9094, 0.4271, 0.0059, 0]],
  ])('double no-touches at a vol of %f', async (vol, expected) => {
    const products = [20, 15, 10, 5].map((gap) => ({ kind: 'no-touch', T: 0.25, lower: 100 - gap, upper: 100 + gap }));
    (await valueProducts(black(vol, 0.05, 0.02), products, { steps: 64 })).forEach(({ value, error }, i) =>
      expectWithin({ value: 10 * value, error: 10 * error + 2e-5 }, expected[i], 0.015),
    );
  });
});

test('knock-outs agree with QuantLib’s formula', async () => {
  const cases = [
    [{ knock: 'down-out', type: 'call', barrier: 95 }, 4.5126],
    [{ knock: 'down-out', type: 'put', barrier: 95 }, 0.0149],
    [{ knock: 'up-out', type: 'call', barrier: 105 }, 0.0127],
    [{ knock: 'up-out', type: 'put', barrier: 105 }, 3.1479],
  ];
  const products = cases.map(([terms]) => ({ kind: 'barrier', T: 0.5, strike: 100, ...terms }));
  const found = await valueProducts(black(0.25, 0.08, 0.04), products);
  found.forEach((estimate, i) => expectWithin(estimate, cases[i][1], 0.02));
});

test('a barrier watched on dates is the continuous one moved out by Broadie, Glasserman and Kou’s shift', async () => {
  const terms = { kind: 'barrier', T: 0.5, type: 'call', strike: 100, knock: 'down-out' };
  const times = Array.from({ length: 50 }, (_, i) => (i + 1) / 100);
  const [dated, moved, plain] = await valueProducts(black(0.25), [
    { ...terms, barrier: 92, times },
    { ...terms, barrier: 92 * Math.exp(-0.5826 * 0.25 * 0.1) },
    { ...terms, barrier: 92 },
  ]);
  expect(Math.abs(dated.value - moved.value)).toBeLessThan(0.02);
  expect(dated.value - plain.value).toBeGreaterThan(0.3);
});

test.each([
  ['heston', { kind: 'forward-start', start: 0.5, T: 1, type: 'put', strike: 0.9 }],
  ['heston+jumps', { kind: 'forward-start', start: 0.25, T: 1, type: 'call', strike: 1.05 }],
  ['heston+jumps', { kind: 'vol-swap', T: 0.5 }],
  ['rheston', { kind: 'vol-swap', T: 1, strike: 0.1, start: -0.5, realised: 0.3 }],
  ['rheston+jumps', { kind: 'european', T: 0.5, type: 'put', strike: 0.9 }],
  ['bergomi2f+jumps', { kind: 'variance-swap', T: 0.5, strike: 0.1 }],
  ['heston+jumps', { kind: 'variance-swap', start: 0.25, T: 0.75 }],
])('under %s the closed form of %o agrees with the paths', async (model, product) => {
  const closed = await valueUnderModel(typical(model), product);
  expect(closed.error).toBe(0);
  const paths = { process: processOf(typical(model)), carry: noCarry };
  expectWithin((await simulate(paths, [payoffLeft(unitOf(product, 1), 1)], { paths: 2 ** 17 }))[0], closed.value, 1e-3);
});

test('a swap has no value where the spot can reach zero', async () => {
  await expect(valueUnderModel(typical('sabr'), { kind: 'variance-swap', T: 1 })).rejects.toThrow('no finite value');
});

test('an Asian with one fixing left is a share of a call', async () => {
  const terms = { kind: 'asian', type: 'call', strike: 100, times: [-0.2, -0.1, 0.25], fixings: [95, 99] };
  const [found] = await valueProducts(black(0.2), [checkProduct(terms)]);
  expectWithin(found, (100 * blackPrice(Math.log(1.06), 0.1)) / 3, 0.003);
});

test('a cliquet that no global floor binds is a sum of call spreads', async () => {
  const terms = {
    kind: 'cliquet',
    times: [0.25, 0.5, 0.75],
    localFloor: 0,
    localCap: 0.05,
    globalFloor: -1,
    reference: 100,
  };
  const [found] = await valueProducts(black(0.2), [terms]);
  expectWithin(found, 3 * (blackPrice(0, 0.1) - blackPrice(Math.log(1.05), 0.1)), 1e-4);
});

test('an autocall pays when it is called, and nothing more once it has been', async () => {
  const terms = { kind: 'autocall', times: [0.5, 1], trigger: 1, coupon: 0.04, protection: 70 };
  const [early, lost] = await valueProducts(black(0.01, 0.05, 0.05), [
    terms,
    { ...terms, trigger: 200, protection: 150, reference: 200 },
  ]);
  expect(early.value).toBeCloseTo(1.04 * Math.exp(-0.025), 10);
  expect(endOf(unitOf({ ...terms, times: [-0.5, 1], fixings: [100] }, 100))).toEqual({ T: -0.5, how: 'called' });
  expect(lost.value).toBeCloseTo(0.5 * Math.exp(-0.05), 4);
});

test('under any model, a knock-in and its knock-out make the option', () =>
  fc.assert(
    fc.asyncProperty(
      fc.constantFrom('rheston+jumps', 'bergomi2f', 'sabr'),
      fc.constantFrom('up', 'down'),
      fc.integer({ min: 60, max: 140 }),
      async (model, way, barrier) => {
        const terms = { kind: 'barrier', T: 0.5, type: 'put', strike: 105, barrier };
        const products = [`${way}-in`, `${way}-out`].map((knock) => ({ ...terms, knock }));
        const whole = { kind: 'asian', times: [0.5], type: 'put', strike: 105 };
        const basis = { ...black(0, 0.03), setting: typical(model) };
        const [a, b, both] = await valueProducts(basis, [...products, whole], { paths: 512, steps: 8 });
        expect(a.value + b.value).toBeCloseTo(both.value, 9);
      },
    ),
    { seed: 1, numRuns: 25 },
  ));

test.each([
  [{ kind: 'rainbow' }, 'kind is "rainbow"'],
  [{ kind: 'european', T: 1, type: 'put' }, 'strike is missing'],
  [{ kind: 'european', T: 0, type: 'put', strike: 1 }, 'T: it has expired'],
  [{ kind: 'european', T: 1, type: 'put', strike: 1, barrier: 1 }, 'barrier: the european option has only'],
  [{ kind: 'no-touch', T: 1, lower: 1.2, upper: 0.8 }, 'upper: it must lie above'],
  [{ kind: 'asian', type: 'put', strike: 1, times: [0.5, 0.25] }, 'times: each must come after'],
  [{ kind: 'asian', type: 'put', strike: 1, times: [-0.1, 0.25] }, 'fixings: give the spot'],
  [{ kind: 'forward-start', type: 'put', strike: 1, start: 2, T: 1 }, 'start: it must come before'],
  [{ kind: 'vol-swap', T: 1, strike: 20 }, 'strike: it must be a vol'],
  [{ kind: 'variance-swap', T: 1, strike: 0.2, cap: 2.5 }, 'cap: it is a vol and no multiple'],
  [{ kind: 'autocall', times: [1, 2, 3], trigger: [1, 0.9], coupon: 0.1, protection: 0.6 }, 'one for each of the 3'],
  [{ kind: 'autocall', times: [1], coupon: 0.1, protection: 0.6 }, 'couponBarrier: with no trigger'],
  [{ kind: 'vol-swap', T: 1e6 }, 'T is 1000000'],
])('%o is refused by its field', (terms, message) => expect(() => unitOf(checkProduct(terms), 1)).toThrow(message));
