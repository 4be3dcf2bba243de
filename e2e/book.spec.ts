import Papa from 'papaparse';
import { chainFile } from './market.mjs';
import { expect, expectNear, test, toNumber } from './workbench';

const LAYOUT = { expiries: ['2025-02-07', '2025-04-04'], strikes: Array.from({ length: 17 }, (_, i) => 3500 + 50 * i) };

async function openDay(app, date, more = {}) {
  const file = chainFile(date, { ...LAYOUT, ...more });
  await app.pick(() => app.button('Open quotes').click(), file);
  await expect(app.page.getByTestId('market-name')).toHaveText(file.name);
  await app.settled();
}

async function show(app, name) {
  await app.page.getByRole('radiogroup', { name: 'Book page' }).getByRole('radio', { name }).check();
  await app.settled();
}

const described = async (app) => (await app.table('Positions')).map(({ Position }) => Position);

test.beforeEach(async ({ app }) => {
  await app.open();
  await openDay(app, '2025-01-06');
  await app.tab('Book');
});

test('positions are typed, picked and built, and the book is saved, undone and exported', async ({ app, page }) => {
  await app.click('Straddle');
  await app.type('Positions to add', 'SPXW250404P04200000 -2\n1 SPX1250404P04200000');
  await expect(app.panel('Positions')).toContainText('Row 4: symbol is "SPX1": an adjusted contract');
  await expect(app.alert('leave out 1 position')).toBeVisible();
  const rows = await app.table('Positions');
  expect(rows.slice(0, 2).map(({ Position }) => Position)).toEqual(['2025-02-07 4000 call', '2025-02-07 4000 put']);
  for (const { Price, Market } of rows.slice(0, 3)) {
    const [bid, ask] = Market.split(' / ').map(toNumber);
    expectNear(toNumber(Price), (bid + ask) / 2, (ask - bid) / 2 + 0.01);
  }
  const [call, put, sold] = rows.map(({ Price }) => toNumber(Price));
  expectNear(await app.figure('book-value'), 100 * (call + put - 2 * sold), 2.5);

  await app.click('Edit row 4');
  await page.getByRole('form', { name: 'Save row 4' }).getByLabel('symbol').fill('SPXW250404C04100000');
  await app.click('Save row 4');
  await expect(app.alert('leave out')).toHaveCount(0);
  await app.type('Quantity of row 1', 5);
  await app.click('Remove row 2');
  await app.click('Undo');
  const value = await app.figure('book-value');

  const csv = (await app.download(() => app.button('Export').click())).toString();
  const exported = Papa.parse(csv, { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
  expect(exported.map(({ quantity }) => quantity)).toEqual([5, 1, -2, 1]);
  expectNear(
    exported.reduce((sum, row) => sum + row.value, 0),
    value,
    0.51,
  );
  await app.click('Clear');
  // On this tab a file is taken for what it holds.
  await app.pick(() => app.button('Open quotes').click(), {
    name: 'book.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(csv),
  });
  await expect.poll(() => app.figure('book-value')).toBe(value);
  await app.saved();
  await page.reload();
  await app.settled();
  expect(await app.figure('book-value')).toBe(value);

  await app.tab('Quotes');
  await page.getByRole('button', { name: /^Sell/ }).first().click();
  await app.tab('Book');
  await app.click('Risk reversal');
  await app.click('Calendar');
  expect((await described(app)).slice(5)).toEqual([
    '2025-02-07 4100 call',
    '2025-02-07 3850 put',
    '2025-02-07 4000 call',
    '2025-04-04 4000 call',
  ]);
});

test('the risk page has a ladder, a payoff and vegas, and explains the next day’s profit', async ({ app }) => {
  await app.click('Calendar');
  const [before, delta] = [await app.figure('book-value'), await app.figure('book-stickyStrikeDelta')];
  await show(app, 'Risk');
  await app.type('Add a shift, %', 0.01);
  const nudged = (await app.table('Ladder')).find(({ Spot }) => Spot === '+0.01%');
  expectNear(toNumber(nudged['Vols held']), 0.4 * delta, 0.02);
  const vegas = (await app.table('Vega by expiry and strike')).map(({ All }) => toNumber(All));
  expectNear(
    vegas.reduce((total, vega) => total + vega),
    await app.figure('book-vega'),
    0.02,
  );
  // A calendar earns most where the spot ends at its strike.
  const points = await app.points(app.panel('Payoff').locator('.chart .line.series-1'));
  const peak = points.reduce((best, point) => (point.y < best.y ? point : best));
  expect((await app.hover(peak)).title).toBe('Spot 4000');

  await openDay(app, '2025-01-07', { forward: 3950, level: 1.1 });
  const [parts] = await app.table('Profit explained');
  expectNear(toNumber(parts.Total), (await app.figure('book-value')) - before, 1.1);
  expect([parts.Theta, parts.Gamma, parts.Vol].map(toNumber).map(Math.sign)).toEqual([1, -1, 1]);

  await app.sample('Crisis');
  await expect(app.page.getByText('The book is empty')).toBeVisible();
});

test('a barrier is booked in percent, is knocked out by a day’s low, and keeps its rebate', async ({ app, page }) => {
  await app.choose('Product', 'Barrier option');
  await app.field('Barrier').fill('97%');
  await app.field('Rebate').fill('10');
  await app.field('Trade price').fill('4');
  await expect(page.getByLabel('Terms', { exact: true })).toContainText(
    'knocked out if the spot is at or below 3880 (97%)',
  );
  await app.click('Add to the book');
  await openDay(app, '2025-01-08', { forward: 3950 });
  await expect(app.panel('Positions')).toContainText('Was it touched on 2025-01-07?');
  await expect(app.panel('What comes next')).toContainText('Barrier at 3880');
  await app.type('Close of 2025-01-07', 3920);
  await expect(app.panel('Positions')).toContainText('Only closes were seen');
  await app.type('Low of 2025-01-07', 3870);
  await expect(app.panel('Positions')).toContainText('knocked out on 2025-01-07');
  expect([await app.figure('book-value'), await app.figure('book-profit')]).toEqual([0, 6]);
});

test('the suggested hedge is added in one click, and takes out the delta and most of the vega', async ({ app }) => {
  await app.type('Positions to add', 'SPXW250404P03850000 -200');
  const vega = await app.figure('book-vega');
  await show(app, 'Risk');
  await app.click('Add the hedge');
  await expect.poll(async () => Math.abs(await app.figure('book-minimumVarianceDelta'))).toBeLessThanOrEqual(0.5);
  expect(Math.abs((await app.figure('book-vega')) / vega)).toBeLessThan(0.1);
});

test('an exotic is refined, can be stopped, and is shown under each model', async ({ app, page }) => {
  await app.choose('Product', 'No-touch');
  await app.field('Lower level').fill('5000');
  await app.click('Add to the book');
  await expect(app.alert('upper: it must lie above the lower level')).toBeVisible();
  await app.field('Lower level').fill('3600');
  await app.button('Add to the book').click();
  await app.click('Stop refining the exotics');
  await app.click('Stopped. Run again');
  const [{ Price }] = await app.table('Positions');
  const [value, error] = Price.split(' ± ').map(toNumber);
  expect(error).toBeLessThan(0.01);
  expect(await app.figure('book-vega')).toBeLessThan(0);
  expect(await app.figure('book-theta')).toBeGreaterThan(0);

  await page.getByRole('radio', { name: 'Exotics and models' }).check();
  await expect(app.panel('Model risk').locator('b')).toHaveText(/\d/, { timeout: 90_000 });
  expect(await app.figure('repricing-error')).toBeLessThan(10);
  const [row] = await app.table('Model risk');
  expect(row['Rough Heston']).toBe(Price);
  expectNear(toNumber(row['Local vol']), value, 1.1 * toNumber(row.Range));
  await expect(app.panel('Forward smiles').locator('.chart .line')).toHaveCount(Object.keys(row).length - 3);

  await app.field('Share of the model’s vol of vol').fill('0');
  await expect.poll(() => app.figure('book-value'), { timeout: 60_000 }).toBeCloseTo(toNumber(row['Local vol']), 2);
});
