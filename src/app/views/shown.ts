import memoize from 'memoize-one';
import { putDelta } from '../../analytics/delta';
import { selectShownMarket, selectWithin } from '../state/selectors';
import type { State } from '../state/store';
import type { ShownMarket } from '../workspace/shown-market';

/** Little trades beyond this delta, either way. */
const TRADED_DELTA = 0.02;
/** With fewer quotes than this, a smile shows more than was asked for. */
const FEWEST = 5;

const shownOf = memoize(({ slices }: ShownMarket, within: readonly Uint8Array[], farWings: boolean) =>
  slices.map(({ T, logMoneyness, mid }, i) => {
    const all = within[i].map(() => 1);
    const limited = within[i].includes(1) ? within[i] : all;
    const isTraded = (j: number): boolean =>
      Math.abs(putDelta(logMoneyness[j], mid[j] * Math.sqrt(T)) - 0.5) <= 0.5 - TRADED_DELTA;
    const traded = limited.map((isWithin, j) => Number(isWithin && isTraded(j)));
    return farWings ? all : traded.filter(Boolean).length < FEWEST ? limited : traded;
  }),
);

/** For each expiry, 1 for the quotes that its axes span: those that trade within the limits, or all on request. */
export const selectShown = (state: State): Uint8Array[] =>
  shownOf(selectShownMarket(state), selectWithin(state), state.farWings);
