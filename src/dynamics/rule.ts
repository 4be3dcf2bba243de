/** A rule says how each strike's vol moves with the spot. Rules are plain data, so they can be stored and sent between threads. */

/**
 * The response of a strike's vol to the log spot is a weighted sum of these parts. `response.ts` defines each of them.
 */
export const PARTS = ['skew', 'shape', 'level', 'term', 'tilt'] as const;
export type Weights = Readonly<Record<(typeof PARTS)[number], number>>;

/** What a history has taught. */
export interface LearnedRule {
  readonly kind: 'learned';
  readonly weights: Weights;
  /** The number of moves from one snapshot to the next that it rests on. With none, it is the prior. */
  readonly moves: number;
}

export type SmileRule =
  | LearnedRule
  /** A skew-stickiness ratio for every expiry: 0 is sticky delta, 1 is sticky strike, and 2 is like local vol. */
  | { readonly kind: 'ratio'; readonly ratio: number }
  /** The fitted model's own response. */
  | { readonly kind: 'model' };

/** The ratios that a user may set. Markets have shown 0.5 to 2. */
export const RATIO_RANGE = { min: -1, max: 4 };

/**
 * The vol at the money moves by `ratio` times the skew. The smile's shape stays with the strikes at a ratio of 1, and
 * travels with the spot at 0 and at 2, so that 1 and 0 are sticky strike and sticky delta at every strike.
 */
export function weightsOfRatio(ratio: number): Weights {
  return { skew: ratio - 1, shape: Math.min(1, Math.abs(ratio - 1)), level: 0, term: 0, tilt: 0 };
}

/**
 * Stochastic-vol models put the ratio between 1 and 2. Too large a ratio adds variance to a hedge, where too small a
 * one only forgoes a gain, so the prior lies below the middle.
 */
export const PRIOR_RATIO = 1.3;

export const PRIOR_RULE: LearnedRule = { kind: 'learned', weights: weightsOfRatio(PRIOR_RATIO), moves: 0 };

/** Completes the sentence "Vols follow the spot …". */
export function describeRule(rule: SmileRule = PRIOR_RULE): string {
  if (rule.kind === 'model') return 'as the model expects them to';
  if (rule.kind === 'ratio') return `at a skew-stickiness ratio of ${rule.ratio}`;
  if (rule.moves === 0)
    return `at a cautious skew-stickiness ratio of ${PRIOR_RATIO}, as there is no earlier move to learn from`;
  return `as learned from ${rule.moves} earlier ${rule.moves === 1 ? 'move' : 'moves'}`;
}

/** What a user chooses between: the learned rule, the model's, or a ratio. */
export type RuleChoice = 'learned' | 'model' | number;

export function chosenRule(choice: RuleChoice, learned: LearnedRule): SmileRule {
  if (choice === 'learned') return learned;
  return choice === 'model' ? { kind: 'model' } : { kind: 'ratio', ratio: choice };
}
