/** How far a model's vols lie from the quotes. It needs no network, so a page can call it in every frame. */
import { sum } from 'd3-array';
import type { Surface } from '../../market/surface';
import { prepareSlice, type ExpiryQuotes } from './expiry-quotes';
import type { Misfit, WeightChoice } from '../types';
import { baseWeights, ROBUST_SCALE } from './weights';

/** In at-the-money deviations each side of the forward, which is about from the 16-delta put to the 16-delta call. */
export const NEAR_THE_MONEY = 1;

export interface Misfits {
  readonly total: Misfit;
  readonly byExpiry: readonly Misfit[];
}

/** What adds up over quotes and expiries. */
class Sums {
  weight = 0;
  loss = 0;
  near = 0;
  nearSquares = 0;
  wings = 0;
  wingSquares = 0;
  unpriced = 0;
  twoSided = 0;
  inside = 0;

  add(
    { T, logMoneyness, bid, mid, ask, atmVol }: ExpiryQuotes,
    weights: Float64Array,
    vols: Float64Array,
    isPlain: boolean,
  ): this {
    const reach = NEAR_THE_MONEY * atmVol * Math.sqrt(T);
    for (let i = 0; i < mid.length; i++) {
      const square = ((vols[i] || 0) - mid[i]) ** 2;
      this.weight += weights[i];
      this.loss += isPlain ? square : Math.log1p((weights[i] * square) / ROBUST_SCALE ** 2);
      if (ask[i] > bid[i]) {
        this.twoSided++;
        if (bid[i] <= vols[i] && vols[i] <= ask[i]) this.inside++;
      }
      if (Number.isNaN(vols[i])) this.unpriced++;
      else if (Math.abs(logMoneyness[i]) <= reach) {
        this.near++;
        this.nearSquares += square;
      } else {
        this.wings++;
        this.wingSquares += square;
      }
    }
    return this;
  }

  misfit(isPlain: boolean): Misfit {
    const { near, wings, unpriced, twoSided } = this;
    const count = near + wings + unpriced;
    // The mean loss is turned back into a miss: the one that has this loss if each quote misses by as many tolerances.
    const meanSquare = isPlain ? this.loss / count : ROBUST_SCALE ** 2 * Math.expm1(this.loss / count);
    return {
      error: Math.sqrt((meanSquare * count) / this.weight),
      rmse: Math.sqrt((this.nearSquares + this.wingSquares) / (near + wings)),
      nearMoney: Math.sqrt(this.nearSquares / near),
      wings: Math.sqrt(this.wingSquares / wings),
      inside: this.inside / twoSided,
      counts: { priced: near + wings, unpriced, nearMoney: near, twoSided },
    };
  }
}

/** `base` is the expiries' `baseWeights`, and `vols` has the model's vol at each quote, NaN where it has none. */
export function measureMisfits(
  expiries: readonly ExpiryQuotes[],
  base: readonly Float64Array[],
  vols: readonly Float64Array[],
  isPlain: boolean,
): Misfits {
  const parts = expiries.map((expiry, i) => new Sums().add(expiry, base[i], vols[i], isPlain));
  const total = new Sums();
  for (const key of Object.keys(total) as Exclude<keyof Sums, 'add' | 'misfit'>[])
    total[key] = sum(parts, (part) => part[key]);
  return { total: total.misfit(isPlain), byExpiry: parts.map((part) => part.misfit(isPlain)) };
}

/**
 * Does once what depends on the quotes alone, and returns a quick function of the model's vols at all the surface's
 * quotes. `used` marks with 1 the quotes that count. The figures are those of a fit to these quotes alone.
 */
export function misfitMeter(
  { slices }: Surface,
  weights: WeightChoice = 'spread',
  used?: readonly Uint8Array[],
): (vols: readonly Float64Array[]) => Misfits {
  const kept = slices.map(({ mid }, i) => [...mid.keys()].filter((j) => !used || used[i][j]));
  const pick = (values: Float64Array, i: number): Float64Array => {
    if (kept[i].length === values.length) return values;
    const picked = new Float64Array(kept[i].length);
    for (let j = 0; j < picked.length; j++) picked[j] = values[kept[i][j]];
    return picked;
  };
  const expiries = slices.map((slice, i) => {
    const [strikes, bid, mid, ask] = [slice.strikes, slice.bid, slice.mid, slice.ask].map((values) => pick(values, i));
    return prepareSlice({ ...slice, strikes, bid, mid, ask });
  });
  const isPlain = weights === 'equal';
  const base = baseWeights(expiries, isPlain);
  return (vols) => measureMisfits(expiries, base, vols.map(pick), isPlain);
}
