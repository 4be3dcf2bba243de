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

/** `smiles` has one for each slice, whose first vols are at its quotes. */
export function vixMisfit({ slices }: Surface, smiles: readonly VixSmile[]): VixMisfit {
  const misses = slices.flatMap(({ mid }, i) => Array.from(mid, (vol, j) => Math.abs((smiles[i].vols[j] || 0) - vol)));
  return { volError: median(misses)!, futureError: rms(slices.map(({ forward }, i) => smiles[i].future - forward)) };
}
