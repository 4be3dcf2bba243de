/** Runs a calibration whenever one is due, and drops the result of any that has been overtaken. */
import { proxy } from 'comlink';
import { shallow } from 'zustand/shallow';
import type { FitListener } from '../engine/jobs';
import { latestOnly } from '../engine/latest-only';
import { describeReleased, fitOptionsOf, heldValues } from '../workspace/held';
import { type FitReport, QUOTE_FIELDS } from '../workspace/workspace';
import { faultOf, type Setting, settingOf, valuesOf, withValues } from '../../models/setting';
import { engine } from './engines';
import { amend, edit } from './undo';
import { messageOf, notify, tell, warn } from './notices';
import { selectFitSurface, selectVixAlone } from './selectors';
import { getState, setState, type State, subscribe } from './store';

/** Counts the requests. Only the newest one's result is wanted. */
let request = 0;

export function requestFit(): void {
  if (getState().workspace.fitStatus !== 'due') edit({ fitStatus: 'due' });
}

/** Makes a fit from elsewhere the open snapshot's own, with its model and without locks or an anchor. */
export function takeFit(fit: FitReport, fitStatus: 'current' | 'due' = 'current'): void {
  edit({ fit, method: fit.method, setting: settingOf(fit), locks: [], anchorTo: undefined, fitStatus });
}

/** Gives up the fit that is due. The choosers return to the model that the sliders still show. */
export function cancelFit(): void {
  const { workspace, past } = getState();
  const { fitStatus, fit, method, setting } = workspace;
  if (fitStatus !== 'due') return;
  // The last fit still holds if it was made for the same quotes and clock.
  const holds = past.some(
    (step) =>
      step.fitStatus === 'current' &&
      step.fit === fit &&
      step.vixWeight === workspace.vixWeight &&
      QUOTE_FIELDS.every((field) => step[field] === workspace[field]),
  );
  amend({ fitStatus: holds ? 'current' : 'outdated', method: fit?.method ?? { ...method, model: setting.model } });
}

async function runFit(id: number): Promise<void> {
  const state = getState();
  if (selectVixAlone(state)) return amend({ fitStatus: 'outdated' });
  const { method, locks, fit: last } = state.workspace;
  const isSameShape = last?.model === method.model && last.method.curve === method.curve;
  const found = isSameShape && last.searched ? settingOf(last) : undefined;
  const surface = selectFitSurface(state);
  const fixed = heldValues(state.workspace, surface, locks);
  const listener: FitListener = (progress) => {
    if (id === request) setState({ progress });
    return id === request;
  };
  try {
    if (surface.slices.length === 0) throw new Error('Every quote is excluded, so there is nothing to fit.');
    const options = { ...fitOptionsOf(state.workspace), fixed };
    const fit = await engine.run('fit', method.model, surface, options, proxy(listener), found);
    if (id !== request) return;
    const released = describeReleased(getState().workspace, fixed);
    amend({
      fit: { ...fit, method, searched: found && true },
      setting: settingOf(fit),
      fitStatus: 'current',
      locks: Object.keys(fixed),
    });
    if (released) tell('locks', released);
  } catch (error) {
    if (id !== request) return;
    cancelFit();
    const action = { label: 'Try again', run: () => edit({ method, fitStatus: 'due' }) };
    notify({ topic: 'fit', tone: 'problem', text: `No fit was made. ${messageOf(error)}`, action });
  }
}

function fitInputs(state: State): unknown[] {
  const { fitStatus, method, locks, setting, anchorTo, pinned, market, vixWeight } = state.workspace;
  return fitStatus === 'due'
    ? [
        selectFitSurface(state),
        market.vix,
        vixWeight,
        method,
        anchorTo,
        anchorTo === 'pinned' && pinned,
        JSON.stringify(valuesOf(setting, locks)),
      ]
    : [];
}

export function startFitting(): void {
  const schedule = latestOnly();
  subscribe(
    fitInputs,
    (inputs) => {
      const id = ++request;
      setState({ progress: undefined });
      if (inputs.length > 0) schedule(async () => (id === request ? runFit(id) : undefined));
    },
    { equalityFn: shallow },
  );
}

const scheduleRefit = latestOnly();

async function refit(moving: readonly string[], step: State['past']): Promise<void> {
  const overtaken = (): boolean => getState().past !== step || getState().workspace.fitStatus === 'due';
  if (overtaken()) return;
  const { workspace } = getState();
  const { setting, locks } = workspace;
  const surface = selectFitSurface(getState());
  const fixed = heldValues(workspace, surface, [...locks, ...moving]);
  const fit = await engine.run('fit', setting.model, surface, {
    ...fitOptionsOf(workspace),
    anchor: undefined,
    pricer: 'network',
    fixed,
    start: setting,
  });
  if (overtaken()) return;
  // The pointer has moved on meanwhile, and must not be pulled back. The next refit follows it.
  const latest = valuesOf(getState().workspace.setting, moving);
  if (!faultOf(fit, latest)) amend({ setting: withValues(fit, latest) });
}

/** Refits on the network from where the sliders stand, holding the locked parameters and those being moved. */
export function refitAround(moving: readonly string[]): void {
  const step = getState().past;
  setState({ refitting: moving });
  scheduleRefit(async () => {
    await refit(moving, step).catch((error) => warn('fit', `The rest could not be refitted. ${messageOf(error)}`));
    if (getState().refitting === moving) setState({ refitting: undefined });
  });
}

/** Puts parameters from elsewhere on the sliders, in place of the open snapshot's fit. */
export function takeSetting(setting: Setting): void {
  const method = { ...getState().workspace.method, model: setting.model, curve: setting.curve.kind };
  edit({ setting: settingOf(setting), method, locks: [], fit: undefined, fitStatus: 'outdated' });
}
