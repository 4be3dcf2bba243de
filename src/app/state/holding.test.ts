import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../errors';
import { withOtherQuotes } from '../workspace/new-quotes';
import { readWorkspace, writeWorkspace } from '../workspace/stored/saved-file';
import { EMPTY_WORKSPACE } from '../workspace/workspace';
import { snapshotsIn, openPage } from './page.test.data';

const RUNS = Number(process.env.FUZZ_RUNS ?? 1000);

const ODD = {
  days: [1, 35, 35, 98, 98],
  strike: [95, 98, 100, 100, 102, 105],
  vol: [0.19, 0.2, 0.21],
  spread: [0, 0.02, 1],
};
const ABSURD = {
  days: [1e-9, 1, 35, 35, 4000, 90_000],
  strike: [1e-9, 90, 100, 100, 900],
  vol: [0, 1e-3, 0.2, 0.2, 4],
  spread: [0, 0.02, 1, 3],
};

/** Tables with equal terms, repeated strikes, and no spread or no bid. Those that the reader refuses are undefined. */
function marketsOf(values) {
  const cells = Object.entries({ ...values, root: ['SPX', 'SPXW'] }).map(([name, some]) => [
    name,
    fc.constantFrom(...some),
  ]);
  const rows = fc.array(fc.record(Object.fromEntries(cells)), { minLength: 1, maxLength: 25, size: 'max' });
  return fc.tuple(fc.boolean(), rows).map(([isDated, rows]) => {
    const lines = rows.map(({ root, days, strike, vol, spread }) => {
      const expiry = new Date(Date.parse('2025-03-14') + 864e5 * Math.round(days)).toISOString().slice(0, 10);
      return [
        days / 365,
        strike,
        100,
        vol * (1 - spread),
        vol * (1 + spread),
        ...(isDated ? [root, '2025-03-14', expiry] : []),
      ];
    });
    const text = [`years,strike,forward,bid_iv,ask_iv${isDated ? ',root,quote_date,expiry' : ''}`, ...lines].join('\n');
    return snapshotsIn('odd.csv', text).then(
      ([snapshot]) => snapshot,
      (error) => void expect(error).toBeInstanceOf(InputError),
    );
  });
}

const asSaved = (workspace) => JSON.parse(writeWorkspace(workspace));

async function expectOfMost(markets, numRuns, check) {
  let checked = 0;
  const property = fc.asyncProperty(markets, steps, async (reading, actions) => {
    const market = await reading;
    if (!market) return;
    await check(market, actions);
    checked++;
  });
  await fc.assert(property, { seed: 1, numRuns, endOnFailure: true });
  expect(checked).toBeGreaterThan(numRuns / 2);
}

const steps = fc.subarray([
  ['setClock', { trading: true }],
  ['toggleWholeExpiry', 0],
  ['setMethod', { curve: 'per-expiry' }],
  ['setSource', 'model'],
  ['toggleWhatIf'],
  ['setValues', { rho: -0.1 }],
  ['toggleLock', 'rho'],
  ['pin'],
]);

test('whatever quotes the reader gives can be restored', () =>
  expectOfMost(marketsOf(ABSURD), RUNS, (market) => {
    const workspace = withOtherQuotes(EMPTY_WORKSPACE, [market]);
    expect(asSaved(readWorkspace('It', writeWorkspace(workspace)))).toEqual(asSaved(workspace));
  }));

test('whatever the app makes of them can be restored: fits, marks, the source, a what-if and the day before', () =>
  expectOfMost(marketsOf(ODD), RUNS / 100, async (market, actions) => {
    const page = await openPage();
    await page.do('addQuotes', [market]);
    await page.do('addQuotes', [{ ...market, market: { ...market.market, quoteTime: '2025-03-14T12:00-04:00' } }]);
    for (const action of actions) await page.do(...action);
    expect(asSaved((await openPage(page)).work())).toEqual(asSaved(page.work()));
  }));
