import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { retime, tradingTime } from '../market/clock';
import { loadNetwork } from '../node/load';
import { COMMAND, scratchFolder, smilefit } from '../testing/command';
import { HUMPED, quotesFrom, toCsv } from '../testing/markets';

const path = scratchFolder();
const CASE = { model: 'rheston', params: { H: 0.12, nu: 0.4, rho: -0.65 }, curve: HUMPED };
const network = await loadNetwork('rheston');
const surface = await quotesFrom(network, CASE, { halfSpread: 0.002 });
const quotes = path('quotes.csv', toCsv(surface));
const lines = ({ stdout }) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const cases = (name, ...list) => path(name, list.map((item) => JSON.stringify(item)).join('\r\n'));

test('price keeps the order of points, and gives null outside the network’s domain', () => {
  const file = cases(
    'cases.jsonl',
    {
      ...CASE,
      points: [
        [1, 0.8],
        [0.001, 0.5],
        [1, 1.1],
      ],
    },
    { ...CASE, points: [] },
  );
  const byNetwork = smilefit('price', file, '--pricer', 'network');
  const [{ impliedVols: exact }] = lines(smilefit('price', file, '--pricer', 'exact'));
  expect(lines(byNetwork)).toEqual([
    { impliedVols: [expect.closeTo(exact[0], 4), null, expect.closeTo(exact[2], 4)] },
    { impliedVols: [] },
  ]);
  expect(exact[1]).toBeGreaterThan(exact[0]);
  expect(byNetwork.stderr).toMatch(/line 1: 1 of 3 points lie outside the network’s domain/);
});

test('a line from calibrate, with points added, is a case for price', () => {
  const fits = lines(
    smilefit(
      'calibrate',
      quotes,
      quotes,
      '--model',
      'rheston',
      '--curve',
      'parametric',
      '--weights',
      'equal',
      '--json',
    ),
  );
  expect(fits).toHaveLength(2);
  expect(fits[0]).toMatchObject({
    params: { H: expect.closeTo(0.12, 3) },
    stopReason: 'converged',
    elapsedMs: expect.any(Number),
  });
  const { T, strikes, mid } = surface.slices[4];
  const [priced] = lines(smilefit('price', cases('fit.jsonl', { ...fits[0], points: [[T, strikes[3] / 100]] })));
  expect(priced.impliedVols[0]).toBeCloseTo(mid[3], 5);
});

test('without --json, calibrate prints a table with what was held', () => {
  const { stdout } = smilefit('calibrate', quotes, '--fix', 'H=0.12');
  expect(Number(/H +0\.12000 +held\n +nu +(\S+) +± /.exec(stdout)[1])).toBeCloseTo(0.4, 3);
  expect(stdout).toMatch(/Fit error [\d.]+ bp; RMSE near the money [\d.]+ bp; RMSE in the wings [\d.]+ bp/);
  expect(stdout).toMatch(/RMSE [\d.]+ bp over 143 quotes and 11 expiries; converged/);
});

test.each(['calibrate', 'mark'])('one bad file does not stop the others in %s', (command) => {
  const result = smilefit(command, path('missing.csv'), quotes, path('junk.csv', 'no,quotes'), quotes, '--json');
  expect([result.status, lines(result).map(({ file }) => file)]).toEqual([2, [quotes, quotes]]);
  expect(result.stderr).toMatch(/missing\.csv: No such file[^]*smilefit: .*junk\.csv/);
});

test('one bad case does not stop the others in price, and keeps its line', () => {
  const good = { ...CASE, points: [[1, 1]] };
  const result = smilefit('price', cases('mixed.jsonl', good, { ...good, params: { ...CASE.params, Nu: 1 } }, good));
  const priced = { impliedVols: [expect.any(Number)] };
  expect(lines(result)).toEqual([priced, { error: expect.stringMatching(/line 2: .* no "Nu"/) }, priced]);
  expect(result.status).toBe(2);
});

test('a forward is not carried to a file of another day', () => {
  const dated = (day) => path(`${day}.csv`, toCsv(surface).replace(/^/gm, `${day},`).replace(day, 'date'));
  const result = smilefit('mark', dated('2025-03-03'), dated('2025-03-04'), '--forward', '101', '--json');
  expect([result.status, lines(result).length]).toEqual([2, 1]);
  expect(result.stderr).toMatch(/2025-03-04\.csv: --forward holds for one day/);
});

test('a fit in trading time is priced on its clock, in calendar terms', async () => {
  const clock = { weekendWeight: 0.1, events: [{ date: '2025-03-10', weight: 6 }] };
  const timeOf = (T) => tradingTime(clock, '2025-03-07T16:00', T);
  const expiries = surface.slices.map(({ T }) => T);
  const onClock = await quotesFrom(network, CASE, { expiries: expiries.map(timeOf) });
  const calendar = retime(onClock, (T) => expiries[onClock.slices.findIndex((slice) => slice.T === T)]);
  const file = path('event.csv', toCsv(calendar));
  const [fit] = lines(smilefit('calibrate', file, '--date', '2025-03-07', '--event', '2025-03-10=6', '--json'));
  const { T, strikes, mid } = calendar.slices[1];
  const points = cases('clock.jsonl', { ...fit, points: [[T, strikes[5] / 100]] });
  for (const pricer of ['network', 'exact'])
    expect(lines(smilefit('price', points, '--pricer', pricer))[0].impliedVols[0]).toBeCloseTo(mid[5], 3);
});

describe.skipIf(!existsSync('/dev/full'))('output that cannot be written', () => {
  const file = cases('many.jsonl', ...Array(300).fill({ ...CASE, points: Array(30).fill([1, 1]) }));
  const shell = (line) => spawnSync('bash', ['-c', line, process.execPath, COMMAND], { encoding: 'utf8' });

  test.each([
    ['a full disk', '"$0" "$1" models > /dev/full'],
    ['a file that takes part of the last line', `ulimit -f 1; "$0" "$1" mark ${quotes} --json > ${path('cut.json')}`],
  ])('%s is an error', (_, line) => {
    expect(shell(line)).toMatchObject({ status: 2, stderr: expect.stringMatching(/cannot write the output.*\n$/) });
  });

  test('a closed pipe ends the command quietly', () => {
    expect(shell(`set -o pipefail; "$0" "$1" price ${file} | head -1`)).toMatchObject({ status: 0, stderr: '' });
  });
});

test.skipIf(!existsSync('dist/app'))('serve outlives requests for ranges that make no sense', async () => {
  const server = spawn(process.execPath, [COMMAND, 'serve', '--port', '0', '--no-open']);
  try {
    const url = String(await once(server.stdout, 'data')).trim();
    for (const range of ['bytes=50-10', 'bytes=-5', 'bytes=1e99-', 'lines'])
      expect(await (await fetch(url, { headers: { range } })).text()).toContain('</html>');
    expect((await fetch(`${url}%E0%00`)).status).toBe(404);
  } finally {
    server.kill();
  }
});

describe('bad input exits with 2 and names the cause', () => {
  test.each([
    [['price', path('missing.jsonl')], /cannot read .*missing.jsonl/],
    [['price', path('text.jsonl', '\n{oops')], /line 2 is not JSON/],
    [['price', cases('h.jsonl', { ...CASE, params: { ...CASE.params, H: 0.7 }, points: [] })], /line 1: H is 0.7/],
    [['price', cases('t.jsonl', { ...CASE, points: [[-1, 1]] })], /points\[0\]\[0\]/],
    [['price', cases('c.jsonl', { ...CASE, curve: undefined, points: [] })], /curve is missing/],
    [['calibrate', quotes, '--model', 'cev'], /unknown model "cev": choose rheston/],
    [['calibrate', quotes, '--curve', 'spline'], /flat, parametric, piecewise/],
    [['calibrate', quotes, '--fix', 'H'], /NAME=VALUE/],
    [['calibrate', quotes, '--fix', 'eta=1'], /cannot hold "eta"/],
    [['calibrate', quotes, '--model', 'rbergomi', '--pricer', 'exact'], /Monte Carlo/],
  ])('%#', (args, message) => {
    const { status, stdout, stderr } = smilefit(...args);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });
});
