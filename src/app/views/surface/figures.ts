import { transpose } from 'd3-array';
import type { Data } from 'plotly.js';
import { evenGrid, interpolate } from '../../../math/interpolate';
import type { Strip } from '../../../surface/vol-surface';
import { extent } from '../../chart/scales';
import { bp, signed, tenor, tenorLabels } from '../../format';
import type { ShownMarket } from '../../workspace/shown-market';
import type { Frame } from '../../workspace/frame';
import type { ColourScale } from './ColourKey';
import type { Figure } from './PlotlyFigure';

/** In deviations from the forward. */
const STRIKES = evenGrid(-3, 2, 41);
const RESIDUAL_REACH = 10;
const RESIDUAL_COLUMNS = 41;
const EXPIRIES = 36;
const WEEK = 7 / 365;
/** A deviation of more than this would put the grid's corners at strikes that nobody trades. */
const WIDEST = 0.3;
const TENORS = [7, 30, 91, 182, 365, 730, 1825, 3650].map((days) => days / 365);
/** Both are colour-blind safe: viridis, and orange to blue through a grey that suits either theme. */
const SEQUENTIAL = ['#440154', '#414487', '#2a788e', '#22a884', '#7ad151', '#fde725'];
const DIVERGING = ['#d55e00', 'rgba(140, 140, 140, 0.12)', '#1a85d6'];

export interface HeatMap {
  readonly figure: Figure;
  readonly scale: ColourScale;
}

const coloured = ({ colours, range: [zmin, zmax] }: ColourScale): object => ({
  colorscale: colours.map((colour, i) => [i / (colours.length - 1), colour]),
  zmin,
  zmax,
  showscale: false,
  hoverongaps: false,
});

const MESH = { show: true, color: 'rgba(255, 255, 255, 0.35)', width: 1, highlight: false };

/** Expiries are drawn by their square root, which spreads out the short end. */
const ROOT_TIME_AXIS = { tickvals: TENORS.map(Math.sqrt), ticktext: TENORS.map(tenor) };

export interface FanStrip extends Strip {
  readonly span: number;
  readonly calendarT: number;
}

/** A fan that widens with the expiry, as the quotes do. Each strip spans the time to its neighbours, in whole weeks. */
export function fanGrid({ slices }: ShownMarket, widest = Infinity): FanStrip[] {
  const [first, last] = [slices[0].T, slices.at(-1)!.T];
  const roots = evenGrid(Math.sqrt(first < last ? first : last / 4), Math.sqrt(last), EXPIRIES);
  const times = [0, ...slices.map(({ T }) => T)];
  const calendarTimes = [0, ...slices.map(({ calendarT }) => calendarT)];
  const variances = [0, ...slices.map(({ deviation }) => deviation ** 2)];
  return Array.from(roots, (root) => {
    const T = Math.min(root ** 2, last);
    const deviation = Math.sqrt(interpolate(times, variances, T));
    const width = deviation / Math.hypot(1, deviation / widest);
    const span = WEEK * Math.ceil((2 * root * (roots[1] - roots[0])) / WEEK);
    return { T, span, calendarT: interpolate(times, calendarTimes, T), logMoneyness: STRIKES.map((z) => z * width) };
  });
}

export const surfaceGrid = (shownMarket: ShownMarket): FanStrip[] => fanGrid(shownMarket, WIDEST);

const inPercent = (rows: Float64Array[]): number[][] => rows.map((row) => Array.from(row, (value) => 100 * value));
const moneyness = (strips: Strip[]): number[][] =>
  inPercent(strips.map(({ logMoneyness }) => logMoneyness.map(Math.exp)));
const tenors = (strips: Strip[]): string[][] => strips.map(({ T }) => Array.from(STRIKES, () => tenor(T)));

export function surfaceFigure(strips: Strip[], vols: Float64Array[]): Figure {
  return ({ axis }) => ({
    data: [
      {
        type: 'surface',
        x: moneyness(strips),
        y: strips.map(({ T }) => Array.from(STRIKES, () => Math.sqrt(T))),
        z: inPercent(vols),
        // Plotly reads a surface's text by column first, unlike its other arrays.
        text: transpose(tenors(strips)),
        colorscale: 'Viridis',
        showscale: false,
        lighting: { ambient: 0.9, diffuse: 0.2, specular: 0 },
        contours: { x: MESH, y: MESH },
        hovertemplate: '%{text} · K/F %{x:.1f}%<br>Vol %{z:.2f}%<extra></extra>',
      } as unknown as Data,
    ],
    layout: {
      margin: { l: 0, r: 0, t: 0, b: 0 },
      scene: {
        xaxis: { ...axis, title: { text: 'K/F' }, ticksuffix: '%' },
        yaxis: { ...axis, ...ROOT_TIME_AXIS, title: { text: 'Expiry' } },
        zaxis: { ...axis, title: { text: 'Vol' }, ticksuffix: '%' },
        aspectratio: { x: 1.1, y: 1.1, z: 0.7 },
        camera: { eye: { x: 0.85, y: -1.75, z: 0.8 }, center: { x: -0.05, y: 0, z: -0.2 } },
      },
    },
  });
}

const DEVIATION_AXIS = { title: { text: 'Standard deviations from the forward', standoff: 4 }, showgrid: false };

export function localVolMap(strips: Strip[], vols: Float64Array[]): HeatMap {
  const z = inPercent(vols);
  const scale = { colours: SEQUENTIAL, range: extent(...z) };
  const trace = {
    type: 'heatmap',
    x: [...STRIKES],
    y: strips.map(({ T }) => Math.sqrt(T)),
    z,
    text: tenors(strips),
    customdata: moneyness(strips),
    ...coloured(scale),
    zsmooth: 'fast',
    hovertemplate: '%{text} · S/F %{customdata:.1f}%<br>Local vol %{z:.2f}%<extra></extra>',
  };
  const figure: Figure = ({ axis }) => ({
    data: [trace as unknown as Data],
    layout: { xaxis: { ...axis, ...DEVIATION_AXIS }, yaxis: { ...axis, ...ROOT_TIME_AXIS, showgrid: false } },
  });
  return { figure, scale };
}

/** Residuals in bp at even deviations, straight between the shown quotes in the fit, and blank beyond them. */
function residualGrid(
  { shownMarket, smiles }: Frame,
  used: readonly Uint8Array[],
  shown: readonly Uint8Array[],
): { x: number[]; z: number[][] } {
  const rows = shownMarket.slices.map(({ logMoneyness, deviation, mid }, i) =>
    [logMoneyness.map((k) => k / deviation), mid.map((vol, j) => 1e4 * (smiles[i].vols[j] - vol))].map((values) =>
      values.filter((_, j) => used[i][j] && shown[i][j]),
    ),
  );
  const [from, to] = extent(...rows.map(([strikes]) => strikes));
  const x = [...evenGrid(Math.max(from, -RESIDUAL_REACH), Math.min(to, RESIDUAL_REACH / 2), RESIDUAL_COLUMNS)];
  return { x, z: rows.map(([strikes, residuals]) => x.map((at) => interpolate(strikes, residuals, at))) };
}

export function residualMap(frame: Frame, used: readonly Uint8Array[], shown: readonly Uint8Array[]): HeatMap {
  const { x, z } = residualGrid(frame, used, shown);
  // The colours span all but the largest twentieth, or one far wing would wash the rest out.
  const sizes = Float64Array.from(z.flat().filter(Number.isFinite), Math.abs).sort();
  const reach = sizes[Math.floor(0.95 * sizes.length)] || 1;
  const scale = { colours: DIVERGING, range: [-reach, reach] as const };
  const labels = tenorLabels(frame.shownMarket.slices);
  const ticks = [...labels.keys()].filter((i) => i % Math.ceil(labels.length / 15) === 0);
  const trace = {
    type: 'heatmap',
    x,
    z,
    text: labels.map((label) => x.map(() => label)),
    // Plotly's own formats cannot add a plus sign: they then print every digit.
    customdata: z.map((row) => row.map((residual) => signed(bp(residual / 1e4)))),
    ...coloured(scale),
    // Without a gap Plotly would sharpen the cells with an inline style.
    xgap: 1,
    ygap: labels.length < 70 ? 1 : 0,
    hovertemplate: '%{text} · %{x:.2f}σ<br>Model − mid %{customdata} bp<extra></extra>',
  };
  const figure: Figure = ({ axis }) => ({
    data: [trace as unknown as Data],
    layout: {
      xaxis: { ...axis, ...DEVIATION_AXIS },
      yaxis: { ...axis, showgrid: false, tickvals: ticks, ticktext: ticks.map((i) => labels[i]) },
    },
  });
  return { figure, scale };
}
