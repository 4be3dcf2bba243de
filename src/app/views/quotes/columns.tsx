import type { ReactElement } from 'react';
import { quoteAt, sideOf } from '../../../analytics/listed';
import type { Column } from '../../controls/Table';
import { bp, expiryLabel, fixed, percent, plain, price, signed, significant } from '../../format';
import { toggleQuotes } from '../../state/actions';
import { selectIncluded } from '../../state/selectors';
import { useStore } from '../../state/store';
import { sendToTicket } from '../../state/ticket';
import { edgeOver, markIs, premiumGap, type QuoteRow } from './rows';
import { addQuote } from '../../book/actions';

const nameOf = ({ strike, expiry }: QuoteRow): string => `${plain(strike)}, ${expiryLabel(expiry)}`;

function InUse(row: QuoteRow): ReactElement {
  const { slice, index, strike } = row;
  const used = useStore((state) => selectIncluded(state)[slice]?.[index] === 1);
  return (
    <input
      type="checkbox"
      aria-label={`Use ${nameOf(row)}`}
      checked={used}
      onChange={() => toggleQuotes(slice, [strike])}
    />
  );
}

const numeric = (
  title: string,
  sortBy: (row: QuoteRow) => number,
  format: (value: number) => string,
): Column<QuoteRow> => ({
  title,
  sortBy,
  cell: (row) => format(sortBy(row)),
});

const vol = (
  title: string,
  sortBy: (row: QuoteRow) => number,
  isQuoted: (row: QuoteRow) => boolean,
): Column<QuoteRow> => ({
  title,
  sortBy,
  cell: (row) => (isQuoted(row) ? percent(sortBy(row)) : <span className="extrapolated">{percent(sortBy(row))}*</span>),
});

/** A gap to an extrapolated vol says nothing about the quote. */
const gap = (size: (row: QuoteRow) => number) => (row: QuoteRow) => (markIs(row) === 'extrapolated' ? NaN : size(row));

const inBp = (size: number): string => signed(bp(size));
const inPremium = (size: number): string => significant(size, 3);

const verdict = (title: string, wordOf: (row: QuoteRow) => string): Column<QuoteRow> => ({
  title,
  text: true,
  cell: (row) => <span className={`side ${wordOf(row)}`}>{wordOf(row)}</span>,
});

const CONTRACT: Column<QuoteRow>[] = [
  { title: 'Expiry', text: true, cell: ({ expiry }) => expiryLabel(expiry), sortBy: ({ slice }) => slice },
  numeric('Strike', ({ strike }) => strike, plain),
  { title: 'Type', text: true, cell: ({ expiry, index }) => sideOf(expiry, index) },
  numeric(
    'Std dev',
    ({ expiry, index }) => expiry.logMoneyness[index] / expiry.deviation,
    (z) => fixed(z, 2),
  ),
  numeric('Bid', ({ expiry, index }) => quoteAt(expiry, index).bid, price),
  numeric('Ask', ({ expiry, index }) => quoteAt(expiry, index).ask, price),
  numeric('Bid vol', ({ expiry, index }) => expiry.bid[index], percent),
  numeric('Ask vol', ({ expiry, index }) => expiry.ask[index], percent),
  vol(
    'Mark',
    ({ mark }) => mark,
    (row) => row.isMarkQuoted,
  ),
];

const ACTIONS: Column<QuoteRow>[] = [
  { title: 'In use', cell: (row) => <InUse {...row} /> },
  {
    title: 'Book',
    cell: (row) => (
      <>
        <button
          type="button"
          className="link"
          aria-label={`Price ${nameOf(row)}`}
          onClick={() => sendToTicket(row.slice, sideOf(row.expiry, row.index), row.strike)}
        >
          Price
        </button>
        {Object.entries({ Buy: 1, Sell: -1 }).map(([verb, quantity]) => (
          <button
            key={verb}
            type="button"
            className="link"
            aria-label={`${verb} ${nameOf(row)}`}
            onClick={() => addQuote(row.slice, sideOf(row.expiry, row.index), row.strike, quantity)}
          >
            {verb}
          </button>
        ))}
      </>
    ),
  },
];

export const AGAINST_MARKS: Column<QuoteRow>[] = [
  ...CONTRACT,
  verdict('Quote is', (row) => (edgeOver(row, row.mark) > 0 ? 'rich' : 'cheap')),
  numeric('Edge, bp', (row) => edgeOver(row, row.mark), inBp),
  numeric('Edge, premium', (row) => premiumGap(row, row.mark, row.mark + edgeOver(row, row.mark)), inPremium),
  ...ACTIONS,
];

export const AGAINST_MODEL: Column<QuoteRow>[] = [
  ...CONTRACT,
  vol(
    'Model',
    ({ model }) => model,
    (row) => row.isModelQuoted,
  ),
  verdict('Mark is', markIs),
  numeric(
    'Gap, bp',
    gap(({ mark, model }) => mark - model),
    inBp,
  ),
  numeric(
    'Gap, premium',
    gap((row) => premiumGap(row, row.model, row.mark)),
    inPremium,
  ),
  ...ACTIONS,
];
