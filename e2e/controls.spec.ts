import { formulaQuotes } from './market.mjs';
import { DAYS, expect, expectNear, QUOTES, test, toNumber } from './workbench';

test.beforeEach(({ app }) => app.open());

test('a drag leaves the fit as a ghost, is one undo step, and one click returns', async ({ app }) => {
  const [fitted, rmse] = [await app.parameter('ν'), await app.figure('error')];
  const { Model: fittedVol } = await app.hover((await app.quotePoints())[12]);
  await app.drag('ν', 25);
  const dragged = await app.parameter('ν');
  const tip = await app.hover((await app.quotePoints())[12]);
  expect(tip.Calibrated).toBe(fittedVol);
  expect(tip.Model).toBeGreaterThan(fittedVol);

  await app.click('Undo');
  expect(await app.parameter('ν')).toBe(fitted);
  await expect(app.button('Undo')).toBeDisabled();
  await app.click('Redo');
  expect(await app.parameter('ν')).toBe(dragged);
  await app.click('Back to fit');
  expect(await app.figure('error')).toBe(rmse);
  await expect(app.smileLine('ghost')).toHaveCount(0);
});

test('the variance curve follows the pointer, within the locks', async ({ app, page }) => {
  const line = app.panel('Forward variance').locator('.chart .line.model');
  const before = { beta0: await app.parameter('β₀'), beta1: await app.parameter('β₁') };
  await app.click('Lock β₁');
  const grabbed = (await app.points(line))[90];
  await page.mouse.move(grabbed.x, grabbed.y);
  await page.mouse.down();
  await page.mouse.move(grabbed.x, grabbed.y + 15, { steps: 3 });
  await app.settled();
  expectNear((await app.points(line))[90].y, grabbed.y + 15, 1);
  await page.mouse.up();
  expect(await app.parameter('β₀')).toBeLessThan(before.beta0);
  expect(await app.parameter('β₁')).toBe(before.beta1);
  await app.click('Undo');
  expect(await app.parameter('β₀')).toBe(before.beta0);
});

test('a locked parameter is held while the rest are refitted, also during a drag', async ({ app, page }) => {
  const nu = await app.parameter('ν');
  await app.type('H value', 0.25);
  const unfitted = await app.figure('error');
  await app.click('Lock H');
  await app.click('Refit the rest');
  expect(await app.parameter('H')).toBe(0.25);
  expect(await app.parameter('ν')).toBeGreaterThan(nu);
  expect(await app.figure('error')).toBeLessThan(unfitted);

  const held = [await app.parameter('ρ'), await app.parameter('ν')];
  await page.getByLabel('Refit live').check();
  await app.pull('ρ', 12);
  const live = { rho: await app.parameter('ρ'), nu: await app.parameter('ν') };
  expect(await app.parameter('H')).toBe(0.25);
  expect(live.nu).not.toBe(held[1]);
  await page.mouse.up();
  await app.click('Undo');
  expect([await app.parameter('ρ'), await app.parameter('ν')]).toEqual(held);

  // The live result is what a full calibration under the same locks finds.
  await app.click('Redo');
  await app.click('Lock ρ');
  await app.click('Refit the rest');
  expect(await app.parameter('ρ')).toBe(live.rho);
  expectNear(await app.parameter('ν'), live.nu, 0.005);
});

test('a click or a lasso excludes quotes and restores them, and the fit follows', async ({ app, page }) => {
  await app.load(QUOTES.with(26, { ...QUOTES[26], mid: QUOTES[26].mid + 0.1 }));
  const wild = await app.figure('error');
  const outlier = (await app.quotePoints())[5];
  await page.mouse.click(outlier.x, outlier.y);
  await app.settled();
  expect(await app.figure('quote-count')).toBe(104);
  expect(await app.figure('error')).toBeLessThan(wild / 2);
  expect((await app.exportedTable()).filter(({ used }) => !used).map(({ strike }) => strike)).toEqual([
    QUOTES[26].strike,
  ]);

  const lasso = async (left, right) => {
    const { y, height } = await app.panel('Smile').locator('.pointer').first().boundingBox();
    await page.mouse.move(left, y + 2);
    await page.mouse.down();
    for (const [toX, toY] of [
      [right, y + 2],
      [right, y + height],
      [left, y + height],
    ])
      await page.mouse.move(toX, toY);
    await page.mouse.up();
    await app.settled();
  };
  const points = await app.quotePoints();
  await lasso(points[10].x - 4, points[13].x + 4);
  expect(await app.figure('quote-count')).toBe(100);
  await lasso(points[10].x - 4, points[11].x + 4);
  expect(await app.figure('quote-count')).toBe(102);
  await app.click('Exclude this expiry');
  expect(await app.figure('quote-count')).toBe(84);
  await app.click('Restore all');
  expect(await app.figure('error')).toBe(wild);
});

test('limits on expiry and strike choose the quotes', async ({ app }) => {
  await app.load();
  await app.type('Fewest days to expiry', 30);
  await app.type('Most days to expiry', 200);
  await app.type('Lowest strike, % of forward', 90);
  await app.type('Highest strike, % of forward', 105);
  const kept = QUOTES.filter(({ T, strike }) => T > 0.05 && T < 0.6 && strike >= 3600 && strike <= 4200);
  expect((await app.exportedFit()).quotes.used).toBe(kept.length);
  await app.click('Clear limits');
  await app.type('Most standard deviations from the forward', 1);
  expect(await app.figure('fitted-count')).toBe(10 * DAYS.length);

  await app.type('Fewest days to expiry', 999);
  await expect(app.alert('No quote in use lies within the limits')).toBeVisible();
  await app.click('Undo');
  expect(await app.figure('fitted-count')).toBe(10 * DAYS.length);
});

test('newer quotes keep the locks, and are compared with the pin', async ({ app, page }) => {
  await app.load();
  await app.type('H value', 0.15);
  await app.click('Lock H');
  const point = (await app.quotePoints())[2];
  await page.mouse.click(point.x, point.y);
  await app.settled();
  const before = { rho: await app.parameter('ρ'), vol: (await app.hover((await app.quotePoints())[11])).Model };
  await app.click('Pin');

  await app.load(
    QUOTES.map((quote) => ({ ...quote, T: quote.T - 1 / 365, mid: quote.mid + 0.02 })),
    'tomorrow.csv',
  );
  expect(await app.parameter('H')).toBe(0.15);
  expect(await app.figure('quote-count')).toBe(QUOTES.length);
  // The excluded quote stays with its own day, so the same strike is now one dot further on.
  const tip = await app.hover((await app.quotePoints())[12]);
  expectNear(tip.Pinned, before.vol, 0.1);
  expectNear(tip.Model - tip.Pinned, 2, 0.3);
  const rows = await app.table('Pinned against now');
  expectNear(toNumber(rows[0].Pinned), 200, 25);
  expect(toNumber(rows.find((row) => row.Figure === 'ρ').Pinned)).toBe(before.rho);
});

test('trading time lifts an expiry over a weekend, and an event lowers those after it', async ({ app, page }) => {
  // From a Friday's close, at 11% on a clock where a weekend day counts as 0.1.
  const tradingDays = { 3: 1.2, 7: 5.2, 14: 10.4, 28: 20.8 };
  const vol = (T, k) => (0.11 - 0.3 * k) * Math.sqrt((tradingDays[Math.round(365 * T)] * 7) / 5.2 / (365 * T));
  await app.load(formulaQuotes({ days: [3, 7, 14, 28], strikes: 15, vol }));
  await app.choose('Curve', 'Flat');
  const atm = async (i) => app.hover((await app.points(app.panel('At-the-money vol').locator('.chart .dot')))[i]);
  const calendar = { rmse: await app.figure('error'), model: (await atm(3)).Model };
  expectNear((await atm(0)).Quotes, 8.07, 0.02);
  await app.click('Pin');

  await page.getByRole('radio', { name: 'Trading time' }).check();
  await page.getByLabel('Date of these quotes').fill('2025-01-03');
  await app.settled();
  for (const i of [0, 3]) expectNear((await atm(i)).Quotes, 11, 0.02);
  expect(await app.figure('error')).toBeLessThan(calendar.rmse / 2);
  // The pin stays on its own clock, which agrees with this one over whole weeks.
  expect((await atm(3)).Pinned).toBe(calendar.model);

  await app.field('Event date').fill('2025-01-15');
  await app.click('Add event');
  await app.type('Weight of 15 Jan 25', 5);
  expectNear((await atm(1)).Quotes, 11, 0.02);
  expectNear((await atm(2)).Quotes, 11 * Math.sqrt(10.4 / 14.4), 0.02);
  await app.type('Weekend weight', 1);
  expectNear((await atm(0)).Quotes, 8.07, 0.02);
});

test('the variance chart’s axis stands still under a drag, so the curve ends where the pointer does', async ({
  app,
  page,
}) => {
  const chart = app.panel('Forward variance').locator('.chart');
  const before = await app.parameter('β₀');
  const ticks = await chart.locator('.axes').textContent();
  const { x, y } = (await app.points(chart.locator('.line.model'))).at(-10);
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (let step = 1; step <= 25; step++) await page.mouse.move(x, y - 2 * step);
  await app.settled();
  expect(await chart.locator('.axes').textContent()).toBe(ticks);
  expectNear((await app.points(chart.locator('.line.model'))).at(-10).y, y - 50, 2);
  await page.mouse.up();
  expect(await app.parameter('β₀')).toBeLessThan(3 * before);
});

test('keys are shortcuts in a chooser too, and Escape cancels from there', async ({ app, page, context }) => {
  await app.choose('Curve', 'Eight steps');
  await expect(page.getByRole('group', { name: 'ξ6' })).toContainText('to 3 Jan 26');
  await app.field('Curve').press('p');
  await app.field('Curve').press('f');
  await expect(app.field('Curve')).toHaveValue('piecewise');
  await expect(app.panel('Pinned fit')).toContainText('3 Jan 25 16:00 · curve: eight steps · calendar time');

  await context.route('**/networks/rbergomi.json', () => {});
  await app.field('Model').selectOption('rbergomi');
  await app.field('Model').press('Escape');
  await expect(app.field('Model')).toHaveValue('rheston');
  await expect(page.getByText('have not been calibrated')).toBeHidden();
});

test('boxes show what is in use after undo, and a refusal goes with the next change', async ({ app, page }) => {
  await app.load();
  await page.getByRole('radio', { name: 'Trading time' }).check();
  const date = page.getByLabel('Date of these quotes');
  for (const day of ['2025-03-13', '2025-03-14']) await date.fill(day);
  await app.click('Undo');
  await expect(date).toHaveValue('2025-03-13');

  await app.type('Lowest strike, % of forward', 110);
  await app.type('Highest strike, % of forward', 90);
  await expect(app.alert('lowest strike lies above')).toBeVisible();
  await app.type('Lowest strike, % of forward', 80);
  await expect(app.alert('lowest strike lies above')).toBeHidden();
});

test('a pin stays on the axes when it lies far from the quotes', async ({ app }) => {
  await app.type('β₀ value', 0.5);
  await app.click('Pin');
  await app.click('Back to fit');
  for (const panel of ['Smile', 'Forward variance', 'At-the-money vol']) {
    const chart = app.panel(panel).locator('.chart').first();
    const { y: top } = await chart.boundingBox();
    const points = await app.points(chart.locator('.line.pinned'));
    expect(points[points.length >> 1].y, panel).toBeGreaterThan(top);
  }
});
