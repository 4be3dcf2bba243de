import { min, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { ALL, longTable } from '../quotes/market.test.data';
import { readQuotes } from '../quotes/read';
import { includedQuotes } from '../timeline/exclusions';
import { snapshotOf } from '../timeline/read';
import { arbitrageTrades } from './arbitrage-trades';

async function tradesIn(options, settings) {
  const { market, inconsistent } = snapshotOf('file', await readQuotes(longTable(options), settings));
  return { inconsistent, trades: arbitrageTrades(market, includedQuotes(market, {}), inconsistent) };
}

const FIRST = ALL.filter(({ expiry }) => expiry === ALL[0].expiry);
const sideOf = (side) => FIRST.filter((option) => option.side === side);
const repriced = (options, option, bid) =>
  options.map((each) => (each === option ? { ...each, bid, ask: bid + 0.5 } : each));

/** The least that a trade of one expiry ends with, at any of its strikes or far beyond them. */
function worstOutcome({ legs, credit }) {
  const payoff = (spot) =>
    sum(legs, ({ lots, type, strike }) => lots * Math.max(0, type === 'call' ? spot - strike : strike - spot));
  return credit + min([0, 1e6, ...legs.map(({ strike }) => strike)], payoff);
}

test('sound quotes have none', async () => {
  expect((await tradesIn(ALL)).trades).toEqual([]);
});

test('a put that the reader dropped for its bid above the next ask is sold at that bid', async () => {
  const [, , rich, next] = sideOf('P');
  const { inconsistent, trades } = await tradesIn(repriced(FIRST, rich, +(next.ask + 9).toFixed(2)));
  expect(inconsistent).toMatchObject([{ side: 'put', strike: rich.strike }]);
  expect(trades[0].legs[0]).toMatchObject({ type: 'put', strike: rich.strike, price: expect.closeTo(next.ask + 9, 2) });
  expect(trades[0].gain / -trades[0].legs[0].lots).toBeGreaterThan(9);
  expect(worstOutcome(trades[0])).toBeCloseTo(trades[0].gain, 6);
});

test('a file of calls names calls, in whole lots that cannot lose, whatever the gaps between its strikes', async () => {
  const calls = sideOf('C').filter((_, i) => i !== 6);
  const { trades } = await tradesIn(repriced(calls, calls[5], calls[5].bid + 25), {
    rate: 0.04,
    forward: calls[0].forward,
  });
  expect(trades.length).toBeGreaterThan(0);
  for (const trade of trades) {
    expect(trade.legs.every(({ type, lots }) => type === 'call' && Number.isInteger(lots))).toBe(true);
    expect(worstOutcome(trade)).toBeGreaterThan(0);
  }
});
