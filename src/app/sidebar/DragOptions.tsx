import type { ReactElement } from 'react';
import { Switch } from '../controls/Switch';
import { toggleWhatIf } from '../state/actions';
import { useStore } from '../state/store';

export function DragOptions(): ReactElement {
  const carryMarks = useStore((state) => !!state.workspace.carryMarks);
  return (
    <div className="on-drag">
      <span>On a drag:</span>
      <label className="check" title="A what-if: move each mark as the model’s vol moves from its fit">
        <input type="checkbox" checked={carryMarks} onChange={toggleWhatIf} />
        Move the marks
      </label>
      <Switch name="liveRefit" label="Refit live" title="Refit the other unlocked parameters while you drag one" />
    </div>
  );
}
