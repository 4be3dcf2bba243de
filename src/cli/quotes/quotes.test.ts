import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { ALL, longTable } from '../../quotes/market.test.data';
import { loadQuotes } from './quote-options';
import { addQuotesCommand } from './quotes';

const folder = mkdtempSync(join(tmpdir(), 'smilefit-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

async function quotes(...args) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  const program = new Command().exitOverride().configureOutput({ writeErr: () => {} });
  addQuotesCommand(program);
  await program.parseAsync(['quotes', ...args], { from: 'user' });
  return log.mock.lastCall[0];
}

const clean = write('clean.csv', longTable());

test('prints slices, drops and assumptions, as JSON or as a table', async () => {
  const { slices, dropped, assumptions } = JSON.parse(await quotes(clean, '--json'));
  expect(slices[0].T).toBe(42 / 365);
  expect(slices[0].forward).toBeCloseTo(ALL[0].forward, 1);
  expect(slices[0].atmVol).toBeCloseTo(0.2, 2);
  expect([dropped, assumptions]).toEqual([
    { 'in-the-money': 39 },
    ['took the close', 'European'].map((words) => expect.stringContaining(words)),
  ]);
  expect(await quotes(clean)).toMatch(/2025-04-25T16:00-04:00 +0\.11507 +5014\.40[^]*Kept 39 quotes/);
});

test('gives no at-the-money vol where the strikes lie on one side', async () => {
  const file = write('wing.csv', 'T,strike,forward,iv\n1,80,100,0.3\n1,90,100,0.25');
  expect(JSON.parse(await quotes(file, '--json')).slices[0].atmVol).toBeNull();
});

test('names the file, the cause and the flag, and the flag settles it', async () => {
  const file = write('odd.csv', longTable().replace('bid,ask', 'osto,myynti'));
  await expect(quotes(file)).rejects.toThrow(/odd\.csv: Found no column for the prices.*--column HEADING=ROLE/);
  const flags = ['--column', 'osto=bid', '--column', '#6=ask', '--rate', '4%', '--forward', '2025-04-25=5015'];
  const { slices } = JSON.parse(await quotes(file, ...flags, '--json'));
  expect(slices[0]).toMatchObject({ forward: 5015, discount: Math.exp((-0.04 * 42) / 365) });
  await expect(quotes(file, '--column', 'osto=buy')).rejects.toThrow(/The roles are/);
});

test('takes dividends and the convention for deltas', async () => {
  const file = write('deltas.csv', 'Date: 2025-03-14\nTenor,25P,ATM,25C\n1Y,20,20,20');
  const flags = [
    '--spot',
    '100',
    '--dividend',
    '2025-06-02=2',
    '--dividend',
    '2025-09-02=3',
    '--delta',
    'spot-adjusted',
    '--atm',
    'delta-neutral',
  ];
  const { slices, assumptions } = JSON.parse(await quotes(file, ...flags, '--json'));
  expect(slices[0].forward).toBe(95);
  expect(assumptions.join()).toMatch(/spot delta, adjusted.*delta-neutral/);
  await expect(quotes(file, '--dividend', '2')).rejects.toThrow(/ex-dividend date/);
});

test('refuses a missing file, a folder and a file past the limit', async () => {
  const huge = write('huge.csv', '');
  truncateSync(huge, 3e9);
  await expect(quotes(join(folder, 'none.csv'))).rejects.toThrow(/No such file/);
  await expect(quotes(folder)).rejects.toThrow(/a folder/);
  await expect(quotes(huge)).rejects.toThrow(/3000 MB and the limit is 150 MB/);
});

test('other commands hear of drops and assumptions on standard error', async () => {
  const error = vi.spyOn(console, 'error').mockImplementation(() => {});
  await loadQuotes(clean, {});
  expect(error.mock.calls.join('\n')).toMatch(/Kept 39 quotes\. Dropped 39 in the money\.\n.*took the close/);
});
