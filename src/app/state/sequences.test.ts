/** Random sequences of what a user can do, some of it before the last step's jobs are done. */
import { expect, test } from 'vitest';
import { marksClock } from '../../market/events';
import { Random } from '../../math/random';
import { rms } from '../../math/statistics';
import { parametersOf, settingOf, valueOf, valuesOf } from '../../models/setting';
import { areSameQuotes } from '../../timeline/add';
import { clockOf, fittedQuotes, instantOf, quotesInFit, quotesInUse } from '../../timeline/snapshot';
import { isPending, limitsOn, standingsOf } from '../workspace/fits';
import { makeShownMarket } from '../workspace/shown-market';
import { readWorkspace, writeWorkspace } from '../workspace/stored/saved-file';
import { openSnapshot } from '../workspace/workspace';
import { FILES } from './markets.test.data';
import { jobs, openPage } from './page.test.data';
import { frameStrips } from '../workspace/frame';

const SEEDS = Array.from({ length: Number(process.env.SEQUENCES ?? 4) }, (_, i) => i + 1);
const ROUNDS = 25;
const MODELS = ['rheston', 'rbergomi', 'heston', 'bergomi1f'];
const ONE_UNDERLYING = ['spx', 'nextDay', 'week', 'intraday', 'vix', 'nextVix', 'sameTerm'];

/** Each action draws its own arguments. Those in `MAY_MOVE_LOCKS` are the user's own way to change a locked value. */
function actionsOf(page, random) {
  const any = (items) => items[random.index(items.length)];
  const anyQuote = ({ slices }) => {
    const slice = random.index(slices.length);
    return [slice, [any(slices[slice].strikes)]];
  };
  const move = () => {
    const { name } = any(parametersOf(page.work().setting));
    page.setValues({ [name]: valueOf(page.work().setting, name) * any([0.8, 0.95, 1.1]) });
  };
  const drop = () => page.addQuotes(FILES[any(ONE_UNDERLYING)]);
  const visit = () => page.openSnapshotAt(random.index(page.work().timeline.length));
  return {
    move,
    drag: () => [page.beginGesture, move, move, page.endGesture].forEach((step) => step()),
    live: () => page.setState({ liveRefit: !page.getState().liveRefit }),
    lock: () => page.toggleLock(any(parametersOf(page.work().setting)).name),
    back: page.returnToFit,
    calibrate: page.requestFit,
    cancel: page.cancelFit,
    search: () => void (page.work().fitStatus === 'current' && page.searchWidely()),
    model: () => page.setMethod({ model: any(MODELS) }),
    curve: () => page.setMethod({ curve: any(['flat', 'parametric', 'piecewise', 'per-expiry', 'variance-swap']) }),
    weights: () => page.setMethod({ weights: any(['spread', 'equal']) }),
    anchor: () => page.setAnchor(any(['previous', 'pinned', undefined])),
    clock: () => page.setClock({ trading: any([true, false]) }),
    date: () => page.open().market.quoteTime || page.setQuoteDate('2025-03-13'),
    event: () => page.setClock({ events: [{ date: any(['2025-01-10', '2025-03-19']), weight: any([5, undefined]) }] }),
    limit: () => page.setRange(any([{ minDays: 50 }, { maxDays: 120 }, { maxDays: 1 }, { maxDeviations: 1 }])),
    unlimit: page.clearLimits,
    exclude: () => page.toggleQuotes(...anyQuote(page.open().market)),
    excludeVix: () => page.open().vix && page.toggleVixQuotes(...anyQuote(page.open().vix.market)),
    expiry: () => page.toggleWholeExpiry(anyQuote(page.open().market)[0]),
    restore: page.restoreAllQuotes,
    pin: () => any([page.pin, page.pin, page.unpin])(),
    source: () => page.setSource(any(['marks', 'model'])),
    whatIf: () => [page.toggleWhatIf, move].forEach((step) => step()),
    drop,
    dropAgain: drop,
    dropAny: () => page.addQuotes(any(Object.values(FILES))),
    visit,
    visitAgain: visit,
    step: () => page.stepSnapshot(any([-1, 1])),
    fitAll: () => void page.fitAll(),
    remove: page.removeSnapshot,
    sample: () => void page.loadSample(any(['calm', 'crypto'])),
    undo: page.undo,
    redo: page.redo,
  };
}
const MAY_MOVE_LOCKS = ['move', 'drag', 'whatIf', 'lock', 'undo', 'redo'];
const MAY_REMOVE = ['remove', 'undo', 'redo'];
const MAY_EXCLUDE = [...MAY_REMOVE, 'exclude', 'excludeVix', 'expiry', 'restore'];

const volsOf = (frame) => frame?.smiles.flatMap(({ vols }) => [...vols]);

/** What the views draw and print. */
function figuresOf(page) {
  const state = page.getState();
  const frames = [page.selectFrame, page.selectGhostFrame, page.selectPinnedFrame, page.selectMarksFrame];
  return {
    lines: frames.map((select) => volsOf(select(state))),
    misfits: [page.selectMisfits(state)?.total, page.selectMarksMisfits(state)?.total],
    arbitrage: page.selectArbitrage(state)?.found,
    source: page.selectSourceName(state),
    fitStatus: state.workspace.fitStatus,
    previous: page.selectPrevious(state)?.marks.splines,
    levels: page.selectSeenLevels(state),
  };
}

function expectSameVols(actual, expected) {
  const rounded = (vols) => vols.map((vol, i) => (Math.abs(vol - expected[i]) < 1e-6 ? expected[i] : vol));
  expect(rounded(actual)).toEqual(expected);
}

/** At the quotes. The exact pricer's last digits depend on the strikes that it is asked for, so these are a frame's. */
async function volsFrom(source, shown) {
  const priced = await jobs.vols(source, frameStrips(shown));
  return priced.flatMap((vols, i) => [...vols.subarray(0, shown.slices[i].strikes.length)]);
}

async function expectModelOfFile(page, saved, shown) {
  const state = page.getState();
  const snapshot = openSnapshot(saved);
  const limits = limitsOn(snapshot.market, saved.range);
  const fitted = fittedQuotes(snapshot, limits).flatMap((flags) => [...flags]);
  expectSameVols(volsOf(page.selectFrame(state)), await volsFrom(saved.setting, shown));
  if (fitted.includes(1)) {
    const quotes = quotesInFit(snapshot, limits, clockOf(snapshot, saved.clock));
    expect(page.selectArbitrage(state).found).toEqual(await jobs.surfaceArbitrage(saved.setting, quotes));
  }
  if (saved.fitStatus !== 'current') return;
  const mids = shown.slices.flatMap(({ mid }) => [...mid]);
  const misses = (await volsFrom(settingOf(snapshot.fit), shown)).map((vol, i) => (fitted[i] ? vol - mids[i] : NaN));
  expect(rms(misses.filter(Number.isFinite))).toBeCloseTo(snapshot.fit.rmse, 4);
  expect(saved.method).toEqual(snapshot.fit.method);
}

/** Works every figure out anew from the saved file alone. */
async function expectFiguresOfFile(page) {
  const state = page.getState();
  const text = writeWorkspace(state.workspace);
  const saved = readWorkspace('It', text);
  expect(JSON.parse(writeWorkspace(saved))).toEqual(JSON.parse(text));
  const instants = saved.timeline.map((snapshot) => instantOf(snapshot) || Infinity);
  expect(instants).toEqual(instants.toSorted((a, b) => a - b || 0));

  const snapshot = openSnapshot(saved);
  const clock = clockOf(snapshot, saved.clock);
  const shown = makeShownMarket(snapshot.market, clock);
  const hasModel = !page.selectVixAlone(state);
  if (hasModel) await expectModelOfFile(page, saved, shown);
  for (const each of saved.timeline) expect(!!each.marks).toBe(quotesInUse(each).slices.length > 0);
  if (!snapshot.marks) return expect(page.selectMarksFrame(state)).toBeUndefined();
  const anew = await jobs.mark(quotesInUse(snapshot), { clock: marksClock(clock) });
  expect(snapshot.marks.splines).toEqual(anew.splines);
  // The pricer and the exports take what the charts draw, be it the model, the marks or a what-if.
  const drawn = hasModel && saved.source === 'model' ? page.selectFrame(state) : page.selectMarksFrame(state);
  expectSameVols(volsOf(drawn), await volsFrom(page.selectSource(state), shown));
}

const allQuotes = ({ timeline }) =>
  timeline.flatMap((snapshot) => (snapshot.vix ? [snapshot, snapshot.vix] : snapshot));

/** Every set of quotes is still in its slot, and has its exclusions unless the user changed them. */
async function expectNothingLost(page, before, burst) {
  if (before.generated || burst.some((name) => MAY_REMOVE.includes(name))) return;
  const kept = allQuotes(await page.readSlot(before.slot));
  for (const { market, excluded, excludedExpiries } of allQuotes(before)) {
    const now = kept.find((quotes) => areSameQuotes(quotes.market, market));
    expect(now, `the quotes of ${market.quoteTime}`).toBeDefined();
    if (burst.some((name) => MAY_EXCLUDE.includes(name))) continue;
    expect([now.excluded, now.excludedExpiries]).toEqual([excluded, excludedExpiries]);
  }
}

/** Each fit that holds is the one that a new page makes of the same quotes and settings, coming from the other end. */
async function expectFitsOfFreshPage(page) {
  const workspace = page.work();
  const standings = standingsOf(workspace);
  const timeline = workspace.timeline.map(({ fit, ...snapshot }) => ({
    ...snapshot,
    marks: undefined,
    setting: undefined,
    fit: fit?.searched ? fit : undefined,
  }));
  const fresh = await openPage();
  const file = writeWorkspace({ ...workspace, timeline, fitStatus: 'due' });
  await fresh.do('openSavedFile', new File([file], 'work.smilefit'));
  for (const index of [...timeline.keys()].reverse()) {
    const { fit } = standings[index];
    if (!fit || index === workspace.open) continue;
    await fresh.do('openSnapshotAt', index);
    // A lock that the model cannot hold, or a refit of the open day, changes what the others are fitted from.
    if (fresh.open().fit?.inputs !== fit.inputs) continue;
    expect(settingOf(fresh.open().fit)).toEqual(settingOf(fit));
    expect(fresh.open().marks.splines).toEqual(workspace.timeline[index].marks.splines);
  }
}

test.each(SEEDS)('nothing is lost, and no figure depends on the way to its state: seed %i', async (seed) => {
  const random = new Random(seed);
  const pause = () => new Promise((done) => setTimeout(done, 3 * random.uniform()));
  const done = [];
  let page = await openPage();
  await page.do('addQuotes', FILES.week);
  await page.do('addQuotes', Object.values(FILES)[seed % Object.keys(FILES).length]);
  try {
    for (let round = 0; round < ROUNDS; round++) {
      const actions = actionsOf(page, random);
      const names = Object.keys(actions);
      const burst = Array.from({ length: 1 + (round % 3) }, () => names[random.index(names.length)]);
      const before = page.work();
      for (const name of burst) {
        done.push(name);
        actions[name]();
        await pause();
      }
      await page.settled();
      await expectFiguresOfFile(page);
      await expectNothingLost(page, before, burst);
      const { setting, locks, slot } = page.work();
      if (!burst.some((name) => MAY_MOVE_LOCKS.includes(name)))
        expect(valuesOf(setting, locks)).toEqual(valuesOf(before.setting, locks));

      const figures = figuresOf(page);
      if (round % 4 === 1 && page.getState().past.length > 0) {
        done.push('(undo and redo)');
        await page.do('undo');
        await expectFiguresOfFile(page);
        await page.do('redo');
      } else if (round % 6 === 2 && page.getState().saveStatus === 'saved') {
        done.push('(reload)');
        page = await openPage(page);
        expect(page.work().slot).toBe(slot);
      }
      expect(figuresOf(page)).toEqual(figures);
    }
    done.push('(fit all)');
    await page.do('fitAll');
    if (page.work().fitStatus === 'current') expect(standingsOf(page.work()).filter(isPending)).toEqual([]);
    await expectFitsOfFreshPage(page);
  } catch (error) {
    throw new Error(`After ${done.join(', ')}`, { cause: error });
  }
});
