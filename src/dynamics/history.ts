/** What a timeline shows of how smiles move, for callers that have not marked it. */
import { InputError } from '../errors';
import { type ClockChoice, DEFAULT_CLOCK } from '../market/clock';
import { marksClock } from '../market/events';
import { checkClock } from '../market/limits';
import { mark } from '../marks/mark';
import type { Network } from '../network/network';
import type { Failure } from '../timeline/read';
import { clockOf, dayOf, instantOf, type MarkedSnapshot, quotesInUse, type Snapshot } from '../timeline/snapshot';
import { learnedResponses, leftBy } from './judge';
import { ruleFrom } from './learn';
import { movesOf } from './moves';
import { type RealisedRatio, realisedRatios } from './ratios';
import type { LearnedRule } from './rule';
import type { VarianceLeft } from './variance-left';

/** The snapshot with its marks, which are made if it has none. `network` is the one that shapes thin marks. */
export async function withMarks<S extends Snapshot>(
  network: Network,
  snapshot: S,
  choice?: Partial<ClockChoice>,
): Promise<MarkedSnapshot<S>> {
  const clock = clockOf(snapshot, { ...DEFAULT_CLOCK, ...choice });
  checkClock(snapshot.market, clock);
  const marks = snapshot.marks ?? (await mark(network, quotesInUse(snapshot), { clock: marksClock(clock) }));
  return { ...snapshot, marks };
}

export function failureOf(snapshot: Snapshot, error: unknown): Failure {
  if (!(error instanceof InputError)) throw error;
  return { name: snapshot.name, date: dayOf(snapshot), problem: error.message };
}

export interface SmileDynamics {
  /** What a book takes as its `dynamics`, at the last snapshot. */
  readonly rule: LearnedRule;
  readonly ratios: readonly RealisedRatio[];
  /** What the learned delta left, when each move was hedged from those before it. */
  readonly left: VarianceLeft;
  /** The snapshots that could not be marked. */
  readonly skipped: readonly Failure[];
}

/** The snapshots are of one underlying, in order of time. */
export async function learnDynamics(
  network: Network,
  snapshots: Iterable<Snapshot>,
  { clock }: { readonly clock?: Partial<ClockChoice> } = {},
): Promise<SmileDynamics> {
  const marked: Snapshot[] = [];
  const skipped: Failure[] = [];
  let instant = NaN;
  for (const snapshot of snapshots) {
    instant = instantOf(snapshot) || instant;
    try {
      marked.push(await withMarks(network, snapshot, clock));
    } catch (error) {
      skipped.push(failureOf(snapshot, error));
    }
  }
  const moves = movesOf(marked);
  return {
    rule: ruleFrom(moves, instant),
    ratios: realisedRatios(moves),
    left: leftBy(moves, learnedResponses(moves)),
    skipped,
  };
}
