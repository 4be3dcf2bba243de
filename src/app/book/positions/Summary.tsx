import type { ReactElement } from 'react';
import { Figure } from '../../controls/Figure';
import { amount, counted, plain, signed } from '../../format';
import { RuleChooser } from '../../hedging/RuleChooser';
import { useStore } from '../../state/store';
import { Refining } from './Refining';
import { RiskFigures } from './RiskFigures';
import type { ValuedBook } from '../useBook';

/** The book's totals. */
export function Summary({ book, isStale, error, exotics }: ValuedBook): ReactElement {
  const showsAll = useStore((state) => state.showsAllFigures);
  const faults = book.rows.filter(({ fault }) => fault).length;
  const quoted = book.rows.filter(({ overMarket }) => overMarket !== undefined).length;
  return (
    <section className="panel book-summary" aria-label="Book totals" aria-busy={isStale}>
      <dl className="figures">
        <Figure label="Spot" testId="book-spot" value={plain(book.spot)} />
        <Figure
          label="Book value"
          testId="book-value"
          value={amount(book.total.value)}
          note={book.error > 0 && `± ${plain(book.error, 2)}`}
        />
        {showsAll && (
          <Figure
            label="Over the market"
            testId="book-over-market"
            title={`The value of the ${counted(quoted, 'quoted position')}, less their value at the market’s mids.`}
            value={quoted > 0 ? signed(amount(book.overMarket)) : '–'}
          />
        )}
        {book.cash !== 0 && (
          <Figure
            label="Cash"
            testId="book-cash"
            title="What the positions have been paid since their trades."
            value={amount(book.cash)}
          />
        )}
        {book.profit !== undefined && (
          <Figure
            label="Profit since the trades"
            testId="book-profit"
            title="Of the positions that have a trade price: their value and their cash, less what they cost."
            value={signed(amount(book.profit))}
          />
        )}
        <RiskFigures risk={book.total} errors={book.errors} prefix="book-" />
      </dl>
      <RuleChooser />
      <Refining job={exotics} label="Refining the exotics" />
      {(error || faults > 0) && (
        <p className="footnote doubtful" role="alert">
          {error ??
            (faults === book.rows.length
              ? 'No position can be valued, so the book has no total.'
              : `These totals leave out ${counted(faults, 'position')} that cannot be valued.`)}
        </p>
      )}
    </section>
  );
}
