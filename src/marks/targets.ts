/** An expiry's quotes as intervals in the logarithm of total variance, which is what the splines hold. */
import { median, range } from 'd3-array';
import { logMoneyness, type Slice } from '../market/surface';
import { staleRuns } from './stale-runs';

export interface Targets {
  readonly logMoneyness: Float64Array;
  readonly middle: Float64Array;
  /** How many half-widths above the middle the vol halfway between bid and ask lies. It matters in a wide spread. */
  readonly midOffset: Float64Array;
  /** Half the spread or, for a quote without one, the noise. */
  readonly halfWidth: Float64Array;
  /** How far the middles scatter about a smooth line. */
  readonly noise: number;
  readonly isTwoSided: Uint8Array;
  readonly isStale: Uint8Array;
}

/** No quote is trusted to better than this, which is 0.5 bp of a 20% vol. */
const LEAST_NOISE = 5e-4;
/** An expiry's noise is measured at about this many quotes. */
const NOISE_SAMPLE = 40;
/** A bid near zero says nothing, so it counts as at least this share of the ask. */
const LEAST_BID = 0.1;

/** The median distance of a value from the cubic through its four neighbours, which a smooth smile hardly leaves. */
function noiseOf(ks: Float64Array, values: Float64Array): number {
  const misses = range(2, ks.length - 2, Math.ceil(ks.length / NOISE_SAMPLE)).map((i) => {
    let cubic = 0;
    for (let a = i - 2; a <= i + 2; a++) {
      let term = a === i ? 0 : values[a];
      for (let b = i - 2; b <= i + 2; b++) if (b !== a && b !== i) term *= (ks[i] - ks[b]) / (ks[a] - ks[b]);
      cubic += term;
    }
    return Math.abs(values[i] - cubic);
  });
  return Math.max(LEAST_NOISE, median(misses.filter(Number.isFinite)) ?? 0);
}

export function targetsOf(slice: Slice, T: number): Targets {
  const { bid, mid, ask } = slice;
  const ks = logMoneyness(slice);
  const middle = new Float64Array(ks.length);
  const midOffset = new Float64Array(ks.length);
  const halfWidth = new Float64Array(ks.length);
  const isTwoSided = new Uint8Array(ks.length);
  for (let i = 0; i < ks.length; i++) {
    isTwoSided[i] = Number(ask[i] > bid[i]);
    const low = Math.max(bid[i], LEAST_BID * ask[i]);
    middle[i] = Math.log(T * (isTwoSided[i] ? low * ask[i] : mid[i] * mid[i]));
    halfWidth[i] = Math.max(Math.log(ask[i] / low), LEAST_NOISE / 100);
    if (isTwoSided[i]) midOffset[i] = Math.log((low + ask[i]) ** 2 / (4 * low * ask[i])) / halfWidth[i];
  }
  const noise = noiseOf(ks, middle);
  for (let i = 0; i < ks.length; i++) if (!isTwoSided[i]) halfWidth[i] = noise;
  return {
    logMoneyness: ks,
    middle,
    midOffset,
    halfWidth,
    noise,
    isTwoSided,
    isStale: staleRuns(ks, middle, halfWidth),
  };
}
