import type { ReactElement } from 'react';
import { BUCKET_LABELS } from '../../../book/risks/vega-buckets';
import type { BookValue } from '../../../book/rows';
import { expiryAfter } from '../../../market/expiry-dates';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';
import { amount, expiryLabel, signed } from '../../format';
import { useStore } from '../../state/store';
import { selectMarket } from '../selectors';
import type { ValuedBook } from '../useBook';

type Row = BookValue['vegas'][number];

const vegaCell = (vega: number): ReactElement => (
  <span className={vega < 0 ? 'loss' : ''}>{signed(amount(vega / 100))}</span>
);

export function Vegas({ book: { vegas }, isStale }: ValuedBook): ReactElement {
  const market = useStore(selectMarket);
  const columns: Column<Row>[] = [
    { title: 'Expiry', text: true, cell: ({ T }) => expiryLabel({ expiry: expiryAfter(market, T), calendarT: T }) },
    ...BUCKET_LABELS.map((title, strike) => ({ title, cell: ({ byStrike }: Row) => vegaCell(byStrike[strike]) })),
    { title: 'All', cell: ({ vega }) => vegaCell(vega) },
  ];
  return (
    <Panel title="Vega by expiry and strike" detail="for a vol point" busy={isStale} className="with-chart">
      <Table label="Vega by expiry and strike" columns={columns} rows={vegas} />
      <p className="footnote">
        The strikes lie two deviations and one below the forward, at it, and one above. An exotic’s split rests on few
        paths and is rough, but adds up to its vega.
      </p>
    </Panel>
  );
}
