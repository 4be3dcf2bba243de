/** One unknown's place in a belief, and its weight in a sum of unknowns. */
export type Loading = readonly [place: number, weight: number];

/** A normal law over some unknowns, which Kalman's rule updates with one observation at a time. */
export class Belief {
  private constructor(
    readonly means: Float64Array,
    private readonly covariance: Float64Array,
    /** The negative logarithm of the likelihood of all that was observed, but for a constant in each observation. */
    public surprise: number,
  ) {}

  /** Every unknown is known to be zero, until `assume` says otherwise. */
  static over(count: number): Belief {
    return new Belief(new Float64Array(count), new Float64Array(count * count), 0);
  }

  copy(): Belief {
    return new Belief(this.means.slice(), this.covariance.slice(), this.surprise);
  }

  /** Starts one unknown afresh, independent of the others. */
  assume(place: number, mean: number, doubt: number): void {
    const count = this.means.length;
    for (let i = 0; i < count; i++) this.covariance[i * count + place] = this.covariance[place * count + i] = 0;
    this.covariance[place * count + place] = doubt ** 2;
    this.means[place] = mean;
  }

  /** The standard deviation of one unknown. */
  doubt(place: number): number {
    return Math.sqrt(Math.max(0, this.covariance[place * this.means.length + place]));
  }

  /** Takes in that a weighted sum of unknowns was found to be `value`, give or take `error`. */
  observe(loadings: readonly Loading[], value: number, error: number): void {
    const { means, covariance } = this;
    const count = means.length;
    const shared = new Float64Array(count);
    let miss = value;
    for (const [place, weight] of loadings) {
      miss -= weight * means[place];
      for (let i = 0; i < count; i++) shared[i] += weight * covariance[place * count + i];
    }
    const variance = loadings.reduce((total, [place, weight]) => total + weight * shared[place], error ** 2);
    for (let i = 0; i < count; i++) {
      const gain = shared[i] / variance;
      means[i] += gain * miss;
      for (let j = 0; j < count; j++) covariance[i * count + j] -= gain * shared[j];
    }
    this.surprise += surpriseAt(miss, Math.sqrt(variance));
  }
}

/** The negative logarithm of a normal density, but for a constant. */
export const surpriseAt = (miss: number, doubt: number): number => (miss / doubt) ** 2 / 2 + Math.log(doubt);
