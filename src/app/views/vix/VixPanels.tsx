import { least } from 'd3-array';
import { Eye, EyeOff } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { WINDOW } from '../../../vix/law';
import { vixErrorsByExpiry, vixMisfit } from '../../../vix/misfit';
import { Chart } from '../../chart/Chart';
import { Legend } from '../../chart/Legend';
import { Bars, Line, Markers, Rule } from '../../chart/marks';
import { where } from '../../chart/paths';
import { Pointer } from '../../chart/Pointer';
import { extent, PERCENT_AXIS, useSteadyDomain } from '../../chart/scales';
import { Select } from '../../controls/choices';
import { IconButton } from '../../controls/IconButton';
import { Panel } from '../../controls/Panel';
import { fixed, percent, plain, tenor, twoWay } from '../../format';
import { toggleVixExpiry, toggleVixQuotes } from '../../state/actions';
import { useStore } from '../../state/store';
import { selectCboeVix, selectVix, selectVixIncluded } from '../../state/vix';
import { useVix, type VixLines } from './useVix';
import { VixFutures } from './VixFutures';

function Smile({ expiries, frames, marks, focus }: VixLines & { focus: number }): ReactElement {
  const { quotes, grid } = expiries[focus];
  const lines = frames.map(({ smiles }) => smiles[focus].vols.subarray(-grid.length));
  const y = useSteadyDomain(
    extent(
      quotes?.bid.map((bid) => bid || NaN),
      quotes?.ask,
      ...lines,
    ),
  );
  const xs = quotes?.strikes ?? grid;
  const used = useStore(selectVixIncluded)?.[focus];
  const kept = where(xs, (i) => used?.[i] ?? 0);
  const toggle = (points: number[]): void =>
    toggleVixQuotes(
      focus,
      points.map((i) => xs[i]),
    );
  return (
    <Chart label="VIX smile" x={extent(grid)} y={y} yStyle={PERCENT_AXIS}>
      <Rule at={quotes?.forward ?? frames.at(-1)?.smiles[focus].future ?? NaN} />
      {quotes && <Bars xs={kept} lows={quotes.bid} highs={quotes.ask} series="quote" />}
      {quotes && <Markers xs={kept} ys={quotes.mid} series="quote mid" />}
      {quotes && <Markers xs={where(xs, (i) => !used?.[i])} ys={quotes.mid} shape="cross" series="excluded" />}
      {frames.map(({ series }, i) => (
        <Line key={series} xs={grid} ys={lines[i]} series={series} />
      ))}
      {marks && <Line xs={grid} ys={marks[focus]} series="marks" />}
      <Pointer
        xs={xs}
        ys={quotes?.mid ?? lines.at(-1) ?? []}
        onClick={quotes && ((i) => toggle([i]))}
        onLasso={quotes && toggle}
        tip={(i) => ({
          title: `Strike ${plain(xs[i], 3)}`,
          rows: [
            ...(quotes ? [['Bid and ask', twoWay(quotes.bid[i], quotes.ask[i], percent)] as const] : []),
            ...frames.map(({ label, smiles }) => [label, percent(smiles[focus].vols[i])] as const).reverse(),
            used?.[i] === 0 && ['In the fit', 'excluded'],
          ],
        })}
      />
    </Chart>
  );
}

/** The futures and one expiry's smile: the model's, and the market's where its quotes are open. */
export default function VixPanels({ tools }: { tools: ReactElement }): ReactElement {
  const lines = useVix();
  const vix = useStore(selectVix);
  const included = useStore(selectVixIncluded);
  const { expiries, frames, marks, error, isBusy } = lines;
  const [focusT, setFocusT] = useState(WINDOW);
  const focus = least(expiries.keys(), (i) => Math.abs(expiries[i].T - focusT))!;
  const smiles = frames.find(({ series }) => series === 'model')?.smiles;
  const misfit = vix && smiles && vixMisfit(vix, smiles, included);
  const isExcluded = !included?.[focus].includes(1);
  const exclusion = vix && (
    <IconButton
      icon={isExcluded ? Eye : EyeOff}
      label={isExcluded ? 'Restore this VIX expiry' : 'Exclude this VIX expiry'}
      onClick={() => toggleVixExpiry(focus)}
    />
  );
  const chooser = (
    <Select<string>
      label="VIX expiry"
      value={`at ${focus}`}
      choices={Object.fromEntries(expiries.map(({ T }, i) => [`at ${i}`, tenor(T)]))}
      onChange={(choice) => setFocusT(expiries[Number(choice.slice('at '.length))].T)}
    />
  );
  return (
    <>
      <VixFutures
        expiries={expiries.map(({ T, quotes }) => ({ T, future: quotes?.forward }))}
        frames={frames}
        index={useStore(selectCboeVix)}
        errors={vix && smiles && vixErrorsByExpiry(vix, smiles, included)}
        focus={focus}
        onFocus={(i) => setFocusT(expiries[i].T)}
        busy={isBusy}
        detail={
          misfit ? (
            <span title="The RMSE of the model’s futures, in points">
              missed by <b data-testid="vix-future-error">{fixed(misfit.futureError, 2)}</b>
            </span>
          ) : (
            <>{!vix && 'as the index implies'}</>
          )
        }
      />
      <Panel
        title="VIX smile"
        detail={chooser}
        tools={
          <>
            {exclusion}
            {tools}
          </>
        }
        busy={isBusy}
        plot
      >
        <Legend
          items={[
            !!marks && { series: 'marks', label: 'Marks' },
            misfit
              ? {
                  series: 'model',
                  label: (
                    <span title="The median distance from a mid vol, over all the VIX’s expiries">
                      Model, <b data-testid="vix-vol-error">{fixed(100 * misfit.volError, 1)}</b> points off over all
                      expiries
                    </span>
                  ),
                }
              : frames.at(-1),
            !!error && { series: 'none', label: `No line: ${error}` },
          ]}
        />
        <Smile {...lines} focus={focus} />
      </Panel>
    </>
  );
}
