import type { Bounds } from '../solver/levenberg-marquardt';
import type { Target } from '../quotes/targets';
import type { Trial } from '../terms/term';

/** A trial with the quotes that the network prices for it. One batch may mix the trials of many fits. */
export interface Piece {
  readonly trial: Trial;
  readonly targets: readonly Target[];
  readonly bounds: Bounds;
}

/** Larger pieces stay on the processor. */
export const MOST_FOR_GPU = { coordinates: 100, expiries: 100 };
