import { useEffect, useMemo } from 'react';
import { indexBefore } from '../../timeline/timeline';
import { checker } from '../state/engines';
import { fitPrevious } from '../state/fit-all';
import { useSettled } from '../state/hooks';
import { messageOf, warn } from '../state/notices';
import { isPending, standingsOf } from '../workspace/fits';
import type { FitReport } from '../workspace/workspace';
import { latestOnly } from '../engine/latest-only';

const schedule = latestOnly();
const makeFit = (): Promise<void> =>
  fitPrevious(checker).catch((error) => warn('fit', `The day before was not fitted. ${messageOf(error)}`));

/** The fit of the snapshot before the open one. It is made if need be, so that no figure depends on the days visited. */
export function usePreviousFit(): { fit?: FitReport; isDue: boolean } {
  const workspace = useSettled((state) => state.workspace);
  const standing = useMemo(() => standingsOf(workspace)[indexBefore(workspace.timeline, workspace.open)], [workspace]);
  const isDue = !!standing && isPending(standing) && !standing.isWaiting;
  useEffect(() => {
    if (isDue) schedule(makeFit);
  }, [isDue, workspace]);
  return { fit: standing?.fit, isDue };
}
