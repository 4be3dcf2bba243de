import { memo, type ReactElement, useCallback } from 'react';
import { clockRecord } from '../../market/clock';
import { Panel } from '../controls/Panel';
import { engine } from '../state/engines';
import { useJob } from '../state/hooks';
import { selectMarked } from '../state/selectors';
import { selectSource, selectSourceName } from '../state/source';
import { useStore } from '../state/store';
import { TenorTable } from '../views/TenorTable';

const NOTE = 'ATM is at the forward. A risk reversal is call vol minus put vol, at Black forward deltas.';

export const Tenors = memo(function Tenors(): ReactElement {
  const source = useStore(selectSource);
  const name = useStore(selectSourceName);
  const market = useStore(selectMarked);
  const clock = useStore((state) => state.workspace.clock);
  const job = useCallback(
    async () => source && { name, rows: await engine.run('tenors', source, clockRecord(market, clock)) },
    [source, name, market, clock],
  );
  const { value, error, pending } = useJob(job);
  return (
    <Panel title="Fixed tenors" detail={`${value?.name ?? name} · in vol points`} busy={pending}>
      <TenorTable label="Fixed tenors" rows={value?.rows ?? []} quotes={[market]} note={error ?? NOTE} />
    </Panel>
  );
});
