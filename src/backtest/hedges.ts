/** The rules by which a back-test hedges. */
import { type LearnedRule, PRIOR_RATIO, PRIOR_RULE, type RuleChoice, type SmileRule } from '../dynamics/rule';

export const HEDGE_LABELS = {
  none: 'No hedge',
  stickyStrike: 'Sticky strike',
  stickyDelta: 'Sticky delta',
  prior: `Prior ratio of ${PRIOR_RATIO}`,
  learned: 'Learned',
  ratio: 'Your ratio',
  model: 'The model’s own',
};

export type HedgeName = keyof typeof HEDGE_LABELS;

export type ByHedge<Value> = Partial<Record<HedgeName, Value>>;

/** The hedges in which vols follow the spot, with their rules. The user's choice joins those that are always tried. */
export function followingHedges(
  learned: LearnedRule,
  choice: RuleChoice,
  compareModel = false,
): [HedgeName, SmileRule][] {
  const hedges: [HedgeName, SmileRule][] = [
    ['stickyDelta', { kind: 'ratio', ratio: 0 }],
    ['prior', PRIOR_RULE],
    ['learned', learned],
  ];
  if (typeof choice === 'number') hedges.push(['ratio', { kind: 'ratio', ratio: choice }]);
  if (choice === 'model' || compareModel) hedges.push(['model', { kind: 'model' }]);
  return hedges;
}

/** The hedge that a user's choice of rule stands for. */
export const hedgeNamed = (choice: RuleChoice = 'learned'): HedgeName =>
  typeof choice === 'number' ? 'ratio' : choice;
