/** Two-factor Bergomi, jumps, SABR, events and anchors. */
import { chainFile } from './market.mjs';
import { expect, expectNear, test } from './workbench';

test.beforeEach(({ app }) => app.open());

test('jumps add four sliders that lift the wing, and go into exports, links and reloads', async ({
  app,
  page,
  context,
}) => {
  const without = await app.figure('wings');
  await app.field('Jumps').check();
  await app.settled();
  const wings = await app.figure('wings');
  expect(wings).toBeLessThan(without / 2);
  await app.drag('λ↓', 25);
  expect(await app.figure('wings')).toBeGreaterThan(wings);
  const { model, params, jumps } = await app.exportedFit();
  expect([model, Object.keys(params)]).toEqual(['rheston', ['H', 'nu', 'rho']]);
  expect(jumps.downRate).toBe(await app.parameter('λ↓'));

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.menu('File', 'Copy link');
  const error = await app.figure('error');
  await app.saved();
  await page.reload();
  await app.settled();
  expect(await app.figure('error')).toBe(error);
  await app.field('Jumps').uncheck();
  await app.open(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(app.field('Jumps')).toBeChecked();
  await expect.poll(() => app.figure('error')).toBe(error);
});

test('the two-factor sliders keep the three correlations valid', async ({ app, page }) => {
  await app.choose('Model', 'Two-factor Bergomi');
  await app.type('ρ₁ value', -0.95);
  await app.type('ρ₂ value', -0.95);
  const least = await app.parameter('ρ₁₂');
  expect(least).toBeGreaterThan(0.8);
  await app.drag('ρ₁₂', -60);
  expectNear(await app.parameter('ρ₁₂'), 0.8417, 0.001);
  await app.type('ρ₁₂ value', 0);
  await expect(page.getByText('ρ₁₂ must lie between 0.842 and 1')).toBeVisible();
  expect(await app.figure('error')).toBeLessThan(1000);
});

test('SABR fits one expiry closely, with Hagan’s formula beside it', async ({ app, page }) => {
  await app.choose('Model', 'SABR');
  const whole = await app.figure('error');
  await expect(app.panel('Error of Hagan’s formula')).toBeVisible();
  await page.getByRole('radio', { name: 'The expiry in focus' }).check();
  await app.settled();
  expect(await app.figure('error')).toBeLessThan(whole / 3);
  await expect(page.getByText('cover too little')).toBeHidden();
  const tip = await app.hover((await app.quotePoints())[20]);
  expectNear(tip['Hagan’s formula'], tip.Model, 1);
  expect(tip['Hagan’s formula']).not.toBe(tip.Model);
  await app.tab('Research');
  await app.click('Check by the exact pricer');
  expect(await app.figure('checked-error')).toBeLessThan(10);
});

test('earnings are found and sized, and a date gives them one day of the curve', async ({ app, page }) => {
  await app.sample('Earnings');
  const event = page.getByRole('group', { name: /^Event before/ });
  await expect(event).toContainText('27 Jan 25 to 31 Jan 25');
  expectNear(Number((await event.getByTestId('implied-move').innerText()).slice(1, -1)), 7, 0.6);
  expectNear(await app.figure('vol-without'), 32, 2);
  await expect(app.panel('Forward variance').locator('.chart .line.backbone')).toBeAttached();
  const peak = async () => Math.max(...(await app.exportedFit()).curve.factors);
  const spread = await peak();

  await app.field('Day of the move').fill('2025-01-29');
  await expect(event).toContainText('29 Jan 25: ±');
  await app.settled();
  expect(await peak()).toBeGreaterThan(4 * spread);
  expect(await app.figure('marks-inside')).toBe(100);
  await app.field('Day of another event').fill('2025-01-25');
  await expect(app.alert('cannot size an event on 2025-01-25')).toBeVisible();
  await app.click('Forget the date 29 Jan 25');
  expect(await peak()).toBe(spread);
});

test('a fit can be anchored to the day before or to the pin, and a history to each day before', async ({
  app,
  page,
}) => {
  const layout = {
    expiries: ['2025-04-17', '2025-06-20', '2025-09-19'],
    strikes: [3400, 3600, 3800, 4000, 4200, 4400],
  };
  const files = ['2025-03-03', '2025-03-04'].map((date, day) => chainFile(date, { ...layout, level: 1 + 0.3 * day }));
  for (const file of files) {
    await expect(app.field('Anchor to')).toBeHidden();
    await app.pick(() => app.button('Open quotes').click(), file);
    await expect(page.getByTestId('market-name')).toHaveText(file.name);
    await app.settled();
  }
  await app.choose('Anchor to', 'The day before, 3 Mar 25 16:00');
  await expect(page.getByTestId('anchoring')).toHaveText(/move \d+% less than a free fit’s.* bp against/);

  const free = await app.parameter('H');
  await app.type('H value', free + 0.05);
  await app.click('Pin');
  await app.choose('Anchor to', 'The pin');
  expect(await app.parameter('H')).toBeGreaterThan(free);
  await app.click('Unpin');
  await expect(page.getByTestId('anchoring')).toBeHidden();

  await app.tab('History');
  await app.field('Anchor each day to the one before').check();
  await expect(page.getByTestId('history-anchoring')).toHaveText(/% less than a free fit’s/);
});
