import { type ReactElement, useRef, useState } from 'react';
import { flagMessages } from '../../calibration/report/flag-messages';
import { anchoringOf, type FittedDay, historyRows } from '../../timeline/days';
import { modelById } from '../../models/registry';
import { type AxisStyle, BP_AXIS, PERCENT_AXIS } from '../chart/scales';
import { Panel } from '../controls/Panel';
import { type Column, Table } from '../controls/Table';
import { runExport } from '../export/run';
import { toCsv } from '../../export/csv';
import { counted, listed, percent, plain, significant, whole } from '../format';
import { useSettled } from '../state/hooks';
import { useStore } from '../state/store';
import {
  fitAgain,
  fitCorrected,
  fitFiles,
  type HistoryDay,
  isOutdated,
  openDay,
  stopHistory,
  useHistory,
} from './history-state';
import { HistoryChart, nameOf, type Quantity } from './HistoryChart';
import './history.css';
import { onOtherDay } from '../import/origin';
import PreviewDialog from '../import/PreviewDialog';
import { useImport } from '../import/useImport';
import { describeFitting } from '../workspace/labels';
import { type Tenor, TENOR_DAYS } from '../../analytics/tenors';
import { Select } from '../controls/choices';
import { MISFIT_FIGURES, titleOf } from '../misfit-figures';
import { TENOR_FIGURES, type TenorFigure } from '../views/TenorTable';
import { DayOverDay } from './DayOverDay';

const NAMED_FILES = 3;
const POINTS_AXIS: AxisStyle = { format: (vol) => plain(100 * vol) };
const PLOTTED: readonly TenorFigure[] = ['atm', 'swap', 'riskReversal25', 'butterfly25'];
const TENORS = Object.fromEntries(Object.keys(TENOR_DAYS).map((tenor) => [tenor, tenor])) as Record<Tenor, string>;

/** The marks' figures at one tenor, the model's parameters, and how well it fits. */
function quantitiesOf(model: string, tenor: Tenor): Quantity[] {
  return [
    ...PLOTTED.map((name): Quantity => {
      const { title, format } = TENOR_FIGURES[name];
      const value = ({ tenors }: FittedDay): number =>
        tenors?.find((figures) => figures.tenor === tenor)?.[name] ?? NaN;
      return {
        title: `${title}, ${tenor}`,
        value,
        format,
        axis: format === percent ? PERCENT_AXIS : POINTS_AXIS,
        series: 'marks',
      };
    }),
    ...modelById(model).parameters.map(({ name, symbol }): Quantity => ({
      title: symbol,
      value: ({ fit }) => fit?.params[name] ?? NaN,
      format: significant,
      series: 'model',
    })),
    ...MISFIT_FIGURES.map((figure): Quantity => ({
      title: titleOf(figure),
      value: ({ fit }) => fit?.misfit[figure.name] ?? NaN,
      format: figure.format,
      axis: figure.unit ? BP_AXIS : PERCENT_AXIS,
      series: 'model',
    })),
  ];
}

/** Of the model's errors, only the first is plotted. The table has all. */
const UNPLOTTED = MISFIT_FIGURES.length - 1;

function columnsOf(quantities: readonly Quantity[], correct: (day: HistoryDay) => void): Column<HistoryDay>[] {
  return [
    {
      title: 'Day',
      text: true,
      cell: (day) =>
        day.surface ? (
          <button type="button" className="link" title={`Open this day of ${day.file}`} onClick={() => openDay(day)}>
            {nameOf(day)}
          </button>
        ) : (
          <button
            type="button"
            className="link doubtful"
            aria-label={`Correct ${nameOf(day)}`}
            title="See how it was read, and correct it"
            onClick={() => correct(day)}
          >
            {nameOf(day)}
          </button>
        ),
    },
    ...quantities.map(({ title, value, format }): Column<FittedDay> => ({
      title,
      sortBy: value,
      cell: (day) => format(value(day)),
    })),
    {
      title: 'Remarks',
      text: true,
      sortBy: ({ fit, problem }) => (problem ? 100 : (fit?.flags.length ?? NaN)),
      cell: ({ fit, problem }) =>
        problem ? <span className="doubtful">{problem}</span> : fit && flagMessages(fit).join(' '),
    },
  ];
}

function Controls(): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const origin = useStore((state) => state.workspace.market.origin);
  const run = useHistory();
  const { days, stage, anchors = false } = run;
  const outdated = useSettled((state) => isOutdated(run, state.workspace));
  const finished = days.filter(({ fit, problem }) => fit || problem).length;
  const exportTable = (): Promise<void> =>
    runExport(({ download }) => download('-history.csv', toCsv(historyRows(days)), 'text/csv', days[0].file));
  return (
    <div className="controls">
      {origin && origin.days.length > 1 && (
        <button type="button" className="primary" onClick={() => fitFiles([origin])}>
          Fit all {whole(origin.days.length)} days of {origin.file.name}
        </button>
      )}
      <button type="button" onClick={() => picker.current?.click()}>
        Choose files
      </button>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          if (target.files?.length) void fitFiles([...target.files].map((file) => ({ file })));
          target.value = '';
        }}
      />
      <label
        className="check"
        title="Keeps each day’s parameters near the day before’s, unless the quotes call for a move"
      >
        <input type="checkbox" checked={anchors} onChange={() => useHistory.setState({ anchors: !anchors })} />
        Anchor each day to the one before
      </label>
      {days.length > 0 && !stage && (
        <>
          <button type="button" disabled={!outdated && finished === days.length} onClick={fitAgain}>
            Fit again
          </button>
          <button type="button" onClick={exportTable}>
            Export CSV
          </button>
        </>
      )}
      {stage && (
        <>
          <progress aria-label="History" value={stage === 'fitting' ? finished / days.length : undefined} />
          <button type="button" onClick={stopHistory}>
            Stop
          </button>
        </>
      )}
    </div>
  );
}

/** Says what the plots and the table below were made from, which need not be what is open now. */
function RunSummary(): ReactElement | undefined {
  const run = useHistory();
  const { days, method, tuning } = run;
  const outdated = useSettled((state) => isOutdated(run, state.workspace));
  if (!method || !tuning) return undefined;
  const [fitted, failed] = [days.filter(({ fit }) => fit).length, days.filter(({ problem }) => problem).length];
  const anchoring = anchoringOf(days);
  const files = [...new Set(days.map(({ file }) => file))];
  return (
    <p className="run-summary">
      <b data-testid="history-status">
        {modelById(method.model).label}: fitted {whole(fitted)} of {counted(days.length, 'day')}
        {failed > 0 && <span className="doubtful">; {whole(failed)} failed</span>}
      </b>
      <span data-testid="history-inputs">
        {files.length > NAMED_FILES ? counted(files.length, 'file') : listed(files)} ·{' '}
        {describeFitting(method, tuning.limits, tuning.clock)}
      </span>
      {anchoring && <span data-testid="history-anchoring">{anchoring}</span>}
      {outdated && (
        <span className="doubtful">The settings have changed since, and these figures do not follow them.</span>
      )}
    </p>
  );
}

export default function HistoryView(): ReactElement {
  const { days, method, stage } = useHistory();
  const [tenor, setTenor] = useState<Tenor>('1M');
  const quantities = method ? quantitiesOf(method.model, tenor) : [];
  const { reviewed, review, accept, cancel } = useImport(({ origin }) => void fitCorrected(origin));
  const correct = ({ source: { file, options, day }, date }: HistoryDay): void =>
    void review(file, date && date !== day ? onOtherDay(options ?? {}, date) : options);
  const readable = days.filter(({ surface }) => surface);
  return (
    <div className="view stacked" aria-busy={!!stage}>
      <DayOverDay />
      {reviewed && <PreviewDialog {...reviewed} onAccept={accept} onCancel={cancel} />}
      <Panel
        title="History"
        detail="every day marked and fitted"
        tools={days.length > 0 && <Select label="Tenor" value={tenor} choices={TENORS} onChange={setTenor} />}
      >
        <Controls />
        <RunSummary />
        <p className="footnote">
          Take one file of many days, or several files. Each day is marked and fitted with the model, curve, weights,
          limits and clock at the left, without locks or exclusions. Figures by tenor are the marks’, in calendar time.
          Click a day to open it, or to correct one that could not be read.
        </p>
      </Panel>
      {readable.length > 0 && (
        <div className="plots">
          {quantities.slice(0, -UNPLOTTED).map((quantity) => (
            <HistoryChart key={quantity.title} days={readable} quantity={quantity} />
          ))}
        </div>
      )}
      {days.length > 0 && (
        <Panel title="Days" className="days">
          <Table label="Days" columns={columnsOf(quantities, correct)} rows={days} />
        </Panel>
      )}
    </div>
  );
}
