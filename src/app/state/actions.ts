/** What the user can do to the workspace. Each action is one undo step. */
import { InputError, orInputError } from '../../errors';
import type { Clock } from '../../market/clock';
import { withEventOn } from '../../market/events';
import { faultInPair, isVix } from '../../market/vix';
import type { Params } from '../../math/parameter';
import { listed } from '../format';
import { SAMPLES, type SampleId } from '../samples/samples';
import { type Exclusions, noExclusions, toggleExpiry, toggleStrikes } from '../workspace/exclusions';
import { faultOf, parametersOf, sameSetting, settingOf, valueOf, valuesOf, withValues } from '../../models/setting';
import { describeCarried, withQuotes } from '../workspace/new-quotes';
import { joinsOpenIndex, methodFor, paired, withoutVix, withVix } from '../workspace/pairing';
import { holdsWork, isOtherMarket, type Method, type NamedQuotes, type Workspace } from '../workspace/workspace';
import { engine } from './engines';
import { refitAround } from './fitting';
import { edit, replace } from './undo';
import { messageOf, notify, tell, warn } from './notices';
import { selectShownMarket, selectFocus, selectFocusExpiry, selectMarked } from './selectors';
import { selectTrading } from './source';
import { newSlot } from './storage';
import { getState, setState } from './store';
import { daysTo, faultInLimits, type Limits } from '../../market/limits';

/**
 * Fits new quotes under the settings that are in force, and says which. Work on another market stays in its own slot.
 * `excluded` is for a file with exclusions of its own, which take the place of those carried over.
 */
export function loadMarket(quotes: NamedQuotes, excluded?: Exclusions['excluded']): void {
  const { workspace } = getState();
  const { market, fault } = paired(workspace.market, quotes);
  const isNewWork =
    !workspace.slot || (holdsWork(workspace) && (market.generated || isOtherMarket(workspace.market, market)));
  const next = { ...withQuotes(workspace, market), slot: isNewWork ? newSlot() : workspace.slot };
  replace(excluded ? { ...next, excluded, excludedExpiries: undefined } : next);
  const carried = describeCarried(workspace, excluded ? { ...next, ...noExclusions(market.surface) } : next);
  if (carried) tell('market', carried);
  if (fault) warn('vix', fault);
}

/** `loadMarket` for a file, which may be the VIX to the index that is open. */
export function loadFile(quotes: NamedQuotes, excluded?: Exclusions['excluded']): void {
  const { workspace } = getState();
  if (!joinsOpenIndex(workspace.market, quotes)) return loadMarket(quotes, excluded);
  const fault = faultInPair(workspace.market.surface, quotes.surface);
  const action = { label: 'Open it alone', run: () => loadMarket(quotes, excluded) };
  if (fault) return notify({ topic: 'vix', tone: 'problem', text: `${quotes.name} was not added. ${fault}`, action });
  const market = withVix(workspace.market, quotes);
  edit({ market, marks: workspace.marks, method: methodFor(workspace, market), fitStatus: 'due' });
}

export function removeVix(): void {
  const { market, marks } = getState().workspace;
  edit({ market: withoutVix(market), marks, fitStatus: 'due' });
}

export const setVixWeight = (vixWeight: number): void => edit({ vixWeight, fitStatus: 'due' });

export async function loadSample(id: SampleId): Promise<void> {
  const { market, method } = getState().workspace;
  try {
    const sample = await engine.run('sample', SAMPLES[id], method.model);
    if (getState().workspace.market === market) loadMarket(sample);
  } catch (error) {
    warn('market', `The sample could not be generated. ${messageOf(error)}`);
  }
}

/** Moves parameters, or says why they cannot take these values. */
export function setValues(values: Params): string | undefined {
  const { workspace, liveRefit } = getState();
  const fault = faultOf(workspace.setting, values);
  if (fault) return fault;
  edit({ setting: withValues(workspace.setting, values) });
  if (liveRefit) refitAround(Object.keys(values));
  return undefined;
}

export function toggleLock(name: string): void {
  const { locks } = getState().workspace;
  edit({ locks: locks.includes(name) ? locks.filter((lock) => lock !== name) : [...locks, name] });
}

/** Returns the unlocked parameters to the fit. */
export function returnToFit(): void {
  const { fit, setting, locks } = getState().workspace;
  if (!fit) return;
  const held = parametersOf(setting).filter(
    ({ name }) => locks.includes(name) && valueOf(setting, name) !== valueOf(fit, name),
  );
  const values = valuesOf(
    setting,
    held.map(({ name }) => name),
  );
  const symbols = listed(held.map(({ symbol }) => symbol));
  const fault = symbols && faultOf(fit, values);
  if (fault) return warn('locks', `The rest cannot return to the fit with ${symbols} locked. ${fault}`);
  const next = symbols ? withValues(fit, values) : settingOf(fit);
  if (!sameSetting(next, setting)) edit({ setting: next });
  if (symbols) tell('locks', `Left ${symbols} as locked, away from the fit.`);
}

export const setSource = (source: 'marks' | 'model'): void => edit({ source });

export const toggleWhatIf = (): void => edit({ carryMarks: !getState().workspace.carryMarks });

export function setMethod(changes: Partial<Method>): void {
  edit({ method: { ...getState().workspace.method, ...changes }, fitStatus: 'due' });
}

export const setAnchor = (anchorTo: Workspace['anchorTo']): void => edit({ anchorTo, fitStatus: 'due' });

/** Gives an event its day, or says why the quotes cannot show one then. */
export function dateEvent(date: string): string | undefined {
  const clock = orInputError(() => withEventOn(selectMarked(getState()), getState().workspace.clock, date));
  if (clock instanceof InputError) return clock.message;
  setClock(clock);
  return undefined;
}

export function removeEvent(date: string): void {
  setClock({ events: getState().workspace.clock.events.filter((event) => event.date !== date) });
}

/** Limits the quotes to the expiry in focus, or takes the limits on expiry away. */
export function fitOneExpiry(isOne: boolean): void {
  const days = isOne ? daysTo(selectFocusExpiry(getState()).calendarT) : undefined;
  setRange({ minDays: days, maxDays: days });
}

export function setClock(changes: Partial<Clock>): void {
  edit({ clock: { ...getState().workspace.clock, ...changes }, fitStatus: 'due' });
}

/** Changes limits, or says why no quote could lie within them. */
export function setRange(changes: Limits): string | undefined {
  const range = { ...getState().workspace.range, ...changes };
  const fault = faultInLimits(range);
  if (!fault) edit({ range, fitStatus: 'due' });
  return fault;
}

export function toggleQuotes(slice: number, strikes: Iterable<number>): void {
  const { workspace } = getState();
  edit({ ...toggleStrikes(workspace.market.surface, workspace, slice, strikes), fitStatus: 'due' });
}

export function toggleWholeExpiry(slice: number): void {
  const { workspace } = getState();
  edit({ ...toggleExpiry(workspace.market.surface, workspace, slice), fitStatus: 'due' });
}

export function restoreAllQuotes(): void {
  edit({ ...noExclusions(getState().workspace.market.surface), range: {}, fitStatus: 'due' });
}

/** While a fit is due, the sliders may belong to other quotes or another clock than the pin would name. */
export function pin(): void {
  const { setting, market, clock, fit, fitStatus } = getState().workspace;
  if (fitStatus === 'due' || isVix(market.surface)) return;
  edit({
    pinned: {
      ...setting,
      marketName: market.name,
      quoteTime: market.surface.quoteTime,
      curveChoice: fit?.method.curve,
      clock: { ...clock, trading: selectTrading(getState()) },
    },
  });
}

export function unpin(): void {
  const isAnchor = getState().workspace.anchorTo === 'pinned';
  edit({ pinned: undefined, ...(isAnchor && { anchorTo: undefined, fitStatus: 'due' }) });
}

export function focusExpiry(index: number): void {
  const expiry = selectShownMarket(getState()).slices[index];
  if (expiry) setState({ focusT: expiry.calendarT, focusIndex: index });
}

export const stepFocus = (steps: number): void => focusExpiry(selectFocus(getState()) + steps);
