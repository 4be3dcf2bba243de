/** What a chart draws. `series` is the CSS class that gives a mark its colour and dash. */
import { memo, type ReactElement } from 'react';
import { bandPath, barPath, linePath, markerPath, where } from './paths';
import { usePlot, type Values } from './scales';

interface Points {
  readonly xs: Values;
  readonly ys: Values;
  readonly series: string;
}

interface Spans extends Omit<Points, 'ys'> {
  readonly lows: Values;
  readonly highs: Values;
}

export const Line = memo(function Line({ xs, ys, series }: Points): ReactElement {
  const { x, y } = usePlot();
  return <path className={`line ${series}`} d={linePath(xs, ys, x, y)} />;
});

/** A line that is dotted where it rests on no quotes. It stays whole up to the first point beyond them. */
export function QuotedLine({
  isQuoted,
  ...points
}: Points & { readonly isQuoted: (point: number) => boolean }): ReactElement {
  const { xs, ys, series } = points;
  const isWhole = Array.from(
    xs,
    (_, i) => isQuoted(i) || (i > 0 && isQuoted(i - 1)) || (i < xs.length - 1 && isQuoted(i + 1)),
  );
  if (!isWhole.includes(false)) return <Line {...points} />;
  const values = Float64Array.from(ys);
  return (
    <>
      <Line xs={xs} ys={where(values, (i) => isWhole[i])} series={series} />
      <Line xs={xs} ys={where(values, (i) => !isQuoted(i))} series={`${series} extrapolated`} />
    </>
  );
}

/** A dot is a stroke of no length with round ends. */
const SHAPES = { dot: 'h0', tick: 'm-2 0h4', cross: 'm-3-3l6 6m0-6l-6 6' };

export const Markers = memo(function Markers({
  xs,
  ys,
  series,
  shape = 'dot',
}: Points & { readonly shape?: keyof typeof SHAPES }): ReactElement {
  const { x, y } = usePlot();
  return <path className={`${shape} ${series}`} d={markerPath(xs, ys, x, y, SHAPES[shape])} />;
});

export const Bars = memo(function Bars({ xs, lows, highs, series }: Spans): ReactElement {
  const { x, y } = usePlot();
  return <path className={`bar ${series}`} d={barPath(xs, lows, highs, x, y)} />;
});

export const Band = memo(function Band({ xs, lows, highs, series }: Spans): ReactElement {
  const { x, y } = usePlot();
  return <path className={`band ${series}`} d={bandPath(xs, lows, highs, x, y)} />;
});

/** A vertical line, such as the forward or the expiry in focus. */
export const Rule = memo(function Rule({ at }: { readonly at: number }): ReactElement {
  const { x, y } = usePlot();
  return <path className="rule" d={barPath([at], [y.domain()[0]], [y.domain()[1]], x, y)} />;
});
