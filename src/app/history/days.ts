/** The timeline as History shows it. */
import { useCallback, useMemo } from 'react';
import { type Tenor, type TenorFigures, tenorFigures } from '../../analytics/tenors';
import { realisedVols } from '../../dynamics/context';
import { isVix } from '../../market/vix';
import type { Marks } from '../../marks/marks';
import { marksSurface } from '../../marks/surface';
import { instantOf } from '../../timeline/snapshot';
import { type HistoryRow, rowOf } from '../../timeline/table';
import { useJob, useSettled } from '../state/hooks';
import { standingsOf } from '../workspace/fits';
import { snapshotLabels } from '../workspace/labels';
import { needsMarks, openSnapshot, type Workspace } from '../workspace/workspace';

export interface HistoryDay extends HistoryRow {
  /** Its place in the timeline. */
  readonly index: number;
  readonly label: string;
  /** In milliseconds since 1970, or NaN. */
  readonly instant: number;
  readonly marks?: Marks;
  /** Over the chosen tenor up to this day. */
  readonly realisedVol?: number;
}

/** The snapshots of the open one's kind, each with its fit only if that was made under the present settings. */
export function daysOf(workspace: Workspace): HistoryDay[] {
  const { timeline } = workspace;
  const standings = standingsOf(workspace);
  const labels = snapshotLabels(timeline);
  const isVixAlone = isVix(openSnapshot(workspace).market);
  return timeline.flatMap((snapshot, index) => {
    if (isVix(snapshot.market) !== isVixAlone) return [];
    const { fit, problem = snapshot.marksFault } = standings[index];
    const row = rowOf({ ...snapshot, fit, problem });
    return { ...row, index, label: labels[index], instant: instantOf(snapshot), marks: snapshot.marks };
  });
}

const known = new WeakMap<Marks, Map<Tenor, TenorFigures>>();

async function figuresAt(marks: Marks, tenor: Tenor): Promise<TenorFigures> {
  const byTenor = known.get(marks) ?? known.set(marks, new Map()).get(marks)!;
  if (!byTenor.has(tenor)) byTenor.set(tenor, (await tenorFigures(marksSurface(marks), undefined, [tenor]))[0]);
  return byTenor.get(tenor)!;
}

/** The days with their marks' figures at these tenors. */
export function withTenors(days: readonly HistoryDay[], tenors: readonly Tenor[]): Promise<HistoryDay[]> {
  return Promise.all(
    days.map(async ({ marks, ...day }) => ({
      ...day,
      marks,
      tenors: marks && (await Promise.all(tenors.map((tenor) => figuresAt(marks, tenor)))),
    })),
  );
}

export function useDays(tenor: Tenor): { days: readonly HistoryDay[]; isBusy: boolean } {
  const workspace = useSettled((state) => state.workspace);
  const days = useMemo(() => {
    const plain = daysOf(workspace);
    const vols = realisedVols(
      plain.map(({ index }) => workspace.timeline[index]),
      tenor,
    );
    return plain.map((day, i) => ({ ...day, realisedVol: vols[i] }));
  }, [workspace, tenor]);
  const { value, pending } = useJob(useCallback(() => withTenors(days, [tenor]), [days, tenor]));
  return { days: value ?? days, isBusy: pending || workspace.timeline.some(needsMarks) };
}
