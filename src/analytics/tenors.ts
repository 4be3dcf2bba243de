/** Smiles as a desk quotes them. Deltas are Black forward deltas, each at its own strike's vol. */
import { evenGrid, interpolateRising } from '../math/interpolate';
import { varianceSwap } from '../surface/variance-swap';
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

/**
 * For each expiry, the vol at the forward, and the vol and ln(K/F) at each `putDelta`, which must rise. They are NaN
 * where the pricer does not reach a delta.
 */
export async function volsByDelta(
  price: VolPricer,
  expiries: readonly number[],
  deltas: readonly number[],
  strikes = STRIKE_GRID,
): Promise<{ atm: number; vols: number[]; logMoneyness: number[] }[]> {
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

/** One quote for each expiry, in years. */
export async function tenorQuotes(price: VolPricer, expiries: readonly number[]): Promise<TenorQuote[]> {
  return (await volsByDelta(price, expiries, [0.1, 0.25, 0.75, 0.9])).map(
    ({ atm, vols: [put10, put25, call25, call10] }) => ({
      atm,
      riskReversal25: call25 - put25,
      riskReversal10: call10 - put10,
      butterfly25: (call25 + put25) / 2 - atm,
      butterfly10: (call10 + put10) / 2 - atm,
    }),
  );
}

export interface TenorFigures extends TenorQuote {
  readonly tenor: Tenor;
  /** The vol of the variance swap. */
  readonly swap: number;
}

/** The figures at the standard tenors. `timeOf` takes calendar years to the surface's clock. */
export async function tenorFigures(surface: VolSurface, timeOf = (T: number) => T): Promise<TenorFigures[]> {
  const expiries = Object.values(TENOR_DAYS).map((days) => timeOf(days / 365));
  const [quotes, smiles] = await Promise.all([tenorQuotes(surface.price, expiries), surface.smiles(expiries)]);
  return (Object.keys(TENOR_DAYS) as Tenor[]).map((tenor, i) => ({
    tenor,
    ...quotes[i],
    swap: Math.sqrt(varianceSwap(smiles[i]) / expiries[i]),
  }));
}
