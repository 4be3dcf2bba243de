import { memo, type ReactElement, useCallback, useMemo } from 'react';
import { backboneOf, type Curve, decay, forwardVariance, hump, totalVariance } from '../../../curves/curve';
import { takesCurve } from '../../../models/own-curve';
import { modelById } from '../../../models/registry';
import { Chart } from '../../chart/Chart';
import { Legend } from '../../chart/Legend';
import { Line, QuotedLine, Rule } from '../../chart/marks';
import { Pointer } from '../../chart/Pointer';
import { extent, TIME_AXIS, useSteadyDomain } from '../../chart/scales';
import { Panel } from '../../controls/Panel';
import { percent, significant, tenor } from '../../format';
import { setValues } from '../../state/actions';
import { engine } from '../../state/engines';
import { useJob } from '../../state/hooks';
import {
  selectFitSurface,
  selectFocusExpiry,
  selectMoved,
  selectShownInUse,
  selectShownMarket,
} from '../../state/selectors';
import { getState, useStore } from '../../state/store';
import { pullCurve } from '../../workspace/curve-drag';

import { Formula } from './Formula';
import { selectMadeMarks } from '../../state/source';
import { selectFit } from '../../state/snapshot';
import { EXTRAPOLATED } from './series';
import { pinnedCurveOn } from '../../workspace/pinned-curve';
import { trace } from './trace';

/** The chart reaches this factor beyond the last expiry. */
const MARGIN = 1.02;
/** Terms that cancel, and a noisy stripped curve, may leave the chart by more than this factor of the curve's height. */
const HEADROOM = 1.6;

function CurveLine({ curve, end, series }: { curve: Curve; end: number; series: string }): ReactElement {
  return <Line {...useMemo(() => trace(curve, end), [curve, end])} series={series} />;
}

function dragCurve(t: number, level: number): void {
  const { setting, locks } = getState().workspace;
  const values = pullCurve(setting, locks, t, level);
  if (Object.keys(values).length > 0) setValues(values);
}

export const VarianceCurve = memo(function VarianceCurve(): ReactElement {
  const curve = useStore((state) => state.workspace.setting.curve);
  const pin = useStore((state) => state.workspace.pinned);
  const shownMarket = useStore(selectShownMarket);
  const pinned = useMemo(() => pin && pinnedCurveOn(shownMarket, pin), [shownMarket, pin]);
  const ghost = useStore((state) => (selectMoved(state) ? selectFit(state)?.curve : undefined));
  const model = useStore((state) => modelById(state.workspace.setting.model));
  const draggable = takesCurve(model);
  const end = useStore((state) => MARGIN * selectShownMarket(state).slices.at(-1)!.T);
  const fittedUntil = useStore((state) => MARGIN * (selectFitSurface(state).slices.at(-1)?.T ?? 0));
  const focusT = useStore((state) => selectFocusExpiry(state).T);
  const surface = useStore(selectShownInUse);
  const marks = useStore(selectMadeMarks);
  const job = useCallback(
    async () =>
      marks &&
      engine.run(
        'varianceSwaps',
        marks,
        surface.slices.map(({ T }) => T),
      ),
    [marks, surface],
  );
  const { value, pending } = useJob(job);
  // It would blink if it waited for each tick's own.
  const stripped = useStore((state) => state.isTicking) || !pending ? value : undefined;
  const pinnedLevels = useMemo(() => pinned && trace(pinned, end).ys, [pinned, end]);

  const { xs, ys } = trace(curve, end);
  // A model's own curve is written as a parametric one, but has no such parameters.
  const backbone = draggable ? backboneOf(curve) : undefined;
  const isAdjusted = curve.kind === 'adjusted';
  const terms =
    backbone && !isAdjusted
      ? [
          xs.map(() => backbone.beta0),
          xs.map((t) => backbone.beta1 * decay(t / backbone.tau1)),
          xs.map((t) => backbone.beta2 * hump(t / backbone.tau2)),
        ]
      : [];
  const smooth = isAdjusted ? xs.map((t) => forwardVariance(backboneOf(curve), t)) : undefined;
  const [, top] = extent(ys, smooth, pinnedLevels);
  const [low, high] = extent([0], ys, smooth, pinnedLevels, stripped?.levels, ...terms);
  const y = useSteadyDomain([Math.max(low, -top), Math.min(high, HEADROOM * top)]);

  return (
    <Panel
      title="Forward variance"
      detail={draggable ? 'drag the curve' : (model.curveNote ?? 'set by the model’s parameters')}
      className="variance"
      plot
    >
      {backbone && <Formula curve={backbone} isBackbone={isAdjusted} />}
      <Legend
        items={[
          { series: 'model', label: isAdjusted ? 'ξ(t) = b(t) × steps' : 'ξ(t)' },
          smooth && { series: 'backbone', label: 'Backbone b(t)' },
          ...terms.map((_, i) => ({ series: `term term-${i}`, label: ['β₀', 'β₁ term', 'β₂ term'][i] })),
          pinned && { series: 'pinned', label: 'Pinned' },
          fittedUntil < end && EXTRAPOLATED,
          stripped && { series: 'swaps', label: 'Marks’ variance swaps' },
        ]}
      />
      <Chart label="Forward variance curve" x={[0, end]} y={y} xStyle={TIME_AXIS}>
        <Rule at={focusT} />
        {stripped && <CurveLine curve={stripped} end={end} series="swaps" />}
        {terms.map((values, i) => (
          <Line key={i} xs={xs} ys={values} series={`term term-${i}`} />
        ))}
        {pinned && <CurveLine curve={pinned} end={end} series="pinned" />}
        {ghost && <CurveLine curve={ghost} end={end} series="ghost" />}
        <QuotedLine xs={xs} ys={ys} series="model" isQuoted={(i) => xs[i] <= fittedUntil} />
        {smooth && <Line xs={xs} ys={smooth} series="backbone" />}
        <Pointer
          xs={xs}
          ys={ys}
          onDrag={draggable ? dragCurve : undefined}
          tip={(i) => ({
            title: tenor(xs[i]),
            rows: [
              [ys[i] === forwardVariance(curve, xs[i]) ? 'Forward variance' : 'Mean of its week', significant(ys[i])],
              smooth && ['Backbone', significant(smooth[i])],
              ['Forward vol', percent(Math.sqrt(ys[i]))],
              ['Swap vol', percent(Math.sqrt(totalVariance(curve, xs[i]) / xs[i]))],
              stripped && ['Swap vol, marks', percent(Math.sqrt(totalVariance(stripped, xs[i]) / xs[i]))],
            ],
          })}
        />
      </Chart>
    </Panel>
  );
});
