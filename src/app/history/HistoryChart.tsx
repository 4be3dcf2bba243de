import type { ReactElement } from 'react';
import { Line, Markers } from '../chart/marks';
import { type AxisStyle, extent, padded } from '../chart/scales';
import { Panel } from '../controls/Panel';
import { DayChart, type DayLine } from './DayChart';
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

/** Beyond this many days, dots would hide the line. */
const MAX_DOTS = 120;

interface Props {
  readonly days: readonly HistoryDay[];
  readonly quantity: Quantity;
  /** Another line on the same axes, such as the realised vol beside the implied. */
  readonly beside?: DayLine;
}

export function HistoryChart({ days, quantity, beside }: Props): ReactElement {
  const { title, value, isExtrapolated, axis, series } = quantity;
  const ys = days.map(value);
  const quoted = ys.map((y, i) => (isExtrapolated?.(days[i]) ? NaN : y));
  const hasBeyond = days.some((day, i) => isExtrapolated?.(day) && Number.isFinite(ys[i]));
  const line: DayLine = { label: title, series, ys: quoted, text: (i) => textOf(quantity, days[i]) };
  return (
    <Panel title={title} detail={hasBeyond && 'dotted where extrapolated'} plot>
      <DayChart
        label={`${title} by day`}
        days={days}
        lines={beside ? [line, beside] : [line]}
        y={padded(extent(ys, beside?.ys))}
        yStyle={axis}
      >
        {(xs) => (
          <>
            {hasBeyond && <Line xs={xs} ys={ys} series={`${series} extrapolated`} />}
            {days.length <= MAX_DOTS && <Markers xs={xs} ys={quoted} series={series} />}
          </>
        )}
      </DayChart>
    </Panel>
  );
}
