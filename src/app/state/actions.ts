/** What the user can do to the workspace. Each action is one undo step. */
import { sort } from 'd3-array';
import { InputError, orInputError } from '../../errors';
import type { ClockChoice } from '../../market/clock';
import { faultInEventDate, withEventOn } from '../../market/events';
import { daysTo, faultInLimits, type Limits } from '../../market/limits';
import { isVix } from '../../market/vix';
import type { Params } from '../../math/parameter';
import { modelById } from '../../models/registry';
import { faultOf, parametersOf, sameSetting, settingOf, valueOf, valuesOf, withValues } from '../../models/setting';
import { NO_EXCLUSIONS, toggleExpiry, toggleStrikes } from '../../timeline/exclusions';
import { listed, shortDate } from '../format';
import { isOneExpiry } from '../workspace/fits';
import { timelineOnLeaving, withOpen } from '../workspace/moving';
import { inOrder } from '../../timeline/timeline';
import { type Method, unmarked, type Workspace } from '../workspace/workspace';
import { refitAround } from './fitting';
import { tell, warn } from './notices';
import { selectFocus, selectFocusExpiry, selectShownMarket } from './selectors';
import { selectClock, selectFit, selectQuotesInUse, selectSnapshot } from './snapshot';
import { selectTrading } from './source';
import { getState, setState } from './store';
import { edit, editSnapshot, replace } from './undo';
import { dayOf } from '../../timeline/snapshot';

export const setVixWeight = (vixWeight: number): void => edit({ vixWeight, fitStatus: 'due' });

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
  const { setting, locks } = getState().workspace;
  const fit = selectFit(getState());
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

/** A choice of one expiry ends with the model that offers it. */
export function setMethod(changes: Partial<Method>): void {
  const { method: last, range } = getState().workspace;
  const method = { ...last, ...changes };
  const endsOneExpiry =
    isOneExpiry(range) && modelById(last.model).suitsOneExpiry && !modelById(method.model).suitsOneExpiry;
  edit({
    method,
    range: endsOneExpiry ? { ...range, minDays: undefined, maxDays: undefined } : range,
    fitStatus: 'due',
  });
}

export const setAnchor = (anchorTo: Workspace['anchorTo']): void => edit({ anchorTo, fitStatus: 'due' });

export const setHeldRatios = (heldRatios: Workspace['heldRatios']): void => edit({ heldRatios, fitStatus: 'due' });

/** Gives an event its day, or says why the quotes cannot show one then. */
export function dateEvent(date: string): string | undefined {
  const clock = orInputError(() => withEventOn(selectQuotesInUse(getState()), getState().workspace.clock, date));
  if (clock instanceof InputError) return clock.message;
  const replaced = getState().workspace.clock.events.filter(
    (old) => !clock.events.some((kept) => kept.date === old.date),
  );
  setClock(clock);
  if (replaced.length > 0) {
    const dates = listed(replaced.map((event) => shortDate(event.date)));
    tell('events', `This replaces ${dates}, since the quotes cannot tell apart two events between the same expiries.`);
  }
  return undefined;
}

/** Gives a day a weight of its own, or says why that would count for nothing. */
export function weighDay(date: string, weight: number): string | undefined {
  const snapshot = selectSnapshot(getState());
  const { events } = getState().workspace.clock;
  const others = events.filter((event) => event.date !== date);
  const fault = others.length === events.length ? faultInEventDate(snapshot.market, date, dayOf(snapshot)) : undefined;
  if (!fault) setClock({ events: sort([...others, { date, weight }], (event) => event.date) });
  return fault;
}

export function removeEvent(date: string): void {
  setClock({ events: getState().workspace.clock.events.filter((event) => event.date !== date) });
}

/** Limits the fit to the expiry in focus, or takes the limits on expiry away. */
export function fitOneExpiry(isOne: boolean): void {
  const days = isOne ? daysTo(selectFocusExpiry(getState()).calendarT) : undefined;
  setRange({ minDays: days, maxDays: days });
}

export function setClock(changes: Partial<ClockChoice>): void {
  edit({ clock: { ...getState().workspace.clock, ...changes }, fitStatus: 'due' });
}

/** Changes limits, or says why no quote could lie within them. */
export function setRange(changes: Limits): string | undefined {
  const range = { ...getState().workspace.range, ...changes };
  const fault = faultInLimits(range);
  if (!fault) edit({ range, fitStatus: 'due' });
  return fault;
}

/** Dates quotes that have none, which gives them their place in the timeline. */
export function setQuoteDate(quoteDate: string | undefined): void {
  const { workspace } = getState();
  const left = timelineOnLeaving(workspace);
  const dated = unmarked({ ...left[workspace.open], quoteDate });
  const timeline = inOrder(left.with(workspace.open, dated));
  replace(withOpen(workspace, timeline, timeline.indexOf(dated)));
}

export function toggleQuotes(slice: number, strikes: Iterable<number>): void {
  const snapshot = selectSnapshot(getState());
  editSnapshot(toggleStrikes(snapshot.market, snapshot, slice, strikes));
}

export function toggleWholeExpiry(slice: number): void {
  const snapshot = selectSnapshot(getState());
  editSnapshot(toggleExpiry(snapshot.market, snapshot, slice));
}

export function toggleVixQuotes(slice: number, strikes: Iterable<number>): void {
  const { vix } = selectSnapshot(getState());
  if (vix) editSnapshot({ vix: { ...vix, ...toggleStrikes(vix.market, vix, slice, strikes) } });
}

export function toggleVixExpiry(slice: number): void {
  const { vix } = selectSnapshot(getState());
  if (vix) editSnapshot({ vix: { ...vix, ...toggleExpiry(vix.market, vix, slice) } });
}

/** Restores the open snapshot's excluded quotes, the VIX's too. */
export function restoreAllQuotes(): void {
  const { vix } = selectSnapshot(getState());
  editSnapshot({ ...NO_EXCLUSIONS, vix: vix && { ...vix, ...NO_EXCLUSIONS } });
}

export const clearLimits = (): void => edit({ range: {}, fitStatus: 'due' });

/** While a fit is due, the sliders may belong to other quotes or another clock than the pin would name. */
export function pin(): void {
  const { setting, fitStatus } = getState().workspace;
  const { name, market, fit } = selectSnapshot(getState());
  if (fitStatus === 'due' || isVix(market)) return;
  edit({
    pinned: {
      ...setting,
      marketName: name,
      quoteTime: market.quoteTime,
      curveChoice: fit?.method.curve,
      clock: { ...selectClock(getState()), trading: selectTrading(getState()) },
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
