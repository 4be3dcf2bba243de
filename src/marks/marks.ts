import type { RunningClock } from '../market/clock';
import type { QuotedRange } from '../surface/quoted';
import type { Spline } from './spline';

/** A quote that the marks do not meet. Its term and vols are in calendar time. */
export interface MissedQuote {
  readonly T: number;
  readonly expiry?: string;
  readonly strike: number;
  readonly bid: number;
  readonly ask: number;
  readonly mark: number;
}

/** A surface through the quotes that is free of arbitrage, as plain data. `marksSurface` gives its vols. */
export interface Marks {
  /** One for each expiry, by rising `T`, which is in years on `clock`. */
  readonly splines: readonly (Spline & { readonly T: number; readonly coefficients: readonly number[] })[];
  /** How variance accrues between expiries. Quotes without a date have none, and it then accrues evenly. */
  readonly clock?: RunningClock;
  /** Where the marks rest on quotes. Beyond that they are extrapolated. */
  readonly quoted?: readonly QuotedRange[];
  /** The number of quotes that were marked. */
  readonly quotes: number;
  /** The share of two-sided quotes whose spread holds the mark, NaN if there are none. */
  readonly inside: number;
  /** Spreads that do not hold the mark, and mids that lie too far from it to be noise. */
  readonly missed: readonly MissedQuote[];
  readonly elapsedMs: number;
}
