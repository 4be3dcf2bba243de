import { type ReactElement, useState } from 'react';
import { create } from 'zustand';
import { type Tenor, TENOR_DAYS } from '../../analytics/tenors';
import { flagMessages } from '../../calibration/report/flag-messages';
import { toCsv } from '../../export/csv';
import { modelById } from '../../models/registry';
import { anchoringOf, historyTable, TABLE_TENORS } from '../../timeline/table';
import { type AxisStyle, BP_AXIS, PERCENT_AXIS } from '../chart/scales';
import { Segmented, Select } from '../controls/choices';
import { Panel } from '../controls/Panel';
import { type Column, Table } from '../controls/Table';
import { runExport } from '../export/run';
import { counted, percent, plain, significant, whole } from '../format';
import { BacktestPage } from '../hedging/BacktestPage';
import { MovesPage } from '../hedging/MovesPage';
import { MISFIT_FIGURES, titleOf } from '../misfit-figures';
import { setAnchor } from '../state/actions';
import { fitAll, stopFitAll, useFitAll } from '../state/fit-all';
import { setState, useStore } from '../state/store';
import { openSnapshotAt } from '../state/timeline';
import { TENOR_FIGURES } from '../views/TenorTable';
import { describeFitting } from '../workspace/labels';
import { Context } from './Context';
import { DayOverDay } from './DayOverDay';
import { type HistoryDay, useDays, withTenors } from './days';
import './history.css';
import { HistoryChart, type Quantity, textOf } from './HistoryChart';

const POINTS_AXIS: AxisStyle = { format: (vol) => plain(100 * vol) };
const PLOTTED = ['atm', 'swap', 'riskReversal25', 'butterfly25'] as const;
const TENORS = Object.fromEntries(Object.keys(TENOR_DAYS).map((tenor) => [tenor, tenor])) as Record<Tenor, string>;

function marksQuantities(tenor: Tenor): Quantity[] {
  const figuresOf = ({ tenors }: HistoryDay) => tenors?.find((figures) => figures.tenor === tenor);
  return PLOTTED.map((name) => {
    const { title, format } = TENOR_FIGURES[name];
    return {
      title: `${title}, ${tenor}`,
      value: (day) => figuresOf(day)?.[name] ?? NaN,
      isExtrapolated: (day) => !!figuresOf(day)?.extrapolated?.includes(name),
      format,
      axis: format === percent ? PERCENT_AXIS : POINTS_AXIS,
      series: 'marks',
    };
  });
}

const parameterQuantities = (model: string): Quantity[] =>
  modelById(model).parameters.map(({ name, symbol }) => ({
    title: symbol,
    value: ({ fit }) => fit?.params[name] ?? NaN,
    format: significant,
    series: 'model',
  }));

const ERRORS = MISFIT_FIGURES.map((figure): Quantity => ({
  title: titleOf(figure),
  value: ({ fit }) => fit?.misfit?.[figure.name] ?? NaN,
  format: figure.format,
  axis: figure.unit ? BP_AXIS : PERCENT_AXIS,
  series: 'model',
}));

function showSmiles(index: number): void {
  openSnapshotAt(index);
  setState({ tab: 'smiles' });
}

function columnsOf(quantities: readonly Quantity[]): Column<HistoryDay>[] {
  return [
    {
      title: 'Day',
      text: true,
      cell: ({ index, name, label }) => (
        <button type="button" className="link" title={`Open this day of ${name}`} onClick={() => showSmiles(index)}>
          {label}
        </button>
      ),
    },
    ...quantities.map((quantity): Column<HistoryDay> => ({
      title: quantity.title,
      sortBy: quantity.value,
      cell: (day) => textOf(quantity, day),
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

function Controls({ days }: { days: readonly HistoryDay[] }): ReactElement {
  const isRunning = useFitAll(({ engines }) => !!engines);
  const isAnchored = useStore((state) => state.workspace.anchorTo === 'previous');
  const finished = days.filter(({ fit, problem }) => fit || problem).length;
  const exportTable = (): Promise<void> =>
    runExport(async ({ download }) => {
      const table = historyTable(await withTenors(days, TABLE_TENORS));
      download('-history.csv', toCsv(table), 'text/csv', days[0].name);
    });
  return (
    <div className="controls">
      {isRunning ? (
        <>
          <progress aria-label="History" value={finished / days.length} />
          <button type="button" onClick={stopFitAll}>
            Stop
          </button>
        </>
      ) : (
        <button type="button" className="primary" disabled={finished === days.length} onClick={fitAll}>
          Fit all {whole(days.length)} snapshots
        </button>
      )}
      <label
        className="check"
        title="Keeps each day’s parameters near the day before’s, unless the quotes call for a move"
      >
        <input type="checkbox" checked={isAnchored} onChange={() => setAnchor(isAnchored ? undefined : 'previous')} />
        Anchor each day to the one before
      </label>
      <button type="button" onClick={exportTable}>
        Export CSV
      </button>
    </div>
  );
}

function Summary({ days }: { days: readonly HistoryDay[] }): ReactElement {
  const method = useStore((state) => state.workspace.method);
  const range = useStore((state) => state.workspace.range);
  const clock = useStore((state) => state.workspace.clock);
  const fitted = days.filter(({ fit }) => fit).length;
  const failed = days.filter(({ problem }) => problem).length;
  const anchoring = anchoringOf(days);
  return (
    <p className="run-summary">
      <b data-testid="history-status">
        {modelById(method.model).label}: fitted {whole(fitted)} of {counted(days.length, 'snapshot')}
        {failed > 0 && <span className="doubtful">; {whole(failed)} failed</span>}
      </b>
      <span data-testid="history-inputs">{describeFitting(method, range, clock)}</span>
      {anchoring && <span data-testid="history-anchoring">{anchoring}</span>}
    </p>
  );
}

function ThroughTime(): ReactElement {
  const [tenor, setTenor] = useState<Tenor>('1M');
  const { days, isBusy } = useDays(tenor);
  const model = useStore((state) => state.workspace.method.model);
  const ofMarks = marksQuantities(tenor);
  const ys = days.map(({ realisedVol = NaN }) => realisedVol);
  const realised = ys.some(Number.isFinite)
    ? { label: `Realised over the past ${tenor}`, series: 'series-4', ys, text: (i: number) => percent(ys[i]) }
    : undefined;
  const parameters = parameterQuantities(model);
  const hasFits = days.filter(({ fit }) => fit).length > 1;
  const isRunning = useFitAll(({ engines }) => !!engines);
  return (
    <>
      <Panel
        title="History"
        detail="the marks’ figures are in calendar time, and starred where extrapolated"
        tools={<Select label="Tenor" value={tenor} choices={TENORS} onChange={setTenor} />}
      >
        <Context days={days} tenor={tenor} />
        <Controls days={days} />
        <Summary days={days} />
      </Panel>
      <div className="plots" aria-busy={isBusy || isRunning}>
        {[...ofMarks, ...(hasFits ? [...parameters, ERRORS[0]] : [])].map((quantity) => (
          <HistoryChart
            key={quantity.title}
            days={days}
            quantity={quantity}
            beside={quantity === ofMarks[0] ? realised : undefined}
          />
        ))}
      </div>
      <Panel title="Days" className="days">
        <Table label="Days" columns={columnsOf([...ofMarks, ...parameters, ...ERRORS])} rows={days} />
      </Panel>
    </>
  );
}

const PAGES = { days: 'Days', moves: 'Smile moves', backtest: 'Back-test' };
const usePage = create<{ page: keyof typeof PAGES }>(() => ({ page: 'days' }));

function DaysPage(): ReactElement {
  const hasDays = useStore((state) => state.workspace.timeline.length > 1);
  return (
    <>
      <DayOverDay />
      {hasDays && <ThroughTime />}
    </>
  );
}

export default function HistoryView(): ReactElement {
  const { page } = usePage();
  return (
    <div className="view stacked">
      <nav aria-label="History">
        <Segmented label="History page" value={page} choices={PAGES} onChange={(page) => usePage.setState({ page })} />
      </nav>
      {page === 'days' && <DaysPage />}
      {page === 'moves' && <MovesPage />}
      {page === 'backtest' && <BacktestPage />}
    </div>
  );
}
