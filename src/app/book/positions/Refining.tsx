import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../../controls/IconButton';
import type { BookJobName } from '../jobs';
import type { PathJob } from '../usePathJob';

/** A path job's progress, with a button to stop it or to run it again. */
export function Refining({
  job,
  label,
}: {
  job: Omit<PathJob<BookJobName>, 'answers'>;
  label: string;
}): ReactElement | false {
  if (job.isStopped) {
    return (
      <button type="button" onClick={job.restart}>
        Stopped. Run again
      </button>
    );
  }
  return (
    job.isRunning && (
      <span className="running" aria-busy>
        <progress aria-label={label} value={job.done || undefined} />
        <IconButton icon={X} label={`Stop ${label.toLowerCase()}`} onClick={job.stop} />
      </span>
    )
  );
}
