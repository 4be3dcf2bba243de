import type { ReactElement } from 'react';
import type { Leg, QuoteViolation } from '../../../analytics/arbitrage';
import type { Violation } from '../../../surface/arbitrage';
import { carryAt } from '../../../market/carry';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';
import { counted, expiryLabel, percent, plain, tenor } from '../../format';
import { selectShownMarket } from '../../state/selectors';
import { useStore } from '../../state/store';

interface Props {
  readonly title: string;
  /** How the check is made. */
  readonly method: string;
  /** Undefined until the check is done. */
  readonly violations?: readonly Violation[];
}

export function Arbitrage({ title, method, violations }: Props): ReactElement {
  const shownMarket = useStore(selectShownMarket);
  const legLine = ({ quantity, type, strike, T }: Leg, i: number): ReactElement => (
    <div key={i}>
      {`${quantity < 0 ? 'Sell' : 'Buy'} ${plain(Math.abs(quantity), 2)} × ${plain(strike)} ${type}, `}
      {expiryLabel(shownMarket.slices.find((slice) => slice.T === T) ?? { calendarT: T })}
    </div>
  );
  const trade: Column<Violation> = {
    title: 'Trade',
    text: true,
    cell: (row) => (row as QuoteViolation).legs.map(legLine),
    sortBy: ({ T }) => T,
  };
  const place: Column<Violation>[] = [
    { title: 'Kind', text: true, cell: ({ kind }) => kind },
    { title: 'Expiry', cell: ({ T }) => tenor(T), sortBy: ({ T }) => T },
    {
      title: 'Strike',
      cell: ({ T, logMoneyness }) => plain(carryAt(shownMarket, T).forward * Math.exp(logMoneyness), 5),
    },
    {
      title: 'K/F',
      cell: ({ logMoneyness }) => percent(Math.exp(logMoneyness), 1),
      sortBy: ({ logMoneyness }) => logMoneyness,
    },
  ];
  const columns: Column<Violation>[] = [
    ...(violations?.some((row) => 'legs' in row) ? [trade] : place),
    { title: 'Size, of forward', cell: ({ size }) => size.toExponential(1), sortBy: ({ size }) => size },
  ];
  const verdict = violations && (violations.length === 0 ? 'none found' : counted(violations.length, 'violation'));
  return (
    <Panel title={title} detail={verdict}>
      {violations && violations.length > 0 ? (
        <Table label={title} columns={columns} rows={violations} sortedBy="Size, of forward" />
      ) : (
        <p className="empty">{violations ? 'No butterfly, vertical or calendar arbitrage.' : 'Not checked yet.'}</p>
      )}
      <p className="footnote">{method}</p>
    </Panel>
  );
}
