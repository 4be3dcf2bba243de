import { type ReactElement, useCallback, useState } from 'react';
import type { ListedOption } from '../../../book/valuation/listed';
import { clockTime } from '../../../market/clock';
import type { Sensitivity } from '../../../pricing/sensitivities';
import { type Column, Table } from '../../controls/Table';
import { bp, fixed, plain, signed } from '../../format';
import { engine } from '../../state/engines';
import { useJob } from '../../state/hooks';
import { selectStepSpans } from '../../state/selectors';
import { useStore } from '../../state/store';
import { datedSymbol } from '../../workspace/labels';
import { selectClock, selectMarket } from '../../state/snapshot';

interface Props {
  readonly option: ListedOption;
  readonly forward: number;
  readonly vega: number;
}

function SensitivityTable({ option: { T, strike }, forward, vega }: Props): ReactElement {
  const setting = useStore((state) => state.workspace.setting);
  const market = useStore(selectMarket);
  const clock = useStore(selectClock);
  const spans = useStore(selectStepSpans);
  const { value, pending } = useJob(
    useCallback(async () => {
      const onClock = clockTime(market, clock)(T);
      const found = await engine.run('parameterRisk', setting, { T: onClock, strike, forward });
      return found.map((row) => ({ ...row, volChange: row.volChange * Math.sqrt(onClock / T) }));
    }, [setting, market, clock, T, strike, forward]),
  );
  const columns: Column<Sensitivity>[] = [
    { title: 'Parameter', text: true, cell: (row) => datedSymbol(row, spans) },
    { title: 'Move', cell: ({ bump }) => `+${plain(bump)}` },
    { title: 'Vol, bp', cell: ({ volChange }) => signed(bp(volChange)) },
    { title: 'Premium', cell: ({ volChange }) => signed(fixed(vega * volChange, 4)) },
  ];
  return (
    <div className="controls" aria-busy={pending}>
      <Table label="Sensitivities" columns={columns} rows={value ?? []} />
    </div>
  );
}

/** How the option's vol under the model moves with each parameter. It is worked out only while it is open. */
export function Sensitivities(props: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Sensitivities to the model’s parameters</summary>
      {isOpen && <SensitivityTable {...props} />}
    </details>
  );
}
