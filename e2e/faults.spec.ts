import { quoteFile } from './market.mjs';
import { expect, QUOTES, test } from './workbench';

/** Every stored workspace's text, after `change` has been applied to it. */
function storedTexts(page, change?: [string, string]) {
  return page.evaluate(async (change) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const store = (await done(indexedDB.open('smilefit')))
      .transaction('workspaces', 'readwrite')
      .objectStore('workspaces');
    const texts = [];
    for (const key of (await done(store.getAllKeys())).filter((key) => /^[^/]+\/text$/.test(key))) {
      if (change) await done(store.put((await done(store.get(key))).replace(...change), key));
      texts.push(await done(store.get(key)));
    }
    return texts;
  }, change);
}

test.beforeEach(async ({ app, page, context, baseURL }) => {
  // Chromium remembers how much room it last found, so the quota is set before anything is stored.
  const devtools = await context.newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize: 2e6 });
  await app.open();
  await app.load();
  await app.type('H value', 0.31);
  await app.saved();
});

for (const [fault, change, message] of [
  ['damaged', ['"locks":[', '"locks":[7'], 'is damaged at locks.0'],
  ['from a newer version', ['"version":3', '"version":4'], 'comes from a newer version'],
]) {
  test(`storage that is ${fault} is reported and left as it is`, async ({ app, page }) => {
    const [spoiled] = await storedTexts(page, change);
    await page.reload();
    await expect(app.alert(message)).toBeVisible();
    await app.settled();
    await app.type('H value', 0.22);
    await app.saved();
    expect(await storedTexts(page)).toContain(spoiled);
    await page.reload();
    await app.settled();
    expect(await app.parameter('H')).toBe(0.22);
  });
}

/** Writes random bytes to another database of this site until not even a few more fit. */
const fillStorage = (page) =>
  page.evaluate(async () => {
    const opening = indexedDB.open('filler');
    opening.onupgradeneeded = () => opening.result.createObjectStore('bytes', { autoIncrement: true });
    await new Promise((opened) => (opening.onsuccess = opened));
    const fits = (size) =>
      new Promise((done) => {
        const transaction = opening.result.transaction('bytes', 'readwrite');
        transaction.objectStore('bytes').add(crypto.getRandomValues(new Uint8Array(size)));
        Object.assign(transaction, { oncomplete: () => done(true), onabort: () => done(false) });
      });
    for (const size of [60_000, 2000]) while (await fits(size));
    opening.result.close();
  });

test('full storage is reported and keeps what it held, and saving goes on once there is room', async ({
  app,
  page,
}) => {
  const before = await storedTexts(page);
  await fillStorage(page);
  await app.type('H value', 0.22);
  await expect(app.alert('storage is full')).toBeVisible();
  await app.type('H value', 0.23);
  await expect(app.alert('storage is full')).toBeVisible();
  await expect(page.getByTestId('save-status')).toHaveText('Not saved');
  expect(await storedTexts(page)).toEqual(before);
  expect(JSON.parse(await app.exported('Save workspace')).workspace.setting.params.H).toBe(0.23);

  await page.evaluate(() => new Promise((done) => (indexedDB.deleteDatabase('filler').onsuccess = () => done(true))));
  await app.type('H value', 0.24);
  await app.saved();
  await expect(app.alert('storage is full')).toBeHidden();
  await page.reload();
  await app.settled();
  expect(await app.parameter('H')).toBe(0.24);
});

test('a dead worker is replaced, and the work goes on', async ({ app, page }) => {
  const rmse = await app.figure('error');
  await page.workers()[0].evaluate(() => void setTimeout(() => self.close()));
  await expect(page.getByText('The pricing engine stopped')).toBeVisible();
  await app.type('H value', 0.1);
  expect(await app.figure('error')).not.toBe(rmse);
  await app.click('Undo');
  expect(await app.figure('error')).toBe(rmse);
});

test('a fit that a reload interrupts is made afterwards', async ({ app, page, context }) => {
  await context.route('**/networks/rbergomi.json', () => {}, { times: 1 });
  await app.field('Model').selectOption('rbergomi');
  await expect(page.getByRole('progressbar')).toBeVisible();
  await expect(page.getByTestId('save-status')).toHaveText('Saved in this browser');
  await page.reload();
  await app.settled();
  expect(await app.exportedFit()).toMatchObject({
    model: 'rbergomi',
    calibrated: true,
    source: { name: 'quotes.csv' },
  });
});

test.describe(() => {
  test.use({ expectedErrors: /404/ });

  test('missing or truncated weights are reported, keep the work, and can be tried again', async ({ app, context }) => {
    for (const [response, cause] of [
      [{ status: 404 }, 'answered 404'],
      [{ body: '{"format":1,"mod' }, 'cut short'],
    ]) {
      await context.route('**/networks/rbergomi.json', (route) => route.fulfill(response), { times: 1 });
      await app.choose('Model', 'Rough Bergomi');
      await expect(app.alert(new RegExp(`Rough Bergomi network could not be loaded.*${cause}`))).toBeVisible();
      await expect(app.field('Model')).toHaveValue('rheston');
      expect(await app.parameter('H')).toBe(0.31);
    }
    await app.click('Try again');
    expect(await app.parameter('η')).toBeGreaterThan(0.5);
  });
});

test('a second file that arrives during the first one’s fit wins, and undo finds the first', async ({
  app,
  page,
  context,
}) => {
  const request = new Promise((arrived) => context.route('**/networks/rbergomi.json', arrived));
  await app.field('Model').selectOption('rbergomi');
  const route = await request;
  for (const [name, count] of [
    ['first.csv', 42],
    ['second.csv', 63],
  ]) {
    await app.pick(() => app.button('Open quotes').click(), quoteFile(name, QUOTES.slice(0, count)));
    await expect(page.getByTestId('market-name')).toHaveText(name);
  }
  await route.continue();
  await app.settled();
  expect(await app.exportedFit()).toMatchObject({ model: 'rbergomi', quotes: { used: 63 } });
  await app.click('Undo');
  expect(await app.exportedFit()).toMatchObject({ source: { name: 'first.csv' }, quotes: { used: 42 } });
});
