import type { ReactElement } from 'react';
import { takesCurve } from '../../models/own-curve';
import { modelById } from '../../models/registry';
import { Select } from '../controls/choices';
import { Fold } from '../controls/Fold';
import { WIDE_STARTS } from '../engine/workloads';
import { setMethod } from '../state/actions';
import { findBands, searchWidely } from '../state/long-jobs';
import { useStore } from '../state/store';
import { CURVE_LABELS, WEIGHT_LABELS } from '../workspace/labels';
import { EMPTY_WORKSPACE, type Method } from '../workspace/workspace';
import { selectFit } from '../state/snapshot';

const PRICER_LABELS: Record<Method['pricer'], string> = { network: 'Network', exact: 'Exact (slower)' };

/** What most fits need no change in. Its heading names whatever is not the default. */
export function FitSettings(): ReactElement {
  const { model, curve, weights, pricer } = useStore((state) => state.workspace.method);
  const fitted = useStore((state) => !!selectFit(state) && state.workspace.fitStatus !== 'outdated');
  const [definition, usual] = [modelById(model), EMPTY_WORKSPACE.method];
  const changed = [
    takesCurve(definition) && curve !== usual.curve && CURVE_LABELS[curve],
    weights !== usual.weights && `${WEIGHT_LABELS[weights]} weights`,
    definition.cumulant && pricer !== usual.pricer && 'exact',
  ].filter(Boolean);
  return (
    <Fold
      name="showsFitSettings"
      title="Fit settings"
      state={changed.join(', ').toLowerCase() || 'default'}
      className="fit-settings"
    >
      <div className="fields">
        <label>
          Curve
          <Select
            label="Curve"
            value={curve}
            choices={takesCurve(definition) ? CURVE_LABELS : { ...CURVE_LABELS, [curve]: 'The model’s own' }}
            disabled={!takesCurve(definition)}
            onChange={(curve) => setMethod({ curve })}
          />
        </label>
        <label>
          Weights
          <Select
            label="Weights"
            value={weights}
            choices={WEIGHT_LABELS}
            onChange={(weights) => setMethod({ weights })}
          />
        </label>
        <label>
          Fit with
          <Select
            label="Fit with"
            value={definition.cumulant ? pricer : 'network'}
            choices={PRICER_LABELS}
            disabled={!definition.cumulant}
            onChange={(pricer) => setMethod({ pricer })}
          />
        </label>
      </div>
      <div className="actions">
        <button
          type="button"
          disabled={!fitted}
          title={`Look for a better fit from ${WIDE_STARTS} starts`}
          onClick={searchWidely}
        >
          Wide search
        </button>
        <button
          type="button"
          disabled={!fitted}
          title="See how far other weights, strike ranges and vols within the spreads move the fit"
          onClick={findBands}
        >
          Error bands
        </button>
      </div>
    </Fold>
  );
}
