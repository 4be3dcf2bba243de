import { SPACING } from './spline';

/** How sharp a smile may be. Local variance is growth over density, so the margins also keep it from zero and infinity. */
export interface Detail {
  /** Between knots. */
  readonly spacing: number;
  /** The margin on the density over the lognormal one. */
  readonly leastDensityRatio: number;
  /** The margin on the growth of ln(total variance) per unit of ln T. */
  readonly leastGrowth: number;
}

export const USUAL: Detail = { spacing: SPACING, leastDensityRatio: 0.01, leastGrowth: 0.02 };

/** Before a takeover or a ruling, the density is a few narrow peaks with nothing between, and variance hardly grows. */
export const SHARP: Detail = { spacing: SPACING / 2, leastDensityRatio: 0.002, leastGrowth: 0.002 };
