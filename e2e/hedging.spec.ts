import { generatedMarkets, historyCsv } from '../src/testing/history';
import { expect, expectNear, test, toNumber } from './workbench';

const RATIO = 1.9;

async function openHistory(app, days = 12) {
  await app.open();
  const buffer = Buffer.from(historyCsv(generatedMarkets({ days, ratio: RATIO })));
  await app.pick(() => app.button('Open quotes').click(), { name: 'days.csv', mimeType: 'text/csv', buffer });
  await expect(app.page.getByTestId('market-name')).toHaveText('days.csv');
  await app.settled();
}

test('a history teaches the delta, the ladder and the fit how smiles move', async ({ app, page }) => {
  await openHistory(app);
  await app.view('History', 'Smile moves');
  expectNear(await app.figure('realised-ratio'), RATIO, 0.1);
  await app.field('Hold the fit to the realised ratios').check();
  await expect(page.getByTestId('held-ratios')).toContainText(/against the market’s 1\.[89]/);

  await app.tab('Book');
  await app.click('Straddle');
  await expect(page.getByTestId('rule')).toContainText('11 earlier moves');
  const sticky = await app.figure('book-stickyStrikeDelta');
  expect(await app.figure('book-minimumVarianceDelta')).toBeLessThan(sticky);
  await app.choose('Vols follow the spot', 'at a ratio of mine');
  await app.type('Skew-stickiness ratio', 1);
  await expect.poll(() => app.figure('book-minimumVarianceDelta')).toBe(sticky);

  await app.type('Skew-stickiness ratio', 2);
  await app.view('Book', 'Risk');
  const afterFall = async (column) => toNumber((await app.table('Ladder')).find((row) => row.Spot === '−2%')[column]);
  const held = await afterFall('Vols held');
  await app.panel('Ladder').getByRole('checkbox', { name: 'Vols follow the spot' }).check();
  await expect.poll(() => afterFall('Vols follow')).toBeGreaterThan(held);

  await app.saved();
  await page.reload();
  await app.view('History', 'Smile moves');
  await expect(app.field('Skew-stickiness ratio')).toHaveValue('2');
  await expect(page.getByTestId('held-ratios')).toBeVisible();
});

test('the Models tab judges each model by its hedge', async ({ app, page }) => {
  await openHistory(app, 4);
  await app.tab('Models');
  await expect(page.getByTestId('advice')).toContainText('of the sticky-strike delta’s variance');
  await expect(page.getByTestId('market-benchmark')).toContainText('Over the last 3 moves');
  const heston = (await app.table('Models')).find((row) => row.Model === 'Rough Heston');
  expectNear(toNumber(heston['Ratio, 3M']), 1.75, 0.35);
  expect(toNumber(heston['Variance left'])).toBeLessThan(1);
});

test('the sample of half a year has a smile that follows the spot, a context and a back-test', async ({
  app,
  page,
}) => {
  await app.open();
  await app.view('History', 'Back-test');
  await app.button('Open a generated half year').click();
  await expect(page.getByTestId('verdict')).toContainText('over 129 moves, so it was clearly the better hedge');
  const learned = (await app.table('Hedges')).find((row) => row.Hedge === 'Learned');
  expect(toNumber(learned['Variance left'])).toBeLessThan(0.9);

  await app.view('History', 'Days');
  await expect(page.getByTestId('context')).toContainText(/Implied vol, 1M\d+\.\d\d% above \d+% of 129 earlier/);

  await app.tab('Smiles');
  const atTheMoney = async (place) => {
    await app.field('Move the spot').fill(String(place));
    await expect(page.getByTestId('moved-smiles').locator('.line')).toHaveCount(2);
    return toNumber(await page.locator('.spot-slider li span').first().innerText());
  };
  expect(await atTheMoney(-50)).toBeGreaterThan((await atTheMoney(50)) + 2);
  await app.click('Put the spot back');
  await expect(page.getByTestId('moved-smiles')).toHaveCount(0);
});
