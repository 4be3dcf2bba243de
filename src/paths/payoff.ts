/** All that the path engine knows of a product. */

/** One figure for each path of a batch. */
export type Column = Float32Array | Float64Array;

/** A batch of paths, as a payoff sees it. */
export interface Paths {
  /** The spot at each of the payoff's times. */
  readonly spots: readonly Column[];
  /** What 1 paid at each of those times is worth. */
  readonly discounts: readonly number[];
  /**
   * Where the paths serve for risks: for each of those times, the share of a level either side of it over which a jump
   * in the payment should be spread. It is too small to change the value, and takes most of the noise out of differences.
   */
  readonly blurs?: readonly number[];
  /** The chance that the spot stayed within the payoff's corridor, between the engine's steps as well as on them. */
  readonly survivals: Column;
  /** What 1 paid at the first touch of the corridor is worth. It needs `paysAtTouch`. */
  readonly touches: Column;
  /** The level over the forward to the time of the first touch, times the chance of one. It needs `readsStops`. */
  readonly stops?: Column;
  /** The variance that the log spot realises from `varianceFrom` to expiry, not divided by the term. */
  readonly variances: Column;
}

export interface Corridor {
  readonly lower?: number;
  readonly upper?: number;
}

export interface Payoff {
  /** The calendar years at which it reads the spot, rising. The last is its expiry. */
  readonly times: readonly number[];
  /** Spot levels that are watched continuously until expiry. */
  readonly corridor?: Corridor;
  readonly paysAtTouch?: boolean;
  /** Only for a corridor with one level. */
  readonly readsStops?: boolean;
  /** The time from which it reads the realised variance: 0, or one of its times. */
  readonly varianceFrom?: number;
  /** The spots at expiry at which the payment bends or jumps. Options struck there make good controls for it. */
  readonly kinks?: readonly number[];
  /** Fills in what each path pays, discounted. The payments start at 0. */
  pay(paths: Paths, payments: Float64Array): void;
}

export const expiryOf = ({ times }: Pick<Payoff, 'times'>): number => times.at(-1)!;

/** One path of a batch. */
export interface Path {
  readonly spots: readonly number[];
  readonly survival: number;
  readonly variance: number;
}

/** Makes a `pay` from what one path pays at expiry. It is several times as slow as a loop over the columns. */
export const eachPath =
  (pay: (path: Path) => number): Payoff['pay'] =>
  ({ spots, discounts, survivals, variances }, payments) => {
    const path = { spots: spots.map(() => 0), survival: 1, variance: NaN };
    const discount = discounts.at(-1)!;
    for (let i = 0; i < payments.length; i++) {
      for (let time = 0; time < spots.length; time++) path.spots[time] = spots[time][i];
      if (survivals.length > 0) path.survival = survivals[i];
      if (variances.length > 0) path.variance = variances[i];
      payments[i] = discount * pay(path);
    }
  };
