import { type ReactElement, useEffect } from 'react';
import { create } from 'zustand';
import { modelById } from '../../models/registry';
import { Select } from '../controls/choices';
import { Figure } from '../controls/Figure';
import { Panel } from '../controls/Panel';
import { bp, counted } from '../format';
import { checkNetworkError, useChecks } from '../state/checks';
import { cancelLongJob, EXACT_CHECK, simulate, useLongJob } from '../state/long-jobs';
import { selectFitMisfits } from '../state/selectors';
import { useStore } from '../state/store';
import { ErrorsByExpiry } from '../views/ErrorsByExpiry';

const PATHS: Record<string, string> = { 8192: '8,192 paths', 32768: '32,768 paths', 131072: '131,072 paths' };

/** The choice outlives its control, which goes with every new fit. */
const usePaths = create(() => ({ paths: '32768' }));

/** A pricer without a transform takes seconds, so it runs on request. */
function ExactCheck({ simulates }: { simulates: boolean }): ReactElement {
  const { paths } = usePaths();
  const { job, text } = useLongJob();
  const running = job?.label === EXACT_CHECK;
  return (
    <div className="running">
      {simulates && (
        <Select
          label="Paths an expiry"
          value={paths}
          choices={PATHS}
          disabled={running}
          onChange={(paths) => usePaths.setState({ paths })}
        />
      )}
      <button type="button" className="primary" onClick={running ? cancelLongJob : () => simulate(Number(paths))}>
        {running ? `Stop at ${text ?? '0%'}` : `Check by ${simulates ? 'Monte Carlo' : 'the exact pricer'}`}
      </button>
    </div>
  );
}

/** The two errors of a fit, apart: the model's against the market, and the network's against the model. */
export function NetworkError(): ReactElement {
  const { frame, network, shipped, error } = useChecks();
  useEffect(checkNetworkError, [frame]);
  const misfits = useStore(selectFitMisfits);
  const model = frame && modelById(frame.setting.model);
  const isSlow = model && !model.cumulant;
  const simulates = !!isSlow && !model.smile;
  const inBp = (value = NaN): string => (Number.isNaN(value) ? '–' : `${bp(value)} bp`);
  const lines = [
    ...(misfits
      ? [{ series: 'model', label: 'Model misfit', errors: misfits.byExpiry.map(({ error }) => error) }]
      : []),
    ...(network ? [{ series: 'series-1', label: 'Network error', errors: network.byExpiry }] : []),
  ];
  return (
    <Panel
      title="Model misfit and network error"
      detail="in bp, at the calibrated fit"
      tools={isSlow && <ExactCheck simulates={simulates} />}
      className="network-error"
      plot
    >
      <dl className="figures">
        <Figure label="Model’s fit error" value={inBp(misfits?.total.error)} />
        <Figure
          label={`Network against ${simulates ? 'Monte Carlo' : 'the exact pricer'}`}
          testId="checked-error"
          value={inBp(network?.rmse)}
          note={network && `worst ${bp(network.worst)}, on ${counted(network.count, 'quote')}`}
        />
        {simulates && (
          <Figure label="Monte Carlo’s own error" testId="pricer-error" value={inBp(network?.pricerError)} />
        )}
        <Figure
          label="Network on unseen draws"
          testId="shipped-error"
          value={inBp(shipped?.rmse)}
          note={shipped && `99% within ${bp(shipped.p99)}`}
        />
      </dl>
      <ErrorsByExpiry label="Errors by expiry" lines={lines} />
      <p className="footnote">
        {error ?? 'A large misfit is the model’s limit, and no better network would cure it.'}
        {shipped && ` The unseen draws were measured at training, in this region: ${shipped.label}.`}
        {shipped?.pricerError !== undefined &&
          ` Their exact prices were themselves good to ${inBp(shipped.pricerError)}.`}
      </p>
    </Panel>
  );
}
