import type { ReactElement } from 'react';
import { Chart } from '../chart/Chart';
import { Legend } from '../chart/Legend';
import { Line, Markers } from '../chart/marks';
import { Pointer } from '../chart/Pointer';
import { type AxisStyle, BP_AXIS, extent, LOG_TIME_AXIS, padded } from '../chart/scales';
import { bp, expiryLabel } from '../format';
import { focusExpiry } from '../state/actions';
import { selectShownMarket } from '../state/selectors';
import { useStore } from '../state/store';

export interface ErrorSeries {
  readonly series: string;
  readonly label: string;
  /** A vol error for each expiry of the shown market. */
  readonly errors: readonly number[];
}

const LOG_BP_AXIS: AxisStyle = { ...BP_AXIS, scale: 'log' };

export function ErrorsByExpiry({ label, lines }: { label: string; lines: readonly ErrorSeries[] }): ReactElement {
  const { slices } = useStore(selectShownMarket);
  const xs = slices.map(({ T }) => T);
  const y = padded(extent(lines.flatMap(({ errors }) => errors.filter((error) => error > 0))), 0.08, 'log');
  return (
    <>
      <Legend items={lines} />
      <Chart label={label} x={padded(extent(xs), 0.04, 'log')} y={y} xStyle={LOG_TIME_AXIS} yStyle={LOG_BP_AXIS}>
        {lines.map(({ series, errors }) => (
          <g key={series}>
            <Line xs={xs} ys={errors} series={series} />
            <Markers xs={xs} ys={errors} series={series} />
          </g>
        ))}
        <Pointer
          xs={xs}
          ys={lines[0]?.errors ?? []}
          onClick={focusExpiry}
          tip={(i) => ({
            title: expiryLabel(slices[i]),
            rows: lines.map(({ label, errors }) => [label, `${bp(errors[i])} bp`]),
          })}
        />
      </Chart>
    </>
  );
}
