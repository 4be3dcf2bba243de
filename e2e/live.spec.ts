import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { formulaQuotes, formulaVol, quoteFile } from './market.mjs';
import { DAYS, expect, test, toNumber, Workbench } from './workbench';

const tableAt = (level) =>
  `${quoteFile('', formulaQuotes({ days: DAYS, strikes: 21, vol: (T, k) => level * formulaVol(T, k) })).buffer}\n`;

const pathValue = async (app, label) =>
  toNumber(await app.panel('Live').locator('dl > div', { hasText: label }).locator('dd').first().innerText());

/** Waits until a figure has taken several values. */
async function expectTicking(read) {
  const seen = new Set();
  await expect.poll(async () => seen.add(await read()).size, { intervals: [50] }).toBeGreaterThan(2);
}

/** The check for arbitrage runs once the quotes have stopped ticking. */
const expectStill = (app) => expect(app.page.getByTestId('arbitrage')).not.toHaveText('–');

test('one click moves the smiles, the parameters and the book, and the controls work meanwhile', async ({
  app,
  page,
}) => {
  await app.open();
  await app.button('Demo').click();
  await expect(page.getByTestId('quote-age')).toHaveText(/Quotes \d s old/);
  await expectTicking(() => app.smileLine().getAttribute('d'));
  await expectTicking(() => pathValue(app, 'Book'));

  await app.button('Lock H').click();
  const locked = await app.parameter('H');
  await expectTicking(() => app.parameter('ν'));
  expect(await app.parameter('H')).toBe(locked);

  // A slider that is moved stays for the what-if, and undo takes it back without taking the quotes back.
  await app.field('ρ value').fill('-0.3');
  await app.field('ρ value').press('Enter');
  await expectTicking(() => pathValue(app, 'Level'));
  await app.click('Pause');
  await expectStill(app);
  expect(await app.parameter('ρ')).toBe(-0.3);
  const quotes = (await app.exportedTable()).map(({ bid_iv }) => bid_iv);
  await app.click('Undo');
  expect(await app.parameter('ρ')).toBeLessThan(-0.5);
  expect((await app.exportedTable()).map(({ bid_iv }) => bid_iv)).toEqual(quotes);

  await app.button('Resume').click();
  await page.getByRole('tab', { name: 'Book' }).click();
  await expectTicking(() => page.getByTestId('book-value').innerText());
  await app.click('Stop');
  await expect(app.panel('Live')).toBeHidden();
});

test('the page follows a file, keeps exclusions and the last good quotes, and replays what it kept', async ({
  app,
  page,
}) => {
  // The browser's private file system gives the same kind of handle as its file picker.
  await page.addInitScript(() => {
    window.showOpenFilePicker = async () => [
      await (await navigator.storage.getDirectory()).getFileHandle('live.csv', { create: true }),
    ];
  });
  const write = (text) =>
    page.evaluate(async (text) => {
      const stream = await (await window.showOpenFilePicker())[0].createWritable();
      await stream.write(text);
      await stream.close();
    }, text);
  const expectVol = (vol) => expect.poll(() => pathValue(app, '1M swap')).toBeCloseTo(vol, 0);

  await app.open();
  await write(tableAt(1));
  await app.menu('Live', 'Follow a file');
  await expect(page.getByTestId('market-name')).toHaveText('live.csv');
  await app.settled();
  const { x, y } = (await app.quotePoints())[10];
  await page.mouse.click(x, y);
  await expect(page.getByTestId('quote-count')).toHaveText('104');
  await write(tableAt(1.01));
  await expect(page.getByTestId('timeline-place')).toHaveText('2 of 2');
  const vol = await pathValue(app, '1M swap');

  await write(tableAt(1.5).slice(0, 2000));
  await expect(app.panel('Live')).toContainText('half written. The last good quotes are shown.');
  await expectVol(vol);
  await write(tableAt(1.212));
  await expectVol(1.2 * vol);
  await expect(page.getByTestId('live-state')).toHaveText('Live');
  await expect(page.getByTestId('quote-count')).toHaveText('104');

  const followed = await app.figure('error');
  await app.click('Calibrate');
  expect(followed / (await app.figure('error'))).toBeLessThan(1.03);

  await app.menu('Live', 'Replay the timeline');
  await expect(page.getByTestId('live-state')).toHaveText('Paused');
  await expect(page.getByTestId('timeline-place')).toHaveText('2 of 2');
  await expectStill(app);
  await app.saved();
  await page.reload();
  await expect(page.getByTestId('timeline-place')).toHaveText('2 of 2');
});

test('the server feeds the page from standard input, and the page says when it has gone', async ({ page }) => {
  const server = spawn(process.execPath, ['dist/node/cli.js', 'serve', '--watch', '-', '--port', '0', '--no-open']);
  const app = new Workbench(page);
  try {
    await app.open(String(await once(server.stdout, 'data')).trim());
    await expect(app.panel('Live')).toContainText('Waiting for quotes');
    server.stdin.write(`${tableAt(1)}\n`);
    await expect(page.getByTestId('market-name')).toHaveText('standard input');
    server.stdin.write('0.75,4000,4000,0.18,0.19\n\n');
    await expect(page.getByTestId('quote-count')).toHaveText('106');
  } finally {
    server.kill();
  }
  await expect(app.panel('Live')).toContainText('The server gives no quotes');
  await expect(page.getByTestId('quote-count')).toHaveText('106');
});
