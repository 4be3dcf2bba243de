import type { ReactElement } from 'react';
import { Segmented } from '../controls/choices';
import { useTicket } from '../state/ticket';
import './book.css';
import { Explained } from './Explained';
import { Ladder } from './Ladder';
import { LeveragePanels } from './Leverage';
import { ModelRisk } from './ModelRisk';
import { Payoff } from './Payoff';
import { Positions } from './Positions';
import { Summary } from './Summary';
import { Tenors } from './Tenors';
import { Ticket } from './Ticket';
import { useBook } from './useBook';
import { Vegas } from './Vegas';

const PAGES = { positions: 'Positions', risk: 'Risk', models: 'Exotics and models' };

export default function BookView(): ReactElement {
  const page = useTicket((ticket) => ticket.page);
  const valued = useBook();
  const isEmpty = valued.holdings.positions.length === 0;
  return (
    <div className="view stacked book-view">
      <nav aria-label="Book">
        <Segmented label="Book page" value={page} choices={PAGES} onChange={(page) => useTicket.setState({ page })} />
      </nav>
      {!isEmpty && <Summary {...valued} />}
      {page === 'positions' && (
        <>
          <div className="side-by-side">
            <Ticket />
            <Tenors />
          </div>
          <Positions {...valued} />
        </>
      )}
      {page === 'risk' && isEmpty && (
        <p className="panel footnote">The book is empty. Add a position to see its risk.</p>
      )}
      {page === 'risk' && !isEmpty && (
        <div className="side-by-side">
          <Payoff />
          <Vegas {...valued} />
          <Ladder />
          <Explained />
        </div>
      )}
      {page === 'models' && (
        <>
          <LeveragePanels />
          <ModelRisk />
        </>
      )}
    </div>
  );
}
