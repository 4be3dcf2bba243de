/** What follows from the state. Each result keeps its identity until its inputs change. */
import { median } from 'd3-array';
import memoize from 'memoize-one';
import { misfitMeter, type Misfits } from '../../calibration/quotes/misfit';
import type { WeightChoice } from '../../calibration/types';
import { stepTimes } from '../../curves/curve';
import type { Clock } from '../../market/clock';
import { eventDates, findEvents, type MarketEvent } from '../../market/events';
import { type AtTheMoney, atTheMoney } from '../../market/skew';
import type { Market, Surface } from '../../market/surface';
import { isVix } from '../../market/vix';
import { type ShownMarket, type Expiry, makeShownMarket } from '../workspace/shown-market';
import { type Limits, onlyUsed, withinLimits } from '../../market/limits';
import { includedQuotes, isExpiryExcluded } from '../../timeline/exclusions';
import { fittedQuotes } from '../../timeline/snapshot';
import { limitsOn } from '../workspace/fits';
import { carryFrame, type Frame, type MarksFrame } from '../workspace/frame';
import { stepSpans } from '../workspace/labels';
import { sameSetting } from '../../models/setting';
import { byQuotes, selectClock, selectFit, selectMarket, selectQuotesInUse, selectSnapshot } from './snapshot';
import type { State } from './store';

const shownMarketOf = memoize(makeShownMarket);
const includedOf = byQuotes((snapshot) => includedQuotes(snapshot.market, snapshot));
const limitsOf = memoize(limitsOn);
const withinOf = memoize(withinLimits);
const fittedOf = byQuotes(fittedQuotes);
const fitSurfaceOf = memoize(onlyUsed);
const shownInUseOf = memoize(onlyUsed);
const carriedOf = memoize(carryFrame);

export const selectShownMarket = (state: State): ShownMarket => shownMarketOf(selectMarket(state), selectClock(state));

/** Quotes of the VIX without the index's have marks, and no model. */
export const selectVixAlone = (state: State): boolean => isVix(selectMarket(state));

export const selectLimits = (state: State): Limits => limitsOf(selectMarket(state), state.workspace.range);

/** For each expiry, 1 for every quote within the fit's limits. */
export const selectWithin = (state: State): Uint8Array[] => withinOf(selectMarket(state), selectLimits(state));

/** The same for the quotes in use, which are those that are not excluded. */
export const selectIncluded = (state: State): Uint8Array[] => includedOf(selectSnapshot(state));

/** The same for the quotes that are both, to which the model is fitted. */
export const selectFitted = (state: State): Uint8Array[] => fittedOf(selectSnapshot(state), selectLimits(state));

/** What a calibration sees. */
export const selectFitSurface = (state: State): Surface => fitSurfaceOf(selectShownMarket(state), selectFitted(state));

/** The quotes in use, on the chosen clock. */
export const selectShownInUse = (state: State): Surface =>
  shownInUseOf(selectShownMarket(state), selectIncluded(state));

const atmsOf = memoize(({ slices }: ShownMarket, used: readonly Uint8Array[]) =>
  slices.map(({ logMoneyness, mid, T }, i) => {
    const [ks, vols] = [logMoneyness, mid].map((values) => values.filter((_, j) => used[i][j]));
    return atTheMoney(ks, vols, T);
  }),
);

/** Each expiry's at-the-money vol and skew, from the mids of the quotes in use. */
export const selectQuotedAtms = (state: State): AtTheMoney[] => atmsOf(selectShownMarket(state), selectIncluded(state));

const typicalOf = memoize(({ slices }: ShownMarket) => median(slices, ({ deviation, T }) => deviation ** 2 / T) ?? NaN);

/** The median over the expiries of the variance at the money. */
export const selectTypicalVariance = (state: State): number => typicalOf(selectShownMarket(state));

const eventsOf = memoize((market: Market, clock: Clock) => findEvents(market, eventDates(clock)));

/** Those that the quotes in use show, and those that the user has dated. */
export const selectEvents = (state: State): MarketEvent[] => eventsOf(selectQuotesInUse(state), selectClock(state));

const nearestExpiry = memoize((shownMarket: ShownMarket, T: number, chosen = -1): number => {
  if (shownMarket.slices[chosen]?.calendarT === T) return chosen;
  const distances = shownMarket.slices.map(({ calendarT }) => Math.abs(calendarT - T));
  return distances.indexOf(Math.min(...distances));
});

export const selectFocus = (state: State): number =>
  nearestExpiry(selectShownMarket(state), state.focusT, state.focusIndex);

export const selectFocusExpiry = (state: State): Expiry => selectShownMarket(state).slices[selectFocus(state)];

const excludedOf = byQuotes((snapshot, slice: number) => isExpiryExcluded(snapshot.market, snapshot, slice));

export const selectFocusExcluded = (state: State): boolean => excludedOf(selectSnapshot(state), selectFocus(state));

const spansOf = memoize(stepSpans);

/** It keeps its identity while the curve's levels are dragged. */
export function selectStepSpans(state: State): Record<string, string> {
  const { curve } = state.workspace.setting;
  return spansOf(curve.kind, stepTimes(curve), selectShownMarket(state));
}

const onShownMarket = <F extends { shownMarket: ShownMarket }>(state: State, frame?: F): F | undefined =>
  frame?.shownMarket === selectShownMarket(state) ? frame : undefined;

export const selectFrame = (state: State): Frame | undefined => onShownMarket(state, state.frame);

export const selectPinnedFrame = (state: State): Frame | undefined => onShownMarket(state, state.pinnedFrame);

export const selectFitFrame = (state: State): Frame | undefined =>
  state.fitFrame?.setting === selectFit(state) ? onShownMarket(state, state.fitFrame) : undefined;

/** Whether the sliders have left the calibrated fit. */
export function selectMoved(state: State): boolean {
  const fit = selectFit(state);
  return !!fit && !sameSetting(fit, state.workspace.setting);
}

export const selectGhostFrame = (state: State): Frame | undefined =>
  selectMoved(state) ? selectFitFrame(state) : undefined;

/** Whether the marks are a what-if: moved as the model has been moved from its fit. */
export const selectWhatIf = (state: State): boolean => !!state.workspace.carryMarks && selectMoved(state);

export const selectMadeMarksFrame = (state: State): MarksFrame | undefined => onShownMarket(state, state.marksFrame);

/** The marks as they are drawn. */
export function selectMarksFrame(state: State): MarksFrame | undefined {
  const marks = selectMadeMarksFrame(state);
  if (!marks || !selectWhatIf(state)) return marks;
  const [from, to] = [selectFitFrame(state), selectFrame(state)];
  return from && to && carriedOf(marks, from, to);
}

/** Whether the page still waits for a fit, or for prices. */
export function selectBusy(state: State): boolean {
  const { fitStatus, setting, pinned } = state.workspace;
  const { fit, marks, marksFault } = selectSnapshot(state);
  const isPriced =
    selectFrame(state)?.setting === setting &&
    selectFitFrame(state)?.setting === fit &&
    selectPinnedFrame(state)?.setting === pinned;
  const isMarked = marks ? selectMadeMarksFrame(state)?.marks === marks : !!marksFault;
  return fitStatus === 'due' || !!state.refitting || !isMarked || !(isPriced || selectVixAlone(state));
}

/** The check for arbitrage of the sliders' setting against the quotes in use, once it has been made. */
export function selectArbitrage(state: State): State['arbitrage'] {
  const { arbitrage, workspace } = state;
  return arbitrage?.setting === workspace.setting && arbitrage.surface === selectFitSurface(state)
    ? arbitrage
    : undefined;
}

type Priced = Frame | MarksFrame;
type Meter = (frame: Priced) => Misfits;

function meterFor(shownMarket: ShownMarket, weights: WeightChoice, used: readonly Uint8Array[]): Meter {
  const meter = misfitMeter(shownMarket, weights, used);
  return ({ smiles }: Priced): Misfits => meter(smiles.map(({ vols }) => vols));
}
const meterOf = memoize(meterFor);
const marksMeterOf = memoize(meterFor);

/** Measures a frame of the present shown market against the quotes in the fit, under the chosen weights. */
export const selectMeter = (state: State): Meter =>
  meterOf(selectShownMarket(state), state.workspace.method.weights, selectFitted(state));

/** The same against all the quotes in use. */
export const selectMarksMeter = (state: State): Meter =>
  marksMeterOf(selectShownMarket(state), state.workspace.method.weights, selectIncluded(state));

function misfitSelector(
  select: (state: State) => Priced | undefined,
  meterOf = selectMeter,
): (state: State) => Misfits | undefined {
  const measure = memoize((frame: Priced, meter: Meter) => meter(frame));
  return (state) => {
    const frame = select(state);
    return frame && measure(frame, meterOf(state));
  };
}

export const selectMisfits = misfitSelector(selectFrame);
export const selectFitMisfits = misfitSelector(selectFitFrame);
export const selectPinnedMisfits = misfitSelector(selectPinnedFrame);
export const selectMarksMisfits = misfitSelector(selectMarksFrame, selectMarksMeter);
