import gamma from '@stdlib/math-base-special-gamma';
import { range, sum } from 'd3-array';
import { decay, meanDecay } from '../../curves/curve';

/**
 * What sets one Bergomi model apart from another: ln Vₜ moves with ∫ k(t − s) dBₛ. Time is scaled so that the expiry
 * is 1, and k includes the vol of vol. B is the motion that the price is correlated with.
 */
export interface Kernel {
  /** The step bias falls like the number of steps to minus this power. */
  readonly order: number;
  value(lag: number): number;
  /** The kernel integrated from 0 to this lag: once, and twice. */
  integral(lag: number): number;
  doubleIntegral(lag: number): number;
  /** The same for the kernel of a second motion, if ln V has one. It is independent of B and of the price's own. */
  sideIntegral?(lag: number): number;
  /** The variance of ln Vₜ. */
  variance(t: number): number;
  /** The variance of ln V(t + lag) − ln V(t), for a lag that is short beside t. */
  variogram(t: number, lag: number): number;
  /** The terms of a kernel that is a sum of exponentials. Such a kernel's paths are made step by step, which is quicker. */
  readonly factors?: readonly Factor[];
  /** A short sum of exponentials that stands for the kernel at lags from `shortest` to `longest`. */
  asFactors(shortest: number, longest: number): readonly Factor[];
  /** With it, all of the above describes only V's main part. Its calm part has this share and `ratio` times the kernel. It needs `factors`. */
  readonly mixture?: Mixture;
}

export interface Mixture {
  readonly share: number;
  readonly ratio: number;
}

/** The kernel with `ratio` times the vol of vol, such as that of a mixture's calm part. */
export function scaledKernel(
  { order, value, integral, doubleIntegral, sideIntegral, variance, variogram, asFactors }: Kernel,
  ratio: number,
): Kernel {
  return {
    order,
    value: (lag) => ratio * value(lag),
    integral: (lag) => ratio * integral(lag),
    doubleIntegral: (lag) => ratio * doubleIntegral(lag),
    sideIntegral: sideIntegral && ((lag) => ratio * sideIntegral(lag)),
    variance: (t) => ratio ** 2 * variance(t),
    variogram: (t, lag) => ratio ** 2 * variogram(t, lag),
    asFactors: (...lags) => asFactors(...lags).map((factor) => ({ ...factor, volOfVol: ratio * factor.volOfVol })),
  };
}

/** Between the logarithms of neighbouring reversions. It leaves a ripple of about 0.3% in the kernel. */
const SPACING = 1.5;

/**
 * scale × lag^(−power) is an integral of e^(−reversion × lag), here by the trapezoid rule in ln(reversion). The terms
 * too slow for the lags make one factor with their mean reversion, and those too quick one with their mean lag.
 */
function powerFactors(scale: number, power: number, shortest: number, longest: number): Factor[] {
  if (power < 1e-9) return [{ reversion: 0, volOfVol: scale }];
  const weight = (reversion: number): number => (scale * SPACING * reversion ** power) / gamma(power);
  const seriesSum = (exponent: number): number => 1 / Math.expm1(SPACING * exponent);
  const rates = range(Math.log(1 / longest), Math.log(1 / shortest) + SPACING, SPACING).map(Math.exp);
  const [slowest, quickest] = [rates[0], rates.at(-1)!];
  const quickRate = (quickest * seriesSum(1 - power)) / seriesSum(2 - power);
  return [
    { reversion: (slowest * seriesSum(1 + power)) / seriesSum(power), volOfVol: weight(slowest) * seriesSum(power) },
    ...rates.map((reversion) => ({ reversion, volOfVol: weight(reversion) })),
    { reversion: quickRate, volOfVol: (weight(quickest) * seriesSum(1 - power) * quickRate) / quickest },
  ];
}

/** Rough Bergomi's kernel is volOfVol × √(2H) × lag^(H − ½), where volOfVol is η T^H. */
export function powerKernel(H: number, volOfVol: number): Kernel {
  const scale = volOfVol * Math.sqrt(2 * H);
  const endlessPast = gamma(H + 0.5) ** 2 / (gamma(2 * H + 1) * Math.sin(Math.PI * H));
  return {
    order: 1 + 2 * H,
    value: (lag) => scale * lag ** (H - 0.5),
    asFactors: (shortest, longest) => powerFactors(scale, 0.5 - H, shortest, longest),
    integral: (lag) => (scale * lag ** (H + 0.5)) / (H + 0.5),
    doubleIntegral: (lag) => (scale * lag ** (H + 1.5)) / ((H + 0.5) * (H + 1.5)),
    variance: (t) => volOfVol ** 2 * t ** (2 * H),
    // This is the variogram of fractional Brownian motion, less what the times before 0 would add to it.
    variogram: (t, lag) =>
      scale ** 2 *
      (endlessPast * lag ** (2 * H) - (((H - 0.5) * lag) ** 2 * (t + lag / 2) ** (2 * H - 2)) / (2 - 2 * H)),
  };
}

/** One term of a kernel: volOfVol × exp(−reversion × lag), where volOfVol is η √T and reversion is κT. */
export interface Factor {
  readonly reversion: number;
  readonly volOfVol: number;
  /** The factor's own motion is B times the cosine of this, plus the second motion times its sine. The default is 0. */
  readonly angle?: number;
}

/** The kernel of the one-factor and two-factor models. */
export function exponentialKernel(...factors: readonly Factor[]): Kernel {
  const along = (part: (angle: number) => number, shape: (x: number, lag: number) => number) => (lag: number) =>
    sum(factors, ({ reversion, volOfVol, angle = 0 }) => volOfVol * part(angle) * shape(reversion * lag, lag));
  // The closed form loses its digits near 0, where its series takes over.
  const twice = (x: number, lag: number): number =>
    lag ** 2 * (x < 1e-3 ? 1 / 2 - x / 6 + x ** 2 / 24 : (1 - meanDecay(x)) / x);
  /** The variance at t of the factors' sum, with each factor times its `weight`. */
  const variance = (t: number, weight: (factor: Factor) => number = () => 1): number => {
    let total = 0;
    for (const a of factors) {
      for (const b of factors) {
        const rate = a.volOfVol * b.volOfVol * Math.cos((a.angle ?? 0) - (b.angle ?? 0));
        total += weight(a) * weight(b) * rate * t * meanDecay((a.reversion + b.reversion) * t);
      }
    }
    return total;
  };
  return {
    order: 2,
    factors,
    asFactors: () => factors,
    value: along(Math.cos, decay),
    integral: along(Math.cos, (x, lag) => lag * meanDecay(x)),
    doubleIntegral: along(Math.cos, twice),
    sideIntegral: factors.length > 1 ? along(Math.sin, twice) : undefined,
    variance: (t) => variance(t),
    variogram: (t, lag) => variance(lag) + variance(t, ({ reversion }) => Math.expm1(-reversion * lag)),
  };
}
