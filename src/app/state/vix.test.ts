import { beforeEach, expect, test } from 'vitest';
import { INDEX, VIX } from '../../testing/joint-market';
import { readWorkspace, writeWorkspace } from '../workspace/stored/saved-file';
import { openPage } from './page.test.data';

const named = (name, market) => ({ name, market, notes: [`About ${name}`] });
const [index, vix] = [named('spx.csv', INDEX), named('vix.csv', VIX)];
const later = (quotes) => named(`later ${quotes.name}`, { ...quotes.market, quoteTime: '2025-01-06T16:00-05:00' });

let page;
beforeEach(async () => (page = await openPage()));

test.each([
  [index, vix],
  [vix, index],
])('$name and then the other are fitted together, and saved whole', async (first, second) => {
  await page.do('addQuotes', [first]);
  await page.do('addQuotes', [second]);
  const [snapshot, ...others] = page.work().timeline;
  expect([snapshot, others]).toMatchObject([{ ...index, vix }, []]);
  expect([snapshot.fit.model, snapshot.fit.vix.futureError < 0.05]).toEqual(['pdv+jumps', true]);
  const [opened] = readWorkspace('It', writeWorkspace(page.work())).timeline;
  expect([opened.vix, opened.fit.vix]).toEqual([snapshot.vix, snapshot.fit.vix]);
});

test('alone, the VIX is marked and not fitted', async () => {
  await page.do('addQuotes', [vix]);
  expect([page.open().marks.inside, page.open().fit]).toEqual([1, undefined]);
});

test('the next day’s VIX waits for its index, and each day keeps its own', async () => {
  await page.do('addQuotes', [index, vix]);
  await page.do('addQuotes', [later(vix)]);
  expect(page.selectVixAlone(page.getState())).toBe(true);
  await page.do('addQuotes', [later(index)]);
  expect(page.work().timeline.map((snapshot) => snapshot.vix.name)).toEqual(['vix.csv', 'later vix.csv']);
  await page.do('stepSnapshot', -1);
  expect(page.open().fit.vix.futureError).toBeLessThan(0.05);
});

test('excluded VIX quotes leave its marks and the fit, and the index’s marks stay', async () => {
  await page.do('addQuotes', [index, vix]);
  const { marks } = page.open();
  let fitted;
  page.before = (name, [, , options]) => name === 'fit' && (fitted = options.vix);
  page.toggleVixExpiry(0);
  await page.do('toggleVixQuotes', 1, [VIX.slices[1].strikes[0]]);
  expect(fitted.slices[0].strikes).toEqual(VIX.slices[1].strikes.slice(1));
  expect(page.selectMarkedVix(page.getState()).marks.splines).toHaveLength(VIX.slices.length - 1);
  expect(page.open().marks).toBe(marks);
});
