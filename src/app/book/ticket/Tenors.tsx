import { memo, type ReactElement, useCallback } from 'react';
import { clockRecord } from '../../../market/clock';
import { Panel } from '../../controls/Panel';
import { checker } from '../../state/engines';
import { useJob, useSettled } from '../../state/hooks';
import { selectMarked } from '../../state/selectors';
import { selectSource, selectSourceName } from '../../state/source';
import { useStore } from '../../state/store';
import { TenorTable } from '../../views/TenorTable';

const NOTE = 'ATM is at the forward. A risk reversal is call vol minus put vol, at Black forward deltas.';

export const Tenors = memo(function Tenors(): ReactElement {
  // A model's variance swaps need its exact pricer in the far wings, which is too slow to follow a drag.
  const [source, live] = [useSettled(selectSource), useStore(selectSource)];
  const name = useSettled(selectSourceName);
  const market = useStore(selectMarked);
  const clock = useStore((state) => state.workspace.clock);
  const job = useCallback(
    async () => source && { name, rows: await checker.run('tenors', source, clockRecord(market, clock)) },
    [source, name, market, clock],
  );
  const { value, error, pending } = useJob(job);
  return (
    <Panel title="Fixed tenors" detail={`${value?.name ?? name} · in vol points`} busy={pending || source !== live}>
      <TenorTable label="Fixed tenors" rows={value?.rows ?? []} quotes={[market]} note={error ?? NOTE} />
    </Panel>
  );
});
