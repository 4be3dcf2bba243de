/** Learns the weights of the response's parts: a Bayesian regression of the changes in fixed strikes' vols on the spot's moves. */
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { instantOf, type Snapshot } from '../timeline/snapshot';
import { fading, movesOf, type Moves, type SmileMove, termOf, weightOf } from './moves';
import { weighted } from './response';
import { type LearnedRule, PARTS, PRIOR_RULE, type Weights } from './rule';

/** How far each weight is thought to lie from the prior's: one standard deviation. */
const DOUBT: Weights = { skew: 0.25, shape: 0.6, level: 0.05, term: 0.03, tilt: 0.03 };
/**
 * The part of a vol's change that the spot does not explain, times √T, in usual moves of the spot. With `DOUBT`, it
 * makes the prior for an index worth about three days of usual moves.
 */
const NOISE = 0.13;

/** Takes moves in order of time. What it says at any point rests on those so far alone. */
export class Learner {
  /** The regression's sums of products: of the parts with each other, and with what the prior leaves unexplained. */
  private readonly products = PARTS.map(() => PARTS.map(() => 0));
  private readonly unexplained = PARTS.map(() => 0);
  private instant = -Infinity;
  private moves = 0;

  add(move: SmileMove): void {
    this.fadeTo(move.instant);
    this.moves++;
    const { spotMove, options } = move;
    // A day's options move together, so between them they count as one observation.
    const share = weightOf(move) / options.length / NOISE ** 2;
    for (const { tenor, parts, volChange } of options) {
      const weight = share * termOf(tenor);
      const miss = volChange - weighted(PRIOR_RULE.weights, parts) * spotMove;
      const effects = PARTS.map((part) => parts[part] * spotMove);
      effects.forEach((effect, i) => {
        this.unexplained[i] += weight * effect * miss;
        effects.forEach((other, j) => (this.products[i][j] += weight * (effect * other)));
      });
    }
  }

  /** The rule at an instant that is not before the last move. Long after it, the rule is the prior again. */
  ruleAt(instant: number): LearnedRule {
    if (this.moves === 0 || Number.isNaN(instant)) return PRIOR_RULE;
    this.fadeTo(instant);
    const precision = new Matrix(this.products).add(Matrix.diag(PARTS.map((part) => DOUBT[part] ** -2)));
    const changes = new CholeskyDecomposition(precision).solve(Matrix.columnVector(this.unexplained)).getColumn(0);
    const weights = Object.fromEntries(PARTS.map((part, i) => [part, PRIOR_RULE.weights[part] + changes[i]]));
    return { kind: 'learned', weights: weights as Weights, moves: this.moves };
  }

  private fadeTo(instant: number): void {
    const left = fading(this.instant, instant);
    for (const sums of [...this.products, this.unexplained]) sums.forEach((sum, i) => (sums[i] = left * sum));
    this.instant = instant;
  }
}

/** The rule at an instant, from the moves that had ended by then. */
export function ruleFrom(moves: Moves, instant: number): LearnedRule {
  const learner = new Learner();
  for (const move of moves) if (move && move.instant <= instant) learner.add(move);
  return learner.ruleAt(instant);
}

/** The rule at the last of some snapshots of one underlying, which are in order of time. */
export function learnRule(snapshots: readonly Snapshot[]): LearnedRule {
  return snapshots.length > 1 ? ruleFrom(movesOf(snapshots), instantOf(snapshots.at(-1)!)) : PRIOR_RULE;
}
