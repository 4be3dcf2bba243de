import type { ReactElement } from 'react';
import { PRIOR_RATIO, RATIO_RANGE, type RuleChoice } from '../../dynamics/rule';
import { Select } from '../controls/choices';
import { NumberField } from '../controls/NumberField';
import { useStore } from '../state/store';
import { edit } from '../state/undo';
import './hedging.css';
import { selectChoice, selectRuleText } from './selectors';

const CHOICES = { learned: 'as the history shows', ratio: 'at my ratio', model: 'as the model expects' };

const choose = (choice: RuleChoice): void => edit({ dynamics: choice === 'learned' ? undefined : choice });

/** Chooses the rule behind the minimum-variance delta, and says what it rests on. */
export function RuleChooser(): ReactElement {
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
      {choice === 'learned' && <small data-testid="rule">{text}</small>}
    </div>
  );
}
