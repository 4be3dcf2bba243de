import { type ReactElement, useCallback, useMemo } from 'react';
import { Panel } from '../../controls/Panel';
import { fixed, signed } from '../../format';
import { engine } from '../../state/engines';
import { useJob, useSettled } from '../../state/hooks';
import { selectShownMarket, selectFrame, selectFitted } from '../../state/selectors';
import { useStore } from '../../state/store';
import type { Source } from '../../engine/source';
import { selectSource, selectSourceName } from '../../state/source';
import type { ShownMarket } from '../../workspace/shown-market';
import { ColourKey } from './ColourKey';
import { Density } from './Density';
import { fanGrid, type FanStrip, localVolMap, residualMap, surfaceFigure, surfaceGrid } from './figures';
import { PlotlyFigure } from './PlotlyFigure';
import { TotalVariance } from './TotalVariance';
import { FarWings } from '../FarWings';
import { selectShown } from '../shown';
import { onlyQuoted, quotedRangeAt } from '../../../surface/quoted';
import { type Quoted, selectSourceQuoted } from '../../state/quoted';

async function gridFigures(shownMarket: ShownMarket, source: Source, { ranges }: Quoted) {
  const surface = surfaceGrid(shownMarket);
  const fan = fanGrid(shownMarket);
  const vols = await engine.run('vols', source, surface);
  const localVols = await engine.run('localVols', source, fan);
  const blanked = (strips: readonly FanStrip[], rows: readonly Float64Array[]): Float64Array[] =>
    strips.map(({ calendarT, logMoneyness }, i) => onlyQuoted(quotedRangeAt(ranges, calendarT), logMoneyness, rows[i]));
  return {
    surface: surfaceFigure(surface, blanked(surface, vols)),
    localVol: localVolMap(fan, blanked(fan, localVols)),
    gaps: localVols.some((row) => row.includes(NaN)),
  };
}

/** Plotly's three figures follow a drag when it ends. */
export default function SurfaceView(): ReactElement {
  const frame = useSettled(selectFrame);
  const used = useStore(selectFitted);
  const shownMarket = useStore(selectShownMarket);
  const source = useSettled(selectSource);
  const quoted = useStore(selectSourceQuoted);
  const name = useSettled(selectSourceName);
  const {
    value: figures,
    error,
    pending,
  } = useJob(
    useCallback(async () => source && gridFigures(shownMarket, source, quoted), [shownMarket, source, quoted]),
  );
  const shown = useStore(selectShown);
  const residuals = useMemo(
    () => (frame?.shownMarket === shownMarket ? residualMap(frame, used, shown) : undefined),
    [shownMarket, frame, used, shown],
  );
  return (
    <div className="view surface-view">
      <Panel
        title="Implied vol surface"
        detail={error ?? `${name} · as far as the quotes reach · drag to turn`}
        className="wide"
        busy={pending}
        plot
      >
        <PlotlyFigure label="The implied vol surface" figure={figures?.surface} />
      </Panel>
      <Panel title="Residual map" detail="model − mid" className="wide" tools={<FarWings />} plot>
        <ColourKey scale={residuals?.scale} format={(value) => `${signed(fixed(value, 0))} bp`} />
        <PlotlyFigure label="Residuals by strike and expiry" figure={residuals?.figure} />
      </Panel>
      <TotalVariance />
      <Density />
      <Panel
        title="Local vol"
        detail={`${name} · blank: ${figures?.gaps ? 'no quotes, arbitrage or no vol' : 'no quotes'}`}
        busy={pending}
        plot
      >
        <ColourKey scale={figures?.localVol.scale} format={(value) => `${fixed(value, 1)}%`} />
        <PlotlyFigure label="Local vol by spot and time" figure={figures?.localVol.figure} />
      </Panel>
    </div>
  );
}
