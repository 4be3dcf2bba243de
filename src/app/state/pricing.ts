/** Keeps the frames in step with the workspace. */
import memoize from 'memoize-one';
import { shallow } from 'zustand/shallow';
import { clockTime } from '../../market/clock';
import { latestOnly } from '../engine/latest-only';
import { type ShownMarket } from '../workspace/shown-market';
import { type Frame, frameStrips, makeFrame, type MarksFrame, smileOf } from '../workspace/frame';
import { type Setting, settingOf } from '../../models/setting';
import type { Pin } from '../workspace/workspace';
import { engine } from './engines';
import { dismiss, messageOf, warnLastingly } from './notices';
import { selectMadeMarksFrame, selectShownMarket, selectVixAlone } from './selectors';
import { getState, setState, type State, subscribe } from './store';
import type { Marks } from '../../marks/marks';
import { marksOnClock, marksSurface } from '../../marks/surface';
import { selectTrading } from './source';
import { selectFit, selectMarks, selectMarksFault, selectSnapshot } from './snapshot';

const HALF_A_FRAME_MS = 8;

const stripsOf = memoize(frameStrips);

export async function priceFrame(shownMarket: ShownMarket, setting: Setting | Pin): Promise<Frame> {
  let strips = stripsOf(shownMarket);
  if ('clock' in setting) {
    const timeOf = clockTime(shownMarket, setting.clock);
    strips = strips.map((strip, i) => ({ ...strip, T: timeOf(shownMarket.slices[i].calendarT) }));
  }
  return makeFrame(shownMarket, setting, strips, await engine.run('price', settingOf(setting), strips));
}

function follow(key: 'frame' | 'fitFrame' | 'pinnedFrame', select: (state: State) => Setting | undefined): void {
  const schedule = latestOnly();
  const update = async (): Promise<void> => {
    const state = getState();
    const [shownMarket, setting] = [selectShownMarket(state), select(state)];
    const isPriced = state[key]?.shownMarket === shownMarket && state[key].setting === setting;
    if (isPriced || selectVixAlone(state)) return;
    // New quotes are not priced at the old parameters on the way to their own fit.
    if (
      shownMarket.slices.length === 0 ||
      (state.workspace.fitStatus === 'due' && state[key]?.shownMarket !== shownMarket)
    )
      return;
    const started = performance.now();
    try {
      const frame = setting && (await priceFrame(shownMarket, setting));
      // A live update may have come meanwhile, with a frame of its own.
      if (selectShownMarket(getState()) === shownMarket) setState({ [key]: frame });
      dismiss(key);
      // A second drawing within one frame would never be seen, but a slow pricer must go on at once to keep up.
      const isQuick = performance.now() - started < HALF_A_FRAME_MS;
      if (isQuick && getState().gesture === 'moved' && !document.hidden) await new Promise(requestAnimationFrame);
    } catch (error) {
      setState({ [key]: undefined });
      warnLastingly(key, messageOf(error));
    }
  };
  subscribe(
    (state) => [selectShownMarket(state), select(state), state.workspace.fitStatus === 'due'] as const,
    () => schedule(update),
    { equalityFn: shallow },
  );
}

/** The marks need no network, so they are priced here, and appear without waiting for a fit in the worker. */
export async function marksFrameOf(shownMarket: ShownMarket, marks: Marks, isTrading: boolean): Promise<MarksFrame> {
  const vols = await marksSurface(marksOnClock(marks, isTrading)).price(stripsOf(shownMarket));
  return { shownMarket, marks, smiles: shownMarket.slices.map((expiry, i) => smileOf(expiry, vols[i])) };
}

async function priceMarks(): Promise<void> {
  const state = getState();
  const { marks, marksFault } = selectSnapshot(state);
  if (!marks) return void (marksFault && setState({ marksFrame: undefined }));
  if (selectMadeMarksFrame(state)?.marks === marks) return;
  setState({ marksFrame: await marksFrameOf(selectShownMarket(state), marks, selectTrading(state)) });
}

export function startPricing(): void {
  subscribe((state) => [selectShownMarket(state), selectMarks(state), selectMarksFault(state)], priceMarks, {
    equalityFn: shallow,
  });
  follow('frame', (state) => state.workspace.setting);
  follow('fitFrame', selectFit);
  follow('pinnedFrame', (state) => state.workspace.pinned);
}
