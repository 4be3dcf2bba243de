/** How smiles have moved up to the open snapshot. Each result keeps its identity until its inputs change. */
import memoize from 'memoize-one';
import { shallow } from 'zustand/shallow';
import { learnedResponses, leftBy } from '../../dynamics/judge';
import { ruleFrom } from '../../dynamics/learn';
import { moveBetween, type Moves, movesOf, type SmileMove } from '../../dynamics/moves';
import { type RealisedRatio, realisedRatios } from '../../dynamics/ratios';
import { chosenRule, describeRule, type LearnedRule, type RuleChoice, type SmileRule } from '../../dynamics/rule';
import type { VarianceLeft } from '../../dynamics/variance-left';
import type { Marks } from '../../marks/marks';
import { instantOf, type MarkedSnapshot } from '../../timeline/snapshot';
import { selectEarlier, selectSnapshot } from '../state/snapshot';
import type { State } from '../state/store';
import { needsMarks, type WorkSnapshot } from '../workspace/workspace';

const upToOpen = memoize((earlier: readonly WorkSnapshot[], open: WorkSnapshot) => [...earlier, open]);

/** The open snapshot and those before it. */
export const selectPast = (state: State): readonly WorkSnapshot[] =>
  upToOpen(selectEarlier(state), selectSnapshot(state));

const anyUnmarked = memoize((snapshots: readonly WorkSnapshot[]) => snapshots.some(needsMarks));

/** Whether some of them still wait for their marks. */
export const selectIsLearning = (state: State): boolean => anyUnmarked(selectPast(state));

/** Marks are made anew whenever a snapshot's quotes or date change, so two marks stand for a move. */
const knownMoves = new WeakMap<Marks, { before: Marks; move?: SmileMove }>();

function knownMove(before: MarkedSnapshot, after: MarkedSnapshot): SmileMove | undefined {
  if (knownMoves.get(after.marks)?.before !== before.marks) {
    knownMoves.set(after.marks, { before: before.marks, move: moveBetween(before, after) });
  }
  return knownMoves.get(after.marks)!.move;
}

const steady = memoize(
  (moves: Moves) => moves,
  ([a], [b]) => shallow(a, b),
);
const movesIn = memoize((snapshots: readonly WorkSnapshot[]) => steady(movesOf(snapshots, knownMove)));
const NO_MOVES: Moves = [];

/** In step with `selectPast`. There are none until all are known, so that no figure rests on a part of the history. */
export const selectMoves = (state: State): Moves => (selectIsLearning(state) ? NO_MOVES : movesIn(selectPast(state)));

const learnedFrom = memoize(ruleFrom);

export const selectLearned = (state: State): LearnedRule =>
  learnedFrom(selectMoves(state), instantOf(selectSnapshot(state)));

export const selectChoice = ({ workspace }: State): RuleChoice => workspace.dynamics ?? 'learned';

const ruleOf = memoize(chosenRule);

/** The rule behind the minimum-variance delta. */
export const selectRule = (state: State): SmileRule => ruleOf(selectChoice(state), selectLearned(state));

/** Completes the sentence "Vols follow the spot …". */
export function selectRuleText(state: State): string {
  const isWaiting = selectChoice(state) === 'learned' && selectIsLearning(state) && selectEarlier(state).length > 0;
  return isWaiting ? 'at the prior ratio, until the earlier snapshots are marked' : describeRule(selectRule(state));
}

const ratiosOf = memoize(realisedRatios);

export const selectRealised = (state: State): readonly RealisedRatio[] => ratiosOf(selectMoves(state));

const learnedLeftOf = memoize((moves: Moves) => leftBy(moves, learnedResponses(moves)));

export const selectLearnedLeft = (state: State): VarianceLeft => learnedLeftOf(selectMoves(state));
