import type { ReactElement } from 'react';
import { Segmented } from '../controls/choices';
import { Switch } from '../controls/Switch';
import { useTicket } from '../state/ticket';
import './book.css';
import { Explained } from './risks/Explained';
import { Hedge } from './risks/Hedge';
import { Ladder } from './risks/Ladder';
import { LeveragePanels } from './risks/Leverage';
import { ModelRisk } from './risks/ModelRisk';
import { Levels } from './life/Levels';
import { Upcoming } from './life/Upcoming';
import { Payoff } from './ticket/Payoff';
import { Positions } from './positions/Positions';
import { Summary } from './positions/Summary';
import { Tenors } from './ticket/Tenors';
import { useBook } from './useBook';
import { Vegas } from './risks/Vegas';

const PAGES = { positions: 'Positions', risk: 'Risk', models: 'Exotics and models' };

export default function BookView(): ReactElement {
  const page = useTicket((ticket) => ticket.page);
  const valued = useBook();
  const isEmpty = valued.holdings.held.positions.length === 0;
  return (
    <div className="view stacked book-view">
      <nav aria-label="Book">
        <Segmented label="Book page" value={page} choices={PAGES} onChange={(page) => useTicket.setState({ page })} />
        <Switch
          name="showsAllFigures"
          label="All figures"
          title="Also vanna, volga, rho, dividend risk and each row’s market"
        />
      </nav>
      {!isEmpty && <Summary {...valued} />}
      {page === 'positions' && (
        <>
          <Positions {...valued} />
          {!isEmpty && (
            <div className="side-by-side">
              <Upcoming upcoming={valued.holdings.facts.upcoming} />
              <Levels missingDates={valued.holdings.facts.missingDates} />
            </div>
          )}
          <Tenors />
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
          <Hedge {...valued} />
        </div>
      )}
      {page === 'risk' && !isEmpty && <Explained />}
      {page === 'models' && (
        <>
          <LeveragePanels />
          <ModelRisk />
        </>
      )}
    </div>
  );
}
