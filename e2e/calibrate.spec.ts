import { modelById } from '../src/models/registry';
import { formulaQuotes, quoteFile } from './market.mjs';
import { DAYS, expect, expectNear, QUOTES, test, toNumber } from './workbench';

test.beforeEach(({ app }) => app.open());

test('opens on a generated sample, fitted and checked', async ({ app, page }) => {
  await expect(page.getByText('Generated sample')).toBeVisible();
  // The sample comes from a richer model, which rough Heston misses as it does a real index.
  expect(await app.figure('error')).toBeGreaterThan(30);
  expect(await app.figure('marks-inside')).toBe(100);
  await expect(page.getByTestId('arbitrage')).toHaveText('None');
  await expect(page.getByRole('group', { name: 'H', exact: true })).toContainText(/±0\.0\d/);
  await expect(app.button('Undo')).toBeDisabled();
});

test('each sample is labelled, and its own model fits it inside the spreads', async ({ app, page }) => {
  await app.choose('Model', 'Two-factor Bergomi');
  await app.field('Jumps').check();
  for (const label of ['Crisis', 'Humped curve', 'Earnings', 'Crypto-like', 'Calm index']) {
    await app.sample(label);
    await expect(page.getByText('Generated sample')).toBeVisible();
    expect(await app.figure('inside'), label).toBeGreaterThan(90);
  }
});

test('a dropped file of exact vols gives back its parameters', async ({ app, page }) => {
  const curve = { kind: 'parametric', beta0: 0.06, beta1: -0.03, beta2: 0.02, tau1: 0.5, tau2: 0.05 } as const;
  const strips = QUOTES.map(({ T, strike, forward }) => ({
    T,
    logMoneyness: Float64Array.of(Math.log(strike / forward)),
  }));
  const smiles = await modelById('rheston').exact({ H: 0.2, nu: 0.45, rho: -0.55 }, curve, strips);
  const text = [
    'T,strike,forward,iv',
    ...QUOTES.map(({ T, strike, forward }, i) => [T, strike, forward, smiles[i].vols[0]]),
  ].join('\n');
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'exact.csv'));
    return transfer;
  }, text);
  await page.dispatchEvent('main', 'drop', { dataTransfer });
  await expect(page.getByTestId('market-name')).toHaveText('exact.csv');
  await app.settled();

  await expect(page.getByText('Generated sample')).toBeHidden();
  expect(await app.figure('quote-count')).toBe(QUOTES.length);
  expect(await app.figure('error')).toBeLessThan(1);
  for (const [symbol, value] of Object.entries({ H: 0.2, ν: 0.45, ρ: -0.55 }))
    expectNear(await app.parameter(symbol), value, 0.003);
});

test('a bad file is explained, and leaves the work in place', async ({ app, page }) => {
  await app.type('H value', 0.3);
  const rmse = await app.figure('error');
  await app.pick(() => app.button('Open quotes').click(), {
    name: 'notes.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from('a,b\nx,y\n'),
  });
  await expect(page.getByText(/notes\.csv/).first()).toBeVisible();
  await expect(page.getByTestId('market-name')).toHaveText('Calm index');
  expect([await app.parameter('H'), await app.figure('error')]).toEqual([0.3, rmse]);
});

test('dragging any parameter moves the smiles and the RMSE before the mouse is let go', async ({ app, page }) => {
  const fitted = await app.figure('error');
  const lines = page.locator('.focus .chart .line.model, .tiles .line.model');
  const shapes = () => lines.evaluateAll((paths) => paths.map((path) => path.getAttribute('d')));
  for (const symbol of ['H', 'ν', 'ρ', 'β₀', 'β₁', 'β₂', 'τ₁', 'τ₂']) {
    const [value, before] = [await app.parameter(symbol), await shapes()];
    await app.pull(symbol, 15);
    expect(await app.parameter(symbol)).toBeGreaterThan(value);
    expect(await app.figure('error')).toBeGreaterThan(fitted);
    for (const [i, shape] of (await shapes()).entries()) expect(shape).not.toBe(before[i]);
    await page.mouse.up();
    await app.click('Back to fit');
  }
});

test('a number box refuses what cannot be priced, and says why', async ({ app }) => {
  const before = [await app.parameter('H'), await app.parameter('β₁')];
  await app.type('H value', 0.9);
  await expect(app.alert('H must lie between 0.01 and 0.5')).toBeVisible();
  await app.type('H value', '0.2.1');
  await expect(app.alert('Enter a number')).toBeVisible();
  await app.type('β₁ value', -1);
  await expect(app.alert('must stay above zero')).toBeVisible();
  expect([await app.parameter('H'), await app.parameter('β₁')]).toEqual(before);
});

test('outside the network’s domain the exact pricer draws the smile, and is named', async ({ app, page }) => {
  await app.choose('Curve', 'Flat');
  await app.type('ν value', 1.5);
  await app.type('ξ value', 0.002);
  await expect(app.panel('Smile')).toContainText('Exact pricer, outside the network');
  await expect(page.getByRole('option', { name: /^28d.*exact/ })).toBeVisible();
  expect(await app.points(app.smileLine())).toHaveLength(61);

  const { params, curve } = await app.exportedFit();
  const quote = (await app.exportedTable()).find(({ T, strike }) => T > 0.07 && strike > 4900);
  const logMoneyness = Float64Array.of(Math.log(quote.strike / quote.forward));
  const [{ vols }] = await modelById('rheston').exact(params, curve, [{ T: quote.T, logMoneyness }]);
  expect(quote.priced_by).toBe('exact');
  expectNear(quote.model, vols[0], 1e-5);
});

test('a long calibration shows its progress, and cancelling keeps the last fit', async ({ app, page }) => {
  // The exact pricer takes many seconds over this many expiries, on any machine.
  const days = Array.from({ length: 150 }, (_, i) => 3 + 5 * i);
  await app.load(formulaQuotes({ days, strikes: 9 }));
  const H = await app.parameter('H');
  await app.field('Fit with').selectOption('exact');
  await expect(page.getByRole('complementary')).toContainText(/\d+ steps? · [\d.]+ bp/);
  await app.click('Cancel');
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect(app.field('Fit with')).toHaveValue('network');
  expect(await app.parameter('H')).toBe(H);
  await app.type('H value', 0.3);
  await app.click('Calibrate');
  expect(await app.parameter('H')).toBe(H);
});

test('every curve fits, and a freer one fits no worse', async ({ app, page }) => {
  await app.load();
  await app.choose('Weights', 'Equal');
  const rmse = {};
  for (const curve of ['Flat', 'Eight steps', 'Step per expiry', 'Variance swaps', 'Parametric']) {
    await app.choose('Curve', curve);
    rmse[curve] = await app.figure('error');
    await expect(page.getByRole('complementary').getByRole('slider')).toHaveCount(
      3 + ({ Flat: 1, 'Eight steps': 8 }[curve] ?? DAYS.length),
    );
  }
  for (const curve of ['Eight steps', 'Step per expiry', 'Parametric']) expect(rmse[curve]).toBeLessThan(rmse.Flat);
  expect(rmse['Step per expiry']).toBeLessThanOrEqual(rmse['Variance swaps']);
});

test('a fit that the quotes do not determine is flagged in words', async ({ app, page }) => {
  await app.pick(
    () => app.button('Open quotes').click(),
    quoteFile('thin.csv', formulaQuotes({ days: [30], strikes: 7 })),
  );
  await expect(page.getByRole('list', { name: 'Flags' })).toContainText(/The quotes do not determine .*H/);
});

test('a wide search keeps the better fit', async ({ app, page }) => {
  await app.load();
  await app.choose('Weights', 'Equal');
  await app.choose('Curve', 'Flat');
  const best = await app.exportedFit();
  await app.click('Wide search');
  await expect(page.getByText('256 starts found no better fit')).toBeVisible();
  expect(await app.exportedFit()).toEqual(best);

  // A fit under a lock that has since been released can be bettered.
  await app.type('H value', 0.02);
  await app.click('Lock H');
  await app.click('Refit the rest');
  await app.click('Lock H');
  await app.click('Wide search');
  await expect(page.getByText('256 starts found a better fit')).toBeVisible();
  expectNear((await app.exportedFit()).rmse, best.rmse, 1e-6);
});

test('error bands surround the fit, on parameters and on the smile', async ({ app }) => {
  await app.load();
  await app.click('Lock τ₂');
  await app.click('Refit the rest');
  await app.click('Error bands');
  const rows = (await app.table('Parameter bands')).map((row) => [row.Low, row.Fit, row.High].map(toNumber));
  for (const [low, fit, high] of rows.slice(0, -1)) expect([low < fit, fit < high]).toEqual([true, true]);
  expect(new Set(rows.at(-1)).size).toBe(1);
  // Noise alone would give ±1.645 standard errors. Other weights add to that.
  const { standardErrors } = await app.exportedFit();
  expect(rows[1][2] - rows[1][0]).toBeGreaterThan(3.29 * standardErrors.nu);

  const tip = await app.hover((await app.quotePoints())[10]);
  expect([tip['Error band, low'] < tip.Model, tip.Model < tip['Error band, high']]).toEqual([true, true]);
  expect(tip['Error band, high'] - tip['Error band, low']).toBeLessThan(tip.Ask - tip.Bid);
  await app.click('Refit the rest');
  await expect(app.panel('Error bands')).toBeHidden();
});
