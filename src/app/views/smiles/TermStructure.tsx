import { type ReactElement, type ReactNode, useMemo } from 'react';
import { type AtTheMoney, type PowerLaw, skewPowerLaw } from '../../../market/skew';
import { Chart } from '../../chart/Chart';
import { Legend } from '../../chart/Legend';
import { Line, Markers, QuotedLine, Rule } from '../../chart/marks';
import { Pointer } from '../../chart/Pointer';
import { type AxisStyle, extent, LOG_TIME_AXIS, padded, PERCENT_AXIS, useSteadyDomain } from '../../chart/scales';
import { Panel } from '../../controls/Panel';
import { expiryLabel, fixed, percent, significant } from '../../format';
import { focusExpiry } from '../../state/actions';
import { selectShownMarket, selectFocusExpiry, selectQuotedAtms, selectIncluded } from '../../state/selectors';
import { useStore } from '../../state/store';
import { atTheMoneyOf } from '../../workspace/frame';
import { drawn, type SmileProps, useQuotedRanges } from './series';
import { isQuoted } from '../../../surface/quoted';

interface Measure {
  readonly label: string;
  readonly style: AxisStyle;
  readonly plotted: (atm: AtTheMoney) => number;
  readonly text: (atm: AtTheMoney) => string;
}

const VOL: Measure = {
  label: 'At-the-money vol',
  style: PERCENT_AXIS,
  plotted: ({ vol }) => vol,
  text: ({ vol }) => percent(vol),
};
const SKEW: Measure = {
  label: 'At-the-money skew',
  style: { scale: 'log' },
  // A smile without skew has no place on a logarithmic axis.
  plotted: ({ skew }) => (Math.abs(skew) > 1e-4 ? Math.abs(skew) : NaN),
  text: ({ skew }) => significant(skew, 3),
};

function ByExpiry({ measure, law, ...props }: SmileProps & { measure: Measure; law?: PowerLaw }): ReactElement {
  const { slices } = useStore(selectShownMarket);
  const focusT = useStore((state) => selectFocusExpiry(state).T);
  const xs = useMemo(() => slices.map(({ T }) => T), [slices]);
  const quotedAtms = useStore(selectQuotedAtms);
  const quoted = useMemo(() => quotedAtms.map(measure.plotted), [quotedAtms, measure]);
  const series = drawn(props);
  const rangesOf = useQuotedRanges();
  const atms = series.map(({ frame }) => frame.smiles.map((smile, i) => atTheMoneyOf(slices[i], smile)));
  const lines = atms.map((points) => points.map(measure.plotted));
  const x = padded(extent(xs), 0.04, 'log');
  const y = useSteadyDomain(extent(quoted, ...lines), measure.style.scale);
  return (
    <Chart label={`${measure.label} by expiry`} x={x} y={y} xStyle={LOG_TIME_AXIS} yStyle={measure.style}>
      <Rule at={focusT} />
      {law && <Line xs={x} ys={x.map((T) => Math.abs(law.scale) * T ** law.exponent)} series="law" />}
      <Markers xs={xs} ys={quoted} series="quote" />
      {series.map(({ series }, i) => (
        <QuotedLine
          key={series}
          xs={xs}
          ys={lines[i]}
          series={series}
          isQuoted={(j) => isQuoted(rangesOf(series)[j], 0)}
        />
      ))}
      <Pointer
        xs={xs}
        ys={quoted.map((value, i) => value || (lines.at(-1)?.[i] ?? NaN))}
        onClick={focusExpiry}
        tip={(i) => ({
          title: expiryLabel(slices[i]),
          rows: [
            ['Quotes', measure.text(quotedAtms[i])],
            ...series
              .map(({ label, series }, line) => {
                const note = isQuoted(rangesOf(series)[i], 0) ? '' : ', extrapolated';
                return [label, measure.text(atms[line][i]) + note] as const;
              })
              .reverse(),
          ],
        })}
      />
    </Chart>
  );
}

export function AtmVol(props: SmileProps): ReactElement {
  return (
    <Panel title={VOL.label} plot>
      <Legend items={[{ series: 'quote', mark: 'dot', label: 'Quotes' }, ...drawn(props).toReversed()]} />
      <ByExpiry {...props} measure={VOL} />
    </Panel>
  );
}

export function AtmSkew({ tools, ...props }: SmileProps & { tools?: ReactNode }): ReactElement {
  const { slices } = useStore(selectShownMarket);
  const used = useStore(selectIncluded);
  const smiles = props.series.at(-1)?.frame.smiles ?? [];
  const lawOf = (points: readonly AtTheMoney[]): PowerLaw | undefined =>
    skewPowerLaw(
      slices.map(({ T }) => T),
      points.map(({ skew }, i) => (used[i].includes(1) ? skew : NaN)),
    );
  const quoted = lawOf(useStore(selectQuotedAtms));
  const model = lawOf(smiles.map((smile, i) => atTheMoneyOf(slices[i], smile)));
  const written = (law?: PowerLaw): ReactElement | undefined =>
    law && (
      <>
        {significant(law.scale, 2)} T<sup>{fixed(law.exponent, 2)}</sup>
      </>
    );
  return (
    <Panel title={SKEW.label} detail={!tools && '|∂σ/∂k|'} tools={tools} plot>
      <Legend
        items={[
          { series: 'law', label: <span data-testid="quoted-law">Quotes {written(quoted)}</span> },
          props.marks,
          { series: 'model', label: <span data-testid="model-law">Model {written(model)}</span> },
        ]}
      />
      <ByExpiry {...props} measure={SKEW} law={quoted} />
    </Panel>
  );
}
