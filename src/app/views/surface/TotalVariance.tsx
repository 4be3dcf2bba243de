import type { ReactElement } from 'react';
import { Chart } from '../../chart/Chart';
import { Legend } from '../../chart/Legend';
import { Markers, QuotedLine } from '../../chart/marks';
import { Pointer } from '../../chart/Pointer';
import { type AxisStyle, extent, padded, useSteadyDomain } from '../../chart/scales';
import { Panel } from '../../controls/Panel';
import { expiryLabel, fixed, plain, significant } from '../../format';
import { selectShownMarket, selectFocus, selectFrame, selectMarksFrame } from '../../state/selectors';
import { useStore } from '../../state/store';
import { selectSourceKind, selectSourceName } from '../../state/source';
import { isQuoted } from '../../../surface/quoted';
import { selectSourceQuoted } from '../../state/quoted';

const LOG_AXIS: AxisStyle = {
  scale: 'log',
  format: (value) => (value < 1e-3 ? value.toExponential(0) : plain(value)),
};
/** In deviations of the last expiry. A few far strikes would squeeze the rest. */
const REACH = 2.5;

/** Lines that cross here are calendar arbitrage. */
export function TotalVariance(): ReactElement {
  const { slices } = useStore(selectShownMarket);
  const series = useStore(selectSourceKind);
  const frame = useStore((state) => (series === 'model' ? selectFrame(state) : selectMarksFrame(state)));
  const name = useStore(selectSourceName);
  const focus = useStore(selectFocus);
  const { byExpiry } = useStore(selectSourceQuoted);
  const quotedIn = (slice: number) => (i: number) => isQuoted(byExpiry[slice], slices[slice].grid[i]);
  const variance = (vols: Float64Array, i: number): Float64Array => vols.map((vol) => vol * vol * slices[i].T);
  const lines = frame?.smiles.map(({ line }, i) => variance(line, i)) ?? [];
  const { logMoneyness, mid, grid } = slices[focus];
  const quoted = variance(mid, focus);
  const [from, to] = padded(extent(...slices.map((slice) => slice.logMoneyness)), 0.01);
  const reach = REACH * slices.at(-1)!.deviation;
  const y = useSteadyDomain(extent(quoted, ...lines), 'log');
  return (
    <Panel title="Total variance" detail={`${name} · σ²T by ln K/F`} plot>
      <Legend
        items={[
          { series: 'faint', label: 'Each expiry' },
          { series, label: expiryLabel(slices[focus]) },
          { series: 'quote', mark: 'dot', label: 'Mids' },
        ]}
      />
      <Chart label="Total implied variance" x={[Math.max(from, -reach), Math.min(to, reach)]} y={y} yStyle={LOG_AXIS}>
        {lines.map((line, i) => (
          <QuotedLine key={i} xs={slices[i].grid} ys={line} series="faint" isQuoted={quotedIn(i)} />
        ))}
        <Markers xs={logMoneyness} ys={quoted} series="quote mid" />
        {frame && <QuotedLine xs={grid} ys={lines[focus]} series={series} isQuoted={quotedIn(focus)} />}
        <Pointer
          xs={logMoneyness}
          ys={quoted}
          tip={(i) => ({
            title: `ln K/F ${fixed(logMoneyness[i], 4)}`,
            rows: [
              ['Mid', significant(quoted[i])],
              frame && [name, significant(variance(frame.smiles[focus].vols, focus)[i])],
            ],
          })}
        />
      </Chart>
    </Panel>
  );
}
