/** What follows from the open snapshot and the timeline. Each result keeps its identity until its inputs change. */
import memoize from 'memoize-one';
import type { Clock, ClockChoice } from '../../market/clock';
import type { DailyLevel } from '../../market/levels';
import type { Market } from '../../market/surface';
import type { Marks } from '../../marks/marks';
import { clockOf, isMarked, type MarkedSnapshot, quotesInUse, type Snapshot } from '../../timeline/snapshot';
import { earlierSnapshots, indexBefore, seenLevels, type Timeline } from '../../timeline/timeline';
import { type FitReport, haveSameQuotes, openSnapshot, type WorkSnapshot } from '../workspace/workspace';
import type { State } from './store';

/** Remembers what follows from a snapshot's quotes, which stay as they are when it gains its marks or a fit. */
export function byQuotes<Result, Rest extends unknown[]>(
  compute: (snapshot: Snapshot, ...rest: Rest) => Result,
): (snapshot: Snapshot, ...rest: Rest) => Result {
  return memoize(compute, ([a, ...restOfA], [b, ...restOfB]) => {
    return haveSameQuotes(a, b) && restOfA.every((value, i) => value === restOfB[i]);
  });
}

/** Returns the last value in place of an equal one. */
function steady<T>(): (value: T) => T {
  return memoize(
    (value: T) => value,
    ([a], [b]) => a === b || JSON.stringify(a) === JSON.stringify(b),
  );
}

export const selectSnapshot = ({ workspace }: State): WorkSnapshot => openSnapshot(workspace);

/** All of the open snapshot's quotes, excluded ones too, in calendar time. */
export const selectMarket = (state: State): Market => selectSnapshot(state).market;

export const selectFit = (state: State): FitReport | undefined => selectSnapshot(state).fit;

export const selectMarks = (state: State): Marks | undefined => selectSnapshot(state).marks;

export const selectMarksFault = (state: State): string | undefined => selectSnapshot(state).marksFault;

const inUseOf = byQuotes(quotesInUse);

/** What the marks rest on, in calendar time. */
export const selectQuotesInUse = (state: State): Market => inUseOf(selectSnapshot(state));

const steadyClock = steady<Clock>();
const openClockOf = byQuotes((snapshot, choice: ClockChoice) => steadyClock(clockOf(snapshot, choice)));

/** The open snapshot's own, with each event at the size that its quotes give. */
export const selectClock = (state: State): Clock => openClockOf(selectSnapshot(state), state.workspace.clock);

/** The snapshot before the open one, once it has its marks. */
export function selectPrevious({ workspace: { timeline, open } }: State): MarkedSnapshot<WorkSnapshot> | undefined {
  const previous = timeline[indexBefore(timeline, open)];
  return isMarked(previous) ? previous : undefined;
}

const earlierOf = memoize(earlierSnapshots<WorkSnapshot>);

/** All snapshots before the open one. Each gains its marks in the background, the nearest first. */
export const selectEarlier = ({ workspace }: State): readonly WorkSnapshot[] =>
  earlierOf(workspace.timeline, workspace.open);

const steadyLevels = steady<DailyLevel[]>();
const levelsOf = memoize((timeline: Timeline, open: number) => steadyLevels(seenLevels(timeline, open)));

export const selectSeenLevels = ({ workspace }: State): readonly DailyLevel[] =>
  levelsOf(workspace.timeline, workspace.open);
