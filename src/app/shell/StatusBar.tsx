import type { ReactElement } from 'react';
import { Select } from '../controls/choices';
import { BACKEND_LABELS, JOB_KINDS, type JobKind } from '../engine/backend-names';
import { counted, fixed, listed } from '../format';
import { chooseBackend } from '../state/engines';
import { type State, useStore } from '../state/store';

const SAVE_LABELS: Record<State['saveStatus'], string> = {
  untouched: '',
  saving: 'Saving',
  saved: 'Saved in this browser',
  failed: 'Not saved',
};

const KIND_LABELS: Record<JobKind, string> = {
  wide: 'wide searches',
  paths: 'exotics',
  monteCarlo: 'Monte Carlo',
};

function describeBackends({ routes, isEmulated, measuredGpu }: State): string {
  const onGpu = JOB_KINDS.filter((kind) => routes[kind] !== 'wasm');
  if (onGpu.length === 0)
    return `Running on WASM${measuredGpu ? `, as ${BACKEND_LABELS[measuredGpu]} was no faster` : ''}`;
  const jobs = listed(onGpu.map((kind) => KIND_LABELS[kind]));
  return `Running on WASM, with ${jobs} on ${BACKEND_LABELS[routes[onGpu[0]]]}${isEmulated ? ', in software' : ''}`;
}

export function StatusBar(): ReactElement {
  const fit = useStore((state) => state.workspace.fit);
  const backend = useStore(describeBackends);
  const choice = useStore((state) => state.backendChoice);
  const saveStatus = useStore((state) => state.saveStatus);
  return (
    <footer className="status-bar">
      <span data-testid="fit-summary">
        {fit &&
          `Fit: ${fit.stopReason.replace('-', ' ')}, ${counted(fit.evaluations, 'step')}, ${fixed(fit.elapsedMs, 0)} ms`}
      </span>
      <span data-testid="save-status" className={saveStatus === 'failed' ? 'doubtful' : undefined}>
        {SAVE_LABELS[saveStatus]}
      </span>
      <span>Quotes never leave this machine</span>
      <a href="benchmark.html" target="_blank">
        Benchmark
      </a>
      <span data-testid="backend">{backend}</span>
      <Select
        label="Back end"
        value={choice}
        choices={{ auto: 'Automatic', ...BACKEND_LABELS }}
        onChange={chooseBackend}
      />
    </footer>
  );
}
