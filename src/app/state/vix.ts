/** What follows from the state for the VIX. Each result keeps its identity until its inputs change. */
import memoize from 'memoize-one';
import { InputError, orInputError } from '../../errors';
import type { MarkedDay } from '../../timeline/changes';
import type { Market } from '../../market/surface';
import { mayHaveVix } from '../../market/vix';
import { markEachExpiry } from '../../marks/each-expiry';
import { cboeVix } from '../../vix/cboe';
import { includedQuotes } from '../../timeline/exclusions';
import { type NamedQuotes, quotesInUse } from '../../timeline/snapshot';
import { selectMarket, selectSnapshot } from './snapshot';
import type { State } from './store';

/** All of the VIX's quotes, excluded ones too. */
export const selectVix = (state: State): Market | undefined => selectSnapshot(state).vix?.market;

const inUseOf = memoize((vix?: NamedQuotes) => vix && quotesInUse(vix));

export const selectVixInUse = (state: State): Market | undefined => inUseOf(selectSnapshot(state).vix);

const includedOf = memoize((vix?: NamedQuotes) => vix && includedQuotes(vix.market, vix));

/** For each of the VIX's expiries, 1 for every quote that is not excluded. */
export const selectVixIncluded = (state: State): Uint8Array[] | undefined => includedOf(selectSnapshot(state).vix);

export const selectOffersVix = (state: State): boolean => mayHaveVix(selectMarket(state));

export const selectShowsVix = (state: State): boolean =>
  selectOffersVix(state) && (state.showVix ?? !!selectVix(state));

/** They take a few milliseconds, so they are not saved. */
const markedOf = memoize((market?: Market, inUse?: Market): MarkedDay | undefined => {
  const marks = inUse?.slices.length ? orInputError(() => markEachExpiry(inUse)) : undefined;
  return market && marks && !(marks instanceof InputError) ? { market, marks } : undefined;
});

/** All of the VIX's quotes, with the marks of those in use. */
export const selectMarkedVix = (state: State): MarkedDay | undefined =>
  markedOf(selectVix(state), selectVixInUse(state));

const cboeOf = memoize(cboeVix);

export const selectCboeVix = (state: State): number => cboeOf(selectMarket(state));
