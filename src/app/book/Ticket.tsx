import { memo, type ReactElement } from 'react';
import { PRODUCTS, productOf } from '../../products/registry';
import { Select } from '../controls/choices';
import { Panel } from '../controls/Panel';
import { useStore } from '../state/store';
import { useTicket } from '../state/ticket';
import { addPositions } from './actions';
import { OptionTicket } from './OptionTicket';
import { PositionForm } from './PositionForm';
import { selectMarket } from './selectors';
import { usualPosition } from './usual';

const KINDS = {
  '': 'Call or put',
  ...Object.fromEntries(
    PRODUCTS.flatMap(({ kind, label, exercise, payoff }) => (exercise || !payoff ? [] : [[kind, label]])),
  ),
};

/** Where a position is entered by hand. */
export const Ticket = memo(function Ticket(): ReactElement {
  const exotic = useTicket((ticket) => ticket.exotic);
  const market = useStore(selectMarket);
  const name = useStore((state) => state.workspace.market.name);
  const chooser = (
    <Select<string>
      label="Product"
      value={exotic ?? ''}
      choices={KINDS}
      onChange={(exotic) => useTicket.setState({ exotic })}
    />
  );
  if (!exotic) return <OptionTicket chooser={chooser} />;
  const product = productOf({ kind: exotic });
  return (
    <Panel title="New position" tools={chooser}>
      <PositionForm
        key={`${exotic} ${name} ${market.quoteTime}`}
        start={usualPosition(product, market)}
        verb="Add to the book"
        onSubmit={(position) => addPositions([position])}
      />
      <p className="footnote">One unit pays: {product.pays}</p>
    </Panel>
  );
});
