import type { ReactElement } from 'react';
import { useShallow } from 'zustand/shallow';
import { describeAnchoring } from '../../calibration/report/anchoring';
import { daysTo } from '../../market/limits';
import { modelById, MODELS, switchJumps } from '../../models/registry';
import { Segmented, Select } from '../controls/choices';
import { fitOneExpiry, setAnchor, setMethod } from '../state/actions';
import { selectFocusExpiry } from '../state/selectors';
import { useStore } from '../state/store';
import { anchorsOf } from '../workspace/held';
import type { Workspace } from '../workspace/workspace';

const MODEL_LABELS = Object.fromEntries(MODELS.map(({ id, label }) => [id, label]));

const ANCHOR_LABELS = { previous: 'The day before', pinned: 'The pin' };

/** It appears once there is a fit to anchor to. */
function AnchorChooser(): ReactElement | undefined {
  const offered = useStore(useShallow((state) => Object.keys(anchorsOf(state.workspace))));
  const anchorTo = useStore((state) => state.workspace.anchorTo);
  const anchoring = useStore(({ workspace }) =>
    workspace.fitStatus === 'current' ? workspace.fit?.anchoring : undefined,
  );
  if (offered.length === 0) return undefined;
  const choices = Object.fromEntries(Object.entries(ANCHOR_LABELS).filter(([name]) => offered.includes(name)));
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
  const { minDays, maxDays } = useStore((state) => state.workspace.range);
  const focusDays = useStore((state) => daysTo(selectFocusExpiry(state).calendarT));
  const isOne = minDays !== undefined && minDays === maxDays;
  return (
    <div className="whole">
      <Segmented<string>
        label="Expiries to fit"
        value={!isOne ? 'all' : minDays === focusDays ? 'focus' : ''}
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
