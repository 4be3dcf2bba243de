import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import Papa from 'papaparse';
import { beforeAll, expect, test } from 'vitest';
import { loadNetwork } from '../../node/load';
import { COMMAND, scratchFolder, smilefit } from '../../testing/command';
import { quotesFrom } from '../../testing/markets';

const scratch = scratchFolder();
const TRUE_H = { '2025-03-04': 0.15, '2025-03-03': 0.1, '2025-03-05': 0.2 };
const HEADER = 'date,T,strike,forward,iv';
const FLAT = ['--curve', 'flat'];
let file;

beforeAll(async () => {
  const network = await loadNetwork('rheston');
  const rows = [];
  for (const [date, H] of Object.entries(TRUE_H)) {
    const point = { params: { H, nu: 0.4, rho: -0.7 }, curve: { kind: 'flat', level: 0.04 } };
    for (const { T, strikes, mid } of (await quotesFrom(network, point)).slices) {
      strikes.forEach((strike, i) => rows.push([date, T, strike, 100, mid[i]]));
    }
  }
  // The bad day is the latest, which is the one that a file opens on.
  file = scratch('days.csv', [HEADER, ...rows, '2025-03-06,0.5,100,100,0'].join('\n'));
});

const linesOf = ({ stdout }) => stdout.trim().split('\n').map(JSON.parse);

test('prints calibrate’s line for each day in order, past a bad day and a missing file', () => {
  const result = smilefit('history', scratch('missing.csv'), file, ...FLAT, '--json');
  const lines = linesOf(result);
  expect(result.status).toBe(0);
  expect(lines.map(({ date }) => date)).toEqual(['2025-03-03', '2025-03-04', '2025-03-05']);
  for (const { date, params } of lines) expect(params.H).toBeCloseTo(TRUE_H[date], 3);
  expect(result.stderr).toMatch(/Skipped 2025-03-06\. No quote is usable/);
  expect(result.stderr).toMatch(/missing\.csv: Skipped the file\. No such file/);
  expect(result.stderr).toContain('days 3/3');

  const [alone] = linesOf(smilefit('calibrate', file, ...FLAT, '--date', '2025-03-04', '--json'));
  expect(lines[1]).toMatchObject({ ...alone, date: '2025-03-04', elapsedMs: expect.any(Number) });
});

test('exports every day as CSV, a failed one with its reason', () => {
  const { stdout } = smilefit('history', file, '--curve', 'piecewise', '--csv');
  const { data } = Papa.parse(stdout.trim(), { header: true });
  expect(data).toHaveLength(4);
  expect(Number(data[0].level3)).toBeCloseTo(0.04, 4);
  expect(data[0].time3).toBe('0.1');
  expect(data[3]).toMatchObject({ date: '2025-03-06', H: '', remarks: expect.stringContaining('No quote') });
});

test('prints a table for a person, of the one day that --date picks', () => {
  const { stdout } = smilefit('history', file, ...FLAT, '--date', '2025-03-05');
  expect(stdout.trim().split('\n')).toHaveLength(3);
  expect(stdout).toMatch(/\| 2025-03-05 \| 0\.2 +\| 0\.4 +\| -0\.7 +\| 0\.04 /);
});

test('fails with the cause when no day can be fitted', () => {
  const { status, stdout, stderr } = smilefit('history', file, ...FLAT, '--fix', 'H=9');
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/no day could be fitted.*H is 9/);
});

test.each(['--spot', '--forward'])('refuses one %s for several days, and takes it for one', (flag) => {
  const { status, stdout, stderr } = smilefit('history', file, ...FLAT, flag, '100');
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(`${flag} holds for one day, and there are 4`);
  expect(smilefit('history', file, ...FLAT, flag, '100', '--date', '2025-03-05').status).toBe(0);
});

test.each([[['--json']], [['--csv']], [[]]])('Ctrl-C keeps the finished days, with %j', async (format) => {
  const files = Array(40).fill(file);
  const child = spawn(process.execPath, [COMMAND, 'history', ...files, '--threads', '1', ...format]);
  let messages = '';
  child.stderr.on('data', (chunk) => {
    messages += chunk;

    if (!child.killed && messages.includes('days 12/')) child.kill('SIGINT');
  });
  const [stdout, [status]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  const count = Number(/Stopped\. Fitted (\d+) of 160 days/.exec(messages)[1]);
  expect([status, count >= 12]).toEqual([130, true]);
  expect(stdout.split('\n').filter((line) => /2025-03-0[345]/.test(line))).toHaveLength(count);
});
