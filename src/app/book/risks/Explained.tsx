import { type ReactElement, useMemo } from 'react';
import type { Position } from '../../../book/position';
import type { MarkedDay } from '../../../history/changes';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';
import { amount, dateAndTime, signed } from '../../format';
import { useStore } from '../../state/store';
import { Refining } from '../positions/Refining';
import { selectPositions } from '../selectors';
import { usePathJob } from '../usePathJob';

const PARTS = { time: 'Time', spot: 'Spot', vol: 'Vol', rest: 'The rest: rates and forwards', total: 'Total' } as const;
type Part = keyof typeof PARTS;

export function Explained(): ReactElement {
  const [previous, positions] = [useStore((state) => state.workspace.previous), useStore(selectPositions)];
  const job = usePathJob(
    'explain',
    useMemo(
      (): [MarkedDay, readonly Position[]] | undefined => previous && [previous, positions],
      [previous, positions],
    ),
  );
  const { value, error } = job;
  const columns: Column<Part>[] = [
    { title: 'From', text: true, cell: (part) => PARTS[part] },
    { title: 'Profit', cell: (part) => signed(amount(value?.[part] ?? NaN)) },
  ];
  const since = previous && (previous.market.quoteTime ? dateAndTime(previous.market.quoteTime) : previous.name);
  const leftOut = value?.leftOut.length ? ` It leaves out row ${value.leftOut.join(', ')}.` : '';
  return (
    <Panel
      title="Profit explained"
      detail={since && `since ${since}`}
      tools={<Refining job={job} label="Explaining the profit" />}
      busy={job.isStale}
    >
      {previous && !error && <Table label="Profit explained" columns={columns} rows={Object.keys(PARTS) as Part[]} />}
      <p className="footnote">
        {previous
          ? (error ?? `From that day’s marks to this one’s, as if the book had been the same.${leftOut}`)
          : 'Open a later day of the same underlying, and the change in the book’s value is split here by time, spot and vol.'}
      </p>
    </Panel>
  );
}
