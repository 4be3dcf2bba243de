import { type ReactElement, useCallback, useState } from 'react';
import type { EuropeanOption } from '../../analytics/greeks';
import { Figure } from '../controls/Figure';
import { NumberField } from '../controls/NumberField';
import { Panel } from '../controls/Panel';
import { fixed, percent } from '../format';
import { setMethod } from '../state/actions';
import { useJob } from '../state/hooks';
import { useStore } from '../state/store';
import type { Setting } from '../../models/setting';
import { sharedEngine } from '../engine/wasm-engine';
import { selectFocusExpiry } from '../state/selectors';
import { ExpiryChooser } from '../views/ExpiryChooser';
import { run } from './run';
import { selectMarket } from '../state/snapshot';

type Terms = Pick<EuropeanOption, 'T' | 'forward' | 'discount'>;

function Digitals({ setting, terms: { T, forward, discount } }: { setting: Setting; terms: Terms }): ReactElement {
  // A barrier holds for the quotes that it was typed for.
  const market = useStore(selectMarket);
  const [typed, setTyped] = useState<{ barrier: number; market: unknown }>();
  const [simulate, setSimulate] = useState(false);
  const barrier = typed?.market === market ? typed.barrier : +(0.9 * forward).toPrecision(3);
  const job = useCallback(async () => {
    const barriers = { ...setting, T, logBarriers: Float64Array.of(Math.log(barrier / forward)) };
    const { probabilities, errors } = await run(sharedEngine, 'barrierHits', barriers, simulate);
    const reason = simulate ? '' : ', outside the network’s domain';
    return { chance: probabilities[0], pricer: errors ? `± ${percent(errors[0])}, Monte Carlo${reason}` : 'network' };
  }, [setting, T, barrier, forward, simulate]);
  const { value, error, pending } = useJob(job);
  // Either pricer's error can carry a chance a hair past its bounds.
  const chance = Math.min(1, Math.max(0, value?.chance ?? NaN));
  return (
    <div className="controls" aria-busy={pending}>
      <label>
        Barrier
        <NumberField label="Barrier" value={barrier} min={0} onCommit={(barrier) => setTyped({ barrier, market })} />
      </label>
      <label className="check">
        <input type="checkbox" checked={simulate} onChange={() => setSimulate(!simulate)} />
        Monte Carlo
      </label>
      {error ? (
        <span role="alert" className="doubtful">
          {error}
        </span>
      ) : (
        <dl className="figures">
          <Figure label="Down-and-in" testId="down-and-in" value={fixed(discount * chance, 4)} />
          <Figure label="Down-and-out" testId="down-and-out" value={fixed(discount * (1 - chance), 4)} />
          <Figure label="Chance of a hit" testId="hit-chance" value={percent(chance)} note={value?.pricer} />
        </dl>
      )}
    </div>
  );
}

/** The barrier network at work, at the expiry in focus. The book values barriers under any model. */
export function BarrierPanel(): ReactElement {
  const { T, forward, discount = 1 } = useStore(selectFocusExpiry);
  const setting = useStore((state) => state.workspace.setting);
  return (
    <Panel
      title="Digital barriers"
      detail="paying 1 at expiry; the barrier is on the forward, and watched continuously"
      tools={<ExpiryChooser />}
    >
      {setting.model === 'rbergomi' ? (
        <Digitals setting={setting} terms={{ T, forward, discount }} />
      ) : (
        <div className="controls">
          The barrier network is rough Bergomi’s.
          <button type="button" onClick={() => setMethod({ model: 'rbergomi' })}>
            Fit rough Bergomi
          </button>
        </div>
      )}
    </Panel>
  );
}
