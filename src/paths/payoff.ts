/** All that the path engine knows of a product. */

/** One path, as a payoff sees it. */
export interface Path {
  /** The spot at each of the payoff's times. */
  readonly spots: Float64Array;
  /** The chance that the spot stayed within the payoff's corridor between the engine's steps as well as on them. */
  readonly survival: number;
  /** The realised variance of the log spot from now to expiry, not divided by the term. It needs `readsVariance`. */
  readonly variance: number;
  /** What 1 paid at each of the payoff's times has grown to by its expiry. */
  readonly growths: readonly number[];
}

export interface Payoff {
  /** The calendar years at which it reads the spot, rising. The last is its expiry, and must lie ahead. */
  readonly times: readonly number[];
  /** The spot at those of its times that have passed. One that is not given is NaN, unless its time is 0. */
  readonly fixings?: readonly number[];
  /** Spot levels that are watched continuously until expiry. */
  readonly corridor?: { readonly lower?: number; readonly upper?: number };
  readonly readsVariance?: boolean;
  /** What it pays at expiry. */
  pay(path: Path): number;
}

export const expiryOf = ({ times }: Payoff): number => times.at(-1)!;
