import { sum } from 'd3-array';
import { beforeAll, expect, test } from 'vitest';
import { explainProfit } from '../book/explain';
import { valueBook } from '../book/value';
import { marksSurface } from '../marks/surface';
import { loadNetwork } from '../node/load';
import { generatedHistory } from '../testing/marked-history';
import { backtestDays } from './backtest';
import { summariseHedges, verdictOn } from './summary';
import { backtestTable, PART_NAMES } from './table';

let history;
let networks;
beforeAll(async () => {
  history = await generatedHistory({ days: 30, ratio: 1.9 });
  const network = await loadNetwork('rheston');
  networks = { model: network, shape: network };
});

async function run(held, options, timeline = history) {
  const days = [];
  for await (const day of backtestDays(networks, timeline, held, options)) days.push(day);
  return days;
}

const PUT = { quantity: 2, type: 'put', strike: 98, expiry: '2025-06-20' };
const SHORT_CALL = { quantity: -1, type: 'call', strike: 90, expiry: '2025-02-14', traded: '2025-02-05' };

test('a position has rows from its trade to its end, and its profit is its cash less its first value', async () => {
  const days = await run([SHORT_CALL], { cost: 0 });
  const dated = days.filter(({ rows }) => rows[0]);
  expect([dated[0].date, dated.at(-1).date]).toEqual(['2025-02-05', '2025-02-14']);
  const payoff = dated.at(-1).spot - 90;
  expect(sum(days, ({ hedges }) => hedges.none.profit)).toBeCloseTo(dated[0].rows[0].price - payoff, 8);
  expect(days.at(-1).hedges.learned).toEqual({ delta: 0, gain: 0, cost: 0, profit: 0 });
});

test('a day’s rows and parts are the book’s own', async () => {
  const days = await run([PUT]);
  const [before, now] = [8, 9].map((i) => ({ market: history[i].market, surface: marksSurface(history[i].marks) }));
  const pricing = { ...now, network: networks.model, setting: { model: 'rheston' }, dynamics: days[9].learned };
  expect(days[9].rows).toEqual((await valueBook(pricing, [PUT])).rows);
  expect(days[9].hedges.learned.delta).toBeCloseTo(days[9].total.minimumVarianceDelta, 12);
  const explained = await explainProfit(pricing, before, [PUT]);
  for (const part of ['delta', 'gamma', 'time', 'vol', 'rest', 'total'])
    expect(days[9].parts[part], part).toBeCloseTo(explained[part], 10);
  expect(sum(PART_NAMES, (part) => days[9].parts[part])).toBeCloseTo(days[9].total.value - days[8].total.value, 10);
});

test('options of one expiry, which are read together, each keep their own terms to their end', async () => {
  const positions = [88, 90, 112].map((strike) => ({ ...SHORT_CALL, strike, type: strike > 100 ? 'put' : 'call' }));
  const [together, ...alone] = await Promise.all(
    [positions, ...positions.map((each) => [each])].map((held) => run(held, {}, history.slice(0, 11))),
  );
  together.forEach(({ rows }, day) => expect(rows).toEqual(alone.map((days) => days[day].rows[0])));
});

test('an expiry whose level is missing is said to be left out', async () => {
  const days = await run([PUT, SHORT_CALL], {}, [history[8], history[10]]);
  expect(days[1].leftOut).toEqual([2]);
});

test('nothing in a day rests on a later one', async () => {
  const [whole, early] = await Promise.all(
    [history, history.slice(0, 8)].map((timeline) => run([PUT, SHORT_CALL], {}, timeline)),
  );
  expect(early).toEqual(whole.slice(0, 8));
});

test('a hedged share makes nothing, and pays once for its hedge', async () => {
  const days = await run([{ quantity: 10, kind: 'share' }], { cost: 0.001 });
  for (const { hedges } of days.slice(1)) expect(hedges.learned.profit).toBeCloseTo(0, 6);
  expect(days[0].hedges.learned.cost).toBeCloseTo(0.001 * 10 * 100, 6);
  expect(sum(days, ({ hedges }) => hedges.none.profit)).toBeCloseTo(10 * (days.at(-1).spot - 100), 8);
});

test('on a rolled straddle the true ratio leaves the least, then the learned rule, the prior and sticky strike', async () => {
  const days = await run({ roll: 'straddle', days: 180 }, { dynamics: 1.9 });
  const hedges = summariseHedges(days);
  const order = hedges.toSorted((a, b) => a.left.share - b.left.share).map(({ name }) => name);
  expect(order.filter((name) => name !== 'none')).toEqual(['ratio', 'learned', 'prior', 'stickyStrike', 'stickyDelta']);
  expect(verdictOn(hedges.find(({ name }) => name === 'learned'))).toMatch(
    /over 29 moves, so it was clearly the better/,
  );
  // It is rolled on Mondays, and pays the spread then.
  expect(days.filter(({ hedges }) => hedges.none.cost > 0).map(({ date }) => new Date(date).getUTCDay())).toEqual(
    Array(6).fill(1),
  );
  const [header, ...rows] = backtestTable(days);
  expect(sum(rows, (row) => row[header.indexOf('learned_profit')])).toBeCloseTo(
    hedges.find(({ name }) => name === 'learned').profit,
    10,
  );
});

test('a snapshot that cannot be used is reported, and the hedge is held across it', async () => {
  const undated = { ...history[1], market: { ...history[1].market, quoteTime: undefined } };
  const [first, skipped, last] = await run([PUT], {}, [history[0], undated, history[2]]);
  expect(skipped.problem).toBe('Its quotes have no date.');
  expect(last.hedges.learned.gain).toBeCloseTo(-first.hedges.learned.delta * (last.spot - first.spot), 10);
});

test('an exotic, and the model’s own delta, get a fit of each day', async () => {
  const barrier = {
    quantity: 1,
    kind: 'barrier',
    type: 'put',
    strike: '100%',
    barrier: '80%',
    knock: 'down-in',
    expiry: '2M',
  };
  const days = await run([barrier], { compareModel: true, paths: 2048 }, history.slice(0, 2));
  expect(days[1].rows[0].product.barrier).toBe(80);
  const { stickyDelta, stickyStrike, learned, model } = days[1].hedges;
  expect(learned.delta).toBeLessThan(stickyStrike.delta);
  expect(model.delta).toBeLessThan(stickyStrike.delta);
  expect(stickyDelta.delta).toBeGreaterThan(stickyStrike.delta);
});
