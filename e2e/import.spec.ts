import AxeBuilder from '@axe-core/playwright';
import { gzipSync, strToU8, zipSync } from 'fflate';

import { JSON_FILES } from '../src/quotes/json.test.data';
import { ALL, longTable, table, withColumn } from '../src/quotes/market.test.data';
import { americanChain } from '../src/quotes/vols/american/chain.test.data';
import { expect, test } from './workbench';

const csv = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });
const pick = (page, name, text) => page.locator('.quote-import input[type=file]').setInputFiles(csv(name, text));
const expectLoaded = (page, name) => expect(page.getByTestId('market-name')).toHaveText(name);
const summary = (page) => page.getByRole('button', { name: /kept, .* dropped/ });
const use = (page) => page.getByRole('button', { name: 'Use these quotes' }).click();

const NO_DATE = table('expiry,type,strike,bid,ask', ALL, (o) => [o.expiry, o.side, o.strike, o.bid, o.ask]);

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).include('dialog[open]').analyze();
  expect(violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')).toEqual([]);
}

test.beforeEach(({ app }) => app.open());

test('a dropped file is fitted with no click, and its summary opens the kept and dropped rows', async ({ page }) => {
  const text = longTable(ALL.map((o, i) => (i === 5 ? { ...o, bid: 0 } : o)));
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], '<b>chain.csv'));
    return transfer;
  }, text);
  await page.dispatchEvent('body', 'dragover', { dataTransfer });
  await expect(page.getByText('Drop quote files')).toBeVisible();
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await expectLoaded(page, '<b>chain.csv');
  await expect(page.locator('main')).toHaveAttribute('data-busy', 'false');
  await expect(page.getByTestId('error')).toContainText(/\d/);

  await summary(page).press('Enter');
  await expect(page.getByLabel('Role of bid')).toHaveValue('bid');
  await expect(page.getByLabel('Quote date')).toHaveValue('2025-03-14');
  await page.getByRole('radio', { name: '1 with no bid' }).check();
  await expect(page.getByRole('table', { name: 'Quotes in the file' }).getByRole('rowheader')).toHaveText('7');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(summary(page)).toBeFocused();
});

/** Puts a picture on the real clipboard, with the text and the HTML that a spreadsheet adds to it, and pastes. */
async function paste(page, text) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.evaluate(async (text) => {
    const canvas = new OffscreenCanvas(40, 20);
    canvas.getContext('2d').fillRect(0, 0, 20, 20);
    const words = text && { 'text/plain': text, 'text/html': `<table><tr><td>${text}</td></tr></table>` };
    await navigator.clipboard.write([new ClipboardItem({ ...words, 'image/png': await canvas.convertToBlob() })]);
  }, text);
  await page.keyboard.press('ControlOrMeta+V');
}

test('a spreadsheet’s cells are read past its picture and a blank last column', async ({ app, page }) => {
  await paste(page, '');
  await expect(app.alert('clipboard holds no table')).toBeVisible();
  await paste(page, `${longTable()}\n`.replaceAll(',', '\t').replaceAll('\n', '\t\r\n'));
  await expectLoaded(page, 'Pasted cells');
  await expect(summary(page)).toHaveText('39 kept, 0 dropped');
  await expect(app.alert('clipboard holds no table')).toBeHidden();
});

test('a cut-off file among those dropped is named', async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], 'cut.csv'));
      return transfer;
    },
    longTable().slice(0, -12),
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await expect(app.alert('may be cut off')).toBeVisible();
});

test('unknown words for calls and puts can be mapped, and Escape in a box keeps the mapping', async ({ page }) => {
  await pick(page, 'words.csv', longTable(ALL.map((o) => ({ ...o, side: o.side === 'C' ? 'Osto' : 'Myynti' }))));
  await page.getByLabel('Role of type').selectOption('type');
  await page.getByLabel('Word for a call').selectOption('Osto');
  await page.getByLabel('Word for a put').selectOption('Myynti');
  const rate = page.getByRole('textbox', { name: 'Rate, %' });
  await rate.fill('9');
  for (const box of [rate, rate, page.getByLabel('Quote date')]) await box.press('Escape');
  await expect(rate).toHaveValue('');
  await use(page);
  await expect(summary(page)).toHaveText('39 kept, 0 dropped');
});

test('a missing date is asked for, by keyboard, on a phone', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await pick(page, 'undated.csv', NO_DATE);
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('no quote date');
  await expect(page.getByLabel('Quote date')).toBeFocused();
  await expectAccessible(page);
  const box = await page.getByRole('dialog').boundingBox();
  expect(box.x + box.width).toBeLessThanOrEqual(375);
  await page.keyboard.type('03142025');
  await expect(page.getByRole('radio', { name: '39 kept' })).toBeChecked();
  await use(page);
  await expectLoaded(page, 'undated.csv');
  await expect(page.locator('header time')).toHaveAttribute('datetime', '2025-03-14T16:00-04:00');
});

test('roles set for a header are remembered, until they are reset', async ({ page }) => {
  const text = longTable().replace('bid,ask', 'osto,myynti');
  await pick(page, 'first.csv', text);
  await page.getByLabel('Role of osto').selectOption('Bid price');
  await page.getByLabel('Role of myynti').selectOption('Ask price');
  await use(page);
  await expectLoaded(page, 'first.csv');

  await page.reload();
  await pick(page, 'second.csv', text);
  await expectLoaded(page, 'second.csv');
  await summary(page).click();
  await page.getByRole('button', { name: 'Reset roles' }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('no column for the prices');
});

test('roles stored in the first format still apply', async ({ page }) => {
  const stored = '{"[\\"a\\",\\"b\\",\\"c\\",\\"d\\"]":{"#1":"years","#2":"strike","#3":"forward","#4":"iv"}}';
  await page.evaluate((value) => localStorage.setItem('smilefit.column-roles.1', value), stored);
  await pick(page, 'stored.csv', 'a,b,c,d\n1,90,100,0.25\n1,100,100,0.2\n');
  await expect(summary(page)).toHaveText('2 kept, 0 dropped');
});

test('calls alone need a rate, and one typed just before accepting is used', async ({ page }) => {
  await pick(
    page,
    'calls.csv',
    withColumn(
      ALL.filter((o) => o.side === 'C'),
      'spot',
      () => 5000,
    ),
  );
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('needs the rate');
  await expect(page.getByLabel('Rate, %')).toBeFocused();
  await page.getByLabel('Rate, %').fill('4');
  // The button looks disabled until the box is left, which the click itself does.
  await page.getByRole('button', { name: 'Use these quotes' }).click({ force: true });
  await expect(page.getByRole('dialog')).toBeHidden();
  await summary(page).click();
  await expect(page.getByRole('list', { name: 'Assumptions' })).toContainText('a rate of 4.00%');
});

test('vols by delta offer their conventions, and dividends can be added and removed', async ({ page }) => {
  await pick(page, 'deltas.csv', 'Date: 2025-03-14\nSpot: 100\nTenor,25D Put,ATM,25D Call\n6M,22,20,19\n1Y,22,20,19\n');
  await summary(page).click();
  const assumptions = page.getByRole('list', { name: 'Assumptions' });
  await page.getByRole('combobox', { name: 'Delta', exact: true }).selectOption('Spot, with premium');
  await expect(assumptions).toContainText('spot delta, adjusted');
  await page.getByLabel('At the money is').selectOption('The forward');
  const atTheMoney = page.getByRole('table', { name: 'Quotes in the file' }).getByRole('row').nth(2);
  await expect(atTheMoney.getByRole('cell', { name: '100', exact: true })).toBeVisible();

  await page.getByLabel('New ex-dividend date').fill('2025-06-02');
  await page.getByRole('textbox', { name: 'New cash dividend' }).fill('5');
  await page.keyboard.press('Enter');
  await expect(atTheMoney.getByRole('cell', { name: '95', exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Remove the dividend of 2025-06-02' }).click();
  await expect(atTheMoney.getByRole('cell', { name: '100', exact: true })).toBeVisible();
});

test('an American chain shows its dividends, which can be corrected and implied again', async ({ page }) => {
  await pick(
    page,
    'share.csv',
    americanChain({
      dividends: [
        [20, 0.6],
        [111, 0.6],
      ],
    }).file,
  );
  await summary(page).click();
  const second = page.getByRole('textbox', { name: /^Dividend of 2025-0[67]/ });
  await expect(page.getByLabel('Ex-dividend date 1')).toHaveValue(/^2025-04-0/);
  await expect(second).toHaveValue(/^0\.(59|6)/);
  await second.fill('0.2');
  await second.press('Enter');
  await expect(page.getByText(/^Borrow cost in the forwards/)).toContainText(/ 0\.[6-9]\d% to 2025-09-19/);
  await expect(page.getByRole('textbox', { name: /^Dividend of 2025-04/ })).toHaveValue(/^0\.(59|6)/);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Take them from the quotes' }).click();
  await expect(second).toHaveValue(/^0\.(59|6)/);
});

test('JSON is read from a gzip or a zip', async ({ page }) => {
  const json = strToU8(JSON_FILES.Schwab);
  for (const [name, bytes] of Object.entries({ 'a.json.gz': gzipSync(json), 'b.zip': zipSync({ 'b.json': json }) })) {
    await pick(page, name, bytes);
    await expectLoaded(page, name);
    await expect(summary(page)).toHaveText('39 kept, 0 dropped');
  }
});

test('a typed forward holds for its own day, and the preview and the days outlive a reload', async ({ app, page }) => {
  const forward = async () => Math.round((await app.exportedTable())[0].forward);
  await pick(page, 'days.csv', `${longTable(ALL.slice(0, 26), '2025-03-13')}\n${longTable(ALL.slice(0, 26))}`);
  await summary(page).click();
  await page.getByRole('textbox', { name: 'Forward, all expiries' }).fill('5016');
  await use(page);
  await expect.poll(forward).toBe(5016);
  await app.saved();
  await page.reload();
  await summary(page).click();
  await expect(page.getByRole('textbox', { name: 'Forward, all expiries' })).toHaveValue('5016');
  await app.click('Cancel');

  await app.click('Earlier snapshot');
  expect(await forward()).toBe(5014);

  // A rate concerns the whole file, which is read again without losing the forward.
  await summary(page).click();
  await page.getByRole('textbox', { name: /^Rate|^Interest/ }).fill('3');
  await use(page);
  await expect.poll(async () => (await app.exportedTable())[0].discount).toBeCloseTo(Math.exp((-0.03 * 43) / 365), 4);
  await app.click('Later snapshot');
  expect(await forward()).toBe(5016);
  await expect(page.getByTestId('timeline-place')).toHaveText('2 of 2');
});

test('among several files, one without a date is asked about, and both join the timeline', async ({ app, page }) => {
  await app.pick(() => app.button('Open quotes').click(), [csv('dated.csv', longTable()), csv('undated.csv', NO_DATE)]);
  await page.getByLabel('Quote date').fill('2025-03-13');
  await expect(page.getByRole('table', { name: 'Quotes in the file' })).toBeVisible();
  await use(page);
  await expect(app.field('Snapshot').locator('option')).toHaveText(['13 Mar 25 16:00', '14 Mar 25 16:00']);
});

test('a bad file costs nothing, and a later file supersedes a slow one', async ({ page }) => {
  await pick(page, 'good.csv', longTable());
  await expectLoaded(page, 'good.csv');
  await pick(page, 'bad.json', '{"quotes": [');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('JSON');
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  await expect(summary(page)).toHaveText('39 kept, 0 dropped');

  await pick(page, 'slow.csv', longTable(Array(5000).fill(ALL).flat()));
  await expect(page.getByRole('progressbar', { name: 'Reading slow.csv' })).toBeVisible();
  await pick(page, 'quick.csv', longTable());
  await expectLoaded(page, 'quick.csv');
  await expect.poll(() => page.workers().filter((worker) => worker.url().includes('reader')).length).toBe(0);
});

test('the template reads back', async ({ app, page }) => {
  const download = page.waitForEvent('download');
  await app.menu('File', 'Template quote file');
  const chunks = await (await (await download).createReadStream()).toArray();
  await pick(page, (await download).suggestedFilename(), Buffer.concat(chunks));
  await expect(summary(page)).toHaveText('28 kept, 0 dropped');
});

test('markup and formulas in names and cells stay text', async ({ page }) => {
  const [markup, formula] = ['<img src=x onerror=alert(1)>', '=cmd|calc!A1'];
  await pick(page, `${markup}.csv`, `${markup},${formula},<i>c</i>\n${markup},1,2\n${formula},3,4\n`);
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('heading', { level: 2 })).toHaveText(`${markup}.csv`);
  await expect(dialog.getByRole('alert')).toContainText(`${markup}, ${formula}, <i>c</i>`);
  for (const name of [markup, formula]) await expect(dialog.getByRole('cell', { name })).toBeVisible();
  await expect(dialog.locator('img, i')).toHaveCount(0);
});
