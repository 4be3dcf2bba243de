import { lazy, memo, type ReactElement, Suspense } from 'react';
import { totalVariance } from '../../curves/curve';
import { modelById } from '../../models/registry';
import { percent, significant } from '../format';
import { useStore } from '../state/store';
import { Path } from './Path';
import { useLive } from './store';

const BookPath = lazy(() => import('./BookPath'));

const MONTH = 30 / 365;

/** The level of the market and of the curve, each of the model's parameters and the book's value, over the latest updates. */
export const Paths = memo(function Paths(): ReactElement | undefined {
  const path = useLive((state) => state.path);
  const hasBook = useStore((state) => !!state.workspace.book?.length);
  if (path.length === 0) return undefined;
  const levels = path.map(({ level }) => level);
  const swapVols = path.map(({ setting }) => Math.sqrt(totalVariance(setting.curve, MONTH) / MONTH));
  return (
    <dl className="paths" aria-label="Paths">
      <Path label="Level" values={levels} format={(level) => significant(level, 5)} />
      <Path label="1M swap" values={swapVols} format={percent} />
      {modelById(path[0].setting.model).parameters.map(({ name, symbol }) => (
        <Path
          key={name}
          label={symbol}
          values={path.map(({ setting }) => setting.params[name])}
          format={(value) => significant(value, 3)}
        />
      ))}
      <Suspense>{hasBook && <BookPath />}</Suspense>
    </dl>
  );
});
