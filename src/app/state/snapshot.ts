/** What follows from the open snapshot and the timeline. Each result keeps its identity until its inputs change. */
import memoize from 'memoize-one';
import type { Clock } from '../../market/clock';
import type { DailyLevel } from '../../market/levels';
import type { Market } from '../../market/surface';
import type { MarkedSnapshot, Snapshot } from '../../timeline/snapshot';
import { seenLevels, type Timeline } from '../../timeline/timeline';
import type { FitReport, NamedDay, NamedQuotes } from '../workspace/workspace';
import type { State } from './store';

const snapshotOf = memoize(({ name, surface, notes, vix }: NamedQuotes): Snapshot => ({
  name,
  market: surface,
  notes,
  vix: vix && { name: vix.name, market: vix.surface, notes: [] },
}));
const previousOf = memoize(
  (day?: NamedDay): MarkedSnapshot | undefined =>
    day && { ...day, notes: [], vix: day.vix && { name: day.name, market: day.vix, notes: [] } },
);
const timelineOf = memoize((open: Snapshot, previous?: Snapshot): Timeline => (previous ? [previous, open] : [open]));
const levelsOf = memoize((timeline: Timeline) => seenLevels(timeline));

export const selectSnapshot = ({ workspace }: State): Snapshot => snapshotOf(workspace.market);
export const selectMarket = ({ workspace }: State): Market => workspace.market.surface;
export const selectClock = ({ workspace }: State): Clock => workspace.clock;
export const selectFit = ({ workspace }: State): FitReport | undefined => workspace.fit;
export const selectPrevious = ({ workspace }: State): MarkedSnapshot | undefined => previousOf(workspace.previous);
export const selectSeenLevels = (state: State): readonly DailyLevel[] =>
  levelsOf(timelineOf(selectSnapshot(state), selectPrevious(state)));
export { selectMarked as selectQuotesInUse } from './selectors';
