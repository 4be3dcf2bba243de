/** Smiles as a desk quotes them. Deltas are Black forward deltas, each at its own strike's vol. */
import { evenGrid, interpolateRising } from '../math/interpolate';
import { isQuoted, type QuotedRange, quotedRangeAt } from '../surface/quoted';
import { varianceBetween, varianceSwap } from '../surface/variance-swap';
import { type VolPricer, type VolSurface, volsAtForward } from '../surface/vol-surface';
import { putDelta } from './delta';

/** In calendar days. */
export const TENOR_DAYS = {
  '1W': 7,
  '2W': 14,
  '1M': 30,
  '2M': 61,
  '3M': 91,
  '6M': 182,
  '9M': 273,
  '1Y': 365,
  '2Y': 730,
};
export type Tenor = keyof typeof TENOR_DAYS;

export interface TenorQuote {
  /** The vol at the forward. */
  readonly atm: number;
  /** Call vol minus put vol. */
  readonly riskReversal25: number;
  readonly riskReversal10: number;
  /** The mean of call and put vol, minus `atm`. */
  readonly butterfly25: number;
  readonly butterfly10: number;
}

/** Strikes in at-the-money deviations. Straight lines between them miss an index smile by under 0.2 bp. */
const STRIKE_GRID = evenGrid(-2.5, 2.5, 401).map(Math.sinh);

export interface DeltaSmile {
  readonly atm: number;
  readonly vols: number[];
  readonly logMoneyness: number[];
}

/**
 * For each expiry, the vol at the forward, and the vol and ln(K/F) at each `putDelta`, which must rise. They are NaN
 * where the pricer does not reach a delta.
 */
export async function volsByDelta(
  price: VolPricer,
  expiries: readonly number[],
  deltas: readonly number[],
  strikes = STRIKE_GRID,
): Promise<DeltaSmile[]> {
  const atTheMoney = await volsAtForward(price, expiries);
  const strips = expiries.map((T, i) => ({
    T,
    logMoneyness: strikes.map((z) => z * (atTheMoney[i] || 0) * Math.sqrt(T)),
  }));
  return (await price(strips)).map((vols, i) => {
    const { T, logMoneyness } = strips[i];
    const found = logMoneyness.map((k, j) => putDelta(k, vols[j] * Math.sqrt(T)));
    return {
      atm: atTheMoney[i],
      vols: interpolateRising(found, vols, deltas),
      logMoneyness: interpolateRising(found, logMoneyness, deltas),
    };
  });
}

/** Put deltas, from the 10-delta put to the 10-delta call. */
const QUOTED_DELTAS = [0.1, 0.25, 0.75, 0.9];

function quoteOf({ atm, vols: [put10, put25, call25, call10] }: DeltaSmile): TenorQuote {
  return {
    atm,
    riskReversal25: call25 - put25,
    riskReversal10: call10 - put10,
    butterfly25: (call25 + put25) / 2 - atm,
    butterfly10: (call10 + put10) / 2 - atm,
  };
}

/** One quote for each expiry, in years. */
export async function tenorQuotes(price: VolPricer, expiries: readonly number[]): Promise<TenorQuote[]> {
  return (await volsByDelta(price, expiries, QUOTED_DELTAS)).map(quoteOf);
}

export const TENOR_FIGURE_NAMES = [
  'atm',
  'riskReversal25',
  'riskReversal10',
  'butterfly25',
  'butterfly10',
  'swap',
] as const;
export type TenorFigure = (typeof TENOR_FIGURE_NAMES)[number];

export interface TenorFigures extends TenorQuote {
  readonly tenor: Tenor;
  /** The vol of the variance swap. */
  readonly swap: number;
  /** The share of the swap's variance that comes from beyond the quotes. Like the next, it needs the surface's `quoted`. */
  readonly swapBeyond?: number;
  /** The figures that need a vol beyond the quotes. A swap always does, and is listed once that gives a tenth of it. */
  readonly extrapolated?: readonly TenorFigure[];
}

const MOST_BEYOND = 0.1;

function extrapolatedIn(
  range: QuotedRange | undefined,
  { logMoneyness }: DeltaSmile,
  swapBeyond: number,
): TenorFigure[] {
  const [put10, put25, call25, call10] = logMoneyness.map((k) => isQuoted(range, k));
  const isSound: Record<TenorFigure, boolean> = {
    atm: isQuoted(range, 0),
    riskReversal25: put25 && call25,
    riskReversal10: put10 && call10,
    butterfly25: put25 && call25,
    butterfly10: put10 && call10,
    swap: swapBeyond < MOST_BEYOND,
  };
  return TENOR_FIGURE_NAMES.filter((name) => !isSound[name]);
}

/** The figures at the standard tenors, or at some of them. `timeOf` takes calendar years to the surface's clock. */
export async function tenorFigures(
  surface: VolSurface,
  timeOf = (T: number) => T,
  tenors = Object.keys(TENOR_DAYS) as readonly Tenor[],
): Promise<TenorFigures[]> {
  const expiries = tenors.map((tenor) => timeOf(TENOR_DAYS[tenor] / 365));
  const [byDelta, smiles] = await Promise.all([
    volsByDelta(surface.price, expiries, QUOTED_DELTAS),
    surface.smiles(expiries),
  ]);
  return tenors.map((tenor, i) => {
    const variance = varianceSwap(smiles[i]);
    const figures = { tenor, ...quoteOf(byDelta[i]), swap: Math.sqrt(variance / expiries[i]) };
    if (!surface.quoted) return figures;
    const range = quotedRangeAt(surface.quoted, TENOR_DAYS[tenor] / 365);
    const swapBeyond = range ? Math.max(0, 1 - varianceBetween(smiles[i], range.low, range.high) / variance) : 1;
    return { ...figures, swapBeyond, extrapolated: extrapolatedIn(range, byDelta[i], swapBeyond) };
  });
}
