import type { ReactElement } from 'react';
import { bp, counted } from '../format';
import { cancelFit } from '../state/fitting';
import { cancelLongJob, useLongJob } from '../state/long-jobs';
import { useStore } from '../state/store';

/** The calibration or the long job that is under way. */
export function Running(): ReactElement | undefined {
  const fitting = useStore((state) => state.workspace.fitStatus === 'due');
  const progress = useStore((state) => state.progress);
  const fitsBefore = useStore((state) => state.fitsBefore);
  const { job, share, text } = useLongJob();
  if (!fitting && !job) return undefined;
  const label = job?.label ?? 'Calibrating';
  const words = job
    ? `${label} ${text ?? ''}`
    : fitsBefore
      ? `Anchoring: ${counted(fitsBefore, 'earlier snapshot')} to fit`
      : progress && `${counted(progress.evaluations, 'step')} · ${bp(progress.rmse)} bp`;
  return (
    <div className="running">
      <progress aria-label={label} value={share} />
      <span>{words ?? label}</span>
      <button type="button" onClick={job ? cancelLongJob : cancelFit}>
        Cancel
      </button>
    </div>
  );
}
