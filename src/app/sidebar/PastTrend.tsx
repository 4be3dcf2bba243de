import memoize from 'memoize-one';
import type { ReactElement } from 'react';
import { parseIso } from '../../market/days';
import { type DailyLevel, mergeLevels } from '../../market/levels';
import type { Params } from '../../math/parameter';
import type { Model, PastClose } from '../../models/model';
import { fixed } from '../format';
import { selectSeenLevels } from '../state/snapshot';
import { useStore } from '../state/store';

/** The closes up to the open snapshot, whose own spot is the last. */
const closesOf = memoize((seen: readonly DailyLevel[], given: readonly DailyLevel[] = []): PastClose[] => {
  const today = seen.at(-1);
  if (!today) return [];
  const levels = [...mergeLevels(seen, given).filter(({ date }) => date < today.date), today];
  return levels.map(({ date, close }) => ({ age: (parseIso(today.date).day - parseIso(date).day) / 365, spot: close }));
});

/** For a model with a memory: what the past returns imply, beside the sliders' values. It needs enough closes. */
export function PastTrend({ model, params }: { model: Model; params: Params }): ReactElement | undefined {
  const closes = useStore((state) => closesOf(selectSeenLevels(state), state.workspace.levels));
  const implied = model.impliedByPast?.(params, closes) ?? {};
  const known = model.parameters.filter(({ name }) => name in implied);
  if (known.length === 0) return undefined;
  const phrases = known.map(
    ({ name, symbol }) => `a ${symbol} of ${fixed(implied[name], 1)}, beside the model’s ${fixed(params[name], 1)}`,
  );
  return (
    <small className="past-trend" data-testid="past-trend">
      Past returns imply {phrases.join(', and ')}.
    </small>
  );
}
