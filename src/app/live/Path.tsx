import type { ReactElement } from 'react';
import { linePath } from '../chart/paths';
import { extent } from '../chart/scales';

const SIZE = { width: 120, height: 26 };
/** A path that moves by less than this share of its value is not stretched to fill its box. */
const LEAST_RANGE = 0.02;

interface Props {
  readonly label: string;
  readonly values: readonly number[];
  readonly format: (value: number) => string;
}

/** A figure, beside a line of its latest values. */
export function Path({ label, values, format }: Props): ReactElement {
  const [low, high] = extent(values);
  const range = Math.max(high - low, LEAST_RANGE * Math.abs(high)) || 1;
  const x = (i: number): number => (SIZE.width * i) / Math.max(values.length - 1, 1);
  const y = (value: number): number => SIZE.height * (0.5 - (0.9 * (value - (low + high) / 2)) / range);
  return (
    <div title={`From ${format(low)} to ${format(high)} over the last ${values.length} updates`}>
      <dt>{label}</dt>
      <dd>{format(values.at(-1)!)}</dd>
      <dd className="path">
        <svg viewBox={`0 0 ${SIZE.width} ${SIZE.height}`} preserveAspectRatio="none" aria-hidden>
          <path d={linePath([...values.keys()], values, x, y, Math.ceil(values.length / SIZE.width))} />
        </svg>
      </dd>
    </div>
  );
}
