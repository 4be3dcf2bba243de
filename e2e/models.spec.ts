import { ALL_MODELS, MODELS } from '../src/models/registry';
import { errorAt } from '../src/network/file';
import { formulaQuotes } from './market.mjs';
import { expect, expectNear, test, toNumber } from './workbench';
import { stripVarianceSwaps } from '../src/calibration/quotes/variance-swap';

test('each model’s network is fetched when it is chosen, and its sliders follow', async ({ app, page, context }) => {
  const fetched = new Set();
  context.on('request', (request) => /networks\//.test(request.url()) && fetched.add(request.url().split('/').at(-1)));
  await app.open();
  for (const [i, { label, parameters, ownCurve, leading }] of MODELS.entries()) {
    await app.choose('Model', label);
    // The sample itself comes from the two-factor network.
    const files = MODELS.slice(0, i + 1).flatMap(({ id, learnedVix }) => (learnedVix ? [id, `${id}-vix`] : id));
    expect(fetched).toEqual(new Set(['bergomi2f', ...files].map((name) => `${name}.json`)));
    if (leading) await app.click(`${parameters.length - leading} more parameters`);
    await expect(page.getByRole('region', { name: 'Parameters' }).getByRole('slider')).toHaveCount(
      parameters.length + (ownCurve ? 0 : 6),
    );
    // Any of the models comes within two vol points of the sample.
    expect(await app.figure('error')).toBeLessThan(200);
    for (const { symbol, description } of parameters) {
      await app.field(`${symbol} slider`).hover();
      await expect(page.getByText(description)).toBeVisible();
    }
  }
});

test('Compare ranks every model with jumps and without, says which to use, and hands it over', async ({
  app,
  page,
}) => {
  await app.open();
  const own = await app.figure('error');
  await app.tab('Models');
  const rows = await app.table('Models');
  const errors = rows.map((row) => toNumber(row['Fit error, bp']));
  expect(new Set(rows.map((row) => row.Model))).toEqual(new Set(ALL_MODELS.map(({ label }) => label)));
  expect(errors).toEqual(errors.toSorted((a, b) => a - b));
  expect(errors[rows.findIndex((row) => row.Model === 'Rough Heston')]).toBe(own);
  // The sample is this model's own.
  await expect(page.getByTestId('advice')).toHaveText(/^Use Two-factor Bergomi with jumps: its fit error, .* below/);
  await expect(app.panel('Smile').locator('.chart .line[class*=series]')).toHaveCount(4);

  const [first] = await app.points(app.panel('Fit error by expiry').locator('.chart .dot.series-0'));
  const byModel = await app.hover(first);
  expectNear(byModel['Rough Heston'], toNumber(await page.locator('.tile span').first().innerText()), 0.55);

  await app.click('Use it');
  await expect(app.field('Model')).toHaveValue('bergomi2f');
  await expect(app.field('Jumps')).toBeChecked();
  expect(await app.figure('error')).toBe(errors[0]);
  await app.click('Use Heston');
  await expect(app.field('Jumps')).not.toBeChecked();
});

test('the variance swaps’ curve lies beside the fitted one, and can be held', async ({ app }) => {
  await app.open();
  await app.choose('Model', 'Two-factor Bergomi');
  const chart = app.panel('Forward variance').locator('.chart');
  await expect(chart.locator('.line.swaps')).toBeAttached();
  const middle = async () => app.hover((await app.points(chart.locator('.line.model')))[50]);
  const fitted = await middle();
  // The quotes stop short of the far wings, so the strip is good to a few tenths of a point.
  expectNear(fitted['Swap vol, marks'], fitted['Swap vol'], 0.6);
  await app.choose('Curve', 'Variance swaps');
  const quotes = JSON.parse(await app.exported('Save workspace')).workspace.timeline[0].market;
  const slices = quotes.slices.map((slice) => ({
    ...slice,
    strikes: Float64Array.from(slice.strikes),
    mid: Float64Array.from(slice.mid),
  }));
  const { levels } = (await app.exportedFit()).curve;
  stripVarianceSwaps({ slices }).levels.forEach((level, i) => expectNear(levels[i], level, 1e-12));
});

test('Monte Carlo checks a rough Bergomi fit on request, and can be cancelled', async ({ app, page }) => {
  await app.open();
  await app.choose('Model', 'Rough Bergomi');
  await app.tab('Research');
  const shipped = errorAt(
    await (await page.request.get('networks/rbergomi.json')).json(),
    (await app.exportedFit()).params,
  );
  expectNear(await app.figure('shipped-error'), 1e4 * shipped.rmse, 0.051);

  await app.choose('Paths an expiry', '131,072 paths');
  await app.click('Check by Monte Carlo');
  await expect
    .poll(() => page.getByRole('progressbar').evaluate(({ value }: HTMLProgressElement) => value))
    .toBeGreaterThan(0);
  await app.click('Cancel');
  await expect(page.getByRole('progressbar')).toBeHidden();
  await expect(page.getByTestId('checked-error')).toHaveText('–');

  await app.load(formulaQuotes({ days: [61, 365], strikes: 15 }));
  await app.choose('Paths an expiry', '8,192 paths');
  await app.figure('shipped-error');
  await app.click('Check by Monte Carlo');
  const error = await app.figure('checked-error');
  expect(error).toBeGreaterThan(0);
  expect(error).toBeLessThan(3 * Math.hypot(await app.figure('pricer-error'), await app.figure('shipped-error')));
});
