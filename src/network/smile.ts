import type { Model } from '../models/model';
import type { Smile, StrikeDerivatives } from '../surface/vol-surface';
import { LEAST_RATIO, type SmileShape } from './shape';

/** The network's smile at one expiry, in k = ln(K/F). It gives NaN outside the network's domain. */
export class NetworkSmile implements Smile {
  /** w(T), the integral of the forward variance curve. */
  readonly totalVariance: number;
  /** The range of k that the domain covers. */
  readonly kMin: number;
  readonly kMax: number;
  private readonly zPerK: number;

  constructor(
    readonly T: number,
    private readonly variance: number,
    private readonly shape: SmileShape,
    { zMin, zMax }: Model['limits'],
    /** The name of a scale-free input that puts the whole expiry outside the domain, if one does. */
    readonly outside: string | undefined,
  ) {
    this.totalVariance = variance * T;
    const deviation = Math.sqrt(this.totalVariance);
    this.zPerK = 1 / deviation;
    this.kMin = outside ? NaN : zMin * deviation;
    this.kMax = outside ? NaN : zMax * deviation;
  }

  /** Vol × √T, which beyond the domain follows the straight wings. */
  readonly deviationAt = (k: number): number =>
    Math.sqrt(this.totalVariance * Math.max(LEAST_RATIO, this.shape.ratio(k * this.zPerK)));

  covers(k: number): boolean {
    return k >= this.kMin && k <= this.kMax;
  }

  vol(k: number): number {
    return this.covers(k) ? Math.sqrt(this.variance * this.shape.ratio(k * this.zPerK)) : NaN;
  }

  vols(logMoneyness: ArrayLike<number>): Float64Array {
    const vols = new Float64Array(logMoneyness.length);
    for (let i = 0; i < vols.length; i++) vols[i] = this.vol(logMoneyness[i]);
    return vols;
  }

  strikeDerivatives(k: number): StrikeDerivatives {
    const z = this.covers(k) ? k * this.zPerK : NaN;
    const { slope, curvature } = this.shape.derivatives(z);
    return { value: this.totalVariance * this.shape.ratio(z), slope: slope / this.zPerK, curvature };
  }
}
