import type { ReactElement } from 'react';
import { create } from 'zustand';
import { EXPERIMENT_TITLES, type ExperimentName } from '../../methods/experiments/names';
import { Select } from '../controls/choices';
import { BarrierPanel } from './BarrierPanel';
import { LiveRecovery, useLiveRecovery } from './LiveRecovery';
import './methods.css';
import { NetworkError } from './NetworkError';
import { PaperFits } from './PaperFits';
import { RecognitionPanel } from './RecognitionPanel';
import { ReportPanels, useShippedReport } from './reports';

const PAGES = { network: 'Network error', quotes: 'The papers on your quotes', ...EXPERIMENT_TITLES };

const usePage = create<{ page: keyof typeof PAGES }>(() => ({ page: 'network' }));

function Experiment({ name }: { name: ExperimentName }): ReactElement {
  const { value, error, pending } = useShippedReport(name);
  const live = useLiveRecovery((state) => (name === 'recovery' ? state.report : undefined));
  const report = live ?? value;
  return (
    <div className="contents" aria-busy={pending}>
      {error && <p role="alert">{error}</p>}
      {name === 'recovery' && (
        <div className="panel">
          <LiveRecovery />
        </div>
      )}
      {name === 'recognition' && <RecognitionPanel />}
      {name === 'barriers' && <BarrierPanel />}
      {report && <ReportPanels {...report} />}
      <p className="footnote">
        {live ? 'Run in this browser' : 'A shipped result'}. Reproduce it with <code>smilefit reproduce {name}</code>.
        The papers are “Deep calibration with random grids” by Baschetti, Bormetti and Rossi, whose tables and figures
        are numbered here, and “Deep Learning Volatility” by Horvath, Muguruza and Tomas.
      </p>
    </div>
  );
}

export default function ResearchView(): ReactElement {
  const { page } = usePage();
  return (
    <div className="view stacked">
      <nav aria-label="Research">
        <Select label="Experiment" value={page} choices={PAGES} onChange={(page) => usePage.setState({ page })} />
      </nav>
      {page === 'network' ? (
        <NetworkError />
      ) : page === 'quotes' ? (
        <PaperFits />
      ) : (
        <Experiment key={page} name={page} />
      )}
    </div>
  );
}
