import { readFileSync } from 'node:fs';
import { DAYS, expect, expectNear, QUOTES, test, volAt, Workbench } from './workbench';

const savedFile = (text) => ({
  name: 'work.smilefit',
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(text),
});
const VERSION_1 = readFileSync('e2e/fixtures/version-1.smilefit', 'utf8');

async function openSaved(app, text) {
  await app.pick(() => app.menu('File', 'Open workspace'), savedFile(text));
}

async function work(app) {
  await app.load();
  await app.type('Fewest days to expiry', 10);
  await app.click('Pin');
  await app.type('H value', 0.31);
  await app.click('Lock H');
  await app.saved();
}

test.beforeEach(({ app }) => app.open());

test('exports hold the fit, the grids and a picture', async ({ app }) => {
  await app.load();
  const fit = await app.exportedFit();
  expect(fit).toMatchObject({
    model: 'rheston',
    calibrated: true,
    stopReason: 'converged',
    curve: { kind: 'adjusted' },
  });
  expectNear(fit.params.H, await app.parameter('H'), 1e-4);
  expectNear(1e4 * fit.misfit.error, await app.figure('error'), 0.051);

  await app.pricesFrom('Model');
  const [grid, local] = [await app.exportedTable('Strike by date'), await app.exportedTable('Local vol grid')];
  expect(local.map(({ T }) => Math.round(365 * T))).toEqual(DAYS);
  const row = grid.find(({ T }) => Math.round(365 * T) === DAYS[2]);
  expect(row.source).toBe('Rough Heston');
  const atm = await app.hover((await app.points(app.panel('At-the-money vol').locator('.chart .dot')))[2]);
  // The grid promises 5 bp between its strikes.
  expectNear(100 * volAt(row, 4000), atm.Model, 0.05);
  // Local skew is steeper than implied skew: twice as steep in classical models, and up to 1.5 + H times in rough ones.
  const ratio = (local[2]['0.975'] - local[2]['1.025']) / (volAt(row, 3900) - volAt(row, 4100));
  expect(ratio).toBeGreaterThan(1.3);
  expect(ratio).toBeLessThan(2.1);

  const { width } = await app.panel('Smile').boundingBox();
  const picture = await app.savedImage('Smile');
  expectNear(picture.width, 2 * width, 2);
  // The model's line crosses the picture, over two pixels thick.
  expect(picture.colourful).toBeGreaterThan(2 * picture.width);

  await app.type('H value', 0.3);
  expect(await app.exportedFit()).toMatchObject({ calibrated: false, params: { H: 0.3 } });
});

test('exported quotes read back as the same quotes', async ({ app, page }) => {
  await app.load();
  const rmse = await app.figure('error');
  const buffer = Buffer.from(await app.exported('Quotes with model vols'));
  await app.pick(() => app.button('Open quotes').click(), { name: 'again.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByTestId('market-name')).toHaveText('again.csv');
  await app.settled();
  expect([await app.figure('quote-count'), await app.figure('error')]).toEqual([QUOTES.length, rmse]);
});

test('exported quotes bring their exclusions, fit and marks to another workspace', async ({ app, page }) => {
  await app.load();
  await app.click('Exclude this expiry');
  const figures = () => Promise.all(['quote-count', 'error', 'marks-inside'].map((id) => app.figure(id)));
  const before = await figures();
  const buffer = Buffer.from(await app.exported('Quotes with model vols'));
  await app.sample('Crisis');
  await app.pick(() => app.button('Open quotes').click(), { name: 'again.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByTestId('market-name')).toHaveText('again.csv');
  await app.settled();
  expect(await figures()).toEqual(before);
  await app.click('Restore all');
  expect(await app.figure('quote-count')).toBe(QUOTES.length);
});

test('work survives a reload, and a round trip through a file', async ({ app, page }) => {
  await work(app);
  const [file, rmse] = [await app.exported('Save workspace'), await app.figure('error')];
  await page.reload();
  await app.settled();
  expect(JSON.parse(await app.exported('Save workspace'))).toEqual(JSON.parse(file));

  await app.sample('Crisis');
  await app.saved();
  // The sample has not taken the work's place in storage.
  await app.button('File').click();
  await expect(page.getByRole('button', { name: /^quotes\.csv/ })).toBeVisible();
  await page.keyboard.press('Escape');
  // A saved file also opens through the way in for quotes.
  await app.pick(() => app.button('Open quotes').click(), savedFile(file));
  await expect(page.getByTestId('market-name')).toHaveText('quotes.csv');
  await app.settled();
  expect([await app.parameter('H'), await app.figure('error'), await app.figure('fitted-count')]).toEqual([
    0.31,
    rmse,
    84,
  ]);
  await expect(app.button('Lock H')).toHaveAttribute('aria-pressed', 'true');
  await expect(app.smileLine('pinned')).toBeAttached();
});

test('a version 1 file opens whole, and a newer or damaged one changes nothing', async ({ app, page }) => {
  await openSaved(app, VERSION_1);
  await expect(page.getByTestId('market-name')).toHaveText('Version 1 fixture');
  await app.settled();
  expect([await app.parameter('ν'), await app.figure('fitted-count')]).toEqual([0.3, 19]);
  await expect(app.field('Weight of 29 Jan 25')).toHaveValue('3');

  await openSaved(app, VERSION_1.replace('"version":1', '"version":4'));
  await expect(app.alert('work.smilefit comes from a newer version')).toBeVisible();
  await openSaved(app, VERSION_1.slice(0, 500));
  await expect(app.alert('work.smilefit is cut short')).toBeVisible();
  const { version, workspace } = JSON.parse(await app.exported('Save workspace'));
  const { setting, pinned, market, excluded } = JSON.parse(VERSION_1).workspace;
  expect(version).toBe(3);
  expect(workspace).toMatchObject({ setting, pinned, timeline: [{ market: market.surface, excluded }] });
});

test('a name that holds HTML stays text', async ({ app, page }) => {
  const name = '<img src=x onerror=alert(1)>';
  await openSaved(
    app,
    VERSION_1.replace('Version 1 fixture', name).replace('Yesterday', name).replace('Made-up', name),
  );
  await expect(page.getByTestId('market-name')).toHaveText(name);
  await app.tab('Quotes');
  await expect(app.panel('About these quotes').getByRole('listitem')).toContainText(name);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
});

test('a link carries the model and its parameters, and no quotes', async ({ app, page, context, browser }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.load();
  await app.choose('Model', 'Rough Bergomi');
  const { params, curve } = await app.exportedFit();
  await app.menu('File', 'Copy link');
  await expect(page.getByText('Link copied')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect([...new URLSearchParams(new URL(link).hash.slice(1)).keys()].join(' ')).toBe(
    'model H eta rho curve beta0 beta1 beta2 tau1 tau2 times factors v',
  );

  const stranger = new Workbench(await browser.newPage());
  await stranger.page.goto(link);
  await expect(stranger.field('Model')).toHaveValue('rbergomi');
  await expect(stranger.page.getByTestId('market-name')).toHaveText('Calm index');
  expect(await stranger.exportedFit()).toMatchObject({ params, curve });
  await stranger.page.close();

  await page.goto(link.replace(/H=[^&]*/, 'H=7'));
  await expect(app.alert(/The link is damaged.*H is 7/)).toBeVisible();
  expect((await app.exportedFit()).params).toEqual(params);
});

test('two tabs keep their own work, and either can be opened later', async ({ app, page, context }) => {
  await work(app);
  const other = new Workbench(await context.newPage());
  await other.open();
  expect(await other.parameter('H')).toBe(0.31);
  await other.load(QUOTES, 'other.csv');
  await other.type('H value', 0.07);
  await other.saved();

  for (const [tab, H] of [
    [app, 0.31],
    [other, 0.07],
  ]) {
    await tab.page.reload();
    await tab.settled();
    expect(await tab.parameter('H')).toBe(H);
  }
  await other.page.close();
  await app.menu('File', /^other\.csv/);
  await expect(page.getByTestId('market-name')).toHaveText('other.csv');
  expect(await app.parameter('H')).toBe(0.07);
});

test('a second tab has its own copy at once, and cannot delete the first tab’s work', async ({ app, context }) => {
  await work(app);
  const other = new Workbench(await context.newPage());
  await other.open();
  await other.saved();
  await app.type('H value', 0.2);
  await app.saved();
  await other.page.reload();
  await other.settled();
  expect(await other.parameter('H')).toBe(0.31);
  await other.button('File').click();
  await expect(other.page.getByRole('button', { name: /^quotes\.csv/ })).toContainText('In another tab');
  await expect(other.page.getByRole('button', { name: /^Delete/ })).toHaveCount(0);
});

test('the page’s policy allows no inline code and no other origin', async ({ page }) => {
  const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute('content');
  const sources = new Set(policy.split('; ').flatMap((directive) => directive.split(' ').slice(1)));
  expect(policy).toContain("default-src 'none'");
  expect([...sources].sort()).toEqual(["'none'", "'self'", "'wasm-unsafe-eval'", 'data:']);
});
