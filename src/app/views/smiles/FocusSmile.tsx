import { ChevronLeft, ChevronRight, Eye, EyeOff, ZoomOut } from 'lucide-react';
import { memo, type ReactElement, type ReactNode, useMemo, useState } from 'react';
import { interpolate } from '../../../math/interpolate';
import type { Band as Bounds } from '../../../calibration/bands/bootstrap';
import { Chart } from '../../chart/Chart';
import { Legend } from '../../chart/Legend';
import { Band, Bars, Line, Markers, QuotedLine, Rule } from '../../chart/marks';
import { where } from '../../chart/paths';
import { Pointer, type Tip } from '../../chart/Pointer';
import { BP_AXIS, type Domain, extent, padded, PERCENT_AXIS, useSteadyDomain } from '../../chart/scales';
import { Select } from '../../controls/choices';
import { IconButton } from '../../controls/IconButton';
import { Panel } from '../../controls/Panel';
import { bp, expiryLabel, percent, plain, signed } from '../../format';
import { stepFocus, toggleQuotes, toggleWholeExpiry } from '../../state/actions';
import { useChecks } from '../../state/checks';
import {
  selectShownMarket,
  selectFocus,
  selectFocusExcluded,
  selectIncluded,
  selectWithin,
} from '../../state/selectors';
import { setState, useStore } from '../../state/store';
import { type Expiry } from '../../workspace/shown-market';
import { drawn, EXTRAPOLATED, type SmileProps, useQuotedRanges } from './series';
import { selectShown } from '../shown';
import { selectTrading } from '../../state/source';
import { AXIS_LABELS, AXIS_STYLES, positionsOf } from './strike-axis';
import { FarWings } from '../FarWings';
import { isQuoted } from '../../../surface/quoted';

const MAX_ZOOM = 200;
/** A residual plot spans at least this vol each way, so that a perfect fit does not look like noise. */
const LEAST_RESIDUAL = 5e-4;

interface FocusProps extends SmileProps {
  /** Shown above the chart. */
  readonly controls?: ReactNode;
  /** Further lines, given the places of the expiry's grid along the axis. */
  readonly overlay?: (xs: Float64Array) => ReactNode;
}

/** One expiry's quotes under the marks and the models, with the last model's residuals below. */
export function FocusSmile(props: FocusProps): ReactElement {
  const { series, marks } = props;
  const shownMarket = useStore(selectShownMarket);
  const index = useStore(selectFocus);
  const used = useStore(selectIncluded)[index];
  const axis = useStore((state) => state.axis);
  const within = useStore(selectWithin)[index];
  const shown = useStore(selectShown)[index];
  const trading = useStore(selectTrading);
  const expiry = shownMarket.slices[index];
  const { strikes, bid, mid, ask } = expiry;
  const positions = positionsOf(shownMarket, axis)[index];
  const xs = positions.quotes;

  const whole = axis === 'delta' ? ([0, 1] as const) : padded(extent(xs), 0.02);
  const opening = axis === 'delta' ? whole : padded(extent(where(xs, (i) => shown[i])), 0.02);
  // A zoom holds for its expiry and axis, also when newer quotes of them arrive.
  const farWings = useStore((state) => state.farWings);
  const view = `${expiry.expiry ?? expiry.calendarT} ${axis} ${farWings}`;
  const [zoom, setZoom] = useState<{ view: string; x: Domain }>();
  const zoomed = zoom?.view === view && zoom.x[0] < whole[1] && zoom.x[1] > whole[0];
  const x = zoomed ? zoom.x : opening;
  const zoomTo = ([from, to]: Domain): void => {
    if (to - from < (opening[1] - opening[0]) / MAX_ZOOM) return;
    const x = [Math.max(from, whole[0]), Math.min(to, whole[1])] as const;
    setZoom(x[0] === opening[0] && x[1] === opening[1] ? undefined : { view, x });
  };
  // On the delta axis the far wings lie along the edges, and must not set the height.
  const isSpanned = (i: number): boolean => (axis === 'delta' && !zoomed ? !!shown[i] : xs[i] >= x[0] && xs[i] <= x[1]);
  const inView = (values?: Float64Array): Float64Array | undefined => values && where(values, isSpanned);

  const rangesOf = useQuotedRanges();
  const restsOnQuotes = (series: string, k: number): boolean => isQuoted(rangesOf(series)[index], k);
  const volText = (series: string, vols: Float64Array, i: number): string =>
    percent(vols[i]) + (restsOnQuotes(series, expiry.logMoneyness[i]) ? '' : ', extrapolated');
  const hasBeyond = drawn(props).some(({ series }) => !expiry.logMoneyness.every((k) => restsOnQuotes(series, k)));

  const front = series.at(-1);
  const smile = front?.frame.smiles[index];
  const marked = marks?.frame.smiles[index];
  const pinned = series.find(({ series }) => series === 'pinned')?.frame.smiles[index];
  const y = useSteadyDomain(extent(...[bid, ask, smile?.vols, marked?.vols, pinned?.vols].map(inView)));
  const residuals = mid.map((vol, i) => (smile && used[i] && within[i] ? smile.vols[i] - vol : NaN));
  const reach = Math.max(
    LEAST_RESIDUAL,
    ...extent(inView(smile ? residuals : ask.map((vol, i) => vol - mid[i])), [0]).map(Math.abs),
  );
  const residualY = useSteadyDomain([-reach, reach]);
  const spread = useMemo(() => [bid, ask].map((side) => side.map((vol, i) => vol - mid[i])), [bid, mid, ask]);
  const inside = (i: number): boolean => spread[0][i] <= residuals[i] && residuals[i] <= spread[1][i];

  const bands = useChecks(({ frame, bands }) =>
    frame?.shownMarket === shownMarket && frame.setting.model === front?.frame.setting.model
      ? bands?.smiles[index]
      : undefined,
  );
  const bandAt = (side: Float64Array, i: number): string => percent(atQuote(expiry, side, i), 3);

  const toggle = (points: number[]): void => {
    const chosen = points.map((i) => strikes[i]);
    if (chosen.length > 0) toggleQuotes(index, chosen);
  };
  const tip = (i: number): Tip => ({
    title: `Strike ${plain(strikes[i])} · ${percent(strikes[i] / expiry.forward, 1)}`,
    rows: [
      ask[i] > bid[i] && ['Ask', percent(ask[i])],
      ['Mid', percent(mid[i])],
      ask[i] > bid[i] && ['Bid', percent(bid[i])],
      marks && [marks.label, volText('marks', marks.frame.smiles[index].vols, i)],
      ...series
        .toReversed()
        .map(
          ({ label, frame: { smiles } }) =>
            [smiles[index].exact[i] ? `${label} (exact)` : label, volText('model', smiles[index].vols, i)] as const,
        ),
      bands && ['Error band, high', bandAt(bands.high, i)],
      bands && ['Error band, low', bandAt(bands.low, i)],
      used[i] && within[i]
        ? ['Residual', `${signed(bp(residuals[i]))} bp`]
        : ['In the fit', used[i] ? 'outside its limits' : 'excluded'],
    ],
  });
  const pointer = { xs, tip, onClick: (i: number) => toggle([i]), onLasso: toggle, onZoom: zoomTo };

  const label = expiryLabel(expiry);
  return (
    <Panel
      title="Smile"
      detail={label}
      className="focus"
      plot
      tools={
        <>
          {zoomed && <IconButton icon={ZoomOut} label="Reset zoom" onClick={() => setZoom(undefined)} />}
          <FocusTools />
        </>
      }
    >
      <Legend
        items={[
          { series: 'quote', mark: 'bar', label: 'Bid, mid, ask' },
          used.includes(0) && { series: 'excluded', mark: 'cross', label: 'Excluded' },
          within.includes(0) && { series: 'quote outside', mark: 'dot', label: 'Outside the fit’s limits' },
          ...drawn(props).toReversed(),
          hasBeyond && EXTRAPOLATED,
          bands && { series: 'refits', mark: 'band', label: 'Error band' },
          smile?.lineExact.includes(1) && { series: 'exact', label: 'Exact pricer, outside the network' },
          smile?.line.includes(NaN) && { series: 'none', label: 'No line outside the network’s domain' },
        ]}
      />
      {props.controls}
      <Chart
        label={`Implied vol, ${label}`}
        x={x}
        y={y}
        xStyle={AXIS_STYLES[axis]}
        yStyle={PERCENT_AXIS}
        caption={`${trading ? 'Vols in trading time · ' : ''}Forward ${plain(expiry.forward, 6)}`}
        bareX
      >
        <Rule at={positions.forward} />
        {bands && <Band xs={positions.grid} lows={bands.low} highs={bands.high} series="refits" />}
        <Quotes expiry={expiry} xs={xs} used={used} within={within} />
        {drawn(props).map(({ frame, series }) => (
          <QuotedLine
            key={series}
            xs={positions.grid}
            ys={frame.smiles[index].line}
            series={series}
            isQuoted={(i) => restsOnQuotes(series, expiry.grid[i])}
          />
        ))}
        {smile && (
          <Line
            xs={positions.grid}
            ys={where(smile.line, (i) => smile.lineExact[i] || smile.lineExact[i - 1] || smile.lineExact[i + 1])}
            series="exact"
          />
        )}
        {props.overlay?.(positions.grid)}
        <Pointer {...pointer} ys={mid} />
      </Chart>
      <Chart
        label="Residuals"
        caption={`${front ? front.label + (marks ? ' and marks' : '') : 'Marks'} less the mid in bp, and the spread`}
        className="residuals"
        x={x}
        y={residualY}
        xStyle={AXIS_STYLES[axis]}
        yStyle={BP_AXIS}
      >
        <Band xs={xs} lows={spread[0]} highs={spread[1]} series="quote" />
        {bands && <ResidualBand xs={xs} expiry={expiry} band={bands} />}
        {marked && <Line xs={xs} ys={marked.vols.map((vol, i) => vol - mid[i])} series="marks thin" />}
        <Markers xs={xs} ys={where(residuals, inside)} series="quote" />
        <Markers xs={xs} ys={where(residuals, (i) => !inside(i))} series={front?.series ?? 'model'} />
        <Pointer {...pointer} ys={residuals} />
      </Chart>
    </Panel>
  );
}

/** From values on the expiry's grid. */
const atQuote = ({ grid, logMoneyness }: Expiry, values: Float64Array, i: number): number =>
  interpolate(grid, values, logMoneyness[i]);

/** The refits' band less the mids, which puts it around the fit's own residuals. */
const ResidualBand = memo(function ResidualBand(props: {
  xs: Float64Array;
  expiry: Expiry;
  band: Bounds<Float64Array>;
}) {
  const { xs, expiry, band } = props;
  const lessMids = (side: Float64Array): Float64Array => expiry.mid.map((mid, i) => atQuote(expiry, side, i) - mid);
  return <Band xs={xs} lows={lessMids(band.low)} highs={lessMids(band.high)} series="refits" />;
});

const Quotes = memo(function Quotes(props: { expiry: Expiry; xs: Float64Array; used: Uint8Array; within: Uint8Array }) {
  const { expiry, xs, used, within } = props;
  const { bid, mid, ask } = expiry;
  const kept = where(xs, (i) => used[i]);
  return (
    <>
      <Bars xs={kept} lows={bid} highs={ask} series="quote" />
      <Markers xs={kept} ys={bid} shape="tick" series="quote" />
      <Markers xs={kept} ys={ask} shape="tick" series="quote" />
      <Markers xs={where(kept, (i) => within[i])} ys={mid} series="quote mid" />
      <Markers xs={where(kept, (i) => !within[i])} ys={mid} series="quote outside" />
      <Markers xs={where(xs, (i) => !used[i])} ys={mid} shape="cross" series="excluded" />
    </>
  );
});

const FocusTools = memo(function FocusTools() {
  const axis = useStore((state) => state.axis);
  const index = useStore(selectFocus);
  const { slices } = useStore(selectShownMarket);
  const hidden = useStore(selectFocusExcluded);
  return (
    <>
      <IconButton icon={ChevronLeft} label="Earlier expiry" disabled={index === 0} onClick={() => stepFocus(-1)} />
      <IconButton
        icon={ChevronRight}
        label="Later expiry"
        disabled={index === slices.length - 1}
        onClick={() => stepFocus(1)}
      />
      <FarWings />
      <Select label="Strike axis" value={axis} choices={AXIS_LABELS} onChange={(axis) => setState({ axis })} />
      <IconButton
        icon={hidden ? Eye : EyeOff}
        label={hidden ? 'Restore this expiry' : 'Exclude this expiry'}
        onClick={() => toggleWholeExpiry(index)}
      />
    </>
  );
});
