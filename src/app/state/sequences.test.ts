/** Random sequences of what a user can do, some of it before the last step's jobs are done. */
import { expect, test } from 'vitest';
import { onlyUsed, withinLimits } from '../../market/limits';
import { Random } from '../../math/random';
import { rms } from '../../math/statistics';
import { parametersOf, settingOf, valueOf, valuesOf } from '../../models/setting';
import { makeShownMarket } from '../workspace/shown-market';
import { usedQuotes } from '../workspace/exclusions';
import { readWorkspace, writeWorkspace } from '../workspace/saved-file';
import { MARKETS } from './markets.test.data';
import { jobs, openPage } from './page.test.data';
import { marksClock } from '../../market/events';

const SEEDS = Array.from({ length: Number(process.env.SEQUENCES ?? 4) }, (_, i) => i + 1);
const ROUNDS = 25;

/** Each action draws its own arguments. Those in `MAY_MOVE_LOCKS` are the user's own way to change a locked value. */
function actionsOf(page, random) {
  const any = (items) => items[random.index(items.length)];
  const anySlice = () => any([...page.work().market.surface.slices.keys()]);
  const move = () => {
    const { name } = any(parametersOf(page.work().setting));
    page.setValues({ [name]: valueOf(page.work().setting, name) * any([0.8, 0.95, 1.1]) });
  };
  return {
    move,
    drag: () => [page.beginGesture, move, move, page.endGesture].forEach((step) => step()),
    live: () => page.setState({ liveRefit: !page.getState().liveRefit }),
    lock: () => page.toggleLock(any(parametersOf(page.work().setting)).name),
    back: page.returnToFit,
    calibrate: page.requestFit,
    cancel: page.cancelFit,
    search: () => void (page.work().fitStatus === 'current' && page.searchWidely()),
    model: () => page.setMethod({ model: any(['rheston', 'rbergomi', 'heston', 'bergomi1f']) }),
    curve: () => page.setMethod({ curve: any(['flat', 'parametric', 'piecewise', 'per-expiry', 'variance-swap']) }),
    weights: () => page.setMethod({ weights: any(['spread', 'equal']) }),
    clock: () => page.setClock(any([{ trading: true }, { trading: false }, { quoteDate: '2025-03-13' }])),
    event: () => page.setClock({ trading: true, events: [{ date: any(['2025-01-10', '2025-03-19']), weight: 5 }] }),
    limit: () => page.setRange(any([{ minDays: 50 }, { maxDays: 120 }, { maxDays: 1 }, { maxDeviations: 1 }])),
    exclude(slice = anySlice()) {
      page.toggleQuotes(slice, [any(page.work().market.surface.slices[slice].strikes)]);
    },
    expiry: () => page.toggleWholeExpiry(anySlice()),
    restore: page.restoreAllQuotes,
    pin: () => any([page.pin, page.pin, page.unpin])(),
    source: () => page.setSource(any(['marks', 'model'])),
    whatIf: () => [page.toggleWhatIf, move].forEach((step) => step()),
    quotes: () => page.loadMarket(any(Object.values(MARKETS))),
    sample: () => void page.loadSample(any(['calm', 'crypto'])),
    undo: page.undo,
    redo: page.redo,
  };
}
const MAY_MOVE_LOCKS = ['move', 'drag', 'whatIf', 'lock', 'undo', 'redo'];

const volsOf = (frame) => frame?.smiles.flatMap(({ vols }) => [...vols]);

/** What the views draw and print. */
function figuresOf(page) {
  const state = page.getState();
  const frames = [page.selectFrame, page.selectGhostFrame, page.selectPinnedFrame, page.selectMarksFrame];
  return {
    lines: frames.map((select) => volsOf(select(state))),
    misfits: [page.selectMisfits(state)?.total, page.selectMarksMisfits(state)?.total],
    arbitrage: page.selectArbitrage(state).found,
    source: page.selectSourceName(state),
    fitStatus: state.workspace.fitStatus,
  };
}

function expectSameVols(actual, expected) {
  const rounded = (vols) => vols.map((vol, i) => (Math.abs(vol - expected[i]) < 1e-6 ? expected[i] : vol));
  expect(rounded(actual)).toEqual(expected);
}

/** Works every figure out anew from the saved file alone. */
async function expectFiguresOfFile(page) {
  const state = page.getState();
  const text = writeWorkspace(state.workspace);
  const saved = readWorkspace('It', text);
  expect(JSON.parse(writeWorkspace(saved))).toEqual(JSON.parse(text));

  const { market, clock, setting, fit, marks } = saved;
  const shownMarket = makeShownMarket(market.surface, clock);
  const used = usedQuotes(
    shownMarket,
    withinLimits(market.surface, saved.range),
    saved.excluded,
    saved.excludedExpiries,
  );
  const volsFrom = async (source) => (await jobs.vols(source, shownMarket.slices)).flatMap((vols) => [...vols]);
  expectSameVols(volsOf(page.selectFrame(state)), await volsFrom(setting));
  const { found, error } = page.selectArbitrage(state);
  if (used.some((flags) => flags.includes(1))) expect(error ?? state.marksFault).toBeUndefined();
  if (found) expect(found).toEqual(await jobs.arbitrage(setting, onlyUsed(shownMarket, used)));

  if (saved.fitStatus === 'current') {
    const [isUsed, mids] = [used.flatMap((flags) => [...flags]), shownMarket.slices.flatMap(({ mid }) => [...mid])];
    const misses = (await volsFrom(settingOf(fit))).map((vol, i) => (isUsed[i] ? vol - mids[i] : NaN));
    expect(rms(misses.filter(Number.isFinite))).toBeCloseTo(fit.rmse, 4);
    expect(saved.method).toEqual(fit.method);
  }
  if (!marks) return expect(page.selectMarksFrame(state)).toBeUndefined();
  const anew = await jobs.mark(onlyUsed(market.surface, used), { clock: marksClock(clock) });
  expect(marks.splines).toEqual(anew.splines);
  // The pricer and the exports take what the charts draw, be it the model, the marks or a what-if.
  const drawn = saved.source === 'model' ? page.selectFrame(state) : page.selectMarksFrame(state);
  expectSameVols(volsOf(drawn), await volsFrom(page.selectSource(state)));
}

test.each(SEEDS)('every figure belongs to the state, and save, undo and reload return it: seed %i', async (seed) => {
  const random = new Random(seed);
  const pause = () => new Promise((done) => setTimeout(done, 3 * random.uniform()));
  const done = [];
  let page = await openPage();
  await page.do('loadMarket', Object.values(MARKETS)[seed % Object.keys(MARKETS).length]);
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
  } catch (error) {
    throw new Error(`After ${done.join(', ')}`, { cause: error });
  }
});
