/** What the book takes from the state. Each result keeps its identity until its inputs change. */
import memoize from 'memoize-one';
import { shallow } from 'zustand/shallow';
import { type Facts, factsOf } from '../../book/facts';
import type { Position } from '../../book/position';
import { familyOf, type Holding } from '../../book/trades/holdings';
import { clockRecord } from '../../market/clock';
import { type DailyLevel, mergeLevels } from '../../market/levels';
import type { Market, Surface } from '../../market/surface';
import type { Unit } from '../../products/unit';
import { selectClock, selectMarket, selectMarksFault, selectQuotesInUse, selectSeenLevels } from '../state/snapshot';
import { selectRule } from '../hedging/selectors';
import { selectMarksSource, selectSourceKind } from '../state/source';
import type { State } from '../state/store';
import { selectMarkedVix, selectVix } from '../state/vix';
import type { BookInputs, Held } from './jobs';

export { selectMarket };

const NO_POSITIONS: readonly Position[] = [];
const NO_QUOTES = new Float64Array();

export const selectPositions = ({ workspace }: State): readonly Position[] => workspace.book ?? NO_POSITIONS;
export const selectMixing = ({ workspace }: State): number => workspace.mixing ?? 1;

const levelsOf = memoize((seen: readonly DailyLevel[], given: readonly DailyLevel[] = []) => mergeLevels(seen, given));

/** The spots that the timeline has seen, under the levels that the user has given. */
export const selectLevels = (state: State): readonly DailyLevel[] =>
  levelsOf(selectSeenLevels(state), state.workspace.levels);

const heldOf = memoize((positions: Held['positions'], levels: Held['levels']): Held => ({ positions, levels }));

export const selectHeld = (state: State): Held => heldOf(selectPositions(state), selectLevels(state));

/** The positions on the open market. */
export interface Holdings {
  readonly held: Held;
  readonly facts: Facts;
  /** The live ones that need no paths, and the live exotics. */
  readonly quick: readonly Holding[];
  readonly exotics: readonly Holding[];
  /** Those of the exotics. They keep their identity while they stay the same, so that other edits do not start their paths anew. */
  readonly exoticUnits: readonly Unit[];
}

const unitsIn = memoize((json: string): Unit[] => JSON.parse(json));

const holdingsOf = memoize((held: Held, market: Market, inUse: Surface, vix?: Market): Holdings => {
  const facts = factsOf(held.positions, { market, levels: held.levels, inUse, vix });
  const quick = facts.live.filter((holding) => familyOf(holding) !== 'exotic');
  const exotics = facts.live.filter((holding) => familyOf(holding) === 'exotic');
  return { held, facts, quick, exotics, exoticUnits: unitsIn(JSON.stringify(exotics.map(({ unit }) => unit))) };
});

export const selectHoldings = (state: State): Holdings =>
  holdingsOf(selectHeld(state), selectMarket(state), selectQuotesInUse(state), selectVix(state));

/** The market without its vols and prices, which a worker would be sent on every frame of a drag. */
const termsOf = memoize((market: Market): Market => {
  const none = { bid: NO_QUOTES, mid: NO_QUOTES, ask: NO_QUOTES, contracts: undefined };
  return { ...market, slices: market.slices.map((slice) => ({ ...slice, ...none })) };
});
const clockOf = memoize(clockRecord);
const inputsOf = memoize(
  (inputs: BookInputs) => inputs,
  ([a], [b]) => shallow(a, b),
);

/** Undefined while the marks or the fit are being made. Quotes that have no marks take the model for them. */
export function selectBookInputs(state: State): BookInputs | undefined {
  const { setting, fitStatus } = state.workspace;
  const clock = selectClock(state);
  const [market, marks] = [selectMarket(state), selectMarksSource(state) ?? (selectMarksFault(state) && setting)];
  if (!marks || fitStatus === 'due') return undefined;
  const [source, mixing] = [selectSourceKind(state), selectMixing(state)];
  return inputsOf({
    market: termsOf(market),
    marks,
    vix: selectMarkedVix(state),
    setting,
    clock: clockOf(market, clock),
    events: clock.events,
    dynamics: selectRule(state),
    source,
    mixing,
  });
}
