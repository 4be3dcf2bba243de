import type { ReactElement } from 'react';
import { Chart } from '../../chart/Chart';
import { Legend } from '../../chart/Legend';
import { Line, Markers, Rule } from '../../chart/marks';
import { Pointer } from '../../chart/Pointer';
import { extent, useSteadyDomain } from '../../chart/scales';
import { Panel } from '../../controls/Panel';
import { fixed, tenor } from '../../format';
import type { VixFrame } from './useVix';
import { DAYS_AXIS, daysDomain, VixErrors } from './VixErrors';

interface Props {
  readonly expiries: readonly { readonly T: number; readonly future?: number }[];
  readonly frames?: readonly VixFrame[];
  /** The index by Cboe's method. */
  readonly index?: number;
  /** Where there are quotes: the model's error in vol at each expiry. */
  readonly errors?: readonly number[];
  readonly focus: number;
  readonly onFocus: (expiry: number) => void;
  readonly detail?: ReactElement;
  readonly busy?: boolean;
}

export function VixFutures({
  expiries,
  frames = [],
  index = NaN,
  errors,
  focus,
  onFocus,
  detail,
  busy,
}: Props): ReactElement {
  const xs = [0, ...expiries.map(({ T }) => T)];
  const quoted = [NaN, ...expiries.map(({ future = NaN }) => future)];
  const lines = frames.map(({ today, smiles }) => [today, ...smiles.map(({ future }) => future)]);
  const y = useSteadyDomain(extent([index], quoted, ...lines));
  return (
    <Panel title="VIX futures" detail={detail} busy={busy} plot>
      <Legend
        items={[
          index > 0 && {
            series: 'marks',
            mark: 'cross',
            label: (
              <span title="From the index’s quotes, by the method that Cboe publishes">
                VIX <b data-testid="cboe-vix">{fixed(index, 2)}</b> by Cboe’s method
              </span>
            ),
          },
          quoted.some(Boolean) && { series: 'quote', mark: 'dot', label: 'Futures' },
          ...frames.toReversed(),
        ]}
      />
      <Chart label="VIX futures by expiry" x={daysDomain(xs)} y={y} xStyle={DAYS_AXIS} bareX={!!errors}>
        <Rule at={xs[focus + 1]} />
        {frames.map(({ series }, i) => (
          <Line key={series} xs={xs} ys={lines[i]} series={series} />
        ))}
        <Markers xs={xs} ys={quoted} series="quote" />
        <Markers xs={[0]} ys={[index]} shape="cross" series="marks" />
        <Pointer
          xs={xs}
          ys={quoted.map((future, i) => future || (lines.at(-1)?.[i] ?? NaN))}
          onClick={(i) => onFocus(Math.max(0, i - 1))}
          tip={(i) => ({
            title: i === 0 ? 'The VIX now' : `In ${tenor(xs[i])}`,
            rows: [
              [i === 0 ? 'By Cboe’s method' : 'Future', fixed(i === 0 ? index : quoted[i], 2)],
              ...frames.map(({ label }, line) => [label, fixed(lines[line][i], 2)] as const).reverse(),
            ],
          })}
        />
      </Chart>
      {errors && (
        <VixErrors expiries={xs.slice(1)} lines={[{ series: 'model', label: 'Model', errors }]} onFocus={onFocus} />
      )}
    </Panel>
  );
}
