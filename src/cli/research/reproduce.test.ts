import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXPERIMENT_TITLES } from '../../methods/experiments/names';
import { scratchFolder, smilefit } from '../../testing/command';
import { quotesFrom, toCsv, typicalPoint } from '../../testing/markets';
import { loadNetwork } from '../../node/load';

const scratch = scratchFolder();
const QUICK = ['--quick', '--work', scratch('work')];
const read = (folder, name) => JSON.parse(readFileSync(`${folder}/${name}.json`, 'utf8'));
const layoutOf = ({ tables, plots }) => [
  tables.map(({ title, columns }) => [title, columns]),
  plots.map(({ title }) => title),
];

test('every experiment runs from nothing, into the layout of its shipped result', () => {
  const { status, stdout, stderr } = smilefit('reproduce', 'all', ...QUICK);
  expect(status, stderr).toBe(0);
  for (const [name, title] of Object.entries(EXPERIMENT_TITLES)) {
    const [quick, shipped] = [read(scratch('work/quick'), name), read('public/methods', name)];
    expect(stdout).toContain(`# ${title}, at the quick size`);
    expect([quick.size, shipped.size]).toEqual(['quick', 'full']);
    expect(layoutOf(quick)).toEqual(layoutOf(shipped));
    for (const { xs, ys } of quick.plots.flatMap(({ series }) => series)) {
      expect(xs.length).toBe(ys.length);
      expect(ys.length > 0 && ys.every(Number.isFinite), name).toBe(true);
    }
  }
});

test('runs on the user’s quotes with the shipped networks, and writes nothing', async () => {
  const network = await loadNetwork('rheston');
  const file = scratch('quotes.csv', toCsv(await quotesFrom(network, typicalPoint(network.model))));
  const before = read('public/methods', 'curves');
  const { stdout } = smilefit('reproduce', 'curves', '--work', scratch('unused'), '--quotes', file);
  const [steps, parametric] = /smilefit +\| (\S+) +\| (\S+)/.exec(stdout).slice(1).map(Number);
  // These quotes follow the parametric curve exactly, which steps cannot.
  expect(parametric).toBeLessThan(0.5);
  expect(steps).toBeGreaterThan(2);
  expect(read('public/methods', 'curves')).toEqual(before);
  expect(existsSync(scratch('unused'))).toBe(false);
});

test('names the choices for an unknown experiment', () => {
  const { status, stderr } = smilefit('reproduce', 'table-99');
  expect(status).toBe(2);
  expect(stderr).toContain('recovery, budget');
});
