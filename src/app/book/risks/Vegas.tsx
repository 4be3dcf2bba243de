import { max } from 'd3-array';
import type { ReactElement } from 'react';
import type { BookValue } from '../../../book/rows';
import { expiryAfter } from '../../../market/expiry-dates';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';
import { amount, expiryLabel, signed } from '../../format';
import { useStore } from '../../state/store';
import { selectMarket } from '../selectors';
import type { ValuedBook } from '../useBook';

export function Vegas({ book: { vegas }, isStale }: ValuedBook): ReactElement {
  const market = useStore(selectMarket);
  const largest = max(vegas, ({ vega }) => Math.abs(vega)) || 1;
  const columns: Column<BookValue['vegas'][number]>[] = [
    { title: 'Expiry', text: true, cell: ({ T }) => expiryLabel({ expiry: expiryAfter(market, T), calendarT: T }) },
    { title: 'Vega', cell: ({ vega }) => signed(amount(vega / 100)) },
    {
      title: 'Size',
      text: true,
      cell: ({ vega }) => (
        <i className={`size ${vega < 0 ? 'loss' : ''}`} style={{ width: (140 * Math.abs(vega || 0)) / largest }} />
      ),
    },
  ];
  return (
    <Panel title="Vega by expiry" detail="for a vol point" busy={isStale} className="with-chart">
      <Table label="Vega by expiry" columns={columns} rows={vegas} />
    </Panel>
  );
}
