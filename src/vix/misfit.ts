/** How far a model's VIX lies from the VIX's own quotes. */
import { median } from 'd3-array';
import type { Surface } from '../market/surface';
import { rms } from '../math/statistics';
import type { VixSmile } from './model';

export interface VixMisfit {
  /** The median distance from a mid vol. A quote that the model's VIX cannot reach is missed by its whole vol. */
  readonly volError: number;
  /** The RMSE of the futures, in points. */
  readonly futureError: number;
}

/** For each expiry, 1 for every quote that counts. Without it they all do. */
type Included = readonly Uint8Array[];

const missesOf = ({ slices }: Surface, smiles: readonly VixSmile[], included?: Included): number[][] =>
  slices.map(({ mid }, i) =>
    Array.from(mid, (vol, j) => Math.abs((smiles[i].vols[j] || 0) - vol)).filter((_, j) => included?.[i][j] ?? true),
  );

/** `smiles` has one for each slice, whose first vols are at its quotes. An expiry with no quote that counts has no future either. */
export function vixMisfit(quotes: Surface, smiles: readonly VixSmile[], included?: Included): VixMisfit {
  const misses = missesOf(quotes, smiles, included);
  const futureMisses = quotes.slices.flatMap(({ forward }, i) =>
    misses[i].length > 0 ? smiles[i].future - forward : [],
  );
  return { volError: median(misses.flat()) ?? NaN, futureError: rms(futureMisses) };
}

/** Each expiry's own `volError`. */
export const vixErrorsByExpiry = (quotes: Surface, smiles: readonly VixSmile[], included?: Included): number[] =>
  missesOf(quotes, smiles, included).map((misses) => median(misses) ?? NaN);
