import { lazy, memo, type ReactElement, Suspense } from 'react';
import { totalVariance } from '../../curves/curve';
import { jumpsIn, logContractRate } from '../../models/jumps/parameters';
import { modelById } from '../../models/registry';
import { percent, significant } from '../format';
import { useStore } from '../state/store';
import { Path } from './Path';
import { useLive } from './store';

const BookPath = lazy(() => import('./BookPath'));

const MONTH = 30 / 365;
/** More would take the room of the smiles. */
const MOST_PARAMETERS = 4;

/** The level of the market and of the curve, the model's first parameters and the book's value, over the latest updates. */
export const Paths = memo(function Paths(): ReactElement | undefined {
  const path = useLive((state) => state.path);
  const hasBook = useStore((state) => !!state.workspace.book?.length);
  if (path.length === 0) return undefined;
  const levels = path.map(({ level }) => level);
  const model = modelById(path[0].setting.model);
  const swapVols = path.map(({ setting: { params, curve } }) =>
    Math.sqrt(totalVariance(curve, MONTH) / MONTH + logContractRate(model.diffusion && jumpsIn(params))),
  );
  return (
    <dl className="paths" aria-label="Paths">
      <Path label="Level" values={levels} format={(level) => significant(level, 5)} />
      <Path label="1M swap" values={swapVols} format={percent} />
      {model.parameters.slice(0, MOST_PARAMETERS).map(({ name, symbol }) => (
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
