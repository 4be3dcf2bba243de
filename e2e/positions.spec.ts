import Papa from 'papaparse';
import writeWorkbook from 'write-excel-file/universal';
import { chainFile } from './market.mjs';
import { expect, test } from './workbench';

const LAYOUT = { expiries: ['2025-02-07', '2025-04-04'], strikes: Array.from({ length: 17 }, (_, i) => 3500 + 50 * i) };

const csv = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });

async function workbook(name, rows) {
  const blob = await writeWorkbook(rows).toBlob();
  return { name, mimeType: blob.type, buffer: Buffer.from(await blob.arrayBuffer()) };
}

async function drop(page, ...files) {
  const dataTransfer = await page.evaluateHandle(
    (list) => {
      const transfer = new DataTransfer();
      for (const [name, base64] of list) {
        transfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      }
      return transfer;
    },
    files.map(({ name, buffer }) => [name, buffer.toString('base64')]),
  );
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

const quantities = (page) =>
  page
    .getByRole('textbox', { name: /^Quantity of row/ })
    .evaluateAll((boxes) => boxes.map(({ value }) => +value.replace('−', '-')));

test.beforeEach(async ({ app, page }) => {
  await app.open();
  const file = chainFile('2025-01-06', LAYOUT);
  await drop(page, file);
  await expect(page.getByTestId('market-name')).toHaveText(file.name);
  await app.tab('Book');
});

test('a statement is added with no question, and its account can be seen and corrected', async ({ app, page }) => {
  const statement = `Positions as of 2025-01-06

Symbol,B/S,Qty,Hedge,Mark
SPXW 07FEB25 3900 P,S,3,30,$21.00
SPXW 04APR25 4200 C,B,2,20,$50.00
SPY 04APR25 400 C,B,5,50,$9.00
Total,,,,`;
  await drop(page, csv('closes.csv', 'Date,Close\n2025-01-02,3990\n2025-01-03,3995'));
  await expect(page.getByText('Added the levels of 2 days')).toBeVisible();
  await drop(page, csv('statement.csv', statement));
  await expect(page.getByText('Added 2 positions. Set aside 1 row on other underlyings (SPY): row 6.')).toBeVisible();
  await expect.poll(() => quantities(page)).toEqual([-3, 2]);

  await app.click('2 added, 3 set aside');
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('list', { name: 'Assumptions' })).toContainText('Passed over the columns Hedge, Mark.');
  await dialog.getByRole('radio', { name: '1 on other underlyings' }).check();
  expect((await app.table('Rows of the file'))[0].Cells).toContain('SPY');
  await app.choose('Role of Hedge, column 4', 'Quantity');
  await app.click('Replace with 2 positions');
  await expect.poll(() => quantities(page)).toEqual([-30, 20]);

  await app.click('Clear');
  await drop(page, csv('tomorrow.csv', statement));
  await expect(page.getByText('Used the column roles that you set')).toBeVisible();
  await expect.poll(() => quantities(page)).toEqual([-30, 20]);
});

test('an unclear file is asked about, and a term that is not known is refused by name', async ({ app, page }) => {
  const text = 'Product;Units;Strike;Barrier;Expiry;Gearing\nKnock-in put;1.000;100%;85%;3M;2';
  await app.pick(() => app.button('Open positions').click(), csv('terms.csv', text));
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('alert')).toContainText('"1.000" could have a decimal mark or a thousands separator');
  await app.choose('Decimal mark', 'Comma: 1.234,5');
  expect((await app.table('Rows of the file'))[0].Why).toContain('Gearing is "2"');
  await app.choose('Role of Gearing, column 6', 'Multiplier');
  await app.click('Add 1 position');
  expect((await app.table('Positions'))[0]).toMatchObject({ '×': '2' });
  await expect.poll(() => quantities(page)).toEqual([1000]);
});

test('the ticket books 1,000 as a thousand, and nothing from a box that it refuses', async ({ app, page }) => {
  await app.field('Quantity').fill('1,000');
  await app.click('Add to the book');
  await expect.poll(() => quantities(page)).toEqual([1000]);
  await app.field('Quantity').fill('2o');
  await app.click('Add to the book');
  await expect(app.alert('Enter a number')).toBeVisible();
  await expect.poll(() => quantities(page)).toEqual([1000]);
});

test('workbooks too large to unpack without workers open on every tab', async ({ app, page }) => {
  const expiries = ['01-17', '01-31', '02-07', '02-21', '03-07', '04-04', '05-02', '06-06', '08-01', '12-05'];
  const strikes = Array.from({ length: 200 }, (_, i) => 3500 + 5 * i);
  const chain = chainFile('2025-01-07', { expiries: expiries.map((day) => `2025-${day}`), strikes });
  const rows = Papa.parse(chain.buffer.toString(), { dynamicTyping: true }).data;
  for (const [minute, tab] of (await page.getByRole('tab').allInnerTexts()).entries()) {
    // Each is a later snapshot than the last.
    const later = rows.map((row, i) => (i > 0 ? row.with(1, `2025-01-07 15:0${minute}`) : row));
    const file = await workbook(`${tab}.xlsx`, later);
    expect(file.buffer.length).toBeGreaterThan(100_000);
    await page.getByRole('tab', { name: tab }).click();
    await drop(page, file);
    await expect(page.getByTestId('market-name')).toHaveText(`${tab}.xlsx`);
  }

  await app.tab('Book');
  const held = rows
    .slice(1)
    .map(([root, , expiry, strike, type, bid, ask]) => [root, expiry, strike, type, bid, ask, -1]);
  await drop(
    page,
    await workbook('book.xlsx', [['root', 'expiry', 'strike', 'type', 'bid', 'ask', 'position'], ...held]),
  );
  await expect(page.getByText('Added 4,000 positions.')).toBeVisible();
});
