import { ChevronLeft, ChevronRight, Trash2 } from 'lucide-react';
import memoize from 'memoize-one';
import { type ReactElement, useMemo } from 'react';
import { IconButton } from '../controls/IconButton';
import { whole } from '../format';
import { useStore } from '../state/store';
import { openSnapshotAt, removeSnapshot, stepSnapshot } from '../state/timeline';
import { snapshotLabels } from '../workspace/labels';
import { haveSameQuotes } from '../workspace/workspace';

/** Hundreds of labels are not written again whenever a snapshot gains its marks or a fit. */
const labelsOf = memoize(
  snapshotLabels,
  ([a], [b]) =>
    a === b ||
    (a.length === b.length && a.every((snapshot, i) => haveSameQuotes(snapshot, b[i]) && snapshot.name === b[i].name)),
);

/** Steps and scrubs through the snapshots. It appears once there are two. */
export function TimelineBar(): ReactElement | undefined {
  const labels = useStore((state) => labelsOf(state.workspace.timeline));
  const open = useStore((state) => state.workspace.open);
  const options = useMemo(
    () =>
      labels.map((label, i) => (
        <option key={i} value={i}>
          {label}
        </option>
      )),
    [labels],
  );
  if (labels.length < 2) return undefined;
  const last = labels.length - 1;
  return (
    <nav className="timeline" aria-label="Timeline">
      <IconButton icon={ChevronLeft} label="Earlier snapshot" disabled={open === 0} onClick={() => stepSnapshot(-1)} />
      <select aria-label="Snapshot" value={open} onChange={({ target }) => openSnapshotAt(Number(target.value))}>
        {options}
      </select>
      <IconButton icon={ChevronRight} label="Later snapshot" disabled={open === last} onClick={() => stepSnapshot(1)} />
      <input
        type="range"
        aria-label="Scrub through the timeline"
        aria-valuetext={labels[open]}
        max={last}
        value={open}
        onChange={({ target }) => openSnapshotAt(target.valueAsNumber)}
      />
      <small data-testid="timeline-place">
        {whole(open + 1)} of {whole(labels.length)}
      </small>
      <IconButton icon={Trash2} label="Remove this snapshot" onClick={removeSnapshot} />
    </nav>
  );
}
