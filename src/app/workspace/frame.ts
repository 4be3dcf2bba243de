import type { AtTheMoney } from '../../market/skew';
import type { Strip } from '../../surface/vol-surface';
import type { ShownMarket, Expiry } from './shown-market';
import type { Setting } from '../../models/setting';
import type { Marks } from '../../marks/marks';
import type { PricedStrip } from '../../pricing/price';
import { carryVols } from '../../surface/what-if';

export interface PricedSmile {
  /** At the quotes. */
  readonly vols: Float64Array;
  /** On the expiry's grid. */
  readonly line: Float64Array;
  /** A little below the forward, at it, and a little above. */
  readonly centre: Float64Array;
}

export interface ModelSmile extends PricedSmile {
  /** Marks with 1 the quotes outside the network's domain that the exact pricer priced. */
  readonly exact: Uint8Array;
  readonly lineExact: Uint8Array;
}

/** One setting priced at every quote and grid point of a shown market. */
export interface Frame {
  readonly shownMarket: ShownMarket;
  readonly setting: Setting;
  readonly smiles: readonly ModelSmile[];
}

/** The same for the marks. */
export interface MarksFrame {
  readonly shownMarket: ShownMarket;
  readonly marks: Marks;
  readonly smiles: readonly PricedSmile[];
}

/** In deviations, each side of the forward. */
const SKEW_STEP = 0.02;

/** One strip for each expiry: its quotes, its grid, and three points around the forward. */
export function frameStrips(shownMarket: ShownMarket): Strip[] {
  return shownMarket.slices.map(({ T, logMoneyness, grid, deviation }) => {
    const step = SKEW_STEP * deviation;
    return { T, logMoneyness: Float64Array.from([...logMoneyness, ...grid, -step, 0, step]) };
  });
}

export function smileOf({ strikes }: Expiry, vols: Float64Array): PricedSmile {
  return { vols: vols.subarray(0, strikes.length), line: vols.subarray(strikes.length, -3), centre: vols.subarray(-3) };
}

export function atTheMoneyOf({ deviation }: Expiry, { centre: [below, vol, above] }: PricedSmile): AtTheMoney {
  return { vol, skew: (above - below) / (2 * SKEW_STEP * deviation) };
}

/** `priced` answers `strips`. Where those run on another clock than the shown market, the vols are brought onto the shown market's. */
export function makeFrame(
  shownMarket: ShownMarket,
  setting: Setting,
  strips: readonly Strip[],
  priced: readonly PricedStrip[],
): Frame {
  const smiles = shownMarket.slices.map((expiry, i) => {
    const scale = Math.sqrt(strips[i].T / expiry.T);
    const { exact, vols } = priced[i];
    return {
      ...smileOf(expiry, scale === 1 ? vols : vols.map((vol) => vol * scale)),
      exact: exact.subarray(0, expiry.strikes.length),
      lineExact: exact.subarray(expiry.strikes.length, -3),
    };
  });
  return { shownMarket, setting, smiles };
}

/** The marks, moved as the model moves from one frame to another. */
export function carryFrame(marks: MarksFrame, from: Frame, to: Frame): MarksFrame {
  const smiles = marks.smiles.map((smile, i) => {
    const carried = (part: keyof PricedSmile) => carryVols(smile[part], from.smiles[i][part], to.smiles[i][part]);
    return { vols: carried('vols'), line: carried('line'), centre: carried('centre') };
  });
  return { ...marks, smiles };
}
