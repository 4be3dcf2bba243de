import { extent } from 'd3-array';
import { memo, type ReactElement, useEffect, useMemo } from 'react';
import { describePosition } from '../../../book/describe';
import { ALL_MODELS, MODELS, modelById } from '../../../models/registry';
import { type Setting, settingOf } from '../../../models/setting';
import { PERCENT_AXIS } from '../../chart/scales';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';
import { plain, withError } from '../../format';
import { compareModels, useComparison } from '../../state/comparison';
import { selectFitSurface } from '../../state/selectors';
import { useStore } from '../../state/store';
import type { Held } from '../jobs';
import { LinesChart } from '../LinesChart';
import { Refining } from '../positions/Refining';
import { selectHeld } from '../selectors';
import { usePathJob } from '../usePathJob';

/** Each model's own fit to the quotes in use, once all are there. A model that cannot be fitted is left out. */
function useFits(): Setting[] | undefined {
  const [surface, method] = [useStore(selectFitSurface), useStore((state) => state.workspace.method)];
  useEffect(() => void compareModels(), [surface, method]);
  const results = useComparison((state) =>
    state.surface === surface && ALL_MODELS.every(({ id }) => state.results[id]) ? state.results : undefined,
  );
  return useMemo(() => results && MODELS.flatMap(({ id }) => results[id].fit ?? []).map(settingOf), [results]);
}

export const ModelRisk = memo(function ModelRisk(): ReactElement {
  const fits = useFits();
  const held = useStore(selectHeld);
  const job = usePathJob(
    'modelRisk',
    useMemo((): [Setting[], Held] | undefined => fits && [fits, held], [fits, held]),
  );
  const results = job.value ?? [];
  const labels = results.map(({ model }) => (model ? modelById(model).label : 'Local vol'));
  const rangeOf = (i: number): number => {
    const [low = NaN, high = NaN] = extent(results, ({ values }) => values[i].value);
    return job.done === 1 ? high - low : NaN;
  };
  const [{ values = [], forwardSmile } = {}] = results;
  const columns: Column<number>[] = [
    { title: 'Row', cell: (i) => values[i].row },
    {
      title: 'Position',
      text: true,
      cell: (i) => (
        <span className="description">{describePosition(job.answers!.args[1].positions[values[i].row - 1])}</span>
      ),
    },
    { title: 'Range', cell: (i) => <b>{plain(rangeOf(i), 2)}</b> },
    ...results.map(({ values }, model): Column<number> => ({
      title: labels[model],
      cell: (i) => <span className="with-error">{withError(values[i].value, values[i].error)}</span>,
    })),
  ];
  const isBusy = !fits || job.isStale;
  return (
    <>
      <Panel
        title="Model risk"
        detail="the price of one unit, with each model fitted and then held to the marks"
        tools={<Refining job={job} label="Valuing under each model" />}
        busy={isBusy}
      >
        {values.length > 0 && <Table label="Model risk" columns={columns} rows={[...values.keys()]} />}
        <p className="footnote">
          {job.error ??
            'The range between the models is an exotic’s model risk. Calls and puts have none, as every model reprices them.'}
        </p>
      </Panel>
      <Panel
        title="Forward smiles"
        detail="of the return from three months on to six"
        busy={isBusy}
        className="with-chart"
        plot
      >
        <LinesChart
          label="Forward smiles"
          caption="By K/F"
          xs={forwardSmile?.logMoneyness.map(Math.exp) ?? []}
          lines={results.map((result, i) => ({ label: labels[i], ys: result.forwardSmile.vols }))}
          xStyle={PERCENT_AXIS}
          yStyle={PERCENT_AXIS}
        />
      </Panel>
    </>
  );
});
