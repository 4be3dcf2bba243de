/** What a user chooses for a back-test, with the defaults and the limits. */

/** A basis point of the traded worth, which is about the spread of a liquid share. */
export const USUAL_COST = 1e-4;

export const ROLL_KINDS = ['straddle', 'call', 'put'] as const;

/** An option or a straddle that is bought anew at even intervals. */
export interface Roll {
  readonly roll: (typeof ROLL_KINDS)[number];
  /** The listed expiry nearest to this many days is bought. The default is 91. */
  readonly days?: number;
  /** The listed strike nearest to this share of the forward is bought. The default is 1. */
  readonly moneyness?: number;
  /** The days for which each is held, unless it expires first. The default is 7. */
  readonly every?: number;
  /** In units of the underlying, and below 0 to sell. The default is 1. */
  readonly quantity?: number;
}

export const USUAL_ROLL: Required<Roll> = { roll: 'straddle', days: 91, moneyness: 1, every: 7, quantity: 1 };

export const ROLL_LIMITS = { days: { min: 1, max: 3650 }, moneyness: { min: 0.1, max: 10 } };
