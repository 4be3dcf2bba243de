import type { ReactElement } from 'react';
import { describeHeld } from '../../calibration/report/held-ratios';
import { ratioTargets } from '../../dynamics/ratios';
import { instantOf } from '../../timeline/snapshot';
import { shortDate } from '../format';
import { setHeldRatios } from '../state/actions';
import { selectFit, selectSnapshot } from '../state/snapshot';
import { useStore } from '../state/store';
import './hedging.css';
import { selectRealised } from './selectors';

/** Holds fits to the ratios that have been realised by the open snapshot, and says what that costs. */
export function HoldRatio(): ReactElement | false {
  const realised = useStore(selectRealised);
  const held = useStore(({ workspace }) => workspace.heldRatios);
  const instant = useStore((state) => instantOf(selectSnapshot(state)));
  const found = useStore((state) => state.workspace.fitStatus === 'current' && selectFit(state)?.heldRatios);
  const hold = (): void => setHeldRatios({ since: instant, targets: ratioTargets(realised) });
  return (
    (realised.length > 0 || !!held) && (
      <div className="hold-ratio">
        <label className="check" title="Exotics are then valued under smile moves more like the market’s">
          <input type="checkbox" checked={!!held} onChange={() => (held ? setHeldRatios(undefined) : hold())} />
          Hold the fit to the realised ratios
        </label>
        {held && held.since !== instant && (
          <>
            <small>
              They are those of {shortDate(new Date(held.since).toISOString())}
              {instant >= held.since ? '.' : ', which this snapshot could not know, so its fit is free.'}
            </small>
            <button type="button" disabled={realised.length === 0} onClick={hold}>
              Use this snapshot’s
            </button>
          </>
        )}
        {found && <span data-testid="held-ratios">{describeHeld(found)}</span>}
      </div>
    )
  );
}
