import { memo, type ReactElement } from 'react';
import { PRODUCTS, productOf } from '../../../products/registry';
import { Select } from '../../controls/choices';
import { Panel } from '../../controls/Panel';
import { useStore } from '../../state/store';
import { useTicket } from '../../state/ticket';
import { selectOffersVix, selectVix } from '../../state/vix';
import { addPositions } from '../actions';
import '../book.css';
import { OptionTicket } from './OptionTicket';
import { PositionForm } from '../positions/PositionForm';
import { selectMarket } from '../selectors';
import { usualPosition, usualVixPosition } from '../positions/usual';
import { selectSnapshot } from '../../state/snapshot';

const kindsOf = (hasVix: boolean): Record<string, string> => ({
  '': 'Call or put',
  ...Object.fromEntries(
    PRODUCTS.flatMap(({ kind, label, family }) =>
      family === 'listed' || (family === 'vix' && !hasVix) ? [] : [[kind, label]],
    ),
  ),
});

/** Where a position is entered by hand. */
export default memo(function Ticket(): ReactElement {
  const [kinds, vix] = [kindsOf(useStore(selectOffersVix)), useStore(selectVix)];
  const exotic = useTicket((ticket) => (ticket.exotic && ticket.exotic in kinds ? ticket.exotic : undefined));
  const market = useStore(selectMarket);
  const name = useStore((state) => selectSnapshot(state).name);
  const chooser = (
    <Select<string>
      label="Product"
      value={exotic ?? ''}
      choices={kinds}
      onChange={(exotic) => useTicket.setState({ exotic })}
    />
  );
  if (!exotic) return <OptionTicket chooser={chooser} />;
  const product = productOf({ kind: exotic });
  return (
    <Panel title="New position" tools={chooser} className="ticket">
      <PositionForm
        key={`${exotic} ${name} ${market.quoteTime}`}
        start={product.family === 'vix' ? usualVixPosition(product, vix) : usualPosition(product, market)}
        verb="Add to the book"
        isNew
        onSubmit={(position) => addPositions([position])}
      />
      {!product.describe && <p className="footnote">One unit pays: {product.pays}</p>}
    </Panel>
  );
});
