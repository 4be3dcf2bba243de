import { formulaQuotes } from './market.mjs';
import { expect, expectNear, test, toNumber } from './workbench';

const WIDE = formulaQuotes({ days: [3, 7, 30, 91, 182, 365, 730], strikes: 21, from: -3.2, to: 2 });

test('the first fit fetches nothing of the methods', async ({ app, context }) => {
  const fetched = [];
  context.on('request', (request) => fetched.push(request.url()));
  await app.open();
  expect(fetched.some((url) => url.includes('rheston.json'))).toBe(true);
  expect(fetched.filter((url) => /methods|History|\/jobs/i.test(url))).toEqual([]);
});

test('the papers’ networks calibrate the loaded quotes, and say where they end', async ({ app, page }) => {
  await app.open();
  await app.load(WIDE);
  await app.tab('Research');
  await app.choose('Experiment', 'The papers on your quotes');
  const [own, fixed, , random] = await app.table('Calibrations');
  expect(toNumber(own.Reach)).toBe(WIDE.length);
  expect(fixed.Remarks).toContain(`${WIDE.length - toNumber(fixed.Reach)} quotes lie outside its grid`);
  // Ours minimises this very error, over wider ranges.
  expect(toNumber(random['Model RMSE'])).toBeGreaterThanOrEqual(toNumber(own['Model RMSE']));
  await app.click('Use Random grids');
  expectNear(1e4 * (await app.exportedFit()).rmse, toNumber(random['Model RMSE']), 0.11);

  await app.load(formulaQuotes({ days: [30, 91, 365], strikes: 11, vol: () => 0.9 }), 'wild.csv');
  await expect(page.getByRole('row', { name: /^Random grids H/ })).toContainText(/edge of its box held .*ξ/);
});

test('every experiment is plotted, and recovery runs live', async ({ app, page }) => {
  await app.open();
  await app.tab('Research');
  const [, , ...pages] = await app.field('Experiment').locator('option').allInnerTexts();
  expect(pages).toHaveLength(9);
  for (const label of pages.toReversed()) {
    await app.choose('Experiment', label);
    await expect(page.locator('.plots .chart svg svg path').first()).toHaveAttribute('d', /^M\d/);
    await expect(page.getByText('Published:')).toBeVisible();
  }
  await expect(page.getByTestId('method')).toContainText(/^1000 exact/);

  await app.type('Surfaces', 5);
  await app.click('Run in this browser');
  await expect(page.getByTestId('method')).toContainText(/^5 exact/);
  const [own, , published] = await app.table('Error in H, true less fitted (Table 7)');
  expect(toNumber(own.Deviation)).toBeLessThan(0.0005);
  expect(published).toMatchObject({ Method: 'Fixed grid, published', Deviation: '0.0142' });
});

test('the barrier network prices digital barriers under rough Bergomi', async ({ app, page }) => {
  await app.open();
  await app.load(formulaQuotes({ days: [30, 182, 1500], strikes: 21 }));
  await app.tab('Research');
  await app.choose('Experiment', 'Digital barriers');
  await app.click('Fit rough Bergomi');
  await app.choose('Expiry', '182d');
  await app.type('Barrier', 3700);
  const panel = app.panel('Digital barriers');
  await expect(panel).toContainText('network');
  const learned = await app.figure('hit-chance');
  expectNear((await app.figure('down-and-in')) + (await app.figure('down-and-out')), 1, 1.1e-4);

  await page.getByRole('checkbox', { name: 'Monte Carlo' }).check();
  await expect(panel).toContainText('±');
  // In percent: three times the two pricers' errors together.
  expectNear(await app.figure('hit-chance'), learned, 0.9);

  await page.getByRole('checkbox', { name: 'Monte Carlo' }).uncheck();
  await app.choose('Expiry', '4.11y');
  await expect(panel).toContainText('outside the network’s domain');
  await app.type('Barrier', 5000);
  await expect(app.alert('below the forward')).toBeVisible();
});

test('the classifier recognises a rough surface, and declines one that it cannot see whole', async ({ app }) => {
  await app.open();
  await app.load(WIDE);
  await app.tab('Research');
  await app.choose('Experiment', 'Model recognition');
  const weights = await Promise.all(['heston', 'bergomi1f', 'rbergomi'].map((id) => app.figure(`weight-${id}`)));
  expectNear(weights[0] + weights[1] + weights[2], 100, 1.5);
  // The formula's skew is a power law in T, as only rough Bergomi's is.
  expect(Math.max(...weights)).toBe(weights[2]);

  await app.load(formulaQuotes({ days: [7, 30], strikes: 11 }), 'short.csv');
  await expect(app.panel('Model recognition')).toContainText('uncovered');
});
