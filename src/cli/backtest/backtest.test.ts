import { expect, test } from 'vitest';
import { scratchFolder, smilefit } from '../../testing/command';
import { generatedMarkets, historyCsv } from '../../testing/history';

const file = scratchFolder();
const quotes = file('history.csv', historyCsv(generatedMarkets({ days: 8, ratio: 1.9 })));
const positions = file('book.csv', 'quantity,multiplier,type,strike,expiry,traded\n1,1,put,98,2025-06-20,2025-02-04\n');

const linesOf = ({ stdout }) => stdout.trim().split('\n').map(JSON.parse);

test('prints a line a day, whose rows are those of the book on that day', () => {
  const days = linesOf(smilefit('backtest', positions, quotes, '--json'));
  expect(days.map(({ rows }) => rows[0]?.status)).toEqual([undefined, ...Array(7).fill('live')]);
  const run = smilefit('book', positions, quotes, '--date', days[5].date, '--json');
  expect(run.stderr).toContain('Vols follow the spot as learned from 5 earlier moves.');
  expect(linesOf(run)[0].rows).toEqual(days[5].rows);
});

test('compares the hedges of a rolled option', () => {
  const { stdout } = smilefit('backtest', '--roll', 'put', '--roll-moneyness', '95%', '--dynamics', '1.9', quotes);
  expect(stdout).toMatch(/8 snapshots, from 2025-02-03 to 2025-02-12/);
  expect(stdout).toMatch(/Your ratio: this delta left 0\.\d\d ± .* over 7 moves/);
  expect(stdout).toMatch(/3M 1\.[89]\d ±/);
});

test('holds a fit to the ratio of the file’s earlier days', () => {
  const { stdout } = smilefit('calibrate', quotes, '--hold-ratio', '--model', 'heston');
  expect(stdout).toMatch(/At 91 days the model’s skew-stickiness ratio goes from .* against the market’s 1\.[89]\d/);
});

test.each([
  [['backtest', positions], /give a file of positions and then quote files/],
  [['backtest', positions, quotes, '--dynamics', '7'], /a ratio from -1 to 4/],
  [['book', positions, quotes, '--date', '2025-02-04', '--hold-ratio'], /needs three earlier moves/],
])('refuses bad input with its cause (%#)', (args, message) => {
  const { status, stderr } = smilefit(...args);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
});
