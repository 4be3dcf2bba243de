/** What follows from the state. Each result keeps its identity until its inputs change. */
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
import { onlyUsed, withinLimits } from '../../market/limits';
import { type Exclusions, isExpiryExcluded, usedQuotes } from '../workspace/exclusions';
import { carryFrame, type Frame, type MarksFrame } from '../workspace/frame';
import { stepSpans } from '../workspace/labels';
import { sameSetting } from '../../models/setting';
import type { State } from './store';

const shownMarketOf = memoize(makeShownMarket);
const usedOf = memoize(usedQuotes);
const withinOf = memoize(withinLimits);
const fitSurfaceOf = memoize(onlyUsed);
const markedOf = memoize(onlyUsed);
const carriedOf = memoize(carryFrame);

export const selectShownMarket = ({ workspace }: State): ShownMarket =>
  shownMarketOf(workspace.market.surface, workspace.clock);

/** Quotes of the VIX without the index's have marks, and no model. */
export const selectVixAlone = ({ workspace }: State): boolean => isVix(workspace.market.surface);

export const selectWithin = ({ workspace }: State): Uint8Array[] => withinOf(workspace.market.surface, workspace.range);

export const selectUsed = (state: State): Uint8Array[] =>
  usedOf(selectShownMarket(state), selectWithin(state), state.workspace.excluded, state.workspace.excludedExpiries);

/** What a calibration sees. */
export const selectFitSurface = (state: State): Surface => fitSurfaceOf(selectShownMarket(state), selectUsed(state));

const atmsOf = memoize(({ slices }: ShownMarket, used: readonly Uint8Array[]) =>
  slices.map(({ logMoneyness, mid, T }, i) => {
    const [ks, vols] = [logMoneyness, mid].map((values) => values.filter((_, j) => used[i][j]));
    return atTheMoney(ks, vols, T);
  }),
);

/** Each expiry's at-the-money vol and skew, from the mids of the quotes in use. */
export const selectQuotedAtms = (state: State): AtTheMoney[] => atmsOf(selectShownMarket(state), selectUsed(state));

/** What the marks see: the same quotes, in calendar time. */
export const selectMarked = (state: State): Market => markedOf(state.workspace.market.surface, selectUsed(state));

const eventsOf = memoize((market: Market, clock: Clock) => findEvents(market, eventDates(clock)));

/** Those that the quotes in use show, and those that the user has dated. */
export const selectEvents = (state: State): MarketEvent[] => eventsOf(selectMarked(state), state.workspace.clock);

const nearestExpiry = memoize((shownMarket: ShownMarket, T: number, chosen = -1): number => {
  if (shownMarket.slices[chosen]?.calendarT === T) return chosen;
  const distances = shownMarket.slices.map(({ calendarT }) => Math.abs(calendarT - T));
  return distances.indexOf(Math.min(...distances));
});

export const selectFocus = (state: State): number =>
  nearestExpiry(selectShownMarket(state), state.focusT, state.focusIndex);

export const selectFocusExpiry = (state: State): Expiry => selectShownMarket(state).slices[selectFocus(state)];

const excludedOf = memoize(
  (shownMarket: ShownMarket, slice: number, excluded: Exclusions['excluded'], excludedExpiries?: readonly number[]) =>
    isExpiryExcluded(shownMarket, { excluded, excludedExpiries }, slice),
);

export const selectFocusExcluded = (state: State): boolean =>
  excludedOf(selectShownMarket(state), selectFocus(state), state.workspace.excluded, state.workspace.excludedExpiries);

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
  state.fitFrame?.setting === state.workspace.fit ? onShownMarket(state, state.fitFrame) : undefined;

/** Whether the sliders have left the calibrated fit. */
export const selectMoved = ({ workspace: { fit, setting } }: State): boolean => !!fit && !sameSetting(fit, setting);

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
  const { fitStatus, setting, fit, pinned, marks } = state.workspace;
  const isPriced =
    selectFrame(state)?.setting === setting &&
    selectFitFrame(state)?.setting === fit &&
    selectPinnedFrame(state)?.setting === pinned;
  const isMarked = marks ? selectMadeMarksFrame(state)?.marks === marks : !!state.marksFault;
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

const meterOf = memoize((shownMarket: ShownMarket, weights: WeightChoice, used: readonly Uint8Array[]) => {
  const meter = misfitMeter(shownMarket, weights, used);
  return ({ smiles }: Priced): Misfits => meter(smiles.map(({ vols }) => vols));
});

/** Measures a frame of the present shown market against the quotes in the fit, under the chosen weights. */
export const selectMeter = (state: State): ((frame: Priced) => Misfits) =>
  meterOf(selectShownMarket(state), state.workspace.method.weights, selectUsed(state));

function misfitSelector(select: (state: State) => Priced | undefined): (state: State) => Misfits | undefined {
  const measure = memoize((frame: Priced, meter: (frame: Priced) => Misfits) => meter(frame));
  return (state) => {
    const frame = select(state);
    return frame && measure(frame, selectMeter(state));
  };
}

export const selectMisfits = misfitSelector(selectFrame);
export const selectFitMisfits = misfitSelector(selectFitFrame);
export const selectPinnedMisfits = misfitSelector(selectPinnedFrame);
export const selectMarksMisfits = misfitSelector(selectMarksFrame);

export { selectShownMarket as selectBoard };
