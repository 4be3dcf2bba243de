import { Pencil, Trash2 } from 'lucide-react';
import { memo, type ReactElement, useMemo, useState } from 'react';
import { describeCallChances, describePosition } from '../../../book/describe';
import type { Position } from '../../../book/position';
import { isHolding } from '../../../book/trades/holdings';
import { isMostlyNoise, SHOWN_RISKS } from '../../../book/risks/risk';
import type { BookRow } from '../../../book/rows';
import { bookTable } from '../../../book/table';
import { toCsv } from '../../../export/csv';
import { modelById } from '../../../models/registry';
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
import { LESSER_RISKS } from './RiskFigures';
import { PositionImport } from '../import/PositionImport';
import { selectMarket, selectPositions } from '../selectors';
import type { ValuedBook } from '../useBook';

interface Row extends BookRow {
  readonly position: Position;
  readonly index: number;
  readonly multiplier?: number;
  /** A note's chances of a call, in words. */
  readonly chances?: string;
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

function Description({ position, status, ended, description, chances, notes, fault }: Row): ReactElement {
  if (!descriptions.has(position)) descriptions.set(position, describePosition(position));
  return (
    <span className="description">
      {descriptions.get(position)}
      {status && status !== 'live' && <b> · {[status, ended].filter(Boolean).join(' on ')}</b>}
      {description && <small>{[description, chances].filter(Boolean).join(' ')}</small>}
      {(fault || notes) && <small className="doubtful">{fault ?? notes!.join(' ')}</small>}
    </span>
  );
}

const SHORT_TITLES: Record<string, string> = {
  stickyStrikeDelta: 'Delta',
  minimumVarianceDelta: 'Min.-var. delta',
  dividendRisk: 'Dividend',
};

/** A lesser column waits for All figures, so that the rest fit a laptop's screen. */
type Figure = Column<Row> & { readonly isLesser?: boolean };

const FIGURES: Figure[] = [
  { title: 'Row', cell: ({ index }) => index + 1 },
  { title: 'Position', text: true, cell: (row) => <Description {...row} /> },
  { title: 'Quantity', cell: ({ position, index }) => <Quantity position={position} index={index} /> },
  { title: '×', cell: ({ multiplier = NaN }) => plain(multiplier) },
  { title: 'Price', cell: ({ price = NaN, error = 0 }) => withError(price, error) },
  { title: 'Market', isLesser: true, cell: ({ quote }) => (quote ? twoWay(quote.bid, quote.ask, price) : '–') },
  { title: 'Vol', isLesser: true, cell: ({ vol = NaN }) => percent(vol) },
  {
    title: 'Over mid',
    isLesser: true,
    cell: ({ overMarket = NaN }) => signed(amount(overMarket)),
    sortBy: (row) => row.overMarket ?? NaN,
  },
  ...SHOWN_RISKS.map(({ name, label, unit }): Figure => ({
    title: SHORT_TITLES[name] ?? label,
    isLesser: name === 'minimumVarianceDelta' || LESSER_RISKS.includes(name),
    sortBy: ({ risk }) => risk?.[name] ?? NaN,
    cell({ risk, errors }) {
      const figure = risk?.[name] ?? NaN;
      if (isMostlyNoise(figure, errors?.[name])) return withError(unit * figure, unit * errors![name]);
      const text = amount(unit * figure);
      return errors && errors[name] > 0 ? <span title={`± ${plain(unit * errors[name], 1)}`}>{text}</span> : text;
    },
  })),
];

/** For a book in which something has been paid, or has a trade price. */
const SINCE_TRADE: Figure[] = [
  { title: 'Cash', isLesser: true, cell: ({ cash = NaN }) => amount(cash), sortBy: ({ cash = NaN }) => cash },
  { title: 'Profit', cell: ({ profit = NaN }) => signed(amount(profit)), sortBy: ({ profit = NaN }) => profit },
];

export function Positions({
  holdings: { held, facts, exoticUnits },
  book,
  isStale,
  exotics,
}: ValuedBook): ReactElement {
  const { positions } = held;
  const name = useStore(selectSourceName);
  const model = useStore((state) => modelById(state.workspace.setting.model).label);
  const market = useStore(selectMarket);
  const showsAll = useStore((state) => state.showsAllFigures);
  const [edited, setEdited] = useState<Position>();
  const editedAt = edited ? positions.indexOf(edited) : -1;
  const hasPast = book.cash !== 0 || book.profit !== undefined;
  const columns = useMemo((): Column<Row>[] => {
    const tools: Column<Row> = {
      title: 'Change',
      cell: ({ position, index }) => <Tools position={position} index={index} onEdit={setEdited} />,
    };
    const afterValue = FIGURES.findIndex(({ title }) => title === 'Value') + 1;
    return FIGURES.toSpliced(afterValue, 0, ...(hasPast ? SINCE_TRADE : []))
      .filter(({ isLesser }) => showsAll || !isLesser)
      .toSpliced(1, 0, tools);
  }, [hasPast, showsAll]);
  const rows = book.rows.map((row, index): Row => {
    const entry = facts.entries[index];
    const multiplier = isHolding(entry) ? entry.trade.multiplier : undefined;
    const chances = row.callChances && describeCallChances(market, row.product!, row.callChances);
    return { ...row, index, position: positions[index], multiplier, chances };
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
    <Panel
      title="Positions"
      detail={exoticUnits.length > 0 ? `${name} · exotics under ${model}` : name}
      tools={tools}
      busy={isStale}
      className="positions"
    >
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
