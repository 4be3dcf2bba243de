import { readFileSync } from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { quoteCount } from '../../market/surface';
import { settingOf } from '../../models/setting';
import { standingsOf } from '../workspace/fits';
import { FILES } from './markets.test.data';
import { openPage } from './page.test.data';

let page;
beforeEach(async () => {
  page = await openPage();
  await page.do('addQuotes', FILES.spx);
});

const times = () => page.work().timeline.map(({ market }) => market.quoteTime.slice(8, 16));
const select = (name) => page[name](page.getState());
async function takeOffer() {
  page.useNotices.getState().notices.at(-1).action.run();
  await page.settled();
}

describe('a dropped file', () => {
  test('adds its snapshots in order of time, once, and each keeps its own exclusions through a reload', async () => {
    await page.do('toggleWholeExpiry', 1);
    for (const name of ['intraday', 'week', 'week']) await page.do('addQuotes', FILES[name]);
    expect(times().join(' ')).toBe('10T16:00 11T16:00 12T16:00 13T16:00 14T16:00 18T10:00 18T13:00 18T16:00');
    page = await openPage(page);
    expect(page.work().open).toBe(3);
    expect(
      page
        .work()
        .timeline.map(({ excludedExpiries = [] }) => excludedExpiries.length)
        .join(''),
    ).toBe('00001000');
    expect(select('selectPrevious').market.quoteTime).toMatch('2025-03-12');
    expect(select('selectSeenLevels').map(({ date }) => date.slice(8))).toEqual(['10', '11', '12', '13']);
  });

  test('with other quotes of the same time replaces nothing until asked, and then keeps the exclusions', async () => {
    await page.do('toggleWholeExpiry', 1);
    const [{ market, ...rest }] = FILES.spx;
    await page.do('addQuotes', [{ ...rest, name: 'other.csv', market: { ...market, slices: market.slices.slice(1) } }]);
    expect(page.work().timeline.map(({ name }) => name)).toEqual(['spx.csv', 'other.csv']);
    expect(select('selectPrevious')).toBeUndefined();
    await takeOffer();
    expect(page.work().timeline).toMatchObject([{ name: 'other.csv', excludedExpiries: [0] }]);
  });

  test('of another underlying begins other work, and leaves events and exclusions with the old', async () => {
    await page.do('setClock', { trading: true, events: [{ date: '2025-03-19', weight: 5 }] });
    await page.do('toggleWholeExpiry', 1);
    await page.do('addQuotes', FILES.ndx);
    expect(page.said()).toBe(
      'Kept trading time for the new quotes. Left 1 exclusion and 1 event with spx.csv, which File lists.',
    );
    expect([page.work().clock.events, page.work().timeline.length]).toEqual([[], 1]);
    expect((await page.listSlots()).map(({ name }) => name).sort()).toEqual(['ndx.csv', 'spx.csv']);
  });

  test('that names no underlying joins by its level, says so, and can be opened apart', async () => {
    await page.do('addQuotes', FILES.undated);
    expect([page.work().timeline.length, page.said()]).toEqual([2, expect.stringContaining('names no underlying')]);
    expect(select('selectPrevious')).toBeUndefined();
    await takeOffer();
    expect(page.work().timeline).toHaveLength(1);
    await page.do('addQuotes', FILES.unnamedShare);
    expect(page.work().timeline.map(({ name }) => name)).toEqual(['unnamedShare.csv']);
  });

  test('among others of another underlying is left out by name', async () => {
    await page.do('addQuotes', [...FILES.ndx, ...FILES.nextDay]);
    expect([times(), page.said()]).toEqual([['14T16:00', '17T16:00'], expect.stringContaining('Left out ndx.csv')]);
  });
});

test('a corrected quote time moves its own snapshot, and yesterday stays', async () => {
  await page.do('addQuotes', FILES.nextDay);
  await page.do('toggleWholeExpiry', 1);
  const old = page.open();
  const [read] = FILES.nextDay;
  const corrected = { ...read, market: { ...read.market, quoteTime: '2025-03-17T11:00-04:00' } };
  await page.do('replaceSnapshots', [corrected], () => old);
  expect([times(), page.open().excludedExpiries]).toEqual([['14T16:00', '17T11:00'], [1]]);
});

test('a day is found as it was left, sliders too, without a new fit', async () => {
  await page.do('addQuotes', FILES.nextDay);
  await page.do('setValues', { H: 0.31 });
  const { fit } = page.open();
  page.before = (name) => expect(name).not.toMatch(/fit|mark/);
  await page.do('stepSnapshot', -1);
  expect(page.work().setting).toEqual(settingOf(page.open().fit));
  await page.do('stepSnapshot', 1);
  expect([page.open().fit, page.work().setting.params.H]).toEqual([fit, 0.31]);
});

test('an anchored day opens as its row’s fit, whether or not the days before were fitted first', async () => {
  await page.do('addQuotes', FILES.week);
  await page.do('setAnchor', 'previous');
  await page.do('fitAll');
  const rows = standingsOf(page.work()).map(({ fit }) => fit);
  expect(rows.map(({ anchoring }) => !!anchoring)).toEqual([false, true, true, true, true]);
  await page.do('openSnapshotAt', 2);
  expect(page.open().fit).toBe(rows[2]);

  page = await openPage();
  await page.do('setAnchor', 'previous');
  await page.do('addQuotes', [...FILES.week, ...FILES.spx]);
  expect(settingOf(page.open().fit)).toEqual(settingOf(rows[4]));
});

test('the fits of all days hold until a setting changes, and undo keeps them', async () => {
  const fitted = () => standingsOf(page.work()).filter(({ fit }) => fit).length;
  await page.do('addQuotes', FILES.week);
  await page.do('setSource', 'model');
  await page.do('fitAll');
  await page.do('undo');
  expect(fitted()).toBe(5);
  await page.do('setMethod', { weights: 'equal' });
  expect(fitted()).toBe(1);
  await page.do('undo');
  expect(fitted()).toBe(5);
});

test('limits cut the fit and never the marks, and one expiry is the nearest on the next day', async () => {
  const { marks, market } = page.open();
  await page.do('setMethod', { model: 'sabr' });
  await page.do('fitOneExpiry', true);
  expect(page.open().marks).toBe(marks);
  expect(page.open().fit.quotes.used).toBe(market.slices[0].strikes.length);
  await page.do('addQuotes', FILES.nextDay);
  expect(page.open().marks.quotes).toBe(quoteCount(page.open().market));
  expect(page.open().fit.quotes.used).toBe(page.open().market.slices[0].strikes.length);
  await page.do('setMethod', { model: 'heston' });
  expect(page.open().fit.quotes.used).toBe(quoteCount(page.open().market));
});

test('the day before of a format 2 file keeps its marks, is not fitted, and gives way to its whole quotes', async () => {
  await page.do('openSavedFile', new File([readFileSync('e2e/fixtures/version-2.smilefit')], 'old.smilefit'));
  const { marks, market } = select('selectPrevious');
  await page.do('setClock', { trading: true });
  await page.do('stepSnapshot', -1);
  expect([page.open().marks, page.open().fit]).toEqual([marks, undefined]);
  const [whole] = FILES.spx;
  await page.do('addQuotes', [{ ...whole, market: { ...whole.market, quoteTime: market.quoteTime } }]);
  expect(page.work().timeline.map(({ isOutline }) => !!isOutline)).toEqual([false, false]);
});
