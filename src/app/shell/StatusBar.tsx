import { groups } from 'd3-array';
import type { ReactElement } from 'react';
import type { Fit } from '../../calibration/types';
import { Select } from '../controls/choices';
import { ALL_KINDS, BACKEND_LABELS, type BackendName, JOB_KINDS } from '../engine/backend-names';
import { counted, fixed, listed } from '../format';
import { chooseBackend } from '../state/engines';
import { type State, useStore } from '../state/store';
import { selectFit } from '../state/snapshot';

const SAVE_LABELS: Record<State['saveStatus'], string> = {
  untouched: '',
  saving: 'Saving',
  saved: 'Saved in this browser',
  failed: 'Not saved',
};

/** The back end of drags and fits, and then each kind of job that runs on another. */
function describeBackends({ routes, isEmulated, measuredGpu }: State): string {
  const labelOf = (name: BackendName): string =>
    `${BACKEND_LABELS[name]}${isEmulated && name !== 'wasm' ? ' in software' : ''}`;
  const elsewhere = groups(
    ALL_KINDS.filter((kind) => routes[kind] !== routes.fit),
    (kind) => routes[kind],
  ).map(([name, kinds]) => `${listed(kinds.map((kind) => JOB_KINDS[kind]))} on ${labelOf(name)}`);
  const main = `Running on ${labelOf(routes.fit)}`;
  if (elsewhere.length > 0) return `${main}, with ${elsewhere.join(', and ')}`;
  return measuredGpu && routes.fit === 'wasm' ? `${main}, as the GPU was no faster` : main;
}

function describeFit({ stopReason, evaluations, elapsedMs, backend }: Omit<Fit, 'slices' | 'misfit'>): string {
  const where = backend ? ` on ${BACKEND_LABELS[backend as BackendName]}` : '';
  return `Fit: ${stopReason.replace('-', ' ')}, ${counted(evaluations, 'step')}, ${fixed(elapsedMs, 0)} ms${where}`;
}

export function StatusBar(): ReactElement {
  const fit = useStore(selectFit);
  const backend = useStore(describeBackends);
  const choice = useStore((state) => state.backendChoice);
  const saveStatus = useStore((state) => state.saveStatus);
  return (
    <footer className="status-bar">
      <span data-testid="fit-summary">{fit && describeFit(fit)}</span>
      <span data-testid="save-status" className={saveStatus === 'failed' ? 'doubtful' : undefined}>
        {SAVE_LABELS[saveStatus]}
      </span>
      <span>Quotes never leave this machine</span>
      <a href="benchmark.html" target="_blank">
        Benchmark
      </a>
      <span
        data-testid="backend"
        title="The network’s passes and the paths run there. Checks and exports always run on WASM."
      >
        {backend}
      </span>
      <Select
        label="Back end"
        value={choice}
        choices={{ auto: 'Automatic', ...BACKEND_LABELS }}
        onChange={chooseBackend}
      />
    </footer>
  );
}
