import { Pencil, Trash2 } from 'lucide-react';
import { memo, type ReactElement, useMemo, useState } from 'react';
import { describePosition } from '../../../book/describe';
import { isTrade, type Position } from '../../../book/position';
import { SHOWN_RISKS } from '../../../book/risk';
import type { BookRow } from '../../../book/rows';
import { bookTable } from '../../../book/table';
import { toCsv } from '../../../export/csv';
import { IconButton } from '../../controls/IconButton';
import { NumberField } from '../../controls/NumberField';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';
import { runExport } from '../../export/run';
import { amount, percent, plain, price, signed, twoWay, withError } from '../../format';
import { selectSourceName } from '../../state/source';
import { getState, useStore } from '../../state/store';
import { clearBook, removePosition, replacePosition } from '../actions';
import { PositionForm } from './PositionForm';
import { PositionImport } from '../import/PositionImport';
import { selectPositions } from '../selectors';
import type { ValuedBook } from '../useBook';

interface Row extends BookRow {
  readonly position: Position;
  readonly index: number;
  readonly multiplier?: number;
}

/** The rows lag a moment behind the book, so a position is found by what it is. */
function withPosition(position: Position, action: (index: number) => void): void {
  const index = selectPositions(getState()).indexOf(position);
  if (index >= 0) action(index);
}

const Quantity = memo(function Quantity({ position, index }: Pick<Row, 'position' | 'index'>): ReactElement {
  const value = Number(position.quantity);
  return (
    <NumberField
      label={`Quantity of row ${index + 1}`}
      value={Number.isFinite(value) ? value : undefined}
      onCommit={(quantity) => withPosition(position, (at) => replacePosition(at, { ...position, quantity }))}
    />
  );
});

const Tools = memo(function Tools(props: Pick<Row, 'position' | 'index'> & { onEdit(position: Position): void }) {
  const { position, index, onEdit } = props;
  return (
    <>
      <IconButton icon={Pencil} label={`Edit row ${index + 1}`} onClick={() => onEdit(position)} />
      <IconButton
        icon={Trash2}
        label={`Remove row ${index + 1}`}
        onClick={() => withPosition(position, removePosition)}
      />
    </>
  );
});

const descriptions = new WeakMap<Position, string>();

function Description({ position, fault }: Pick<Row, 'position' | 'fault'>): ReactElement {
  if (!descriptions.has(position)) descriptions.set(position, describePosition(position));
  return (
    <span className="description">
      {descriptions.get(position)}
      {fault && <small className="doubtful">{fault}</small>}
    </span>
  );
}

const SHORT_TITLES: Record<string, string> = { stickyStrikeDelta: 'Delta', minimumVarianceDelta: 'Min.-var. delta' };

const FIGURES: Column<Row>[] = [
  { title: 'Row', cell: ({ index }) => index + 1 },
  { title: 'Position', text: true, cell: ({ position, fault }) => <Description position={position} fault={fault} /> },
  { title: 'Quantity', cell: ({ position, index }) => <Quantity position={position} index={index} /> },
  { title: '×', cell: ({ multiplier = NaN }) => plain(multiplier) },
  { title: 'Price', cell: ({ price = NaN, error = 0 }) => withError(price, error) },
  { title: 'Market', cell: ({ quote }) => (quote ? twoWay(quote.bid, quote.ask, price) : '–') },
  { title: 'Vol', cell: ({ vol = NaN }) => percent(vol) },
  {
    title: 'Over mid',
    cell: ({ overMarket = NaN }) => signed(amount(overMarket)),
    sortBy: (row) => row.overMarket ?? NaN,
  },
  ...SHOWN_RISKS.map(({ name, label, unit }): Column<Row> => ({
    title: SHORT_TITLES[name] ?? label,
    sortBy: ({ risk }) => risk?.[name] ?? NaN,
    cell({ risk, errors }) {
      const text = amount(unit * (risk?.[name] ?? NaN));
      return errors && errors[name] > 0 ? <span title={`± ${plain(unit * errors[name], 1)}`}>{text}</span> : text;
    },
  })),
];

export function Positions({ holdings: { positions, trades }, book, isStale, exotics }: ValuedBook): ReactElement {
  const name = useStore(selectSourceName);
  const [edited, setEdited] = useState<Position>();
  const editedAt = edited ? positions.indexOf(edited) : -1;
  const columns = useMemo(
    (): Column<Row>[] =>
      FIGURES.toSpliced(1, 0, {
        title: 'Change',
        cell: ({ position, index }) => <Tools position={position} index={index} onEdit={setEdited} />,
      }),
    [],
  );
  const rows = book.rows.map((row, index): Row => {
    const trade = trades[index];
    return { ...row, index, position: positions[index], multiplier: isTrade(trade) ? trade.multiplier : undefined };
  });
  const save = (): Promise<void> =>
    runExport(({ download }) => download('-book.csv', toCsv(bookTable(positions, book)), 'text/csv'));
  const tools = positions.length > 0 && (
    <>
      <button type="button" disabled={isStale || exotics.isRunning} onClick={save}>
        Export
      </button>
      <button type="button" onClick={clearBook}>
        Clear
      </button>
    </>
  );
  return (
    <Panel title="Positions" detail={name} tools={tools} busy={isStale} className="positions">
      <PositionImport />
      {edited && editedAt >= 0 && (
        <PositionForm
          key={editedAt}
          start={edited}
          verb={`Save row ${editedAt + 1}`}
          onCancel={() => setEdited(undefined)}
          onSubmit={(position) => withPosition(edited, (at) => replacePosition(at, position))}
        />
      )}
      {rows.length > 0 && <Table label="Positions" columns={columns} rows={rows} pageSize={25} />}
    </Panel>
  );
}
