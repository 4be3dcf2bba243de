import { sort } from 'd3-array';
import { type ReactElement, useEffect } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { shallow } from 'zustand/shallow';
import { chooseModel } from '../../../calibration/choice';
import type { Fit } from '../../../calibration/types';
import { ALL_MODELS } from '../../../models/registry';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';
import { bp, counted, fixed, parameterText } from '../../format';
import { useJudgedModels } from '../../hedging/judging';
import { MarketBenchmark, useHedgeColumns } from '../../hedging/model-columns';
import { selectIsLearning } from '../../hedging/selectors';
import { adoptFit, compareModels, comparisonInputs, useComparison } from '../../state/comparison';
import { selectMeter } from '../../state/selectors';
import { useStore } from '../../state/store';
import { ErrorsByExpiry } from '../ErrorsByExpiry';
import { FocusSmile } from '../smiles/FocusSmile';
import { SmileGrid } from '../smiles/SmileGrid';
import { MISFIT_FIGURES, titleOf } from '../../misfit-figures';
import { selectVixInUse } from '../../state/vix';
import { VixErrors } from '../vix/VixErrors';

/** The charts show the model in use and the best of the others, so many in all. */
const DRAWN = 4;

/** From the best fit to the worst. Joint fits come before those to the index alone. */
function useContenders() {
  const inputs = useStore(useShallow(comparisonInputs));
  const meter = useStore(selectMeter);
  const chosen = useStore((state) => state.workspace.method);
  useEffect(() => void compareModels(), [inputs]);
  const judged = useJudgedModels();
  const isLearning = useStore(selectIsLearning);
  const comparison = useComparison();
  const rows = ALL_MODELS.map((model) => {
    const result = shallow(comparison.inputs, inputs) ? comparison.results[model.id] : undefined;
    const misfits = result?.frame && meter(result.frame);
    const hedge = judged?.[model.id];
    const isJudging = isLearning || (!!judged && !hedge);
    return { ...result, model, label: model.label, misfits, hedge, isJudging, chosen: model.id === chosen.model };
  });
  const ranked = sort(
    rows,
    ({ fit }) => fit?.vix?.jointError ?? Infinity,
    ({ misfits }) => misfits?.total.error ?? Infinity,
  );
  const drawn = [...ranked.filter((row) => row.chosen), ...ranked.filter((row) => !row.chosen)].slice(0, DRAWN);
  return ranked.map((row) => ({ ...row, series: drawn.includes(row) ? `series-${drawn.indexOf(row)}` : '' }));
}

type Row = ReturnType<typeof useContenders>[number];

const COLUMNS: Column<Row>[] = [
  {
    title: 'Model',
    text: true,
    cell: ({ label, series }) => <span className={`keyed ${series || 'unkeyed'}`}>{label}</span>,
  },
  ...MISFIT_FIGURES.map((figure): Column<Row> => {
    const sortBy = ({ misfits }: Row): number => misfits?.total[figure.name] ?? NaN;
    return { title: titleOf(figure), sortBy, cell: (row) => figure.format(sortBy(row)) };
  }),
  {
    title: 'Parameters',
    sortBy: ({ model }) => model.parameters.length,
    cell: ({ fit, model }) => <span title={fit && parameterText(fit)}>{model.parameters.length}</span>,
  },
  { title: 'Left out', cell: ({ misfits }) => misfits?.total.counts.unpriced ?? '–' },
  {
    title: 'Switch',
    cell: ({ fit, label, error }) =>
      fit ? (
        <button type="button" aria-label={`Use ${label}`} title={parameterText(fit)} onClick={() => adoptFit(fit)}>
          Use
        </button>
      ) : (
        (error ?? 'Fitting…')
      ),
  },
];

function vixColumn(title: string, name: keyof NonNullable<Fit['vix']>, format: (value: number) => string): Column<Row> {
  const sortBy = ({ fit }: Row): number => fit?.vix?.[name] ?? NaN;
  return { title, sortBy, cell: (row) => format(sortBy(row)) };
}

/** With the VIX, its figures take the place of the index's parts. */
const JOINT_COLUMNS: Column<Row>[] = [
  COLUMNS[0],
  vixColumn('Joint error, bp', 'jointError', bp),
  COLUMNS[1],
  vixColumn('VIX vols, points', 'volError', (vol) => fixed(100 * vol, 1)),
  vixColumn('VIX futures', 'futureError', (points) => fixed(points, 2)),
  ...COLUMNS.slice(MISFIT_FIGURES.length),
];

function Advice({ rows }: { rows: readonly Row[] }): ReactElement {
  const waiting = rows.filter(({ fit, error }) => !fit && !error).length;
  const candidates = rows.flatMap(({ misfits, fit, ...row }) =>
    misfits && fit ? { ...row, fit, misfit: misfits.total, vix: fit.vix } : [],
  );
  const judging = rows.filter(({ isJudging }) => isJudging).length;
  const choice = waiting + judging === 0 ? chooseModel(candidates) : undefined;
  const status =
    waiting > 0
      ? `Fitting ${counted(waiting, 'more model')}…`
      : judging > 0
        ? `Trying the hedges of ${counted(judging, 'more model')} on the history…`
        : 'No model could be fitted.';
  return (
    <p className="advice">
      <span data-testid="advice">{choice?.reason ?? status}</span>
      {choice && (
        <button
          type="button"
          className="primary"
          disabled={choice.chosen.chosen}
          onClick={() => adoptFit(choice.chosen.fit)}
        >
          {choice.chosen.chosen ? 'In use' : 'Use it'}
        </button>
      )}
    </p>
  );
}

/** Opening this view fits every model. */
export default function CompareView(): ReactElement {
  const rows = useContenders();
  const hedgeColumns = useHedgeColumns(rows);
  const vixExpiries = useStore(selectVixInUse)?.slices.map(({ T }) => T) ?? [];
  const hasVix = vixExpiries.length > 0;
  // The columns about hedges take the room of those that split the fit error.
  const kept = (hasVix ? JOINT_COLUMNS : COLUMNS).filter(
    ({ title }) => hedgeColumns.length === 0 || !/^(Near|In the wings|VIX futures)/.test(title),
  );
  const columns = kept.toSpliced(2, 0, ...hedgeColumns);
  // The chosen model is drawn last, and so has the residuals.
  const fitted = rows.flatMap(({ frame, misfits, ...row }) =>
    frame && misfits && row.series ? { ...row, frame, misfits } : [],
  );
  const series = fitted.toSorted((a, b) => Number(a.chosen) - Number(b.chosen));
  return (
    <div
      className="view compare-view"
      aria-busy={rows.some(({ fit, error, isJudging }) => isJudging || (!fit && !error))}
    >
      <Panel
        title="Models"
        detail={
          hasVix
            ? 'best first, without locks; those with no joint error fit the index alone'
            : 'best first, each fitted to the same quotes without locks'
        }
      >
        <Advice rows={rows} />
        <MarketBenchmark />
        <Table label="Models" columns={columns} rows={rows} />
      </Panel>
      <Panel title="Fit error by expiry" detail="bp" plot>
        <ErrorsByExpiry
          label="Fit error by expiry"
          lines={fitted.map((row) => ({ ...row, errors: row.misfits.byExpiry.map(({ error }) => error) }))}
        />
        {hasVix && (
          <VixErrors
            expiries={vixExpiries}
            lines={series.flatMap(({ vixErrors, ...row }) => (vixErrors ? { ...row, errors: vixErrors } : []))}
          />
        )}
      </Panel>
      <FocusSmile series={series} />
      <SmileGrid series={series} />
    </div>
  );
}
