/** Checks in the background: the sliders' setting for arbitrage, and on request a fit's network against the exact pricer. */

import { create } from 'zustand';
import { shallow } from 'zustand/shallow';
import { modelById } from '../../models/registry';
import type { RegionError } from '../../network/file';
import type { Engine } from '../engine/engine';
import { latestOnly } from '../engine/latest-only';
import type { Bands } from '../engine/jobs';
import type { Frame } from '../workspace/frame';
import { checkNetwork, type NetworkCheck } from '../workspace/network-check';
import { settingOf } from '../../models/setting';
import { hasQuotes } from '../workspace/workspace';
import { checker } from './engines';
import { messageOf } from './notices';
import { selectArbitrage, selectFitFrame, selectFitSurface, selectFitted, selectVixAlone } from './selectors';
import { getState, setState, type State, subscribe } from './store';

interface Checks {
  /** The fit that is being checked. */
  readonly frame?: Frame;
  readonly network?: NetworkCheck;
  /** Measured when the network was trained. */
  readonly shipped?: RegionError;
  /** On request. */
  readonly bands?: Bands;
  readonly error?: string;
}

export const useChecks = create<Checks>(() => ({}));

/** Keeps the results unless another fit is being checked by now. */
export function recordChecks(frame: Frame, results: Checks): void {
  if (useChecks.getState().frame === frame) useChecks.setState(results);
}

export async function compareWithExact(
  engine: Engine,
  paths?: number,
  onProgress?: (done: number) => void,
): Promise<void> {
  const { frame } = useChecks.getState();
  if (!frame) return;
  const used = selectFitted(getState());
  const strips = frame.shownMarket.slices.map(({ T, logMoneyness }) => ({ T, logMoneyness }));
  const reference = await engine.run('exact', settingOf(frame.setting), strips, paths, onProgress);
  recordChecks(frame, { network: checkNetwork(frame, used, reference) });
}

async function checkFit(): Promise<void> {
  const { frame, network } = useChecks.getState();
  if (!frame || network) return;
  const setting = settingOf(frame.setting);
  try {
    recordChecks(frame, { shipped: await checker.run('shippedError', setting) });
    if (useChecks.getState().frame !== frame) return;
    if (modelById(setting.model).cumulant) await compareWithExact(checker);
  } catch (error) {
    recordChecks(frame, { error: messageOf(error) });
  }
}

const scheduleCheck = latestOnly();

/** It runs the exact pricer only where that is quick. */
export const checkNetworkError = (): void => scheduleCheck(checkFit);

/** Nothing is checked during a drag, while the quotes tick, or on the way to a fit. */
const arbitrageInputs = (state: State) =>
  state.gesture === 'moved' ||
  state.isTicking ||
  state.workspace.fitStatus === 'due' ||
  !hasQuotes(state.workspace) ||
  selectVixAlone(state)
    ? undefined
    : { setting: state.workspace.setting, surface: selectFitSurface(state) };

async function checkArbitrage(): Promise<void> {
  const inputs = arbitrageInputs(getState());
  if (!inputs || selectArbitrage(getState())) return;
  const outcome = await checker.run('surfaceArbitrage', settingOf(inputs.setting), inputs.surface).then(
    (found) => ({ found }),
    (error) => ({ error: messageOf(error) }),
  );
  setState({ arbitrage: { ...inputs, ...outcome } });
}

export function startChecks(): void {
  const scheduleArbitrage = latestOnly();
  subscribe(arbitrageInputs, () => scheduleArbitrage(checkArbitrage), { equalityFn: shallow });

  const subject = (state: State) =>
    [state.workspace.fitStatus === 'due' ? undefined : selectFitFrame(state), selectFitted(state)] as const;
  subscribe(subject, ([frame]) => useChecks.setState({ frame }, true), { equalityFn: shallow });
}
