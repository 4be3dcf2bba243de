import type { ReactElement } from 'react';
import { DAY_MS } from '../../market/days';
import { Chart } from '../chart/Chart';
import { Line, Markers, Rule } from '../chart/marks';
import { Pointer } from '../chart/Pointer';
import { type AxisStyle, extent, padded } from '../chart/scales';
import { Panel } from '../controls/Panel';
import { shortDate } from '../format';
import { useStore } from '../state/store';
import { openSnapshotAt } from '../state/timeline';
import type { HistoryDay } from './days';

/** A number that is followed through time. */
export interface Quantity {
  readonly title: string;
  /** NaN for a day that has none. */
  value(day: HistoryDay): number;
  format(value: number): string;
  /** Whether the day's value lies beyond its quotes. */
  isExtrapolated?(day: HistoryDay): boolean;
  readonly axis?: AxisStyle;
  readonly series: 'marks' | 'model';
}

export const textOf = ({ value, format, isExtrapolated }: Quantity, day: HistoryDay): string =>
  format(value(day)) + (isExtrapolated?.(day) ? '*' : '');

const TICKS = 4;
/** Beyond this many days, dots would hide the line. */
const MAX_DOTS = 120;
/** Over fewer days than this, the axis names snapshots and not dates. */
const FEW_DAYS = 4;

/** Against the time, or against the order of the snapshots where they span few days or some have no date. */
export function HistoryChart({ days, quantity }: { days: readonly HistoryDay[]; quantity: Quantity }): ReactElement {
  const { title, value, isExtrapolated, axis, series } = quantity;
  const open = useStore((state) => state.workspace.open);
  const isByDate = days.at(-1)!.instant - days[0].instant >= FEW_DAYS * DAY_MS;
  const xs = days.map(({ instant }, i) => (isByDate ? instant / DAY_MS : i));
  const ys = days.map(value);
  const quoted = ys.map((y, i) => (isExtrapolated?.(days[i]) ? NaN : y));
  const beyond = ys.map((y, i) => (isExtrapolated?.(days[i]) ? y : NaN));
  const hasBeyond = beyond.some(Number.isFinite);
  const [first, last] = extent(xs);
  const margin = Math.max(0.5, 0.02 * (last - first));
  const ticks = Array.from({ length: TICKS }, (_, i) => Math.round(first + ((i + 0.5) * (last - first)) / TICKS));
  const xStyle: AxisStyle = {
    ticks: [...new Set(ticks)],
    format: (x) => (isByDate ? shortDate(new Date(x * DAY_MS).toISOString()) : days[x].label),
  };
  return (
    <Panel title={title} detail={hasBeyond && 'dotted where extrapolated'} plot>
      <Chart
        label={`${title} by day`}
        x={[first - margin, last + margin]}
        y={padded(extent(ys))}
        xStyle={xStyle}
        yStyle={axis}
      >
        <Rule at={xs[days.findIndex(({ index }) => index === open)] ?? NaN} />
        {hasBeyond && <Line xs={xs} ys={ys} series={`${series} extrapolated`} />}
        <Line xs={xs} ys={quoted} series={series} />
        {days.length <= MAX_DOTS && <Markers xs={xs} ys={quoted} series={series} />}
        <Pointer
          xs={xs}
          ys={ys}
          onClick={(i) => openSnapshotAt(days[i].index)}
          tip={(i) => ({ title: days[i].label, rows: [[title, textOf(quantity, days[i])]] })}
        />
      </Chart>
    </Panel>
  );
}
