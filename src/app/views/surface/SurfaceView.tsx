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
import { fanGrid, localVolMap, residualMap, surfaceFigure, surfaceGrid } from './figures';
import { PlotlyFigure } from './PlotlyFigure';
import { TotalVariance } from './TotalVariance';
import { FarWings } from '../FarWings';
import { selectShown } from '../shown';

async function gridFigures(shownMarket: ShownMarket, source: Source) {
  const [surface, fan] = [surfaceGrid(shownMarket), fanGrid(shownMarket)];
  const vols = await engine.run('vols', source, surface);
  const localVols = await engine.run('localVols', source, fan);
  return {
    surface: surfaceFigure(surface, vols),
    localVol: localVolMap(fan, localVols),
    gaps: localVols.some((row) => row.includes(NaN)),
  };
}

/** Plotly's three figures follow a drag when it ends. */
export default function SurfaceView(): ReactElement {
  const frame = useSettled(selectFrame);
  const used = useStore(selectFitted);
  const shownMarket = useStore(selectShownMarket);
  const source = useSettled(selectSource);
  const name = useSettled(selectSourceName);
  const {
    value: figures,
    error,
    pending,
  } = useJob(useCallback(async () => source && gridFigures(shownMarket, source), [shownMarket, source]));
  const shown = useStore(selectShown);
  const residuals = useMemo(
    () => (frame?.shownMarket === shownMarket ? residualMap(frame, used, shown) : undefined),
    [shownMarket, frame, used, shown],
  );
  return (
    <div className="view surface-view">
      <Panel
        title="Implied vol surface"
        detail={error ?? `${name} · drag to turn`}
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
        detail={figures?.gaps ? `${name} · blank: arbitrage, or no vol` : name}
        busy={pending}
        plot
      >
        <ColourKey scale={figures?.localVol.scale} format={(value) => `${fixed(value, 1)}%`} />
        <PlotlyFigure label="Local vol by spot and time" figure={figures?.localVol.figure} />
      </Panel>
    </div>
  );
}
