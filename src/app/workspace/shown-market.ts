import { type Clock, clockTime, retime } from '../../market/clock';
import { evenGrid } from '../../math/interpolate';
import { logMoneyness, type Market, type Slice } from '../../market/surface';
import { deviationOf } from '../../market/limits';

/** A slice on the chosen clock, with what every view needs of it worked out once. */
export interface Expiry extends Slice {
  readonly calendarT: number;
  readonly logMoneyness: Float64Array;
  /** The market's vol × √T near the forward: the unit in which strikes are near or far. */
  readonly deviation: number;
  /** The values of ln(K/F) at which smiles are drawn. */
  readonly grid: Float64Array;
}

/** All quotes, excluded ones too, on the chosen clock. */
export interface ShownMarket extends Market {
  readonly slices: readonly Expiry[];
}

const GRID_POINTS = 61;

export function makeShownMarket(surface: Market, clock: Clock): ShownMarket {
  const slices = retime(surface, clockTime(surface, clock)).slices.map((slice, i): Expiry => {
    const ks = logMoneyness(slice);
    const deviation = deviationOf(slice, ks);
    // Points are densest at the money, where a smile bends most, and reach a little beyond the quotes.
    const [from, to] = [ks[0], ks[ks.length - 1]].map((k) => Math.asinh(k / deviation));
    const margin = ks.length > 1 ? 0.01 : 0.5;
    const grid = evenGrid(from - margin, to + margin, GRID_POINTS).map((x) => deviation * Math.sinh(x));
    return { ...slice, calendarT: surface.slices[i].T, logMoneyness: ks, deviation, grid };
  });
  return { ...surface, slices };
}
