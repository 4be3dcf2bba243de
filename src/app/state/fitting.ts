/** Runs a calibration whenever one is due, and drops the result of any that has been overtaken. */
import { proxy } from 'comlink';
import { shallow } from 'zustand/shallow';
import type { FitListener } from '../engine/jobs';
import { latestOnly } from '../engine/latest-only';
import { fitTask, inputsOf, inputsOfFit, withFit } from '../workspace/fits';
import { describeReleased, heldValues } from '../workspace/held';
import { type FitReport, openSnapshot, withSnapshot, type Workspace } from '../workspace/workspace';
import { faultOf, type Setting, settingOf, valuesOf, withValues } from '../../models/setting';
import { engine } from './engines';
import { amend, edit, replace } from './undo';
import { messageOf, notify, tell, warn } from './notices';
import { selectFitSurface, selectVixAlone } from './selectors';
import { fitThoseBefore } from './fit-all';
import { selectMarket, selectSnapshot } from './snapshot';
import { getState, setState, type State, subscribe } from './store';

/** Counts the requests. Only the newest one's result is wanted. */
let request = 0;

export function requestFit(): void {
  if (getState().workspace.fitStatus !== 'due') edit({ fitStatus: 'due' });
}

/** Makes a fit from elsewhere the open snapshot's own, with its model and without locks or an anchor. */
export function takeFit(fit: FitReport, fitStatus: 'current' | 'due' = 'current'): void {
  const workspace = { ...getState().workspace, method: fit.method, locks: [], anchorTo: undefined };
  const inputs = fitStatus === 'current' ? inputsOf(workspace, workspace.open) : undefined;
  replace({ ...withFit(workspace, { ...fit, inputs }), fitStatus });
}

/** Gives up the fit that is due. The choosers return to those of the fit that the sliders still show. */
export function cancelFit(): void {
  const { workspace } = getState();
  const { fitStatus, method, setting, open } = workspace;
  if (fitStatus !== 'due') return;
  const { fit } = openSnapshot(workspace);
  const choices = fit
    ? { method: fit.method, anchorTo: fit.anchorTo }
    : { method: { ...method, model: setting.model } };
  const holds = fit && fit.inputs === inputsOfFit({ ...workspace, ...choices }, open, fit);
  amend({ ...choices, fitStatus: holds ? 'current' : 'outdated' });
}

async function runFit(id: number): Promise<void> {
  if (selectVixAlone(getState())) return amend({ fitStatus: 'outdated' });
  const { method, anchorTo } = getState().workspace;
  const isWanted = (): boolean => id === request;
  const listener: FitListener = (progress) => {
    if (isWanted()) setState({ progress });
    return isWanted();
  };
  try {
    await fitThoseBefore(engine, (fitsBefore) => {
      if (isWanted()) setState({ fitsBefore });
      return isWanted();
    });
    if (!isWanted()) return;
    setState({ fitsBefore: undefined });
    const { surface, options, alsoFrom, record } = fitTask(getState().workspace);
    const fit = await engine.run('fit', method.model, surface, options, proxy(listener), alsoFrom);
    if (!isWanted()) return;
    const { workspace } = getState();
    const released = describeReleased(workspace, options.fixed);
    amend({ ...withFit(workspace, { ...fit, ...record }), locks: Object.keys(options.fixed) });
    if (released) tell('locks', released);
  } catch (error) {
    if (!isWanted()) return;
    const { workspace } = getState();
    const problem = messageOf(error);
    amend(withSnapshot(workspace, { fitFault: { inputs: inputsOf(workspace, workspace.open), problem } }));
    cancelFit();
    const action = { label: 'Try again', run: () => edit({ method, anchorTo, fitStatus: 'due' }) };
    notify({ topic: 'fit', tone: 'problem', text: `No fit was made. ${problem}`, action });
  }
}

function fitInputs(state: State): unknown[] {
  const { fitStatus, method, locks, setting, anchorTo, pinned, vixWeight, clock, range, timeline } = state.workspace;
  if (fitStatus !== 'due') return [];
  const { vix, quoteDate } = selectSnapshot(state);
  const anchor = anchorTo === 'pinned' ? pinned : anchorTo && timeline.length;
  const held = JSON.stringify(valuesOf(setting, locks));
  return [
    selectFitSurface(state),
    state.workspace.heldRatios,
    vix,
    quoteDate,
    vixWeight,
    clock,
    range,
    method,
    anchor,
    held,
  ];
}

export function startFitting(): void {
  const schedule = latestOnly();
  subscribe(
    fitInputs,
    (inputs) => {
      const id = ++request;
      setState({ progress: undefined, fitsBefore: undefined });
      if (inputs.length > 0) schedule(async () => (id === request ? runFit(id) : undefined));
    },
    { equalityFn: shallow },
  );
}

const scheduleRefit = latestOnly();

async function refit(moving: readonly string[], from: State): Promise<void> {
  // A later step that leaves the sliders alone, such as a lock, still wants the refit.
  const overtaken = (state = getState()): boolean =>
    (state.past !== from.past && (state.future.length > 0 || state.workspace.setting !== from.workspace.setting)) ||
    selectMarket(state) !== selectMarket(from) ||
    state.workspace.fitStatus === 'due';
  if (overtaken()) return;
  const { workspace } = getState();
  const { setting, locks } = workspace;
  const { surface, options } = fitTask(workspace);
  const fixed = heldValues(workspace, [...locks, ...moving], surface);
  const fit = await engine.run('fit', setting.model, surface, {
    ...options,
    anchor: undefined,
    pricer: 'network',
    fixed,
    start: setting,
  });
  if (overtaken()) return;
  if (getState().workspace.locks !== locks) return refit(moving, from);
  // The pointer has moved on meanwhile, and must not be pulled back. The next refit follows it.
  const latest = valuesOf(getState().workspace.setting, moving);
  if (!faultOf(fit, latest)) amend({ setting: withValues(fit, latest) });
}

/** Refits on the network from where the sliders stand, holding the locked parameters and those being moved. */
export function refitAround(moving: readonly string[]): void {
  const from = getState();
  setState({ refitting: moving });
  scheduleRefit(async () => {
    await refit(moving, from).catch((error) => warn('fit', `The rest could not be refitted. ${messageOf(error)}`));
    if (getState().refitting === moving) setState({ refitting: undefined });
  });
}

/** Puts parameters from elsewhere on the sliders, in place of the open snapshot's fit. */
export function takeSetting(setting: Setting, changes: Partial<Workspace> = {}): void {
  const workspace = withSnapshot(getState().workspace, { fit: undefined });
  const method = { ...workspace.method, model: setting.model, curve: setting.curve.kind };
  edit({
    timeline: workspace.timeline,
    setting: settingOf(setting),
    method,
    locks: [],
    fitStatus: 'outdated',
    ...changes,
  });
}
