import { type ReactElement, useState } from 'react';
import { selectHoldings, selectPositions } from '../book/selectors';
import { useBook } from '../book/useBook';
import { amount } from '../format';
import { useStore } from '../state/store';
import { Path } from './Path';
import { PATH_POINTS } from './store';

/** A larger book, or one with exotics, would hold up every update. It is valued only while its own tab is open. */
const MOST_POSITIONS = 50;

function ValuePath(): ReactElement | undefined {
  const { book, error } = useBook();
  const positions = useStore(selectPositions);
  const [path, setPath] = useState({ book, positions, values: [] as number[] });
  if (path.book !== book) {
    const earlier = path.positions === positions ? path.values.slice(1 - PATH_POINTS) : [];
    setPath({ book, positions, values: [...earlier, book.total.value] });
  }
  const isWhole = !error && book.rows.every(({ fault }) => !fault);
  return isWhole && path.values.length > 0 ? <Path label="Book" values={path.values} format={amount} /> : undefined;
}

export default function BookPath(): ReactElement | undefined {
  const positions = useStore(selectPositions);
  const { exotics } = useStore(selectHoldings);
  return positions.length <= MOST_POSITIONS && exotics.length === 0 ? <ValuePath /> : undefined;
}
