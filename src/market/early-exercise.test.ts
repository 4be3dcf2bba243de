import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exerciseValue, optionPrice, premiumIn } from './american';
import { dividendValue, paidBy } from './dividends';
import { exercisePremium } from './early-exercise';

/** Dividends are [days, amount]. */
function financingOf({ days, rate, q, dividends }, spot = 100) {
  const T = days / 365;
  const cash = dividends.map(([day, amount]) => ({ T: day / 365, amount }));
  const forward = (spot - dividendValue(cash, rate, 0, T)) * Math.exp((rate - q) * T);
  return { T, forward, rate, yield: q, dividends: paidBy(cash, T) };
}

/** The delta and gamma over the bump that the book takes, which is 2% of a standard deviation. */
function differences(valueAt, spot, deviation) {
  const bump = 2 * deviation;
  const [down, value, up] = [-bump, 0, bump].map((move) => valueAt(spot + move));
  return { value, delta: (up - down) / (2 * bump), gamma: (up - 2 * value + down) / bump ** 2 };
}

/** The gamma of a European option at the money, on a spot of 100. */
const peakGamma = (deviation) => 0.004 / deviation;

// The last three are the American value, delta and gamma less the European ones, from the finite differences of
// QuantLib 1.29 on 1,500 steps and 500 nodes, with escrowed dividends.
test.each([
  [
    'call',
    112.4,
    365,
    0.01,
    0,
    0.12,
    [
      [81, 1],
      [172, 1],
      [263, 1],
      [354, 1],
    ],
    0.0883,
    0.01575,
    0.002178,
  ],
  [
    'call',
    82,
    120,
    0.045,
    0,
    0.35,
    [
      [25, 1],
      [116, 1],
    ],
    0.7279,
    0.01502,
    -0.000665,
  ],
  ['call', 97, 120, 0.08, 0.1, 0.12, [], 0.1534, 0.03733, 0.007227],
  ['call', 90.7, 30, 0.045, 0.1, 0.2, [], 0.3644, 0.05702, -0.017642],
  ['call', 97.8, 30, -0.007, 0, 0.2, [[25, 0.4]], 0.18, 0.0312, 0.00086],
  [
    'put',
    111.5,
    365,
    0.045,
    0,
    0.12,
    [
      [88, 0.4],
      [179, 0.4],
      [270, 0.4],
      [361, 0.4],
    ],
    1.502,
    -0.21974,
    0.038867,
  ],
  ['put', 116.3, 53, 0.045, 0, 0.35, [[18, 0.4]], 0.2492, -0.01752, 0.000381],
  ['put', 103.7, 30, 0.045, 0, 0.12, [], 0.1491, -0.05531, 0.016203],
  ['put', 101.8, 30, 0.08, 0, 0.12, [], 0.1454, -0.06703, 0.025826],
])(
  'the premium of a %s at %d, of %d days, matches QuantLib',
  (side, strike, days, rate, q, vol, dividends, ...expected) => {
    const deviation = vol * Math.sqrt(days / 365);
    const premiumAt = (spot) => exercisePremium(side, strike, financingOf({ days, rate, q, dividends }, spot), vol);
    const { value, delta, gamma } = differences(premiumAt, 100, deviation);
    expect(Math.abs(value - expected[0])).toBeLessThan(0.01);
    expect(Math.abs(delta - expected[1])).toBeLessThan(0.002);
    expect(Math.abs(gamma - expected[2])).toBeLessThan(0.04 * peakGamma(deviation));
  },
);

const between = (min, max) => fc.integer({ min: 0, max: 1000 }).map((step) => min + ((max - min) * step) / 1000);
const options = fc
  .record({
    side: fc.constantFrom('call', 'put'),
    days: between(5, 500),
    rate: between(-0.01, 0.08),
    q: fc.constantFrom(0, 0.03),
    vol: between(0.12, 0.6),
    z: between(-2, 2),
    place: between(0.05, 1),
    amount: fc.constantFrom(0, 0.4, 2),
  })
  .map((option) => {
    const deviation = option.vol * Math.sqrt(option.days / 365);
    const dividends = option.amount ? [[option.place * option.days, option.amount]] : [];
    return { ...option, deviation, dividends, strike: 100 * Math.exp(option.z * deviation) };
  });
const RUNS = { seed: 25, numRuns: 300 };

test('a price is at least its exercise, is convex in the spot, and gives back its vol', () => {
  fc.assert(
    fc.property(options, (option) => {
      const { side, strike, vol, deviation } = option;
      const financing = financingOf(option);
      const { value, gamma } = differences(
        (spot) => optionPrice(side, strike, financingOf(option, spot), vol),
        100,
        deviation,
      );
      const waiting = value - exerciseValue(side, strike, financing);
      expect(waiting).toBeGreaterThan(-1e-6);
      expect(gamma).toBeGreaterThan(-0.01 * peakGamma(deviation));
      // Where the vol moves the price by less than the solver is asked to resolve, the price does not determine it.
      const vega = (optionPrice(side, strike, financing, 1.01 * vol) - value) / 0.01;
      if (vega > 2 * deviation) expect(premiumIn(side, strike, financing, value).vol / vol).toBeCloseTo(1, 2);
    }),
    RUNS,
  );
});

test('gamma, vega, rho and theta are the same over a bump twice as large', () => {
  fc.assert(
    fc.property(options, (option) => {
      const { side, strike, vol, deviation, days, rate } = option;
      const priceAfter = {
        spot: (step) => optionPrice(side, strike, financingOf(option, 100 * (1 + step * deviation)), vol),
        vol: (step) => optionPrice(side, strike, financingOf(option), vol * (1 + step)),
        rate: (step) => optionPrice(side, strike, financingOf({ ...option, rate: rate + step / 50 }), vol),
        time: (step) => optionPrice(side, strike, financingOf({ ...option, days: days * (1.05 + step) }), vol),
      };
      // At the exercise boundary the true gamma jumps.
      fc.pre(priceAfter.spot(0) - exerciseValue(side, strike, financingOf(option)) > 2 * deviation);
      // The bound is a fiftieth of the curvature in the spot, or of the slope in the vol, at the money.
      const curvature = (step) => (priceAfter.spot(step) - 2 * priceAfter.spot(0) + priceAfter.spot(-step)) / step ** 2;
      expect(Math.abs(curvature(0.02) - curvature(0.04))).toBeLessThan(0.8 * deviation);
      for (const name of ['vol', 'rate', 'time']) {
        const slope = (step) => (priceAfter[name](step) - priceAfter[name](-step)) / (2 * step);
        expect(Math.abs(slope(0.01) - slope(0.02)), name).toBeLessThan(0.8 * deviation);
      }
    }),
    RUNS,
  );
});
