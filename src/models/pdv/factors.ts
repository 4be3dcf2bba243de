/**
 * Paths of the model's four factors. They do not depend on the forward variance curve, so one batch serves any curve.
 *
 * A step lets the factors fade for half its length, adds its shocks, and lets them fade again. The shocks are ∫a dW and
 * ∫a² dt, with the terms that Itô's formula gives for the change of a within the step. So the bias falls with the square
 * of the step's length, and the mean square of the first shock is exactly the mean of the second. A step is taken in
 * pieces, which are shorter on the paths that are in a rally.
 */
import { range } from 'd3-array';
import type { Random } from '../../math/random';
import type { Params } from '../../math/parameter';
import { type Address, floatsAt, kernelsOf, type Paths } from '../../machine/machine';
import { freshNormals, POOL_SIZE } from '../../machine/noise';
import * as Table from './kernels/table';
import type * as Kernels from './kernels';
import * as compiled from './kernels/index.ts?assembly';

export const kernels = kernelsOf<typeof Kernels>(compiled);

/** The values of R₁, R₂, A₁ and A₂. */
export type State = readonly [fastTrend: number, slowTrend: number, fastActivity: number, slowActivity: number];

export const startOf = ({ fastStart, slowStart }: Params): State => [fastStart, slowStart, 1, 1];

/** The rate at which R takes up the spot's moves. */
export const trendRate = ({ trendFast, trendSlow, trendShare }: Params): number =>
  trendFast + trendShare * (trendSlow - trendFast);

/** The longest step, in years, that is short beside the fast factors' lives and the vol's own moves. */
export function longestStep(params: Params): number {
  const volOfVol = trendRate(params) * params.trend;
  return 0.25 / Math.max(60, params.trendFast, params.activityFast, 2 * volOfVol ** 2);
}

/** In a rally the vol can reach its cap within hours. A piece of a step holds at most this variance of its logarithm. */
const MOST_SURGE = 0.12;
/** In years. Shorter pieces move no vol by a basis point. */
const SHORTEST_PIECE = 4e-4;

export class Factors {
  /** An array for each part of a `State`. */
  readonly arrays: readonly Address[];

  /** Each step leaves its ∫a dW in `moves`, and its ∫a² dt in `variances`. */
  constructor(
    private readonly params: Params,
    private readonly paths: Paths,
    readonly moves = paths.machine.allocate(paths.count),
    readonly variances = paths.machine.allocate(paths.count),
  ) {
    this.arrays = startOf(params).map((value) => paths.machine.allocate(paths.count, value));
  }

  /** Puts every path in this state. */
  restart(state: State): void {
    this.arrays.forEach((array, i) => floatsAt(array, this.paths.count).fill(state[i]));
  }

  /** Returns a function that takes a step of this length. At a `fineness` of 2, its pieces are half as long as usual, and at 0 it has one piece. */
  stepper(length: number, fineness = 1): (normals: Address, random: Random) => void {
    const { base, trend, activity, rally, trendFast, trendSlow, trendShare } = this.params;
    const { activityFast, activitySlow, activityShare } = this.params;
    const { arrays, moves, variances, paths } = this;
    const longest = (1.0001 * longestStep(this.params)) / fineness;
    const halvings = Math.max(0, Math.ceil(Math.log2((length * fineness) / SHORTEST_PIECE)));
    const rows = range(halvings + 1).map((halving) => {
      const piece = length / 2 ** halving;
      const row = new Array<number>(Table.ROW_SIZE);
      row[Table.LENGTH] = piece;
      row[Table.ROOT_LENGTH] = Math.sqrt(piece);
      row[Table.MOST_PACE] = piece > longest ? -1 : MOST_SURGE / (fineness * piece);
      row[Table.FAST_TREND_FADE] = Math.exp((-trendFast * piece) / 2);
      row[Table.SLOW_TREND_FADE] = Math.exp((-trendSlow * piece) / 2);
      row[Table.FAST_ACTIVITY_FADE] = Math.exp((-activityFast * piece) / 2);
      row[Table.SLOW_ACTIVITY_FADE] = Math.exp((-activitySlow * piece) / 2);
      return row;
    });
    const table = paths.machine.constant(rows.flat());
    const { step } = kernels();
    // prettier-ignore
    return (normals, random) => step(
      4 * paths.count, arrays[0], arrays[1], arrays[2], arrays[3], normals, moves, variances, table, 2 ** halvings,
      freshNormals(random), 4 * POOL_SIZE, 16 * (2 * random.index(POOL_SIZE / 8) + 1),
      base, trend, activity, rally, trendFast, trendSlow, trendShare, activityFast, activitySlow, activityShare,
    );
  }
}
