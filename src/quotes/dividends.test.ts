import { describe, expect, test } from 'vitest';
import { blackScholes, expectMarket, longTable, trueVol, withColumn, withDividends } from './market.test.data';
import { readQuotes } from './read';
import { exercisePremium } from '../market/early-exercise';

const RATE = 0.04;
const EXPIRIES = { '2025-03-28': 14, '2025-04-25': 42, '2025-06-27': 105, '2025-09-19': 189 };
const restOf = (dividends, T) =>
  dividends.reduce((rest, [at, cash]) => rest - (at <= T ? cash * Math.exp(-RATE * at) : 0), 100);

/** American options on a share of 100, with spreads of four cents. */
function chain(dividends) {
  return Object.entries(EXPIRIES).flatMap(([expiry, days]) => {
    const T = days / 365;
    const forward = restOf(dividends, T) * Math.exp(RATE * T);
    return [82, 86, 90, 93, 96, 99, 102, 105, 110].flatMap((strike) =>
      ['C', 'P'].map((side) => {
        const mid = withDividends(dividends)(side, 100, strike, T, RATE, 0, trueVol(strike, forward));
        return {
          expiry,
          T,
          forward,
          strike,
          side,
          bid: (mid < 0.1 ? 0 : mid - 0.02).toFixed(3),
          ask: (mid + 0.02).toFixed(3),
        };
      }),
    );
  });
}

test.each([
  ['C', [[0.1, 5]]],
  [
    'C',
    [
      [0.2, 1],
      [0.45, 1],
    ],
  ],
  ['P', [[0.1, 5]]],
])('the premium of a %s over the dividends %j matches a binomial tree', (side, dividends) => {
  const rest = restOf(dividends, 0.5);
  const financing = {
    T: 0.5,
    rate: RATE,
    yield: 0,
    forward: rest * Math.exp(RATE / 2),
    dividends: dividends.map(([T, amount]) => ({ T, amount })),
  };
  for (const strike of [80, 90, 100, 110]) {
    const exact =
      withDividends(dividends, 1500)(side, 100, strike, 0.5, RATE, 0, 0.25) -
      blackScholes(side, rest, strike, 0.5, RATE, 0, 0.25);
    // A cent and a half on 100 is a twentieth of a vol point.
    expect(Math.abs(exercisePremium(side === 'C' ? 'call' : 'put', strike, financing, 0.25) - exact)).toBeLessThan(
      0.015,
    );
  }
});

describe('American options over cash dividends', () => {
  // The quotes give the date only roughly, and it matters most to calls at the first expiry after it.
  // A share goes ex-dividend at midnight, a third of a day after the quotes' time of day.
  const implied = { forwardError: 5e-4, volError: 3e-3 };

  test.each([
    ['one of 5%', [[30 / 365, 5]]],
    ['one before the first expiry', [[6.33 / 365, 3]]],
    [
      'one of 1.5% a quarter',
      [
        [20 / 365, 1.5],
        [111 / 365, 1.5],
      ],
    ],
  ])('finds %s in the quotes, with or without a spot', async (_, dividends) => {
    const items = chain(dividends);
    for (const file of [longTable(items), withColumn(items, 'spot', () => 100)]) {
      const { assumptions } = await expectMarket(file, {}, { items, ...implied });
      expect(assumptions.join()).toMatch(dividends.length > 1 ? /imply 2 cash dividends/ : /imply a cash dividend/);
    }
  });

  test('finds none where there is none', async () => {
    expect((await readQuotes(longTable(chain([])))).assumptions.join()).not.toMatch(/dividend/);
  });

  test("takes the user's, also for calls alone, and passes over those that are paid", async () => {
    const items = chain([[30.33 / 365, 5]]);
    const given = { dividends: { '2025-01-10': 5, '2025-04-14': 5 }, exercise: 'american' };
    await expectMarket(longTable(items), given, { items, forwardError: 5e-4, volError: 2e-3 });
    const calls = items.filter((o) => o.side === 'C' && o.strike > 98);
    await expectMarket(longTable(calls), { ...given, spot: 100, rate: RATE }, { items, volError: 2e-3 });
    await expect(readQuotes(longTable(calls), { dividends: { '2025-04-14': 500 }, spot: 100 })).rejects.toMatchObject({
      setting: 'dividends',
    });
  });
});
