import Papa from 'papaparse';
import { formulaQuotes } from './market.mjs';
import { DAYS, expect, expectNear, test, toNumber } from './workbench';

/** A file with a day for each date, whose vols are the formula's times its level. */
function daysFile(name, levels) {
  const rows = Object.entries(levels).flatMap(([date, level]) =>
    formulaQuotes({ days: DAYS, strikes: 11 }).map(({ T, strike, mid }) => [date, T, strike, 4000, level * mid]),
  );
  return { name, mimeType: 'text/csv', buffer: Buffer.from(['date,T,strike,forward,iv', ...rows].join('\n')) };
}

async function drop(app, ...files) {
  await app.pick(() => app.button('Open quotes').click(), files);
  await expect(app.page.getByRole('progressbar', { name: /^Reading/ })).toBeHidden();
  await expect(app.page.getByRole('navigation', { name: 'Timeline' })).toBeVisible();
  await app.settled();
}

test.beforeEach(({ app }) => app.open());

test('the header steps and scrubs, and each day keeps its work through another file and a reload', async ({
  app,
  page,
}) => {
  const place = page.getByTestId('timeline-place');
  await drop(app, daysFile('march.csv', { '2025-03-03': 1, '2025-03-04': 1.2, '2025-03-05': 1.1 }));
  await app.click('Exclude this expiry');
  const figures = () => Promise.all(['quote-count', 'error'].map((id) => app.figure(id)));
  const before = await figures();
  await page.keyboard.press(',');
  await app.settled();
  expect([await place.innerText(), await app.figure('quote-count')]).toEqual(['2 of 3', 55]);

  await drop(app, daysFile('older.csv', { '2011-01-24': 0.9 }));
  await expect(place).toHaveText('1 of 4');
  await app.saved();
  await page.reload();
  await app.field('Scrub through the timeline').press('End');
  await app.settled();
  expect([before[0], await figures()]).toEqual([44, before]);

  await app.tab('History');
  await expect(app.panel('Day over day')).toContainText('4 Mar 25 16:00 to 5 Mar 25 16:00');
  await app.click('Remove this snapshot');
  await expect(place).toHaveText('3 of 3');
  await app.click('Undo');
  expect(await figures()).toEqual(before);
});

test('other quotes of the same time replace nothing until asked', async ({ app, page }) => {
  await drop(app, daysFile('first.csv', { '2025-03-03': 1, '2025-03-04': 1.2 }));
  await drop(app, daysFile('second.csv', { '2025-03-04': 1.3 }));
  await expect(page.getByTestId('timeline-place')).toHaveText('3 of 3');
  await app.click('Replace the old');
  await expect(page.getByTestId('timeline-place')).toHaveText('2 of 2');
  await expect(page.getByTestId('market-name')).toHaveText('second.csv');
});

test('History shows several files past a bad day, fits and exports them, and opens a day as its row', async ({
  app,
  page,
}) => {
  await drop(
    app,
    daysFile('late.csv', { '2025-03-05': 0, '2025-03-06': 1.5 }),
    daysFile('early.csv', { '2025-03-03': 1, '2025-03-04': 1.2 }),
  );
  await expect(app.alert('could not be read: 5 Mar 25')).toContainText('No quote is usable');
  await app.tab('History');
  await app.click('Fit all 3 snapshots');
  await expect(page.getByTestId('history-status')).toHaveText('Rough Heston: fitted 3 of 3 snapshots');
  await app.choose('Tenor', '2Y');
  const days = await app.table('Days');
  expect(days.map(({ Day }) => Day.slice(0, 5))).toEqual(['3 Mar', '4 Mar', '6 Mar']);
  expect(days[0]['ATM, 2Y']).toMatch(/\*$/);
  const swapVols = days.map((day) => toNumber(day['Var swap, 2Y']));
  expect(swapVols).toEqual(swapVols.toSorted((a, b) => a - b));

  const csv = (await app.download(() => app.button('Export CSV').click())).toString();
  const { data } = Papa.parse(csv, { header: true, dynamicTyping: true, skipEmptyLines: true });
  expect(data.map(({ file }) => file)).toEqual(['early.csv', 'early.csv', 'late.csv']);

  await app.panel('ρ').scrollIntoViewIfNeeded();
  const points = await app.points(app.panel('ρ').locator('.chart .dot'));
  await page.mouse.click(points[1].x, points[1].y);
  await expect(page.getByTestId('market-name')).toHaveText('early.csv');
  await app.settled();
  expectNear(await app.parameter('ρ'), data[1].rho, 1e-3);
  expectNear(await app.figure('error'), 1e4 * data[1].fit_error, 0.2);

  await app.choose('Model', 'Rough Bergomi');
  await expect(page.getByTestId('history-status')).toHaveText('Rough Bergomi: fitted 1 of 3 snapshots');
});

test('what lies beyond the quotes is dotted in plots and blank in exports, unless it is asked for', async ({
  app,
  page,
}) => {
  await app.load();
  await app.type('Most standard deviations from the forward', 1);
  await expect(app.panel('Smile').locator('.chart .model.extrapolated')).toBeAttached();
  await expect(app.panel('Smile').locator('.chart .marks.extrapolated')).toHaveCount(0);
  const blanks = async () =>
    Object.values((await app.exportedTable('Strike by date'))[0]).filter((cell) => cell === null);
  const count = (await blanks()).length;
  await app.button('File').click();
  await app.field('Fill beyond the quotes').check();
  await page.keyboard.press('Escape');
  expect(count - (await blanks()).length).toBeGreaterThan(10);
});
