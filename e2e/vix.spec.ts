/** The index and the VIX together. */
import { chainFile } from './market.mjs';
import { expect, expectNear, test, toNumber } from './workbench';

test.beforeEach(({ app }) => app.open());

const VIX_ROWS = [
  ['2025-04-16', 19.2, 0.95],
  ['2025-05-21', 19.9, 0.8],
].flatMap(([expiry, future, vol]) =>
  [15, 17, 20, 23, 27, 32, 40].map((strike) => {
    const mid = vol + 0.5 * Math.log(strike / future);
    return ['VIX', '2025-03-14', expiry, strike, future, mid - 0.02, mid + 0.02];
  }),
);
const VIX_FILE = {
  name: 'vix.csv',
  mimeType: 'text/csv',
  buffer: Buffer.from(['root,quote_date,expiry,strike,forward,bid_iv,ask_iv', ...VIX_ROWS].join('\n')),
};
const indexFile = (date) =>
  chainFile(date, {
    expiries: ['2025-04-04', '2025-04-25', '2025-05-23', '2025-06-27'],
    strikes: Array.from({ length: 41 }, (_, i) => 3200 + 30 * i),
  });

test('the joint sample follows a drag, takes VIX positions, and outlives a reload', async ({ app, page }) => {
  await app.sample('Index and VIX');
  const fitted = await app.figure('vix-vol-error');
  expect(fitted).toBeLessThan(0.5);
  expect(await app.figure('vix-future-error')).toBeLessThan(0.05);
  await app.pull('trend', 15);
  await expect.poll(() => app.figure('vix-vol-error')).toBeGreaterThan(5);
  await page.mouse.up();
  await app.click('Back to fit');

  await app.tab('Book');
  await app.choose('Product', 'VIX option');
  await app.click('Add to the book');
  const [{ Price, Market }] = await app.table('Positions');
  const [bid, ask] = Market.split('/').map(Number);
  expectNear(Number(Price), (bid + ask) / 2, (ask - bid) / 2);
  await app.saved();
  await page.reload();
  await app.tab('Smiles');
  expect(await app.figure('vix-vol-error')).toBe(fitted);
});

test('VIX quotes can be excluded, and the Models tab ranks joint fits as the header does', async ({ app, page }) => {
  await app.sample('Index and VIX');
  const smile = app.panel('VIX smile');
  const [first] = await app.points(smile.locator('.chart .dot.mid'));
  await page.mouse.click(first.x, first.y);
  await app.settled();
  await expect(smile.locator('.chart .excluded')).toHaveAttribute('d', /M/);
  const missed = app.panel('VIX futures').locator('.residuals .dot');
  const expiries = (await app.points(missed)).length;
  await app.click('Exclude this VIX expiry');
  await app.settled();
  expect(await app.points(missed)).toHaveLength(expiries - 1);

  const [error, vixError] = [await app.figure('error'), await app.figure('vix-vol-error')];
  await app.tab('Models');
  const rows = await app.table('Models');
  expect(rows[0].Model).toBe('Path-dependent vol with jumps');
  expect([toNumber(rows[0]['Fit error, bp']), toNumber(rows[0]['VIX vols, points'])]).toEqual([error, vixError]);
  expect(rows.at(-1)['Joint error, bp']).toBe('–');
  await expect(page.getByTestId('advice')).toContainText('Use Path-dependent vol with jumps: its joint error');
});

test('a VIX file alone is marked, joins its index, and stays with its own day', async ({ app, page }) => {
  const open = async (files, name) => {
    await app.pick(() => app.button('Open quotes').click(), files);
    await expect(page.getByTestId('market-name')).toHaveText(name);
    await app.settled();
  };
  await open(VIX_FILE, 'vix.csv');
  await expect(app.panel('No model')).toContainText('A model needs the index too');
  expect(await app.figure('marks-inside')).toBe(100);

  await open([VIX_FILE, indexFile('2025-03-14')], 'spx-2025-03-14.csv');
  await expect(page.getByTestId('underlying')).toHaveText('SPX');
  const [error, vixError] = [await app.figure('error'), await app.figure('vix-future-error')];
  await app.field('Weight of the VIX').press('Home');
  await app.settled();
  expect(await app.figure('error')).toBeLessThan(error);
  expect(await app.figure('vix-future-error')).toBeGreaterThan(vixError);

  await open(indexFile('2025-03-17'), 'spx-2025-03-17.csv');
  await app.pick(() => app.button('Open quotes').click(), VIX_FILE);
  await expect(page.getByText('with the VIX')).toBeVisible();
  await app.click('Later snapshot');
  await expect(page.getByText('with the VIX')).toBeHidden();
  await page.getByRole('radio', { name: 'VIX' }).check();
  expectNear(await app.figure('cboe-vix'), 17, 3);
  await expect(app.panel('VIX futures')).toContainText('as the index implies');
});
