import { memo, type ReactElement, useRef } from 'react';
import type { Facts } from '../../../book/facts';
import { dateAt } from '../../../book/trades/times';
import type { DailyLevel } from '../../../market/levels';
import { FilePicker } from '../../controls/FilePicker';
import { NumberField } from '../../controls/NumberField';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';
import { counted } from '../../format';
import { useStore } from '../../state/store';
import { addLevels, clearLevels } from '../actions';
import { addLevelsFrom } from '../import/import';
import { selectLevels, selectMarket } from '../selectors';

/** A day that is missing has only its date. */
type Row = Pick<DailyLevel, 'date'> & Partial<DailyLevel>;
type Price = 'close' | 'high' | 'low';

/** What snapshots showed of the day's range is no high or low, so it does not outlast a correction. */
const givenOf = (row: Row): Row => (row.isSampled ? { date: row.date, close: row.close } : row);

/** Returns why the price is refused, if it is. */
function correct(row: Row, name: Price, price: number): string | undefined {
  const { close, ...rest } = { ...givenOf(row), [name]: price };
  if (!(price > 0)) return 'Enter a price above 0.';
  if (close === undefined) return 'Enter the day’s close first.';
  if (rest.low! > close || rest.high! < close) return 'The close must lie between the low and the high.';
  addLevels([{ ...rest, close }]);
  return undefined;
}

const priceColumn = (title: string, name: Price): Column<Row> => ({
  title,
  cell: (row) => (
    <NumberField
      label={`${title} of ${row.date}`}
      value={givenOf(row)[name]}
      onCommit={(price) => correct(row, name, price)}
    />
  ),
});

const COLUMNS: Column<Row>[] = [
  { title: 'Date', text: true, cell: ({ date }) => date },
  priceColumn('Close', 'close'),
  priceColumn('High', 'high'),
  priceColumn('Low', 'low'),
  {
    title: 'From',
    text: true,
    cell: ({ close, isSampled }) =>
      close ? isSampled ? 'The quotes' : 'You' : <span className="doubtful">Missing</span>,
  },
];

/** The past that fixings, touches and realised variance are read from. The days that are missing come first. */
export const Levels = memo(function Levels({ missingDates }: Pick<Facts, 'missingDates'>): ReactElement {
  const levels = useStore(selectLevels);
  const today = dateAt(useStore(selectMarket), 0) ?? '';
  const hasGiven = useStore((state) => !!state.workspace.levels?.length);
  const picker = useRef<HTMLInputElement>(null);
  const known = levels.filter(({ date }) => date <= today);
  const tools = (
    <>
      <button
        type="button"
        title="A table with dates and closes, and perhaps highs and lows"
        onClick={() => picker.current?.click()}
      >
        Open levels
      </button>
      {hasGiven && (
        <button type="button" onClick={clearLevels}>
          Forget yours
        </button>
      )}
      <FilePicker ref={picker} onPick={([file]) => addLevelsFrom(file)} />
    </>
  );
  const detail =
    missingDates.length > 0 ? `the book lacks ${counted(missingDates.length, 'day')}` : counted(known.length, 'day');
  return (
    <Panel title="Daily levels" detail={detail} tools={tools} className="levels-table">
      <Table
        label="Daily levels"
        columns={COLUMNS}
        rows={[...missingDates.map((date) => ({ date })), ...known.toReversed()]}
        pageSize={8}
      />
    </Panel>
  );
});
