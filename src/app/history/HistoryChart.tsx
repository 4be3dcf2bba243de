import type { ReactElement } from 'react';
import type { FittedDay } from '../../timeline/days';
import { Chart } from '../chart/Chart';
import { Line, Markers } from '../chart/marks';
import { Pointer } from '../chart/Pointer';
import { type AxisStyle, extent, padded } from '../chart/scales';
import { Panel } from '../controls/Panel';
import { shortDate } from '../format';
import { type HistoryDay, openDay } from './history-state';

/** A number that is followed through time. */
export interface Quantity {
  readonly title: string;
  /** NaN for a day that has none. */
  value(day: FittedDay): number;
  format(value: number): string;
  readonly axis?: AxisStyle;
  readonly series: 'marks' | 'model';
}

const DAY_MS = 86_400_000;
const TICKS = 4;
/** Beyond this many days, dots would hide the line. */
const MAX_DOTS = 120;

export const nameOf = ({ date, file }: FittedDay): string => (date ? shortDate(date) : file);

/** Against the date, or against the order of the files where some have none. */
export function HistoryChart({ days, quantity }: { days: readonly HistoryDay[]; quantity: Quantity }): ReactElement {
  const { title, value, format, axis, series } = quantity;
  const isDated = days.every(({ date }) => date);
  const xs = days.map(({ date }, i) => (isDated ? Date.parse(date!) / DAY_MS : i + 1));
  const ys = days.map(value);
  const [first, last] = extent(xs);
  const margin = Math.max(0.5, 0.02 * (last - first));
  const xStyle: AxisStyle = {
    ticks: Array.from({ length: TICKS }, (_, i) => Math.round(first + ((i + 0.5) * (last - first)) / TICKS)),
    format: (x) => (isDated ? shortDate(new Date(x * DAY_MS).toISOString()) : `#${x}`),
  };
  return (
    <Panel title={title} plot>
      <Chart
        label={`${title} by day`}
        x={[first - margin, last + margin]}
        y={padded(extent(ys))}
        {...{ xStyle, yStyle: axis }}
      >
        <Line xs={xs} ys={ys} series={series} />
        {days.length <= MAX_DOTS && <Markers xs={xs} ys={ys} series={series} />}
        <Pointer
          xs={xs}
          ys={ys}
          onClick={(i) => openDay(days[i])}
          tip={(i) => ({
            title: nameOf(days[i]),
            rows: [[title, format(ys[i])]],
          })}
        />
      </Chart>
    </Panel>
  );
}
