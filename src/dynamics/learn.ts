/** Learns the weights of the response's parts: a Bayesian regression of the changes in fixed strikes' vols on the spot's moves. */
import { Skyline } from '../math/skyline';
import { fading, type Moves, type SmileMove, termOf, weightOf } from './moves';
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
  /** The regression's sums of products: of each part with those up to it, and with what the prior leaves unexplained. */
  private readonly products = PARTS.map((_, i) => new Array<number>(i + 1).fill(0));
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
      for (let i = 0; i < effects.length; i++) {
        this.unexplained[i] += weight * effects[i] * miss;
        for (let j = 0; j <= i; j++) this.products[i][j] += weight * effects[i] * effects[j];
      }
    }
  }

  /** The rule at an instant that is not before the last move. Long after it, the rule is the prior again. */
  ruleAt(instant: number): LearnedRule {
    if (this.moves === 0 || Number.isNaN(instant)) return PRIOR_RULE;
    this.fadeTo(instant);
    const precision = new Skyline(new Int32Array(PARTS.length));
    precision.values.set(this.products.flatMap((row, i) => [...row.slice(0, i), row[i] + DOUBT[PARTS[i]] ** -2]));
    const changes = Float64Array.from(this.unexplained);
    precision.solve(changes);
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
