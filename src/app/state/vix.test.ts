import { beforeEach, expect, test } from 'vitest';
import { INDEX, VIX } from '../../testing/joint-market';
import { readWorkspace, writeWorkspace } from '../workspace/saved-file';
import { openPage } from './page.test.data';

const named = (name, surface) => ({ name, surface, notes: [`About ${name}`], generated: false });
const [index, vix] = [named('spx.csv', INDEX), named('vix.csv', VIX)];
const later = (quotes) => named(`later ${quotes.name}`, { ...quotes.surface, quoteTime: '2025-01-06T16:00-05:00' });

let page;
beforeEach(async () => (page = await openPage()));

test.each([
  [index, vix],
  [vix, index],
])('$name and then the other are fitted together, and saved whole', async (first, second) => {
  await page.do('loadFile', first);
  await page.do('loadFile', second);
  const { market, fit } = page.work();
  expect(market).toMatchObject({
    name: 'spx.csv',
    vix: { name: 'vix.csv' },
    notes: ['About spx.csv', 'VIX: About vix.csv'],
  });
  expect([fit.model, fit.vix.futureError < 0.05]).toEqual(['bergomi2f+jumps', true]);
  const opened = readWorkspace('It', writeWorkspace(page.work()));
  expect([opened.market.vix, opened.fit.vix]).toEqual([market.vix, fit.vix]);
});

test('alone, the VIX is marked and not fitted', async () => {
  await page.do('loadFile', vix);
  expect([page.work().marks.inside, page.work().fit]).toEqual([1, undefined]);
});

test('another moment’s VIX changes nothing, and the next day’s index leaves the old VIX behind', async () => {
  await page.do('loadFile', index);
  const before = page.work();
  await page.do('loadFile', later(vix));
  expect(page.work()).toBe(before);
  expect(page.said()).toMatch(/2025-01-03T16:00.*2025-01-06T16:00/);

  await page.do('loadFile', vix);
  await page.do('loadFile', later(index));
  expect([page.work().market.vix, page.work().fit.vix]).toEqual([undefined, undefined]);
  expect(page.said()).toContain('Left out vix.csv');
});
