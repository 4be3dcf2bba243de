import type { ReactElement } from 'react';
import { useStore } from '../state/store';
import { loadSample } from '../state/timeline';
import { selectIsLearning } from './selectors';

/** Stands where figures would, while there are too few snapshots for them. */
export function NeedsHistory({ what }: { what: string }): ReactElement {
  if (useStore(selectIsLearning)) return <p className="needs-history">Marking the snapshots…</p>;
  return (
    <p className="needs-history">
      {what} Drop the quote files of other days, or
      <button type="button" onClick={() => loadSample('history')}>
        Open a generated half year
      </button>
    </p>
  );
}
