import { readFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { FILES } from './markets.test.data';
import { openPage } from './page.test.data';

let page;
beforeEach(async () => {
  page = await openPage();
  await page.do('addQuotes', FILES.spx);
});

const storedNames = async () => (await page.listSlots()).map(({ name }) => name).sort();

test('work on a sample is kept when another is opened, and no sample that was only looked at', async () => {
  await page.do('loadSample', 'humped');
  await page.do('loadSample', 'crisis');
  page.setValues({ H: 0.31 });
  await page.do('loadSample', 'crypto');
  expect(await storedNames()).toEqual(['Crisis', 'Crypto-like', 'spx.csv']);
  await page.do('undo');
  expect(await storedNames()).toEqual(['Crisis', 'Crypto-like', 'spx.csv']);
  expect((await openPage(page)).work().setting.params.H).toBe(0.31);
});

test('a saved file is held once, however often it is opened, beside what was changed since', async () => {
  const file = new File([readFileSync('e2e/fixtures/version-1.smilefit')], 'work.smilefit');
  for (let i = 0; i < 3; i++) await page.do('openSavedFile', file);
  expect(await storedNames()).toEqual(['Version 1 fixture', 'spx.csv']);
  page.setValues({ rho: -0.31 });
  await page.do('openSavedFile', file);
  expect(await storedNames()).toEqual(['Version 1 fixture', 'Version 1 fixture', 'spx.csv']);
});

test('quote files outlive a reload, each stored once, and two expiries of one term can each be chosen', async () => {
  await page.do('addQuotes', FILES.week);
  await page.do('addQuotes', FILES.sameTerm);
  page = await openPage(page);
  expect(page.work().timeline).toMatchObject([...FILES.week, ...FILES.spx, ...FILES.sameTerm]);
  expect([...page.stored.values()].filter((value) => value instanceof File)).toHaveLength(3);
  const [morning, afternoon] = page.open().market.slices;
  expect(morning.T).toBe(afternoon.T);
  page.focusExpiry(0);
  page.stepFocus(1);
  expect(page.selectFocus(page.getState())).toBe(1);
});

test('a change rewrites its own snapshot and no other, and deleting leaves nothing', async () => {
  await page.do('addQuotes', FILES.week);
  const parts = () => [...page.stored].filter(([key]) => key.includes('/parts/')).map(([, value]) => value);
  const before = parts();
  await page.do('toggleWholeExpiry', 0);
  expect(parts()).toHaveLength(before.length);
  expect(parts().filter((part) => !before.includes(part))).toHaveLength(1);
  await page.deleteSlot(page.work().slot);
  expect(page.stored.size).toBe(0);
});

test('a slot of format 2 opens with its quote file, which moves from its former key', async () => {
  const name = 'spx-2025-04-02.csv';
  const file = new File(['quotes'], name);
  const stored = new Map([
    ['1-2', { name, savedAt: 1 }],
    ['1-2/text', readFileSync('e2e/fixtures/version-2.smilefit', 'utf8')],
    ['1-2/origin/text', { file, options: { rate: 0.04 }, day: '2025-04-02', days: ['2025-04-02'], dropped: 7 }],
  ]);
  const origin = { file, options: { rate: 0.04 }, place: { date: '2025-04-02', snapshot: 1 }, dropped: 7 };
  page = await openPage({ stored });
  expect([await storedNames(), page.open().origin]).toEqual([[name], origin]);
  await page.do('setSource', 'model');
  expect(stored.has('1-2/origin/text')).toBe(false);
  page = await openPage(page);
  expect([page.work().slot, page.work().timeline.length, page.open().origin]).toEqual(['1-2', 2, origin]);
});
