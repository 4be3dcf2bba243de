/** What every source of implied vols answers: a network's fit, an exact pricer, and the marks. */
import type { QuotedRange } from './quoted';

/** The strikes to price at one expiry. */
export interface Strip {
  /** Years to expiry. */
  readonly T: number;
  /** ln(K/F), in any order. */
  readonly logMoneyness: Float64Array;
}

/** Total implied variance, vol² × T, with its first two derivatives in k = ln(K/F). */
export interface StrikeDerivatives {
  readonly value: number;
  readonly slope: number;
  readonly curvature: number;
}

/** The vols of one expiry, in k = ln(K/F). Every answer is NaN at a strike that it does not cover. */
export interface Smile {
  readonly T: number;
  /** Whether the smile can be trusted at this strike. */
  covers(k: number): boolean;
  vol(k: number): number;
  strikeDerivatives(k: number): StrikeDerivatives;
}

/** The implied vols of each strip, NaN where the source cannot vouch for one. */
export type VolPricer = (strips: readonly Strip[]) => Promise<Float64Array[]>;

/** Implied vols at any strike and expiry. Its methods are plain functions, which may be passed on by themselves. */
export interface VolSurface {
  readonly price: VolPricer;
  /** One smile for each expiry, in years. */
  readonly smiles: (expiries: readonly number[]) => Promise<Smile[]>;
  /** Where it rests on quotes, if it knows. The terms are calendar years, whatever its own clock. */
  readonly quoted?: readonly QuotedRange[];
}

/** The surface whose total variance at each of some expiries is given as a function of k. */
export function surfaceOfVariance(
  variances: (expiries: readonly number[]) => Promise<((k: number) => StrikeDerivatives)[]>,
): VolSurface {
  const smiles: VolSurface['smiles'] = async (expiries) =>
    (await variances(expiries)).map((strikeDerivatives, i) => {
      const vol = (k: number): number => Math.sqrt(strikeDerivatives(k).value / expiries[i]);
      return { T: expiries[i], strikeDerivatives, vol, covers: (k) => vol(k) > 0 };
    });
  const price: VolPricer = async (strips) =>
    (await smiles(strips.map(({ T }) => T))).map(({ vol }, i) => strips[i].logMoneyness.map(vol));
  return { smiles, price };
}

/** The vol at the forward of each expiry. */
export async function volsAtForward(price: VolPricer, expiries: readonly number[]): Promise<number[]> {
  return (await price(expiries.map((T) => ({ T, logMoneyness: Float64Array.of(0) })))).map(([vol]) => vol);
}

/** The same option prices in calendar time, from a pricer whose clock `timeOf` maps calendar years to. */
export function inCalendarTime(price: VolPricer, timeOf: (T: number) => number): VolPricer {
  return async (strips) => {
    const timed = strips.map((strip) => ({ ...strip, T: timeOf(strip.T) }));
    return (await price(timed)).map((vols, i) => vols.map((vol) => vol * Math.sqrt(timed[i].T / strips[i].T)));
  };
}

/** The step of the differences in strike, in deviations. It is far above the transform's rounding. */
const STRIKE_STEP = 0.02;

/** A smile whose derivatives are central differences of `volsAt`. */
export function differencedSmile(
  T: number,
  deviation: number,
  volsAt: (logMoneyness: Float64Array) => Float64Array,
): Smile {
  const step = STRIKE_STEP * deviation;
  const vol = (k: number): number => volsAt(Float64Array.of(k))[0];
  return {
    T,
    vol,
    covers: (k) => vol(k) > 0,
    strikeDerivatives(k) {
      const [below, value, above] = volsAt(Float64Array.of(k - step, k, k + step)).map((vol) => vol * vol * T);
      return { value, slope: (above - below) / (2 * step), curvature: (above - 2 * value + below) / step ** 2 };
    },
  };
}
