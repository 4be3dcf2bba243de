/** The skew-stickiness ratio: the move of the vol at the money for a move in the log spot, over the skew. Sticky strike is 1. */
import type { RatioTarget } from '../calibration/terms/ratio-term';
import type { Marks } from '../marks/marks';
import { fading, MOVE_TENORS, type MoveTenor, type Moves, type SmileMove, smilesOf, termOf, weightOf } from './moves';
import { responsesIn, shapeOf } from './response';
import type { Weights } from './rule';

/** The ratio and its error are NaN until there are three moves. */
export interface RealisedRatio extends RatioTarget {
  readonly tenor: MoveTenor;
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
    const T = termOf(tenor);
    if (moves < LEAST_MOVES) return { tenor, T, ratio: NaN, error: NaN, moves };
    const slope = this.xy / xx;
    const squares = Math.max(0, this.xyxy - 2 * slope * this.xxxy + slope ** 2 * this.xxxx);
    // The line leans towards the largest moves, so their misses understate the noise. The jackknife's factor allows for it.
    const leverage = this.xxxx / xx ** 2;
    return { tenor, T, ratio: 1 + slope, error: Math.sqrt(squares) / xx / (1 - leverage), moves };
  }
}

/** One tenor's ratio as it was known after each move. Where a move is missing, the ratio is the one before. */
export function ratioPath(moves: Moves, tenor: MoveTenor): RealisedRatio[] {
  const regression = new Regression(tenor);
  return moves.map((move) => {
    if (move) regression.add(move);
    return regression.result();
  });
}

/** Takes moves in order of time. */
export class RatioMeter {
  private readonly regressions = MOVE_TENORS.map((tenor) => new Regression(tenor));

  add(move: SmileMove): void {
    for (const regression of this.regressions) regression.add(move);
  }

  /** At each tenor that has a ratio so far. */
  ratios(): RealisedRatio[] {
    return this.regressions.map((regression) => regression.result()).filter(({ ratio }) => Number.isFinite(ratio));
  }
}

/** After the last move. */
export function realisedRatios(moves: Moves): RealisedRatio[] {
  const meter = new RatioMeter();
  for (const move of moves) if (move) meter.add(move);
  return meter.ratios();
}

/** The ratio that a rule's weights give on these marks, at each tenor. */
export function ruleRatios(weights: Weights, marks: Marks, tenors: readonly MoveTenor[]): number[] {
  const smileAt = smilesOf(marks);
  return tenors.map(termOf).map((T) => {
    const shape = shapeOf(smileAt(T), { T, logMoneyness: Float64Array.of(0) });
    return 1 + responsesIn(shape, weights)[0] / shape.skew;
  });
}

/** A fit is held at these tenors. More would cost time, and add little that these do not say. */
const HELD_TENORS: readonly MoveTenor[] = ['1M', '3M', '1Y'];

/** What to hold a fit to. Where none of the usual tenors is quoted, it is all that are. */
export function ratioTargets(realised: readonly RealisedRatio[]): RatioTarget[] {
  const usual = realised.filter(({ tenor }) => HELD_TENORS.includes(tenor));
  return (usual.length > 0 ? usual : realised).map(({ T, ratio, error }) => ({ T, ratio, error }));
}
