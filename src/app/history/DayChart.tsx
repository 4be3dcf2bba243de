import { max, range } from 'd3-array';
import type { ReactElement, ReactNode } from 'react';
import { DAY_MS } from '../../market/days';
import { Chart } from '../chart/Chart';
import { Legend } from '../chart/Legend';
import { Line, Rule } from '../chart/marks';
import { Pointer } from '../chart/Pointer';
import { type AxisStyle, type Domain, extent, padded } from '../chart/scales';
import { shortDate } from '../format';
import { useStore } from '../state/store';
import { openSnapshotAt } from '../state/timeline';

export interface ChartDay {
  readonly label: string;
  /** In milliseconds since 1970, or NaN. */
  readonly instant: number;
  /** Its place in the timeline. A click then opens it. */
  readonly index?: number;
}

export interface DayLine {
  readonly label: string;
  readonly series: string;
  /** In step with the days. */
  readonly ys: readonly number[];
  /** A day's value as the tip shows it. */
  text(day: number): string;
}

interface Props {
  readonly label: string;
  readonly days: readonly ChartDay[];
  /** Several get a legend. */
  readonly lines: readonly DayLine[];
  /** By default it holds the lines. */
  readonly y?: Domain;
  readonly yStyle?: AxisStyle;
  /** Further marks, given the days' places along the axis. */
  readonly children?: (xs: readonly number[]) => ReactNode;
}

const TICKS = 4;
/** Over fewer days than this, the axis names snapshots and not dates. */
const FEW_DAYS = 4;

/** Nothing is known of what happened in a gap of more days than this, so no line crosses it. */
const LONGEST_GAP = 35;

/**
 * Lines against the time. They are against the order of the snapshots where those span few days, where some have no date,
 * or where one long gap would take up most of the chart.
 */
export function DayChart({ label, days, lines, y, yStyle, children }: Props): ReactElement {
  const open = useStore((state) => state.workspace.open);
  const span = (days.at(-1)!.instant - days[0].instant) / DAY_MS;
  const gaps = days.map(({ instant }, i) => (instant - days[Math.max(0, i - 1)].instant) / DAY_MS);
  const isByDate = span >= FEW_DAYS && max(gaps)! <= Math.max(LONGEST_GAP, span / 2);
  const joined = range(days.length).flatMap((i) => (gaps[i] > LONGEST_GAP ? [NaN, i] : i));
  const broken = (values: readonly number[]): number[] => joined.map((i) => values[i] ?? NaN);
  const xs = days.map(({ instant }, i) => (isByDate ? instant / DAY_MS : i));
  const [first, last] = extent(xs);
  const margin = Math.max(0.5, 0.02 * (last - first));
  // Ticks lie whole days from the first snapshot, so that a date stands under its own close.
  const ticks = range(TICKS).map((i) => first + Math.round(((i + 0.5) * (last - first)) / TICKS));
  const xStyle: AxisStyle = {
    ticks: [...new Set(ticks)],
    format: (x) => (isByDate ? shortDate(new Date(x * DAY_MS).toISOString()) : days[x].label),
  };
  const shown = y ?? padded(extent(...lines.map(({ ys }) => ys)));
  // A day without a value can still be pointed at.
  const pointed = lines[0].ys.map((value) => (Number.isFinite(value) ? value : shown[0]));
  return (
    <>
      {lines.length > 1 && <Legend items={lines} />}
      <Chart label={label} x={[first - margin, last + margin]} y={shown} xStyle={xStyle} yStyle={yStyle}>
        <Rule at={xs[days.findIndex(({ index }) => index === open)] ?? NaN} />
        {children?.(xs)}
        {lines.map(({ series, ys }) => (
          <Line key={series} xs={broken(xs)} ys={broken(ys)} series={series} />
        ))}
        <Pointer
          xs={xs}
          ys={pointed}
          onClick={days[0].index === undefined ? undefined : (i) => openSnapshotAt(days[i].index!)}
          tip={(i) => ({ title: days[i].label, rows: lines.map((line) => [line.label, line.text(i)]) })}
        />
      </Chart>
    </>
  );
}
