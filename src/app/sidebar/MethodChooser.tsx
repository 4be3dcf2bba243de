import type { ReactElement } from 'react';
import { useShallow } from 'zustand/shallow';
import { describeAnchoring } from '../../calibration/report/anchoring';
import { daysTo } from '../../market/limits';
import { modelById, MODELS, switchJumps } from '../../models/registry';
import { Segmented, Select } from '../controls/choices';
import { fitOneExpiry, setAnchor, setMethod } from '../state/actions';
import { selectFocusExpiry, selectLimits } from '../state/selectors';
import { type State, useStore } from '../state/store';
import { isSameFamily } from '../workspace/held';
import type { Workspace } from '../workspace/workspace';
import { selectFit } from '../state/snapshot';
import { isOneExpiry } from '../workspace/fits';
import { snapshotLabel } from '../workspace/labels';
import { indexBefore } from '../../timeline/timeline';

const MODEL_LABELS = Object.fromEntries(MODELS.map(({ id, label }) => [id, label]));

/** What the next fit could be anchored to: the snapshot before, by name, and a pin of the same model. */
function selectAnchors({ workspace: { timeline, open, pinned, method, anchorTo } }: State): Record<string, string> {
  const before = timeline[indexBefore(timeline, open)];
  const previous = `The day before${before ? `, ${snapshotLabel(before)}` : ''}`;
  return {
    ...((before || anchorTo === 'previous') && { previous }),
    ...(pinned && isSameFamily(pinned.model, method.model) && { pinned: 'The pin' }),
  };
}

/** It appears once there is something to anchor to. */
function AnchorChooser(): ReactElement | undefined {
  const choices = useStore(useShallow(selectAnchors));
  const anchorTo = useStore((state) => state.workspace.anchorTo);
  const anchoring = useStore((state) =>
    state.workspace.fitStatus === 'current' ? selectFit(state)?.anchoring : undefined,
  );
  if (Object.keys(choices).length === 0) return undefined;
  return (
    <label className="whole" title="Keeps each parameter near an earlier fit’s, unless the quotes call for a move">
      Anchor to
      <Select<string>
        label="Anchor to"
        value={anchorTo && anchorTo in choices ? anchorTo : ''}
        choices={{ '': 'Nothing', ...choices }}
        onChange={(choice) => setAnchor((choice || undefined) as Workspace['anchorTo'])}
      />
      {anchoring && <span data-testid="anchoring">{describeAnchoring([anchoring])}</span>}
    </label>
  );
}

/** One expiry is chosen through the limits on days, so it is undone and saved as they are. */
function ExpiryScope(): ReactElement {
  const limits = useStore(selectLimits);
  const focusDays = useStore((state) => daysTo(selectFocusExpiry(state).calendarT));
  const isOne = isOneExpiry(limits);
  return (
    <div className="whole">
      <Segmented<string>
        label="Expiries to fit"
        value={!isOne ? 'all' : limits.minDays === focusDays ? 'focus' : ''}
        choices={{ all: 'Whole surface', focus: 'The expiry in focus' }}
        onChange={(choice) => fitOneExpiry(choice === 'focus')}
      />
    </div>
  );
}

export function MethodChooser(): ReactElement {
  const model = useStore((state) => state.workspace.method.model);
  const definition = modelById(model);
  return (
    <div className="fields">
      <label className="whole">
        Model
        <Select
          label="Model"
          value={switchJumps(model, false)}
          choices={MODEL_LABELS}
          onChange={(id) => setMethod({ model: switchJumps(id, !!definition.diffusion) })}
        />
      </label>
      {definition.suitsOneExpiry && <ExpiryScope />}
      <AnchorChooser />
    </div>
  );
}
