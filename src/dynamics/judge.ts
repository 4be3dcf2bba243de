/** What a delta would have left of the profit of the grid's options, with nothing known ahead. */
import { range, sum } from 'd3-array';
import { timeOn, type RunningClock } from '../market/clock';
import type { Marks } from '../marks/marks';
import type { Setting } from '../models/setting';
import type { Network } from '../network/network';
import { spotResponse } from '../pricing/spot-response';
import { inCalendarTime } from '../surface/vol-surface';
import { Learner } from './learn';
import {
  gridStrip,
  MOVE_STRIKES,
  MOVE_TENORS,
  type MovedOption,
  type Moves,
  type SmileMove,
  smilesOf,
  termOf,
} from './moves';
import { weighted } from './response';
import { varianceLeft, type VarianceLeft } from './variance-left';

/** Gives each option's response, as it was known before the move. */
export type GridResponse = (option: MovedOption) => number;

/** Vols move as 1/√T, so a weight of T makes all terms count alike. */
function squaresOf({ options, spotMove }: SmileMove, response: GridResponse): number {
  const squared = (option: MovedOption): number => (option.hedgedProfit - (response(option) || 0) * spotMove) ** 2;
  return sum(options, (option) => termOf(option.tenor) * squared(option)) / options.length;
}

/** `responses` is in step with `moves`. A move without either is left out. */
export function leftBy(moves: Moves, responses: readonly (GridResponse | undefined)[]): VarianceLeft {
  const judged = range(moves.length).filter((i) => moves[i] && responses[i]);
  return varianceLeft(
    judged.map((i) => squaresOf(moves[i]!, responses[i]!)),
    judged.map((i) => squaresOf(moves[i]!, () => 0)),
  );
}

/** The learned rule's, from the moves before each. */
export function learnedResponses(moves: Moves): (GridResponse | undefined)[] {
  const learner = new Learner();
  return moves.map((move) => {
    if (!move) return undefined;
    const { weights } = learner.ruleAt(move.start);
    learner.add(move);
    return ({ parts }) => weighted(weights, parts);
  });
}

/** Models are judged on this many of the latest moves. */
const JUDGED_MOVES = 120;

/**
 * At most so many snapshots at which to fit a model, so as to judge it on the moves that follow. A model's response at a given term
 * and number of deviations changes slowly, so each fit serves until the next.
 */
export function fitPlaces(moves: Moves, most: number): number[] {
  const starts = range(moves.length - 1)
    .filter((i) => moves[i + 1])
    .slice(-JUDGED_MOVES);
  const step = Math.ceil(starts.length / most);
  return starts.filter((_, i) => i % step === 0);
}

/** A fitted model's responses on a snapshot's grid, by tenor and then by strike. `clock` is the one that it was fitted on. */
export function modelGrid(
  network: Network,
  setting: Setting,
  marks: Marks,
  clock?: RunningClock,
): Promise<Float64Array[]> {
  const smileAt = smilesOf(marks);
  const strips = MOVE_TENORS.map(termOf).map((T) => gridStrip(smileAt(T), T));
  return inCalendarTime(spotResponse(network, setting), timeOn(clock))(strips);
}

/** For each of `count` snapshots, the responses of the latest grid before it. `grids` is by the snapshot's index. */
export function gridResponses(
  count: number,
  grids: ReadonlyMap<number, readonly Float64Array[]>,
): (GridResponse | undefined)[] {
  let latest: readonly Float64Array[] | undefined;
  return range(count).map((index) => {
    const grid = (latest = grids.get(index - 1) ?? latest);
    return grid && (({ tenor, deviations }) => grid[MOVE_TENORS.indexOf(tenor)][MOVE_STRIKES.indexOf(deviations)]);
  });
}
