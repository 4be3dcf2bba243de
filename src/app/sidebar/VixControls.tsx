import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { cannotFitVix, fitsVix } from '../../calibration/vix/joint';
import { modelById } from '../../models/registry';
import { IconButton } from '../controls/IconButton';
import { plain } from '../format';
import { setVixWeight } from '../state/actions';
import { beginGesture, endGesture } from '../state/undo';
import { useStore } from '../state/store';
import { removeVix } from '../state/timeline';
import { selectSnapshot } from '../state/snapshot';

/** The slider's stops. */
const WEIGHTS = [0, 0.15, 0.25, 0.4, 0.6, 1, 1.4, 2, 3, 4, 6];

/** It appears when the VIX's quotes are open beside the index's. */
export function VixControls(): ReactElement | undefined {
  const vix = useStore((state) => selectSnapshot(state).vix);
  const model = useStore((state) => modelById(state.workspace.method.model));
  const weight = useStore((state) => state.workspace.vixWeight ?? 1);
  if (!vix) return undefined;
  return (
    <section className="side-table" aria-label="Joint fit">
      <header>
        <h2>VIX: {vix.name}</h2>
        <IconButton icon={X} label="Remove the VIX quotes" onClick={removeVix} />
      </header>
      {fitsVix(model) ? (
        <label className="trade-off" title="Which of the two the fit follows more closely">
          Index
          <input
            type="range"
            aria-label="Weight of the VIX"
            aria-valuetext={plain(weight)}
            max={WEIGHTS.length - 1}
            value={WEIGHTS.findLastIndex((stop) => stop <= weight)}
            onChange={(event) => setVixWeight(WEIGHTS[event.target.valueAsNumber])}
            onPointerDown={beginGesture}
            onPointerUp={endGesture}
          />
          VIX
        </label>
      ) : (
        <small className="doubtful">{cannotFitVix(model)}</small>
      )}
    </section>
  );
}
