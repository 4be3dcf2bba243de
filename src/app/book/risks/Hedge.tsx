import { type ReactElement, useMemo } from 'react';
import { describePosition } from '../../../book/describe';
import type { Position } from '../../../book/position';
import type { BookValue } from '../../../book/rows';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';
import { amount, percent, plain, signed } from '../../format';
import { addPositions } from '../actions';
import type { ValuedBook } from '../useBook';
import { usePathJob } from '../usePathJob';

const COLUMNS: Column<Position>[] = [
  { title: 'Position', text: true, cell: describePosition },
  { title: 'Quantity', cell: ({ quantity }) => signed(plain(Number(quantity), 12)) },
];

export function Hedge({ book: { total, vegas }, isStale, exotics }: ValuedBook): ReactElement {
  const isReady = !isStale && !exotics.isRunning && Number.isFinite(total.value);
  const job = usePathJob(
    'hedge',
    useMemo(
      (): [Pick<BookValue, 'total' | 'vegas'>] | undefined => (isReady ? [{ total, vegas }] : undefined),
      [isReady, total, vegas],
    ),
  );
  const hedge = isReady && !job.isStale ? job.value : undefined;
  const positions = hedge?.positions ?? [];
  const tools = (
    <button type="button" className="primary" disabled={positions.length === 0} onClick={() => addPositions(positions)}>
      Add the hedge
    </button>
  );
  const outcome =
    hedge && positions.length > 0
      ? `It leaves a minimum-variance delta of ${amount(hedge.risk.minimumVarianceDelta)}, a vega of ${amount(hedge.risk.vega / 100)}, and ${percent(hedge.left, 0)} of a day’s risk from gamma and vols.`
      : 'No whole number of contracts or shares would lower the risk much.';
  return (
    <Panel
      title="Suggested hedge"
      detail="listed options and the underlying"
      tools={tools}
      busy={isStale || exotics.isRunning || job.isStale}
    >
      {positions.length > 0 && <Table label="Suggested hedge" columns={COLUMNS} rows={positions} />}
      <p className="footnote">{job.error ?? (hedge && outcome)}</p>
    </Panel>
  );
}
