import { bisectLeft } from 'd3-array';

export type Side = 'call' | 'put';
export type Exercise = 'european' | 'american';

/** The listed option behind a quote. */
export interface Contract {
  readonly side: Side;
  /** Its prices in the strike's currency, where the source gives prices. They are equal where it gives no spread. */
  readonly bid?: number;
  readonly ask?: number;
  /** The bid and ask of the strike's other option, where that was left out for being in the money. */
  readonly twin?: readonly [bid: number, ask: number];
  /** Whether it lies at or beyond two strikes in a row that have no bid out of the money. Cboe's VIX stops at those. */
  readonly isPastBids?: true;
}

/** The usable quotes of one expiry time. The arrays run in step, by rising strike. Vols are decimals. */
export interface Slice {
  /** Years to expiry, actual/365. */
  readonly T: number;
  readonly forward: number;
  readonly strikes: Float64Array;
  readonly mid: Float64Array;
  /** Equal to `mid` where the source gives no spread. */
  readonly bid: Float64Array;
  readonly ask: Float64Array;
  /** The discount factor to expiry, where the source implies one. */
  readonly discount?: number;
  /** The expiry as an ISO date and time with its offset, where the source gives dates. */
  readonly expiry?: string;
  /** In step with the strikes, where the source tells calls from puts. */
  readonly contracts?: readonly Contract[];
}

/** The quoted vols of one underlying at one time: all that a fit needs. */
export interface Surface {
  /** By rising time to expiry. */
  readonly slices: readonly Slice[];
  /** The quote time as an ISO date and time with its offset, where it is known. */
  readonly quoteTime?: string;
}

export interface Dividend {
  /** The years until the share goes ex-dividend. */
  readonly T: number;
  readonly amount: number;
}

/** Quotes with what is known of the market that they come from. */
export interface Market extends Surface {
  readonly underlying?: string;
  readonly spot?: number;
  readonly exercise?: Exercise;
  /** The cash dividends under American options, by rising time, where they were given or found. */
  readonly dividends?: readonly Dividend[];
}

/** For another thread that needs only the vols. Each contract would be copied to it as an object of its own, which is slow. */
export const withoutContracts = (market: Market): Market => ({
  ...market,
  slices: market.slices.map((slice) => ({ ...slice, contracts: undefined })),
});

/** ln(K/F) of each quote. */
export function logMoneyness({ strikes, forward }: Slice): Float64Array {
  const result = new Float64Array(strikes.length);
  for (let i = 0; i < result.length; i++) result[i] = Math.log(strikes[i] / forward);
  return result;
}

export function quoteCount({ slices }: Surface): number {
  return slices.reduce((count, slice) => count + slice.strikes.length, 0);
}

/** The mid vol at the forward, linear in ln K between its neighbours, or null where all strikes lie on one side. */
export function atmVol({ strikes, mid, forward }: Slice): number | null {
  const above = bisectLeft(strikes, forward);
  if (strikes[above] === forward) return mid[above];
  if (above === 0 || above === strikes.length) return null;
  const weight = Math.log(forward / strikes[above - 1]) / Math.log(strikes[above] / strikes[above - 1]);
  return mid[above - 1] + weight * (mid[above] - mid[above - 1]);
}
