/** Where the views and exports take their vols from. */
import memoize from 'memoize-one';
import { clockStart } from '../../market/clock';
import type { Marks } from '../../marks/marks';
import { marksOnClock } from '../../marks/surface';
import { modelById } from '../../models/registry';
import { type Setting, settingOf } from '../../models/setting';
import type { Source } from '../engine/source';
import { selectVixAlone, selectWhatIf } from './selectors';
import { selectClock, selectMarket, selectMarks, selectSnapshot } from './snapshot';
import type { State } from './store';

export const selectTrading = (state: State): boolean =>
  clockStart(selectMarket(state), selectClock(state)) !== undefined;

const marksSource = (marks: Marks, isTrading: boolean, from?: Setting, to?: Setting): Source => ({
  marks: marksOnClock(marks, isTrading),
  whatIf: from && to && { from: settingOf(from), to },
});
const [asMade, asDrawn] = [memoize(marksSource), memoize(marksSource)];

/** The marks without any what-if. Like the next two, it is undefined while they are being made. */
export function selectMadeMarks(state: State): Source | undefined {
  const marks = selectMarks(state);
  return marks && asMade(marks, selectTrading(state));
}

export function selectMarksSource(state: State): Source | undefined {
  const { marks, fit } = selectSnapshot(state);
  const { setting } = state.workspace;
  return marks && selectWhatIf(state) ? asDrawn(marks, selectTrading(state), fit, setting) : selectMadeMarks(state);
}

export const selectSourceKind = (state: State): 'marks' | 'model' =>
  (!selectVixAlone(state) && state.workspace.source) || 'marks';

export const selectSource = (state: State): Source | undefined =>
  selectSourceKind(state) === 'model' ? state.workspace.setting : selectMarksSource(state);

export const selectMarksName = (state: State): string => (selectWhatIf(state) ? 'What-if marks' : 'Marks');

export const selectSourceName = (state: State): string =>
  selectSourceKind(state) === 'model' ? modelById(state.workspace.setting.model).label : selectMarksName(state);
