/** The VIX at a later time: 100 times the vol of the 30-day log contract, as it will then stand. */
import type { Side } from '../../market/surface';

/** In calendar years. */
export const WINDOW = 30 / 365;

/** From the log contract's total variance over the window. */
export const vixOf = (variance: number): number => 100 * Math.sqrt(variance / WINDOW);

/** One expiry's 30 days, on the model's clock. */
export interface VixWindow {
  readonly start: number;
  readonly length: number;
  /** The integral of the forward variance between any two times. */
  variance(from: number, to: number): number;
  /** The window's variance that is not random. */
  readonly fromJumps: number;
}

/** For values, for smiles that must follow a drag, and for the steps of a fit. */
export type Precision = 'fine' | 'quick' | 'rough';

/** Means at one expiry, in points and not discounted. */
export interface VixLaw {
  readonly future: number;
  option(type: Side, strike: number): number;
}
