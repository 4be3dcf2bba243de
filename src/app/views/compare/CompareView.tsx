import { sort } from 'd3-array';
import { type ReactElement, useEffect } from 'react';
import { chooseModel } from '../../../calibration/choice';
import { ALL_MODELS } from '../../../models/registry';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';
import { counted, fixed, parameterText } from '../../format';
import { useJudgedModels } from '../../hedging/judging';
import { MarketBenchmark, useHedgeColumns } from '../../hedging/model-columns';
import { selectIsLearning } from '../../hedging/selectors';
import { adoptFit, compareModels, useComparison } from '../../state/comparison';
import { selectFitSurface, selectMeter } from '../../state/selectors';
import { useStore } from '../../state/store';
import { ratiosFor } from '../../workspace/fits';
import { ErrorsByExpiry } from '../ErrorsByExpiry';
import { FocusSmile } from '../smiles/FocusSmile';
import { SmileGrid } from '../smiles/SmileGrid';
import { MISFIT_FIGURES, titleOf } from '../../misfit-figures';
import { selectSnapshot } from '../../state/snapshot';

/** The charts show the model in use and the best of the others, so many in all. */
const DRAWN = 4;

/** From the best fit to the worst. */
function useContenders() {
  const surface = useStore(selectFitSurface);
  const meter = useStore(selectMeter);
  const chosen = useStore((state) => state.workspace.method);
  const held = useStore((state) => ratiosFor(state.workspace, selectSnapshot(state)));
  useEffect(() => void compareModels(), [surface, chosen.curve, chosen.weights, held]);
  const judged = useJudgedModels();
  const isLearning = useStore(selectIsLearning);
  const comparison = useComparison();
  const rows = ALL_MODELS.map((model) => {
    const result =
      comparison.surface === surface && comparison.ratios === held ? comparison.results[model.id] : undefined;
    const misfits = result?.frame && meter(result.frame);
    const hedge = judged?.[model.id];
    const isJudging = isLearning || (!!judged && !hedge);
    return { ...result, model, label: model.label, misfits, hedge, isJudging, chosen: model.id === chosen.model };
  });
  const ranked = sort(rows, ({ misfits }) => misfits?.total.error ?? Infinity);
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
  { title: 'ms', cell: ({ fit }) => fixed(fit?.elapsedMs ?? NaN, 0) },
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

function Advice({ rows }: { rows: readonly Row[] }): ReactElement {
  const waiting = rows.filter(({ fit, error }) => !fit && !error).length;
  const candidates = rows.flatMap(({ misfits, fit, ...row }) =>
    misfits && fit ? { ...row, fit, misfit: misfits.total } : [],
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
  const hasVix = useStore((state) => !!selectSnapshot(state).vix);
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
        detail={`best first, each fitted to ${hasVix ? 'the index alone' : 'the same quotes'} without locks`}
      >
        <Advice rows={rows} />
        <MarketBenchmark />
        <Table label="Models" columns={COLUMNS.toSpliced(2, 0, ...hedgeColumns)} rows={rows} />
      </Panel>
      <Panel title="Fit error by expiry" detail="bp" plot>
        <ErrorsByExpiry
          label="Fit error by expiry"
          lines={fitted.map((row) => ({ ...row, errors: row.misfits.byExpiry.map(({ error }) => error) }))}
        />
      </Panel>
      <FocusSmile series={series} />
      <SmileGrid series={series} />
    </div>
  );
}
