/** The skew-stickiness ratio that the history has realised: by tenor, through time, and move by move. */
import { type ReactElement, useCallback, useMemo } from 'react';
import type { MoveTenor } from '../../dynamics/moves';
import { ratioPath, type RealisedRatio, ruleRatios } from '../../dynamics/ratios';
import { clockTime } from '../../market/clock';
import { instantOf } from '../../timeline/snapshot';
import { Chart } from '../chart/Chart';
import { Legend } from '../chart/Legend';
import { Band, Bars, Line, Markers } from '../chart/marks';
import { Pointer } from '../chart/Pointer';
import { type AxisStyle, type Domain, extent, LOG_TIME_AXIS, padded, PERCENT_AXIS } from '../chart/scales';
import { Panel } from '../controls/Panel';
import { type Column, Table } from '../controls/Table';
import { fixed, percent, plain, points, signed, whole } from '../format';
import { DayChart } from '../history/DayChart';
import { useJob, useSettled } from '../state/hooks';
import { checker } from '../state/engines';
import { selectClock, selectMarket, selectMarks } from '../state/snapshot';
import { useStore } from '../state/store';
import { snapshotLabels } from '../workspace/labels';
import { runHedging } from './run';
import { selectLearned, selectMoves, selectPast, selectRealised } from './selectors';
import { ratioText } from './text';

/** The axis holds sticky strike and local vol, for scale, and what lies further out than these is left off it. */
const AXIS = { holds: [1, 2], most: [-2, 5] };

function ratioDomain(...ratios: (readonly number[])[]): Domain {
  const [low, high] = extent(AXIS.holds, ...ratios);
  return padded([Math.max(low, AXIS.most[0]), Math.min(high, AXIS.most[1])]);
}

const lowsOf = (ratios: readonly RealisedRatio[]): number[] => ratios.map(({ ratio, error }) => ratio - error);
const highsOf = (ratios: readonly RealisedRatio[]): number[] => ratios.map(({ ratio, error }) => ratio + error);

interface TenorRow extends RealisedRatio {
  readonly learned: number;
  readonly model: number;
}

function useTenorRows(): TenorRow[] {
  const realised = useStore(selectRealised);
  const { weights } = useStore(selectLearned);
  const marks = useStore(selectMarks);
  const market = useStore(selectMarket);
  const clock = useStore(selectClock);
  const setting = useSettled(({ workspace }) => (workspace.fitStatus === 'due' ? undefined : workspace.setting));
  const ofModel = useJob(
    useCallback(async () => {
      const terms = realised.map(({ T }) => T).map(clockTime(market, clock));
      return setting && runHedging(checker, 'ratios', setting, terms);
    }, [setting, realised, market, clock]),
  );
  const tenors = realised.map(({ tenor }) => tenor);
  const learned = marks ? ruleRatios(weights, marks, tenors) : [];
  const modelled = (!ofModel.pending && ofModel.value) || [];
  return realised.map((ratio, i) => ({ ...ratio, learned: learned[i] ?? NaN, model: modelled[i] ?? NaN }));
}

const COLUMNS: Column<TenorRow>[] = [
  { title: 'Tenor', text: true, cell: ({ tenor }) => tenor },
  { title: 'Realised', cell: ratioText },
  { title: 'Moves', cell: ({ moves }) => whole(moves) },
  { title: 'Learned rule', cell: ({ learned }) => fixed(learned, 2) },
  { title: 'Model', cell: ({ model }) => fixed(model, 2) },
];

export function RatiosByTenor(): ReactElement {
  const rows = useTenorRows();
  const xs = rows.map(({ T }) => T);
  const [realised, learned, modelled] = (['ratio', 'learned', 'model'] as const).map((name) =>
    rows.map((row) => row[name]),
  );
  return (
    <>
      <Panel title="Ratio by tenor" detail="with one standard error" plot>
        <Legend
          items={[
            { series: 'marks', mark: 'bar', label: 'Realised' },
            { series: 'series-2', label: 'Learned rule' },
            { series: 'model', label: 'Model' },
          ]}
        />
        <Chart
          label="Skew-stickiness ratio by tenor"
          x={padded(extent(xs), 0.06, 'log')}
          y={ratioDomain(lowsOf(rows), highsOf(rows), learned, modelled)}
          xStyle={LOG_TIME_AXIS}
        >
          <Line xs={xs} ys={modelled} series="model" />
          <Line xs={xs} ys={learned} series="series-2" />
          <Bars xs={xs} lows={lowsOf(rows)} highs={highsOf(rows)} series="marks" />
          <Markers xs={xs} ys={realised} series="marks" />
          <Pointer
            xs={xs}
            ys={realised}
            tip={(i) => ({ title: rows[i].tenor, rows: [['Realised', ratioText(rows[i])]] })}
          />
        </Chart>
      </Panel>
      <Panel title="Ratios" detail="1 is sticky strike">
        <Table label="Ratios" columns={COLUMNS} rows={rows} />
      </Panel>
    </>
  );
}

export function RatioPath({ tenor }: { tenor: MoveTenor }): ReactElement {
  const past = useStore(selectPast);
  const moves = useStore(selectMoves);
  const days = useMemo(() => snapshotLabels(past).map((label, i) => ({ label, instant: instantOf(past[i]) })), [past]);
  const path = useMemo(() => ratioPath(moves, tenor), [moves, tenor]);
  const ys = path.map(({ ratio }) => ratio);
  return (
    <Panel title={`Ratio through time, ${tenor}`} detail="as known on each day" plot>
      <DayChart
        label="Skew-stickiness ratio by day"
        days={days}
        lines={[{ label: 'Realised', series: 'marks', ys, text: (i) => ratioText(path[i]) }]}
        y={ratioDomain(ys, lowsOf(path.slice(-1)), highsOf(path.slice(-1)))}
      >
        {(xs) => <Band xs={xs} lows={lowsOf(path)} highs={highsOf(path)} series="marks" />}
      </DayChart>
    </Panel>
  );
}

const POINTS_AXIS: AxisStyle = { format: (vol) => plain(100 * vol) };

/** The evidence: a flat cloud is sticky strike. */
export function MoveScatter({ tenor }: { tenor: MoveTenor }): ReactElement {
  const past = useStore(selectPast);
  const labels = useMemo(() => snapshotLabels(past), [past]);
  const seen = useStore(selectMoves).flatMap((move, i) => {
    const option = move?.options.find((each) => each.tenor === tenor && each.deviations === 0);
    return option ? { label: labels[i], spot: Math.expm1(move!.spotMove), vol: option.volChange } : [];
  });
  const xs = seen.map(({ spot }) => spot);
  const ys = seen.map(({ vol }) => vol);
  return (
    <Panel title={`Moves, ${tenor}`} detail="vol points at the strike that was at the money" plot>
      <Chart
        label="Change in vol against the spot’s move"
        caption="The spot’s move"
        x={padded(extent(xs))}
        y={padded(extent(ys))}
        xStyle={PERCENT_AXIS}
        yStyle={POINTS_AXIS}
      >
        <Markers xs={xs} ys={ys} series="marks" />
        <Pointer
          xs={xs}
          ys={ys}
          tip={(i) => ({
            title: seen[i].label,
            rows: [
              ['Spot', signed(percent(xs[i]))],
              ['Vol', points(ys[i])],
            ],
          })}
        />
      </Chart>
    </Panel>
  );
}
