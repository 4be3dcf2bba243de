import { readSheet } from 'read-excel-file/node';
import { chainFile, formulaQuotes, formulaVol } from './market.mjs';
import { expect, expectNear, test, toNumber, volAt } from './workbench';

const CHAIN = {
  expiries: ['2025-05-02', '2025-06-30', '2025-09-30'],
  strikes: Array.from({ length: 17 }, (_, i) => 3500 + 50 * i),
};
/** The first expiry's term on 2 April. */
const MONTH = 30 / 365;

async function openChain(app, date = '2025-04-02', changes = {}) {
  await app.pick(() => app.button('Open quotes').click(), chainFile(date, { ...CHAIN, ...changes }));
  await expect(app.page.getByTestId('market-name')).toHaveText(`spx-${date}.csv`);
  await app.settled();
}

test.beforeEach(({ app }) => app.open());

test('a listed option is priced inside its market, by the marks unless the model is chosen', async ({ app, page }) => {
  await openChain(app);
  expect(await app.figure('marks-inside')).toBe(100);
  await app.tab('Quotes');
  await app.choose('Expiries shown', '2 May 25 · 30d');
  const row = (await app.table('Marks against the model')).find(({ Strike }) => Strike === '4100');
  expect(row.Type).toBe('call');
  await app.click('Price 4100, 2 May 25 · 30d');

  await expect(app.panel('New position')).toContainText('Marks');
  await expect(page.getByTestId('market')).toHaveText(`${row.Bid} / ${row.Ask}`);
  expectNear(await app.figure('premium'), (toNumber(row.Bid) + toNumber(row.Ask)) / 2, 0.05);
  expectNear(await app.figure('vol'), 100 * formulaVol(MONTH, Math.log(4100 / 4000)), 0.01);
  await app.pricesFrom('Model');
  await expect(app.panel('New position')).toContainText('Rough Heston');
  expectNear(await app.figure('vol'), toNumber(row.Model), 0.0051);

  await app.type('Days', 200);
  await expect(page.getByTestId('market')).toHaveText('Not listed');
  await app.choose('Expiry', '2 May 25 · 30d');
  await expect(app.field('Days')).toHaveValue('30');
});

test('a row names its own contract, also where that is in the money', async ({ app }) => {
  await openChain(app, '2025-04-02', {
    change: (row) => (row.type === 'put' && row.strike === 3900 ? { ...row, bid: 0, ask: 0 } : row),
  });
  await app.tab('Quotes');
  const rows = (await app.table('Marks against the model')).filter(({ Strike }) => Strike === '3900');
  expect(rows.map(({ Type }) => Type)).toEqual(['call', 'call', 'call']);
  for (const { Bid } of rows) expect(toNumber(Bid)).toBeGreaterThan(100);
});

test('the marks keep their prices on the trading clock, and stand still during a drag unless carried', async ({
  app,
  page,
}) => {
  await openChain(app);
  const tip = async () => app.hover((await app.quotePoints())[8]);
  const before = await tip();
  await app.drag('β₀', 8);
  expect((await tip()).Marks).toBe(before.Marks);

  await app.field('Move the marks').check();
  await app.settled();
  const carried = await tip();
  expectNear(carried['What-if marks'], (before.Marks * carried.Model) / before.Model, 0.02);
  const line = await app.smileLine('marks').first().getAttribute('d');
  await app.pull('ρ', 20);
  expect(await app.smileLine('marks').first().getAttribute('d')).not.toBe(line);
  await page.mouse.up();
  const shown = await tip();
  await app.tab('Book');
  await app.type('Strike', 3900);
  await expect(app.panel('New position')).toContainText('What-if marks');
  expectNear(await app.figure('vol'), shown['What-if marks'], 0.0051);

  await app.click('Back to fit');
  await app.type('Days', 45);
  const premium = await app.figure('premium');
  await page.getByRole('radio', { name: 'Trading time' }).check();
  await app.settled();
  expect(await app.figure('premium')).toBe(premium);
});

test('axes open on the strikes that trade, follow the limits, and show the far wings on a click', async ({ app }) => {
  await app.load(formulaQuotes({ days: [30, 91], strikes: 61, from: -15, to: 3 }));
  const visible = async () => {
    const { x, width } = await app.panel('Smile').locator('.pointer').first().boundingBox();
    return (await app.quotePoints()).filter((point) => point.x >= x && point.x <= x + width).length;
  };
  // The 2-delta options lie near −3.4 and 1.7 deviations, and quotes are 0.3 apart.
  expectNear(await visible(), 17, 1);
  await app.type('Most standard deviations from the forward', 1.1);
  expect(await visible()).toBe(7);
  expect((await app.exportedFit()).quotes.used).toBe(await app.figure('fitted-count'));
  expect(await app.figure('quote-count')).toBe(2 * 61);
  await app.click('Clear limits');
  await app.field('Far wings').check();
  expect(await visible()).toBe(61);
});

test('two open days show what moved, also after a reload', async ({ app, page }) => {
  await openChain(app, '2025-04-01');
  await openChain(app, '2025-04-02', { level: 1.1, forward: 3960 });
  await app.saved();
  await page.reload();
  await app.tab('History');
  const month = (await app.table('Changes by tenor')).find(({ Tenor }) => Tenor.startsWith('1M'));
  expectNear(toNumber(month.ATM), 10 * formulaVol(MONTH, 0), 0.05);
  const [first] = await app.table('Changes at fixed strikes');
  const change = 1.1 * formulaVol(MONTH, Math.log(3900 / 3960)) - formulaVol(31 / 365, Math.log(3900 / 4000));
  expectNear(toNumber(first['3900']), 100 * change, 0.02);
});

test('the marks export as CSV and as a workbook, with their source, forwards and quote time', async ({ app }) => {
  await openChain(app);
  const grid = await app.exportedTable('Strike by date');
  const row = grid.find(({ T }) => Math.round(365 * T) === 30);
  expect(row).toMatchObject({ source: 'Marks', underlying: 'SPX', quote_time: new Date('2025-04-02T16:00-04:00') });
  expectNear(row.forward, 4000, 0.01);
  expectNear(volAt(row, 3925), formulaVol(MONTH, Math.log(3925 / 4000)), 5e-4);

  const deltas = await app.exportedTable('Delta by tenor');
  const workbook = await app.download(() => app.menu('File', 'Both as a workbook'));
  const [header, ...rows] = await readSheet(workbook, 'Delta by tenor');
  expect(rows.map((cells) => cells[header.indexOf('25P')])).toEqual(deltas.map((tenor) => tenor['25P']));
  expect(await readSheet(workbook, 'Strike by date')).toHaveLength(grid.length + 1);
});
