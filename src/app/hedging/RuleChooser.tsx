import type { ReactElement } from 'react';
import { PRIOR_RATIO, RATIO_RANGE, type RuleChoice } from '../../dynamics/rule';
import { Select } from '../controls/choices';
import { NumberField } from '../controls/NumberField';
import { useStore } from '../state/store';
import { edit } from '../state/undo';
import './hedging.css';
import { selectChoice, selectRuleText } from './selectors';

const CHOICES = { learned: 'by the market’s rule', ratio: 'at a ratio of mine', model: 'by the model’s rule' };

const choose = (choice: RuleChoice): void => edit({ dynamics: choice === 'learned' ? undefined : choice });

/** Chooses the rule behind the minimum-variance delta, and unless `isBare` says what the open snapshot's rests on. */
export function RuleChooser({ isBare = false }: { isBare?: boolean }): ReactElement {
  const choice = useStore(selectChoice);
  const text = useStore(selectRuleText);
  return (
    <div className="rule-chooser">
      Vols follow the spot
      <Select
        label="Vols follow the spot"
        value={typeof choice === 'number' ? 'ratio' : choice}
        choices={CHOICES}
        onChange={(kind) => choose(kind === 'ratio' ? PRIOR_RATIO : kind)}
      />
      {typeof choice === 'number' && (
        <>
          <NumberField label="Skew-stickiness ratio" value={choice} {...RATIO_RANGE} onCommit={choose} />
          <small>0 is sticky delta, 1 is sticky strike, and 2 is like local vol</small>
        </>
      )}
      {choice === 'learned' && !isBare && <small data-testid="rule">That is, {text}.</small>}
    </div>
  );
}
