import { ChevronLeft, ChevronRight, Trash2 } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { Select } from '../controls/choices';
import { IconButton } from '../controls/IconButton';
import { whole } from '../format';
import { useStore } from '../state/store';
import { openSnapshotAt, removeSnapshot, stepSnapshot } from '../state/timeline';
import { snapshotLabels } from '../workspace/labels';

/** Steps and scrubs through the snapshots. It appears once there are two. */
export function TimelineBar(): ReactElement | undefined {
  const timeline = useStore((state) => state.workspace.timeline);
  const open = useStore((state) => state.workspace.open);
  const labels = useMemo(() => snapshotLabels(timeline), [timeline]);
  if (timeline.length < 2) return undefined;
  const last = timeline.length - 1;
  return (
    <nav className="timeline" aria-label="Timeline">
      <IconButton icon={ChevronLeft} label="Earlier snapshot" disabled={open === 0} onClick={() => stepSnapshot(-1)} />
      <Select<string>
        label="Snapshot"
        value={String(open)}
        choices={Object.fromEntries(labels.entries())}
        onChange={(index) => openSnapshotAt(Number(index))}
      />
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
        {whole(open + 1)} of {whole(timeline.length)}
      </small>
      <IconButton icon={Trash2} label="Remove this snapshot" onClick={removeSnapshot} />
    </nav>
  );
}
