import type { NormalEquations } from '../solver/normal-equations';
import type { Derivative } from '../search/chain-rule';
import type { Point } from '../search/space';

/** A point under evaluation, with the normal equations that the terms of the cost add to. */
export interface Trial extends Point {
  readonly x: Float64Array;
  readonly derivatives: readonly Derivative[];
  readonly equations: NormalEquations;
}

/** Adds one part of the cost to each trial. A cost of NaN rejects the trial. */
export type Term = (trials: readonly Trial[]) => void | Promise<void>;
