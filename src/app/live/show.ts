/** Puts one market after another on the screen, without a blank frame between them and without starving it. */
import { sleep } from '../../live/sleep';
import { clockStart } from '../../market/clock';
import { sameSetting, settingOf } from '../../models/setting';
import { clockOf } from '../../timeline/snapshot';
import { marksFrameOf, priceFrame } from '../state/pricing';
import { selectShownMarket } from '../state/selectors';
import { getState, setState, type State } from '../state/store';
import { makeShownMarket } from '../workspace/shown-market';
import { openSnapshot, type Workspace } from '../workspace/workspace';
import { extendPath, useLive } from './store';

export type Frames = Pick<State, 'frame' | 'fitFrame' | 'pinnedFrame' | 'marksFrame'>;

/** Prices a workspace whose open snapshot has its marks and its fit, before it is shown. */
export async function framesOf(workspace: Workspace): Promise<Frames> {
  const { setting, pinned } = workspace;
  const snapshot = openSnapshot(workspace);
  const { market, marks, fit } = snapshot;
  const clock = clockOf(snapshot, workspace.clock);
  const shownMarket = makeShownMarket(market, clock);
  const [fitFrame, moved, pinnedFrame, marksFrame] = await Promise.all([
    priceFrame(shownMarket, fit!),
    sameSetting(fit!, setting) ? undefined : priceFrame(shownMarket, setting),
    pinned && priceFrame(shownMarket, pinned),
    marksFrameOf(shownMarket, marks!, !!clockStart(market, clock)),
  ]);
  return { frame: moved ?? { ...fitFrame, setting }, fitFrame, pinnedFrame, marksFrame };
}

/** The page counts as ticking for this long after an update. */
const TICKING_MS = 400;
let tickingTimer: ReturnType<typeof setTimeout> | undefined;

/** Changes the workspace and its frames at once, and as no undo step. */
export function show(workspace: Workspace, frames: Frames = {}): void {
  const shownMarket = selectShownMarket({ ...getState(), workspace });
  const own = Object.entries(frames).map(([name, frame]) => [name, frame && { ...frame, shownMarket }]);
  setState({ workspace, ...Object.fromEntries(own), isTicking: true });
  clearTimeout(tickingTimer);
  tickingTimer = setTimeout(() => setState({ isTicking: false }), TICKING_MS);
}

export function tracePath({ market, fit }: ReturnType<typeof openSnapshot>): void {
  if (fit) extendPath({ level: market.spot ?? market.slices[0].forward, setting: settingOf(fit) });
}

const CHECK_EVERY_MS = 16;
/** Exotics are refined for longer than this, and then show their first rough values. */
const SLOWEST_VIEW_MS = 2000;

/** Waits until the condition holds. It throws if the session ends first. */
export async function until(holds: () => boolean, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  while (!holds()) {
    await sleep(CHECK_EVERY_MS);
    signal.throwIfAborted();
  }
}

/** A fit that the user has asked for comes before the next update. */
export const isFree = (): boolean => !useLive.getState().isPaused && getState().workspace.fitStatus !== 'due';

/**
 * Waits until the last update is drawn, and then as long again, so that at least half of the page's time is the user's.
 * It also waits for the panels in view, whose work the next update would otherwise always cut short.
 */
export async function rest(signal: AbortSignal): Promise<void> {
  const shown = performance.now();
  // A hidden page draws no frames.
  await Promise.race([new Promise(requestAnimationFrame), sleep(TICKING_MS / 2)]);
  await sleep(0);
  await sleep(performance.now() - shown - CHECK_EVERY_MS);
  await until(() => !document.querySelector('[aria-busy=true]') || performance.now() > shown + SLOWEST_VIEW_MS, signal);
}
