import { bandPath } from '../../chart/paths';
import { extent, padded } from '../../chart/scales';
import type { Size } from '../../chart/size';
import type { Expiry } from '../../workspace/shown-market';
import type { Positions } from './strike-axis';

export interface Tiling extends Size {
  readonly columns: number;
  readonly rows: number;
}

const SMALLEST: Size = { width: 62, height: 46 };
const TALLEST = 240;
const ASPECT = 1.35;
/** Between a tile's edge and its picture. */
const INSET = 5;
/** More points than this cannot be told apart on a tile. */
const MOST_POINTS = 48;
const PIXELS_A_POINT = 3.6;

/** The largest tiles that fill the box. Where even the smallest do not fit, the box scrolls. */
export function tile(count: number, box: Size): Tiling {
  const most = Math.max(1, Math.min(count, Math.floor(box.width / SMALLEST.width)));
  const tilings = Array.from({ length: most }, (_, i) => {
    const [columns, rows] = [i + 1, Math.ceil(count / (i + 1))];
    return { columns, rows, width: Math.floor(box.width / columns), height: Math.floor(box.height / rows) };
  });
  const room = ({ width, height }: Size): number => Math.min(width, ASPECT * height);
  const best = tilings.reduce((best, tiling) => (room(tiling) >= room(best) ? tiling : best));
  return { ...best, height: Math.min(Math.max(best.height, SMALLEST.height), TALLEST) };
}

const thinned = (values: Float64Array, every: number): Float64Array =>
  values.filter((_, i) => i % every === 0 || i === values.length - 1);

export interface Picture {
  /** To pixels. A vol beyond the tile is drawn along its edge, and a strike beyond it is not drawn. */
  readonly x: (position: number) => number;
  readonly y: (vol: number) => number;
  /** The path of the bid-ask band. */
  readonly band: string;
  /** How many points of the expiry's grid make one of the tile's line. */
  readonly stride: number;
}

/** A tile spans the quotes that `spanned` marks with 1, and the vols of the lines there. */
export function picture(
  { columns, width, height }: Tiling,
  index: number,
  expiry: Expiry,
  positions: Positions,
  spanned: Uint8Array,
  lines: readonly (Float64Array | undefined)[],
): Picture {
  const shown = (values: Float64Array): Float64Array => values.filter((_, i) => spanned[i]);
  const [xs, bid, ask] = [positions.quotes, expiry.bid, expiry.ask].map(shown);
  const [from, to] = padded(extent(xs), 0.02);
  const [low, high] = padded(extent(bid, ask, ...lines.map((vols) => vols && shown(vols))));
  const [left, bottom] = [(index % columns) * width + INSET, (Math.floor(index / columns) + 1) * height - INSET];
  const x = (at: number): number =>
    at >= from && at <= to ? left + ((width - 2 * INSET) * (at - from)) / (to - from) : NaN;
  const y = (vol: number): number =>
    bottom - (height - 2 * INSET) * Math.min(Math.max((vol - low) / (high - low), 0), 1);
  const [bandXs, lows, highs] = [xs, bid, ask].map((values) => thinned(values, Math.ceil(xs.length / MOST_POINTS)));
  const visible = positions.grid.filter((at) => at >= from && at <= to).length;
  const stride = Math.min(Math.max(Math.floor((PIXELS_A_POINT * visible) / width), 1), 3);
  return { x, y, stride, band: bandPath(bandXs, lows, highs, x, y) };
}
