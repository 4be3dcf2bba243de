import { memo, type ReactElement } from 'react';
import type { Facts } from '../../../book/facts';
import { upcomingInWords } from '../../../book/upcoming';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';

const COLUMNS = ['When', 'What', 'Rows'].map((title, i): Column<string[]> => ({
  title,
  text: true,
  cell: (row) => row[i],
}));

export const Upcoming = memo(function Upcoming({ upcoming }: Pick<Facts, 'upcoming'>): ReactElement {
  return (
    <Panel title="What comes next" detail="barriers within 5%, fixings and expiries">
      <Table label="What comes next" columns={COLUMNS} rows={upcoming.map(upcomingInWords)} pageSize={8} />
    </Panel>
  );
});
