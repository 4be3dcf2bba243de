import { beforeEach, describe, expect, test } from 'vitest';
import { describePin, stepSpans } from '../workspace/labels';
import { FILES } from './markets.test.data';
import { openPage } from './page.test.data';
import { totalVariance } from '../../curves/curve';
import { pinnedCurveOn } from '../workspace/pinned-curve';

let page;
beforeEach(async () => {
  page = await openPage();
  await page.do('addQuotes', FILES.spx);
});

async function lockAt(values) {
  await page.do('setValues', values);
  for (const name of Object.keys(values)) await page.do('toggleLock', name);
}

describe('locks', () => {
  test('hold through Back to fit', async () => {
    const { nu } = page.open().fit.params;
    await lockAt({ H: 0.31 });
    await page.do('setValues', { nu: 0.9 * nu + 0.05 });
    await page.do('returnToFit');
    expect(page.work().setting.params).toMatchObject({ H: 0.31, nu });
    expect(page.said()).toContain('Left H as locked');
  });

  test('pass to another model where they mean the same, and are released for the true reason', async () => {
    await lockAt({ H: 0.2, rho: -0.5, nu: 0.4 });
    await page.do('setMethod', { model: 'rbergomi' });
    expect(page.open().fit.params).toMatchObject({ H: 0.2, rho: -0.5 });
    expect(page.said()).toBe('Unlocked ν: no parameter of this fit means the same.');
    await page.do('setMethod', { model: 'rheston' });
    await page.do('setValues', { H: 0.01 });
    await page.do('setMethod', { model: 'rbergomi' });
    expect(page.work().locks).toEqual(['rho']);
    expect(page.said()).toBe('Unlocked H, which Rough Bergomi takes only from 0.025 to 0.5.');
  });
});

describe('a wide search', () => {
  // The usual starts are made to end badly, as they do on some real markets.
  beforeEach(async () => {
    page.before = (name, [, , options, , alsoFrom]) => {
      if (name === 'fit' && !options.starts && !alsoFrom) options.fixed = { rho: 0.25 };
    };
    await page.do('requestFit');
  });

  test('leaves a value that was locked while it ran', async () => {
    const search = page.searchWidely();
    page.setValues({ H: 0.31 });
    page.toggleLock('H');
    await search;
    expect(page.open().fit.params.rho).toBeLessThan(0);
    expect(page.work().setting.params.H).toBe(0.31);
  });

  test('gives the best fit with a new lock, even where the free fit was better', async () => {
    page.before = undefined;
    await page.do('requestFit');
    await lockAt({ rho: 0.3 });
    await page.do('searchWidely');
    expect([page.open().fit.params.rho, page.said()]).toEqual([0.3, expect.stringContaining('with these locks')]);
  });

  test('is a start of the fits that follow, also after a reload', async () => {
    await page.do('searchWidely');
    const found = page.open().fit;
    expect(page.said()).toContain('found a better fit');
    page = await openPage(page);
    const starts = [];
    page.before = (name, args) => name === 'fit' && starts.push(args[4]?.params);
    await page.do('requestFit');
    await page.do('toggleQuotes', 0, [4300]);
    expect(starts).toEqual([found.params, expect.anything()]);
  });
});

test('a cancelled fit leaves the last one calibrated, unless the quotes have changed', async () => {
  page.setMethod({ model: 'heston' });
  await page.do('cancelFit');
  expect(page.work()).toMatchObject({ fitStatus: 'current', method: { model: 'rheston' } });
  page.setRange({ minDays: 50 });
  await page.do('cancelFit');
  expect(page.work().fitStatus).toBe('outdated');
});

test('cancelling an anchored fit takes the anchor away again', async () => {
  await page.do('pin');
  page.setAnchor('pinned');
  await page.do('cancelFit');
  expect(page.work()).toMatchObject({ fitStatus: 'current', anchorTo: undefined });
});

test('a live refit is kept when the next click is a lock, and holds that lock', async () => {
  const { H, nu, rho } = page.work().setting.params;
  page.setState({ liveRefit: true });
  page.setValues({ rho: rho / 2 });
  await page.do('toggleLock', 'H');
  expect(page.work().setting.params).toMatchObject({ H, rho: rho / 2 });
  expect(page.work().setting.params.nu).not.toBe(nu);
});

test('a day that has passed or is shut takes no weight, and an event that gives way to another is named', async () => {
  expect(page.weighDay('2025-03-13', 3)).toContain('before these quotes');
  expect(page.weighDay('2025-03-15', 3)).toContain('shut');
  expect(page.work().clock.events).toEqual([]);
  page.dateEvent('2025-03-19');
  await page.do('dateEvent', '2025-03-20');
  expect(page.said()).toContain('replaces 19 Mar 25');
});

test('a pin from another clock is drawn with the total variance that it gives each expiry', async () => {
  await page.do('pin');
  await page.do('setClock', { trading: true });
  const [shown, { pinned }] = [page.selectShownMarket(page.getState()), page.work()];
  for (const { T, calendarT } of shown.slices)
    expect(totalVariance(pinnedCurveOn(shown, pinned), T)).toBeCloseTo(totalVariance(pinned.curve, calendarT), 12);
});

test('a drag that the browser takes for a scroll changes nothing', async () => {
  const { workspace, past } = page.getState();
  page.beginGesture();
  page.setValues({ H: 0.31 });
  await page.do('cancelGesture');
  expect([page.work().setting, page.getState().past, page.getState().future]).toEqual([workspace.setting, past, []]);
});

test('an error goes with the step that it is about', async () => {
  await page.do('setRange', { maxDays: 1 });
  expect(page.said()).toContain('No fit was made');
  await page.do('undo');
  expect(page.said()).toBe('');
  await page.do('openSavedFile', new File(['{'], 'cut.smilefit'));
  expect(page.said()).toContain('cut short');
  await page.do('addQuotes', FILES.nextDay);
  expect(page.said()).toBe('');
});

test('limits that cross are refused', () => {
  page.setRange({ minMoneyness: 1.1 });
  expect(page.setRange({ maxMoneyness: 0.9 })).toContain('lowest strike lies above');
  expect(page.work().range).toEqual({ minMoneyness: 1.1 });
});

test('arbitrage is checked where the sliders stand, once a drag has ended', async () => {
  const violations = () => page.selectArbitrage(page.getState())?.found.length;
  expect(violations()).toBe(0);
  page.beginGesture();
  await page.setValues({ nu: 1.2, beta1: 0.6, tau1: 0.03, beta2: 0, beta0: 0.005 });
  await new Promise((done) => setTimeout(done, 50));
  expect(violations()).toBeUndefined();
  await page.do('endGesture');
  expect(violations()).toBeGreaterThan(100);
});

test('the quotes’ skew leaves out what is excluded', async () => {
  await page.do('toggleWholeExpiry', 0);
  expect(page.selectQuotedAtms(page.getState()).map(({ skew }) => skew < 0)).toEqual([false, true, true]);
});

test('a pin and the steps of a curve name their dates', async () => {
  await page.do('setMethod', { curve: 'per-expiry' });
  await page.do('pin');
  expect(describePin(page.work().pinned)).toBe('14 Mar 25 16:00 · curve: step per expiry · calendar time');
  const spans = page.selectStepSpans(page.getState());
  expect(spans).toEqual({ level1: 'to 25 Apr 25', level2: 'to 27 Jun 25', level3: 'after 27 Jun 25' });
  expect(stepSpans('piecewise', [1], page.selectShownMarket(page.getState()))).toEqual({ level1: 'to 14 Mar 26' });
});
