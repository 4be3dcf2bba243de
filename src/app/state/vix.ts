/** What follows from the state for the VIX. Each result keeps its identity until its inputs change. */
import memoize from 'memoize-one';
import { InputError, orInputError } from '../../errors';
import type { MarkedDay } from '../../timeline/changes';
import type { Market } from '../../market/surface';
import { mayHaveVix } from '../../market/vix';
import { markEachExpiry } from '../../marks/each-expiry';
import { cboeVix } from '../../vix/cboe';
import type { State } from './store';

export const selectVix = ({ workspace }: State): Market | undefined => workspace.market.vix?.surface;

export const selectOffersVix = ({ workspace }: State): boolean => mayHaveVix(workspace.market.surface);

export const selectShowsVix = (state: State): boolean =>
  selectOffersVix(state) && (state.showVix ?? !!selectVix(state));

/** They take a few milliseconds, so they are not saved. */
const markedOf = memoize((market: Market | undefined): MarkedDay | undefined => {
  const marks = market && orInputError(() => markEachExpiry(market));
  return marks && !(marks instanceof InputError) ? { market, marks } : undefined;
});

export const selectMarkedVix = (state: State): MarkedDay | undefined => markedOf(selectVix(state));

const cboeOf = memoize(cboeVix);

export const selectCboeVix = ({ workspace }: State): number => cboeOf(workspace.market.surface);

/** The VIX's quotes that are not excluded. */
export const selectVixInUse = selectVix;
