import type { ReactElement } from 'react';
import { Chart } from '../chart/Chart';
import { Legend } from '../chart/Legend';
import { Line } from '../chart/marks';
import { Pointer } from '../chart/Pointer';
import { type AxisStyle, extent, padded, type Values } from '../chart/scales';
import { plain } from '../format';

interface Props {
  readonly label: string;
  /** What the x axis measures. */
  readonly caption: string;
  readonly xs: Values;
  readonly lines: readonly { readonly label: string; readonly ys: Values }[];
  /** The y axis holds at least these. */
  readonly holding?: Values;
  readonly xStyle?: AxisStyle;
  readonly yStyle?: AxisStyle;
}

/** Up to seven named lines over the same x. */
export function LinesChart({ xs, lines, holding, ...chart }: Props): ReactElement {
  const textOf = (value: number, style?: AxisStyle): string => (style?.format ?? plain)(+value.toPrecision(3));
  return (
    <>
      <Legend items={lines.map(({ label }, i) => ({ series: `series-${i}`, label }))} />
      <Chart {...chart} x={extent(xs)} y={padded(extent(holding, ...lines.map(({ ys }) => ys)))}>
        {lines.map(({ label, ys }, i) => (
          <Line key={label} xs={xs} ys={ys} series={`series-${i}`} />
        ))}
        <Pointer
          xs={xs}
          ys={lines[0]?.ys ?? xs}
          tip={(i) => ({
            title: textOf(xs[i], chart.xStyle),
            rows: lines.map(({ label, ys }) => [label, textOf(ys[i], chart.yStyle)]),
          })}
        />
      </Chart>
    </>
  );
}
