import { Pin, RotateCcw } from 'lucide-react';
import type { ReactElement } from 'react';
import { pin, returnToFit } from '../state/actions';
import { requestFit } from '../state/fitting';
import { selectMoved } from '../state/selectors';
import { useStore } from '../state/store';

export function FitControls(): ReactElement {
  const hasLocks = useStore((state) => state.workspace.locks.length > 0);
  const fitting = useStore((state) => state.workspace.fitStatus === 'due');
  const moved = useStore(selectMoved);
  return (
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
  );
}
