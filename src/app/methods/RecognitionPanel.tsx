import { type ReactElement, useCallback } from 'react';
import { Figure } from '../controls/Figure';
import { Panel } from '../controls/Panel';
import { percent } from '../format';
import { useJob } from '../state/hooks';
import { selectFitSurface } from '../state/selectors';
import { useStore } from '../state/store';
import { sharedEngine } from '../engine/wasm-engine';
import { run } from './run';

export function RecognitionPanel(): ReactElement {
  const surface = useStore(selectFitSurface);
  const { value, error, pending } = useJob(useCallback(() => run(sharedEngine, 'recognise', surface), [surface]));
  return (
    <Panel title="Model recognition" detail="the mixture that your smiles look most like" busy={pending}>
      <dl className="figures">
        {value?.map(({ id, label, weight }) => (
          <Figure key={id} label={label} testId={`weight-${id}`} value={percent(weight, 0)} />
        ))}
      </dl>
      <p className="footnote">
        {error ?? 'Only a likeness: a market is no such mixture, and rough Heston is no candidate.'}
      </p>
    </Panel>
  );
}
