import { normalCdf } from '../src/math/black';
import { atmVol, formulaQuotes, formulaVol, HALF_SPREAD } from './market.mjs';
import { DAYS, expect, expectNear, QUOTES, test, toNumber } from './workbench';

const MONTH = QUOTES.filter(({ T }) => T === 30 / 365);

test.beforeEach(async ({ app }) => {
  await app.open();
  await app.load();
});

test('hovering shows the quote, the model and the residual', async ({ app }) => {
  const quote = MONTH[4];
  const tip = await app.hover((await app.quotePoints())[4]);
  const row = (await app.exportedTable()).find(({ strike }) => strike === quote.strike);
  expect(tip.title).toContain(`Strike ${quote.strike}`);
  expectNear(tip.Bid, 100 * (quote.mid - HALF_SPREAD), 0.0051);
  expectNear(tip.Ask, 100 * (quote.mid + HALF_SPREAD), 0.0051);
  expectNear(tip.Model, 100 * row.model, 0.0051);
  expectNear(tip.Residual, 1e4 * (row.model - quote.mid), 0.051);
});

test('the figures agree with the quotes, overall and by expiry', async ({ app, page }) => {
  // Under equal weights the fit error is the plain RMSE.
  await app.choose('Weights', 'Equal');
  const rows = await app.exportedTable();
  const rmse = (rows) => 1e4 * Math.sqrt(rows.reduce((sum, { residual }) => sum + residual ** 2, 0) / rows.length);
  expectNear(await app.figure('error'), rmse(rows), 0.051);
  expectNear(
    await app.figure('inside'),
    (100 * rows.filter(({ residual }) => Math.abs(residual) <= HALF_SPREAD).length) / rows.length,
    0.051,
  );
  const near = rows.filter(({ T, strike }) => Math.abs(Math.log(strike / 4000)) <= atmVol(T) * Math.sqrt(T));
  expectNear(await app.figure('nearMoney'), rmse(near), 0.051);
  expectNear(await app.figure('wings'), rmse(rows.filter((row) => !near.includes(row))), 0.051);
  const tiles = await page.locator('.tile span').allInnerTexts();
  DAYS.forEach((_, i) => expectNear(toNumber(tiles[i]), rmse(rows.slice(21 * i, 21 * (i + 1))), 0.51));

  await page.getByRole('option', { name: /^182d/ }).click();
  expect((await app.hover((await app.quotePoints())[0])).title).toContain(`Strike ${QUOTES[63].strike}`);
});

test('each axis puts a quote where its definition says', async ({ app, page }) => {
  const { T, strike, mid } = MONTH[8];
  const k = Math.log(strike / 4000);
  const deviation = mid * Math.sqrt(T);
  const axes = [
    ['Strike', strike, '3800', '4000', 1],
    ['ln K/F', k, '−0.1', '0', 2e-4],
    ['Std dev', k / (atmVol(T) * Math.sqrt(T)), '−2σ', '0σ', 0.005],
    ['Delta', 100 * normalCdf(k / deviation - deviation / 2), '25P', '50Δ', 0.1],
  ];
  for (const [name, expected, lowTick, highTick, tolerance] of axes) {
    await app.choose('Strike axis', name);
    const tickX = (tick) =>
      page
        .locator('.residuals text[text-anchor=middle]')
        .getByText(tick, { exact: true })
        .evaluate((text: SVGTextElement) => Number(text.getAttribute('x')) + text.getScreenCTM().e);
    const [low, high] = [await tickX(lowTick), await tickX(highTick)];
    const share = ((await app.quotePoints())[8].x - low) / (high - low);
    expectNear(toNumber(lowTick) + share * (toNumber(highTick) - toNumber(lowTick)), expected, tolerance);
  }
});

test('the wheel zooms the smile', async ({ app, page }) => {
  const before = await app.quotePoints();
  await page.mouse.move(before[10].x, before[10].y);
  await page.mouse.wheel(0, -347);
  await expect(app.button('Reset zoom')).toBeVisible();
  const after = await app.quotePoints();
  expectNear(after[11].x - after[10].x, 2 * (before[11].x - before[10].x), 0.5);
  await app.click('Reset zoom');
  expect(await app.quotePoints()).toEqual(before);
});

test('the formula and the curve show the sliders’ values', async ({ app, page }) => {
  await app.choose('Curve', 'Parametric');
  for (const [symbol, value] of Object.entries({ 'β₀': 0.5, 'β₂': 0.2, 'β₁': -0.1, 'τ₁': 0.25, 'τ₂': 0.5 }))
    await app.type(`${symbol} value`, value);
  await expect(page.getByTestId('formula')).toHaveText('ξ(t) = 0.500 − 0.100 e−t/0.250 + 0.200 (t/0.500) e−t/0.500');
  const chart = app.panel('Forward variance').locator('.chart');
  await expect(chart.locator('.line.term')).toHaveCount(3);
  const t = 1.02 * (60 / 119) ** 2;
  const tip = await app.hover((await app.points(chart.locator('.line.model')))[60]);
  expectNear(tip['Forward variance'], 0.5 - 0.1 * Math.exp(-t / 0.25) + 0.2 * (t / 0.5) * Math.exp(-t / 0.5), 1e-4);
});

test('at-the-money vol and skew by expiry, with the skew’s power law', async ({ app, page }) => {
  const at = async (panel, i) => app.hover((await app.points(app.panel(panel).locator('.chart .dot.quote')))[i]);
  const skewAt = (T) => (formulaVol(T, 1e-5) - formulaVol(T, -1e-5)) / 2e-5;
  const vol = await at('At-the-money vol', 2);
  expectNear(vol.Quotes, 100 * atmVol(91 / 365), 0.02);
  expectNear(vol.Model, vol.Quotes, 1);
  expectNear((await at('At-the-money skew', 2)).Quotes / skewAt(91 / 365), 1, 0.01);
  const exponent = Math.log(skewAt(1) / skewAt(7 / 365)) / Math.log(365 / 7);
  expectNear(toNumber(await page.getByTestId('quoted-law').locator('sup').innerText()), exponent, 0.02);
});

test('the surface view shows vols, residuals, total variance, density and local vol', async ({ app, page }) => {
  // With little vol of vol and no correlation, the model is nearly Black's at 30%.
  await app.choose('Curve', 'Flat');
  for (const [symbol, value] of Object.entries({ H: 0.5, ν: 0.1, ρ: 0, ξ: 0.09 }))
    await app.type(`${symbol} value`, value);
  await app.tab('Surface');
  await app.pricesFrom('Model');
  await app.field('Far wings').check();
  await app.settled();
  const plotted = async (panel) => {
    const figure = app.panel(panel).locator('.js-plotly-plot');
    await expect(figure.locator('canvas, image').first()).toBeAttached();
    return figure.evaluate(({ data }: HTMLElement & { data }) => data[0].z);
  };
  for (const [panel, tolerance] of Object.entries({ 'Implied vol surface': 1, 'Local vol': 3 })) {
    // Beyond the quotes both are blank.
    const vols = (await plotted(panel)).flat().filter(Number.isFinite);
    expect(vols.length, panel).toBeGreaterThan(1000);
    for (const vol of vols) expectNear(vol, 30, tolerance);
  }
  const residuals = await plotted('Residual map');
  expect(residuals).toHaveLength(DAYS.length);
  // The forward lies five eighths of the way along the quotes.
  expectNear(residuals[1][25], 1e4 * (0.3 - atmVol(30 / 365)), 15);

  const variance = await app.hover((await app.points(app.panel('Total variance').locator('.chart .dot')))[10]);
  expectNear(variance.Mid, MONTH[10].mid ** 2 * MONTH[10].T, 1e-6);
  expectNear(variance['Rough Heston'], 0.09 * MONTH[10].T, 2e-5);
  const line = await app.points(app.panel('Implied density').locator('.chart .line.model:not(.extrapolated)'));
  const density = await app.hover(line.toSorted((a, b) => a.y - b.y)[0]);
  expectNear(density.Density, 1 / Math.sqrt(2 * Math.PI * 0.09 * MONTH[10].T), 0.02);

  for (const panel of ['Implied vol surface', 'Local vol']) {
    const { width, colourful } = await app.savedImage(panel);
    expect(colourful, panel).toBeGreaterThan(20 * width);
  }
  await page.keyboard.press('1');
  await expect(page.locator('.js-plotly-plot')).toHaveCount(0);
});

test('the 3D surface’s tooltip names the expiry that it points at', async ({ app, page }) => {
  await app.tab('Surface');
  const plot = app.panel('Implied vol surface').locator('.js-plotly-plot');
  await plot.locator('canvas').first().waitFor();
  await plot.evaluate((element: HTMLElement & { on }) =>
    element.on('plotly_hover', ({ points }) => (element.dataset.days = String(365 * points[0].y ** 2))),
  );
  await expect(async () => {
    await plot.hover({ position: { x: 5, y: 5 } });
    await plot.hover();
    const [, count, unit] = /([\d.]+)([dy]) ·/.exec(await page.locator('.hovertext').textContent({ timeout: 1000 }));
    expectNear(count * (unit === 'y' ? 365 : 1), Number(await plot.getAttribute('data-days')), 2);
  }).toPass({ timeout: 30_000 });
});

test('the residual map’s tooltip is rounded', async ({ app, page }) => {
  await app.tab('Surface');
  const map = app.panel('Residual map');
  await expect(async () => {
    await map.locator('.nsewdrag').hover({ force: true });
    await expect(page.locator('.hovertext')).toHaveText(/mid [+−]?\d+\.\d\d? bp$/, { timeout: 1000 });
  }).toPass();
});

test('the checks keep network error apart from misfit, and find arbitrage in the quotes', async ({ app }) => {
  await app.tab('Research');
  const error = await app.figure('checked-error');
  expect(error).toBeLessThan(1);
  expect(await app.figure('error')).toBeGreaterThan(5 * error);
  await app.view('Quotes', 'Arbitrage');
  await expect(app.panel('Arbitrage in the quotes')).toContainText('none found');
  await expect(app.panel('Arbitrage in the model')).toContainText('none found');
  await expect(app.panel('Arbitrage in the marks')).toContainText('none found');

  const quotes = formulaQuotes({ days: DAYS, strikes: 21 });
  quotes[54].mid += 0.03;
  await app.load(quotes, 'bumped.csv');
  const [worst] = await app.table('Arbitrage in the quotes');
  expect(worst.Trade).toMatch(
    new RegExp(`^Sell \\d+ × ${quotes[54].strike} \\w+, 91d, at [\\d.]+Buy .*, 91d, at .*Buy .*, 91d, at .*$`),
  );
});
