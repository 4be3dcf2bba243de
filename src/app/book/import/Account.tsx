import { group } from 'd3-array';
import { type ReactElement, useState } from 'react';
import { describePosition } from '../../../book/describe';
import type { Position } from '../../../book/position';
import {
  ASIDE_REASONS,
  type AsideReason,
  type AsideRow,
  describePassedOver,
  type PositionReading,
} from '../../../book/read/reading';
import { Segmented } from '../../controls/choices';
import { type Column, Table } from '../../controls/Table';
import { whole } from '../../format';

interface ReadRow {
  readonly row: number;
  readonly position: Position;
}

type List = AsideReason | 'read' | 'refused';

const READ: readonly Column<ReadRow>[] = [
  { title: 'Row', cell: ({ row }) => row },
  { title: 'Quantity', cell: ({ position }) => position.quantity },
  { title: 'Position', text: true, cell: ({ position }) => describePosition({ ...position, unread: undefined }) },
];
const REFUSED: readonly Column<ReadRow>[] = [
  ...READ,
  { title: 'Why', text: true, cell: ({ position }) => <span className="doubtful">{position.unread}</span> },
];
const ASIDE: readonly Column<AsideRow>[] = [
  { title: 'Row', cell: ({ row }) => row },
  { title: 'Cells', text: true, cell: ({ text }) => text },
];

/** What was assumed, doubted and passed over, and the rows that were read, refused or set aside for each reason. */
export function Account({ reading }: { reading: PositionReading }): ReactElement {
  const { positions, rows, setAside, assumptions, passedOver, doubts } = reading;
  const read = group(
    positions.map((position, i) => ({ position, row: rows[i] })),
    ({ position }) => (position.unread ? 'refused' : 'read'),
  );
  const aside = group(setAside, ({ reason }) => reason);
  const labels = Object.entries({ refused: 'refused', read: 'read', ...ASIDE_REASONS }).flatMap(([list, words]) => {
    const count = (read.get(list as 'read') ?? aside.get(list as AsideReason))?.length;
    return count ? [[list as List, `${whole(count)} ${words}`] as const] : [];
  });
  const [chosen, setChosen] = useState<List>();
  const list = labels.find(([each]) => each === chosen)?.[0] ?? labels[0]?.[0];
  const notes = [...assumptions, ...describePassedOver(passedOver)];

  return (
    <section>
      <div className="heading">
        <h3>Rows</h3>
        {read.has('refused') && (
          <small>Mend a refused row by its columns’ roles, or add it and edit it in the book.</small>
        )}
      </div>
      {doubts.length + notes.length > 0 && (
        <ul aria-label="Assumptions">
          {doubts.map((doubt) => (
            <li key={doubt} className="doubtful">
              {doubt}
            </li>
          ))}
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      <Segmented<string>
        label="Rows to list"
        value={list}
        choices={Object.fromEntries(labels)}
        onChange={(each) => setChosen(each as List)}
      />
      {list === 'read' || list === 'refused' ? (
        <Table key={list} label="Rows of the file" columns={list === 'read' ? READ : REFUSED} rows={read.get(list)!} />
      ) : (
        <Table key={list} label="Rows of the file" columns={ASIDE} rows={aside.get(list) ?? []} />
      )}
    </section>
  );
}
