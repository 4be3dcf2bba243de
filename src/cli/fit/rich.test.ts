/** Jumps, events, SABR by expiry and anchors on the command line. */
import { expect, test } from 'vitest';
import { generateMarket } from '../../app/samples/generate';
import { SAMPLES } from '../../app/samples/samples';
import { loadNetwork } from '../../node/load';
import { scratchFolder, smilefit } from '../../testing/command';

const scratch = scratchFolder();
const linesOf = ({ stdout }) => stdout.trim().split('\n').map(JSON.parse);

const { market: surface } = await generateMarket(await loadNetwork(SAMPLES.earnings.model), SAMPLES.earnings, {
  days: [7, 14, 21, 28, 42, 91],
  strikes: 15,
});
/** Each later day has a steeper skew. */
const rowsOn = (date, day) =>
  surface.slices.flatMap(({ expiry, forward, strikes, bid, ask }) =>
    Array.from(strikes, (strike, i) => {
      const vols = [bid[i], ask[i]].map((vol) => vol * (strike / forward) ** (-0.3 * day));
      return [date, expiry.slice(0, 10), strike, forward, ...vols].join();
    }),
  );
const tableOf = (...dates) => ['quote_date,expiry,strike,forward,bid_iv,ask_iv', ...dates.flatMap(rowsOn)].join('\n');
const file = scratch('earnings.csv', tableOf('2025-01-03'));

test('a fit with jumps is a case that prices back to its own vols', () => {
  const [fit] = linesOf(smilefit('calibrate', file, '--model', 'bergomi2f', '--jumps', '--json'));
  expect(fit).toMatchObject({ model: 'bergomi2f', curve: { kind: 'adjusted' } });
  expect(Object.keys(fit.jumps)).toEqual(['downRate', 'downSize', 'upRate', 'upSize']);
  const { T, forward, strikes, bid, ask } = surface.slices[4];
  const [{ impliedVols }] = linesOf(
    smilefit('price', scratch('case.jsonl', JSON.stringify({ ...fit, points: [[T, strikes[7] / forward]] }))),
  );
  expect(impliedVols[0]).toBeGreaterThan(bid[7]);
  expect(impliedVols[0]).toBeLessThan(ask[7]);
});

test('an event is reported, and --event gives it its day in calendar time', () => {
  expect(smilefit('calibrate', file).stdout).toMatch(
    /An event from 2025-01-27 to 2025-01-31 implies a move of ±[67]\.\d%/,
  );
  const [{ events, curve, tradingClock }] = linesOf(smilefit('calibrate', file, '--event', '2025-01-29', '--json'));
  expect([events[0].date, tradingClock]).toEqual(['2025-01-29', undefined]);
  expect(365 * curve.times[curve.factors.indexOf(Math.max(...curve.factors))]).toBeCloseTo(26, 6);
  const { status, stderr } = smilefit('calibrate', file, '--event', '2025-01-25');
  expect([status, stderr]).toEqual([2, expect.stringContaining('cannot size an event on 2025-01-25')]);
});

test('SABR fits each expiry by itself, and finds the parameters that made it', () => {
  const strikes = [0.8, 0.85, 0.9, 0.95, 1, 1.05, 1.1, 1.15];
  const cases = [
    { T: 0.2, params: { alpha: 0.3, beta: 1, nu: 2, rho: -0.6 } },
    { T: 1, params: { alpha: 0.2, beta: 1, nu: 0.8, rho: 0.2 } },
  ];
  const lines = cases.map(({ T, params }) =>
    JSON.stringify({ model: 'sabr', params, points: strikes.map((K) => [T, K]) }),
  );
  const rows = linesOf(smilefit('price', scratch('sabr.jsonl', lines.join('\n')))).flatMap(({ impliedVols }, i) =>
    strikes.map((K, j) => [cases[i].T, 100 * K, 100, impliedVols[j]].join()),
  );
  const table = scratch('sabr.csv', ['T,strike,forward,iv', ...rows].join('\n'));
  const fits = linesOf(smilefit('calibrate', table, '--model', 'sabr', '--each-expiry', '--fix', 'beta=1', '--json'));
  expect(fits).toHaveLength(2);
  cases.forEach(({ params }, i) => {
    for (const [name, value] of Object.entries(params)) expect(fits[i].params[name] / value).toBeCloseTo(1, 1);
  });
});

test('an anchored history says what the anchor did', () => {
  const result = smilefit('history', scratch('days.csv', tableOf('2025-01-02', '2025-01-03')), '--anchored', '--json');
  const [first, second] = linesOf(result);
  expect(first.anchoring).toBeUndefined();
  expect(second.anchoring.move).toBeLessThan(second.anchoring.freeMove);
  expect(result.stderr).toMatch(/Anchored, the model’s parameters move \d+% less/);
});
