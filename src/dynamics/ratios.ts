/** The skew-stickiness ratio: the move of the vol at the money for a move in the log spot, over the skew. Sticky strike is 1. */
import type { VolPricer } from '../surface/vol-surface';
import { fading, MOVE_TENORS, type MoveTenor, type SmileMove, termOf, weightOf } from './moves';
import { smileShapes } from './response';

export interface RealisedRatio {
  readonly tenor: MoveTenor;
  /** NaN until there are three moves. */
  readonly ratio: number;
  /** One standard error. */
  readonly error: number;
  readonly moves: number;
}

/** Fewer cannot show their own error. */
const LEAST_MOVES = 3;

/**
 * A regression through the origin of the change in the vol of the strike at the money, y, on the skew times the spot's
 * move, x. Moves are weighted and fade as they do for the learned rule, but there is no prior.
 */
class Regression {
  private xx = 0;
  private xy = 0;
  /** Each move's terms of those two sums, multiplied by each other. They give White's standard error. */
  private xxxx = 0;
  private xxxy = 0;
  private xyxy = 0;
  private instant = -Infinity;
  private moves = 0;

  constructor(private readonly tenor: MoveTenor) {}

  add(move: SmileMove): void {
    const option = move.options.find(({ tenor, deviations }) => tenor === this.tenor && deviations === 0);
    if (!option) return;
    const x = option.parts.skew * move.spotMove;
    const xx = weightOf(move) * x * x;
    const xy = weightOf(move) * x * option.volChange;
    const left = fading(this.instant, move.instant);
    this.xx = left * this.xx + xx;
    this.xy = left * this.xy + xy;
    this.xxxx = left ** 2 * this.xxxx + xx * xx;
    this.xxxy = left ** 2 * this.xxxy + xx * xy;
    this.xyxy = left ** 2 * this.xyxy + xy * xy;
    this.instant = move.instant;
    this.moves++;
  }

  result(): RealisedRatio {
    const { tenor, moves, xx } = this;
    if (moves < LEAST_MOVES) return { tenor, ratio: NaN, error: NaN, moves };
    const slope = this.xy / xx;
    const squares = Math.max(0, this.xyxy - 2 * slope * this.xxxy + slope ** 2 * this.xxxx);
    // The line leans towards the largest moves, so their misses understate the noise. The jackknife's factor allows for it.
    const leverage = this.xxxx / xx ** 2;
    return { tenor, ratio: 1 + slope, error: Math.sqrt(squares) / xx / (1 - leverage), moves };
  }
}

/** One tenor's ratio as it was known after each move. Where a move is missing, the ratio is the one before. */
export function ratioPath(moves: readonly (SmileMove | undefined)[], tenor: MoveTenor): RealisedRatio[] {
  const regression = new Regression(tenor);
  return moves.map((move) => {
    if (move) regression.add(move);
    return regression.result();
  });
}

/** After the last move, at each tenor that has a ratio. */
export function realisedRatios(moves: readonly (SmileMove | undefined)[]): RealisedRatio[] {
  return MOVE_TENORS.flatMap((tenor) => ratioPath(moves, tenor).at(-1) ?? []).filter(({ ratio }) =>
    Number.isFinite(ratio),
  );
}

/** The ratio that a response implies on these vols, at each tenor. */
export async function impliedRatios(
  response: VolPricer,
  vols: VolPricer,
  tenors: readonly MoveTenor[] = MOVE_TENORS,
): Promise<number[]> {
  const strips = tenors.map((tenor) => ({ T: termOf(tenor), logMoneyness: Float64Array.of(0) }));
  const [responses, shapes] = await Promise.all([response(strips), smileShapes(vols, strips)]);
  return shapes.map(({ skew }, i) => 1 + responses[i][0] / skew);
}
