/** The loaded quotes, calibrated by the papers' networks beside our own. */
import { type ReactElement, useCallback, useState } from 'react';
import { quoteCount, type Surface } from '../../market/surface';
import { Panel } from '../controls/Panel';
import { type Column, Table } from '../controls/Table';
import { bp, fixed, parameterText, whole } from '../format';
import { useJob } from '../state/hooks';
import { messageOf } from '../state/notices';
import { priceFrame } from '../state/pricing';
import { selectShownMarket, selectFitSurface, selectMeter } from '../state/selectors';
import { useStore } from '../state/store';
import { FocusSmile } from '../views/smiles/FocusSmile';
import { SmileGrid } from '../views/smiles/SmileGrid';
import type { ShownMarket } from '../workspace/shown-market';
import type { Frame } from '../workspace/frame';
import { type Setting, settingOf } from '../../models/setting';
import { sharedEngine } from '../engine/wasm-engine';
import { run } from './run';
import { takeSetting } from '../state/fitting';

const OWN = 'own';
const CHOICES = {
  [OWN]: 'smilefit',
  'fixed-grid': 'Fixed grid',
  'adaptive-grid': 'Adaptive grid',
  'random-grids': 'Random grids',
  'random-grids-parametric': 'Random grids, parametric',
  'fixed-grid-rbergomi': 'Fixed grid, rough Bergomi',
  'random-grids-parametric-rbergomi': 'Random grids, parametric, rough Bergomi',
};

interface Row {
  readonly id: string;
  readonly label: string;
  readonly fit?: Setting & { readonly covered: number; readonly rmse: number; readonly elapsedMs: number };
  /** The model itself at the fitted parameters, at every quote. */
  readonly frame?: Frame;
  readonly remarks: readonly string[];
}

async function fitOwn(surface: Surface): Promise<NonNullable<Row['fit']> & Pick<Row, 'remarks'>> {
  const fit = await sharedEngine.run('fit', 'rheston', surface, { curve: 'piecewise', weights: 'equal' });
  return { ...fit, covered: fit.quotes.used, remarks: fit.flags.map(({ message }) => message) };
}

async function fitAll(shownMarket: ShownMarket, surface: Surface): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [id, label] of Object.entries(CHOICES)) {
    try {
      const fit = await (id === OWN ? fitOwn(surface) : run(sharedEngine, 'paperFit', id, surface));
      rows.push({ id, label, fit, remarks: fit.remarks, frame: await priceFrame(shownMarket, settingOf(fit)) });
    } catch (error) {
      rows.push({ id, label, remarks: [messageOf(error)] });
    }
  }
  return rows;
}

export function PaperFits(): ReactElement {
  const [shownMarket, surface, meter] = [
    useStore(selectShownMarket),
    useStore(selectFitSurface),
    useStore(selectMeter),
  ];
  const [chosen, setChosen] = useState('random-grids');
  const { value, pending } = useJob(useCallback(() => fitAll(shownMarket, surface), [shownMarket, surface]));
  // Frames of other quotes cannot be drawn on this market.
  const rows = value?.[0].frame?.shownMarket === shownMarket || !pending ? (value ?? []) : [];

  const columns: Column<Row>[] = [
    {
      title: 'Method',
      text: true,
      cell: ({ id, label }) =>
        id === OWN ? (
          label
        ) : (
          <label className="check">
            <input type="radio" name="paper-method" checked={id === chosen} onChange={() => setChosen(id)} />
            {label}
          </label>
        ),
    },
    { title: 'Parameters', text: true, cell: ({ fit }) => fit && parameterText(fit) },
    { title: 'Reach', cell: ({ fit }) => whole(fit?.covered ?? 0) },
    { title: 'Own RMSE', cell: ({ fit }) => bp(fit?.rmse ?? NaN) },
    { title: 'Model RMSE', cell: ({ frame }) => bp(frame ? meter(frame).total.rmse : NaN) },
    { title: 'ms', cell: ({ fit }) => fixed(fit?.elapsedMs ?? NaN, 0) },
    {
      title: 'Sliders',
      cell: ({ fit, label }) =>
        fit && (
          <button type="button" aria-label={`Use ${label}`} onClick={() => takeSetting(fit)}>
            Use
          </button>
        ),
    },
    { title: 'Remarks', text: true, cell: ({ remarks }) => <small className="remarks">{remarks.join(' ')}</small> },
  ];
  const series = rows.flatMap(({ id, label, frame }) =>
    frame && [OWN, chosen].includes(id) ? { frame, label, series: id === OWN ? 'series-0' : 'series-1' } : [],
  );
  return (
    <div className="contents" aria-busy={pending}>
      <Panel title="Calibrations" detail={`${whole(quoteCount(surface))} quotes, by plain least squares`}>
        {rows.length > 0 ? (
          <Table label="Calibrations" columns={columns} rows={rows} />
        ) : (
          <progress aria-label="Fitting" />
        )}
        <p className="footnote">
          Rough Heston with eight steps, unless named. Reach counts the quotes that a method can price without
          extrapolating, and its own RMSE is over those, through splines for a grid. The model RMSE, also in bp, and the
          smiles below reprice all quotes at its parameters with smilefit’s pricer.
        </p>
      </Panel>
      {series.length > 0 && (
        <div className="plots tall">
          <FocusSmile series={series} />
          <SmileGrid series={series} />
        </div>
      )}
    </div>
  );
}
