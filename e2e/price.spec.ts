import { normalCdf } from '../src/math/black';
import { modelById } from '../dist/node/index.js';
import { expect, expectNear, QUOTES, test, toNumber } from './workbench';
import { HALF_SPREAD } from './market.mjs';

function blackCall(forward, strike, vol, T) {
  const d1 = Math.log(forward / strike) / (vol * Math.sqrt(T)) + (vol * Math.sqrt(T)) / 2;
  return { price: forward * normalCdf(d1) - strike * normalCdf(d1 - vol * Math.sqrt(T)), delta: normalCdf(d1) };
}

async function exactVol({ params, curve }, T, k) {
  return (await modelById('rheston').exact(params, curve, [{ T, logMoneyness: Float64Array.of(k) }]))[0].vols[0];
}

test.beforeEach(({ app }) => app.open());

test('any strike and expiry has a vol, a premium, Greeks and sensitivities', async ({ app, page }) => {
  const fit = await app.exportedFit();
  await app.tab('Book');
  await app.pricesFrom('Model');
  await app.click('Straddle');
  await app.choose('Vols follow the spot', 'by the model’s rule');
  await page.getByRole('radio', { name: 'Call' }).check();
  await app.type('Strike', 4835);
  await app.type('Days', 100);

  // The sample's carry is 2.5%, and its rate 4%.
  const T = 100 / 365;
  const [forward, discount] = [5000 * Math.exp(0.025 * T), Math.exp(-0.04 * T)];
  const volAt = (forward, setting = fit) => exactVol(setting, T, Math.log(4835 / forward));
  const premiumAt = async (forward) => discount * blackCall(forward, 4835, await volAt(forward), T).price;
  const vol = await volAt(forward);
  expectNear(await app.figure('forward'), forward, 0.01);
  // The network may miss the exact pricer by 2 bp, and vega is about 10 a point.
  expectNear(await app.figure('vol'), 100 * vol, 0.02);
  expectNear(await app.figure('premium'), await premiumAt(forward), 0.2);
  const delta = (discount * blackCall(forward, 4835, vol, T).delta * forward) / 5000;
  expectNear(await app.figure('stickyStrikeDelta'), delta, 5e-4);
  // Vols fall as the spot rises, so a call needs less of a hedge.
  expect(await app.figure('minimumVarianceDelta')).toBeLessThan(delta - 0.03);

  await page.getByText('Sensitivities to the model’s parameters').click();
  const rows = await app.table('Sensitivities');
  expect(rows.map((row) => row.Parameter)).toEqual(['H', 'ν', 'ρ', 'β₀', 'β₁', 'β₂', 'τ₁', 'τ₂']);
  const bumped = { ...fit, params: { ...fit.params, nu: fit.params.nu + toNumber(rows[1].Move) } };
  expectNear(toNumber(rows[1]['Vol, bp']), 1e4 * ((await volAt(forward, bumped)) - vol), 0.3);
});

test('fixed tenors show at-the-money vol, risk reversals and butterflies', async ({ app }) => {
  const fit = await app.exportedFit();
  await app.tab('Book');
  await app.pricesFrom('Model');
  const row = (await app.table('Fixed tenors')).find(({ Tenor }) => Tenor === '1Y');
  const wing = async (d1) => {
    let vol = 0.15;
    for (let i = 0; i < 25; i++) vol = await exactVol(fit, 1, (vol * vol) / 2 - d1 * vol);
    return 100 * vol;
  };
  const [atm, put, call] = [100 * (await exactVol(fit, 1, 0)), await wing(0.67449), await wing(-0.67449)];
  expectNear(toNumber(row.ATM), atm, 0.025);
  expectNear(toNumber(row['25Δ RR']), call - put, 0.03);
  expectNear(toNumber(row['25Δ BF']), (call + put) / 2 - atm, 0.03);
});

test('quotes that the marks cannot meet stand apart from the marks against the model', async ({ app, page }) => {
  const moved = (i, by) => ({ ...QUOTES[i], mid: QUOTES[i].mid + by });
  await app.load(QUOTES.with(50, moved(50, 0.05)).with(75, moved(75, -0.04)));
  expect(await app.figure('marks-missed')).toBe(2);
  await app.tab('Quotes');
  const unmet = () => app.table('Quotes against the marks');
  await app.click('Edge, bp');
  const [rich, cheap] = await unmet();
  expect(rich).toMatchObject({ Strike: String(QUOTES[50].strike), 'Quote is': 'rich' });
  expect(cheap).toMatchObject({ Strike: String(QUOTES[75].strike), 'Quote is': 'cheap' });
  // The mark stays where the quote was before it went stale.
  expectNear(toNumber(rich['Edge, bp']), 500 - 1e4 * HALF_SPREAD, 2);

  await page.getByRole('radio', { name: 'Cheap', exact: true }).check();
  const compared = await app.table('Marks against the model');
  for (const row of compared) {
    expect(row['Mark is']).toBe('cheap');
    expectNear(toNumber(row['Gap, bp']), 100 * (toNumber(row.Mark) - toNumber(row.Model)), 1.1);
  }
  await page
    .getByRole('checkbox', { name: `Use ${QUOTES[75].strike}` })
    .first()
    .click();
  await app.settled();
  expect([await app.figure('quote-count'), await app.figure('marks-missed')]).toEqual([QUOTES.length - 1, 1]);
  await page.getByRole('radio', { name: 'Excluded' }).check();
  expect(await unmet()).toMatchObject([{ Strike: String(QUOTES[75].strike) }]);
  await page.getByRole('radio', { name: 'Both' }).check();
  await app.choose('Expiries shown', '91d');
  expect(await unmet()).toMatchObject([{ Strike: String(QUOTES[50].strike) }]);
});

test('choosing an expiry again drops the typed days, and an option beyond the quotes in use is flagged', async ({
  app,
}) => {
  await app.tab('Book');
  const [expiry, days] = [await app.field('Expiry').inputValue(), await app.field('Days').inputValue()];
  const warning = app.panel('New position').getByText('extrapolated');
  await app.type('Days', 3000);
  await expect(warning).toBeVisible();
  await app.field('Expiry').selectOption(expiry);
  await expect(app.field('Days')).toHaveValue(days);
  await expect(warning).toBeHidden();
});
