import { memo, type ReactElement, useCallback } from 'react';
import { clockRecord } from '../../../market/clock';
import { Panel } from '../../controls/Panel';
import { checker } from '../../state/engines';
import { useJob, useSettled } from '../../state/hooks';
import { selectSource, selectSourceName, selectTrading } from '../../state/source';
import { useStore } from '../../state/store';
import { TenorTable } from '../../views/TenorTable';
import { selectClock, selectMarket } from '../../state/snapshot';
import { selectSourceQuoted } from '../../state/quoted';

const NOTE = 'ATM is at the forward. A risk reversal is call vol minus put vol, at Black forward deltas.';

export const Tenors = memo(function Tenors(): ReactElement {
  // A model's variance swaps need its exact pricer in the far wings, which is too slow to follow a drag.
  const [source, live] = [useSettled(selectSource), useStore(selectSource)];
  const name = useSettled(selectSourceName);
  const market = useStore(selectMarket);
  const quoted = useStore(selectSourceQuoted).ranges;
  const clock = useStore(selectClock);
  const isTrading = useStore(selectTrading);
  const job = useCallback(
    async () => source && { name, rows: await checker.run('tenors', source, clockRecord(market, clock), quoted) },
    [source, name, market, clock, quoted],
  );
  const { value, error, pending } = useJob(job);
  return (
    <Panel
      title="Fixed tenors"
      detail={`${value?.name ?? name} · in vol points and ${isTrading ? 'trading' : 'calendar'} time`}
      busy={pending || source !== live}
    >
      <TenorTable label="Fixed tenors" rows={value?.rows ?? []} note={error ?? NOTE} />
    </Panel>
  );
});
