import type { ReactElement } from 'react';
import { Chart } from '../../chart/Chart';
import { Line, Markers } from '../../chart/marks';
import { Pointer } from '../../chart/Pointer';
import { type AxisStyle, type Domain, extent, padded, TIME_AXIS, useSteadyDomain } from '../../chart/scales';
import { fixed, plain, tenor } from '../../format';
import type { ErrorSeries } from '../ErrorsByExpiry';

export const DAYS_AXIS: AxisStyle = { ...TIME_AXIS, scale: 'linear' };
const POINTS_AXIS: AxisStyle = { format: (vol) => plain(100 * vol) };

/** The days axis of the VIX's charts, which starts today. */
export const daysDomain = (expiries: readonly number[]): Domain => padded(extent([0], expiries), 0.03);

interface Props {
  readonly expiries: readonly number[];
  /** Each has the median distance from a mid vol at each of the expiries. */
  readonly lines: readonly ErrorSeries[];
  readonly onFocus?: (expiry: number) => void;
}

/** How far models miss the VIX's vols, expiry by expiry. */
export function VixErrors({ expiries, lines, onFocus }: Props): ReactElement {
  const y = useSteadyDomain(extent([0, 0.02], ...lines.map(({ errors }) => errors)));
  return (
    <Chart
      label="VIX error by expiry"
      caption="VIX vols missed, in points"
      className="residuals"
      x={daysDomain(expiries)}
      y={y}
      xStyle={DAYS_AXIS}
      yStyle={POINTS_AXIS}
    >
      {lines.map(({ series, errors }) => (
        <g key={series}>
          <Line xs={expiries} ys={errors} series={series} />
          <Markers xs={expiries} ys={errors} series={series} />
        </g>
      ))}
      <Pointer
        xs={expiries}
        ys={lines.at(-1)?.errors ?? []}
        onClick={onFocus}
        tip={(i) => ({
          title: `In ${tenor(expiries[i])}`,
          rows: lines.map(({ label, errors }) => [label, `${fixed(100 * errors[i], 1)} points`]),
        })}
      />
    </Chart>
  );
}
