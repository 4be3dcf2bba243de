/** The flags that say how vols follow the spot. */
import { type Command, InvalidArgumentError } from 'commander';
import { RATIO_RANGE, type RuleChoice } from '../../dynamics/rule';

export interface DynamicsFlags {
  dynamics?: RuleChoice;
  holdRatio?: boolean;
}

function ruleChoice(text: string): RuleChoice {
  if (text === 'learned' || text === 'model') return text;
  const { min, max } = RATIO_RANGE;
  if (text.trim() && +text >= min && +text <= max) return +text;
  throw new InvalidArgumentError(`Expected learned, model, or a ratio from ${min} to ${max}.`);
}

export const HOLD_RATIO = 'hold the fit to the skew-stickiness ratios that the file’s earlier days have realised';

export const addDynamicsOptions = (command: Command): Command =>
  command
    .option(
      '--dynamics <rule>',
      'how vols follow the spot: learned (from earlier days; the default), model, or a skew-stickiness ratio',
      ruleChoice,
    )
    .option('--hold-ratio', HOLD_RATIO);
