import { Pin, RotateCcw } from 'lucide-react';
import type { ReactElement } from 'react';
import { bp, counted } from '../format';
import { pin, returnToFit, toggleWhatIf } from '../state/actions';
import { cancelFit, requestFit } from '../state/fitting';
import { cancelLongJob, useLongJob } from '../state/long-jobs';
import { selectMoved } from '../state/selectors';
import { setState, useStore } from '../state/store';

/** The calibration or the long job that is under way. */
function Running(): ReactElement | undefined {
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

export function FitControls(): ReactElement {
  const hasLocks = useStore((state) => state.workspace.locks.length > 0);
  const fitting = useStore((state) => state.workspace.fitStatus === 'due');
  const moved = useStore(selectMoved);
  const liveRefit = useStore((state) => state.liveRefit);
  const carryMarks = useStore((state) => !!state.workspace.carryMarks);
  return (
    <>
      <div className="actions">
        <button type="button" className="primary" aria-keyshortcuts="c" onClick={requestFit}>
          {hasLocks ? 'Refit the rest' : 'Calibrate'}
        </button>
        <button type="button" aria-keyshortcuts="f" disabled={!moved} onClick={returnToFit}>
          <RotateCcw size={13} aria-hidden /> Back to fit
        </button>
        <button
          type="button"
          aria-keyshortcuts="p"
          disabled={fitting}
          title="Keep these smiles to compare with the next"
          onClick={pin}
        >
          <Pin size={13} aria-hidden /> Pin
        </button>
      </div>
      <div className="actions on-drag">
        <span>On a drag:</span>
        <label className="check" title="A what-if: move each mark as the model’s vol moves from its fit">
          <input type="checkbox" checked={carryMarks} onChange={toggleWhatIf} />
          Move the marks
        </label>
        <label className="check" title="Refit the other unlocked parameters while you drag one">
          <input type="checkbox" checked={liveRefit} onChange={() => setState({ liveRefit: !liveRefit })} />
          Refit live
        </label>
        <Running />
      </div>
    </>
  );
}
