import Papa from 'papaparse';
import { formulaQuotes, formulaVol } from './market.mjs';
import { expect, expectNear, test, toNumber } from './workbench';

const WIDE = formulaQuotes({ days: [3, 7, 30, 91, 182, 365, 730], strikes: 21, from: -3.2, to: 2 });

/** The vols of each day are the formula's, times its factor. */
function daysFile(name, factors) {
  const rows = Object.entries(factors).flatMap(([date, factor]) =>
    formulaQuotes({ days: [30, 91, 365], strikes: 9, vol: (T, k) => factor * formulaVol(T, k) }).map(
      ({ T, strike, forward, mid }) => [date, T, strike, forward, mid],
    ),
  );
  return { name, mimeType: 'text/csv', buffer: Buffer.from(['date,T,strike,forward,iv', ...rows].join('\n')) };
}

test('the first fit fetches nothing of the methods', async ({ app, context }) => {
  const fetched = [];
  context.on('request', (request) => fetched.push(request.url()));
  await app.open();
  expect(fetched.some((url) => url.includes('rheston.json'))).toBe(true);
  expect(fetched.filter((url) => /methods|History|\/jobs/i.test(url))).toEqual([]);
});

test('history fits several files past a bad day, exports them and opens a day', async ({ app, page }) => {
  await app.open();
  await app.tab('History');
  await app.pick(
    () => app.button('Choose files').click(),
    [
      daysFile('late.csv', { '2025-03-05': 1.5, '2025-03-06': 0 }),
      daysFile('early.csv', { '2025-03-03': 1, '2025-03-04': 1.2 }),
    ],
  );
  await expect(page.getByTestId('history-status')).toHaveText('Rough Heston: fitted 3 of 4 days; 1 failed');
  await app.settled();
  await app.choose('Tenor', '1Y');
  const days = await app.table('Days');
  expect(days.map(({ Day }) => Day)).toEqual(['3 Mar 25', '4 Mar 25', '5 Mar 25', '6 Mar 25']);
  expect(days[3].Remarks).toContain('No quote is usable');
  const swapVols = days.slice(0, 3).map((day) => toNumber(day['Var swap, 1Y']));
  expect(swapVols[1]).toBeGreaterThan(swapVols[0]);
  expect(swapVols[2]).toBeGreaterThan(swapVols[1]);

  const csv = (await app.download(() => app.button('Export CSV').click())).toString();
  const { data } = Papa.parse(csv, { header: true, dynamicTyping: true, skipEmptyLines: true });
  expect(data.map(({ file }) => file)).toEqual(['early.csv', 'early.csv', 'late.csv', 'late.csv']);

  await app.panel('ρ').scrollIntoViewIfNeeded();
  const points = await app.points(app.panel('ρ').locator('.chart .dot'));
  await page.mouse.click(points[2].x, points[2].y);
  await expect(page.getByTestId('market-name')).toHaveText('late.csv');
  await app.settled();
  expectNear(await app.parameter('ρ'), data[2].rho, 1e-3);
  expectNear(await app.figure('error'), 1e4 * data[2].fit_error, 0.2);
});

test('history offers every day of the open file, and fits again under another model', async ({ app, page }) => {
  await app.open();
  await app.pick(() => app.button('Open quotes').click(), daysFile('two.csv', { '2025-03-03': 1, '2025-03-04': 1.2 }));
  await app.tab('History');
  await app.click('Fit all 2 days of two.csv');
  await expect(page.getByTestId('history-status')).toHaveText('Rough Heston: fitted 2 of 2 days');
  await app.choose('Model', 'Rough Bergomi');
  await app.choose('Curve', 'Flat');
  await app.type('Most days to expiry', 200);
  await expect(page.getByTestId('history-inputs')).toContainText(
    'two.csv · curve: adjusted · weights: by spread · all quotes',
  );
  await expect(page.getByText('have changed since')).toBeVisible();
  await app.click('Fit again');
  await expect(page.getByTestId('history-inputs')).toContainText(
    'curve: flat · weights: by spread · quotes up to 200 days',
  );
  await expect(page.getByText('have changed since')).toBeHidden();
  await expect(page.getByTestId('history-status')).toHaveText('Rough Bergomi: fitted 2 of 2 days');
  await expect(app.panel('η')).toBeVisible();
});

test('the papers’ networks calibrate the loaded quotes, and say where they end', async ({ app, page }) => {
  await app.open();
  await app.load(WIDE);
  await app.view('Research', 'The papers on your quotes');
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
  const [, , ...pages] = await page.getByRole('radiogroup', { name: 'Experiment' }).locator('label').all();
  expect(pages).toHaveLength(9);
  for (const label of pages.toReversed()) {
    await label.click();
    await app.settled();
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
  await page.getByRole('radio', { name: 'Digital barriers' }).check();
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
  await app.view('Research', 'Model recognition');
  const weights = await Promise.all(['heston', 'bergomi1f', 'rbergomi'].map((id) => app.figure(`weight-${id}`)));
  expectNear(weights[0] + weights[1] + weights[2], 100, 1.5);
  // The formula's skew is a power law in T, as only rough Bergomi's is.
  expect(Math.max(...weights)).toBe(weights[2]);

  await app.load(formulaQuotes({ days: [7, 30], strikes: 11 }), 'short.csv');
  await expect(app.panel('Model recognition')).toContainText('uncovered');
});
