/** Judges a delta by the variance of the profit that it leaves, as a share of what the sticky-strike delta leaves. */
import { mean, range, sum } from 'd3-array';

export interface VarianceLeft {
  /** Below 1 is better than the sticky-strike delta. */
  readonly share: number;
  /** One standard error. It is NaN with fewer than three moves. */
  readonly error: number;
  readonly moves: number;
}

/** Large moves come in runs, so moves are left out a week at a time, where that still makes this many blocks. */
const BLOCKS = { length: 5, least: 20 };
const LEAST_MOVES = 3;

/**
 * From the squared profit of each move, under the delta and under the sticky-strike one. The error is the jackknife's,
 * which is large where one day decides the result.
 */
export function varianceLeft(squares: readonly number[], stickySquares: readonly number[]): VarianceLeft {
  const moves = squares.length;
  const total = sum(squares);
  const stickyTotal = sum(stickySquares);
  const share = squares.some(Number.isNaN) ? NaN : total / stickyTotal;
  if (moves < LEAST_MOVES) return { share, error: NaN, moves };
  const length = Math.max(1, Math.min(BLOCKS.length, Math.floor(moves / BLOCKS.least)));
  const without = range(0, moves, length).map(
    (first) =>
      (total - sum(squares.slice(first, first + length))) /
      (stickyTotal - sum(stickySquares.slice(first, first + length))),
  );
  const centre = mean(without) ?? NaN;
  const error = Math.sqrt((without.length - 1) * (mean(without, (each) => (each - centre) ** 2) ?? NaN));
  return { share, error, moves };
}

/** Whether the moves show that a delta is better or worse than the sticky-strike one: by two standard errors. */
export const isClear = ({ share, error }: VarianceLeft): boolean => Math.abs(share - 1) > 2 * error;
