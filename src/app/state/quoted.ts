/** Where the marks and the model rest on quotes. Each result keeps its identity until its inputs change. */
import memoize from 'memoize-one';
import { onlyUsed } from '../../market/limits';
import type { Market } from '../../market/surface';
import { type QuotedRange, quotedRangeAt, quotedRanges } from '../../surface/quoted';
import { selectFitted, selectIncluded } from './selectors';
import { selectMarket } from './snapshot';
import { selectSourceKind } from './source';
import type { State } from './store';

export interface Quoted {
  readonly ranges: readonly QuotedRange[];
  /** In step with the market's expiries. */
  readonly byExpiry: readonly (QuotedRange | undefined)[];
}

function quotedOf(market: Market, used: readonly Uint8Array[]): Quoted {
  const ranges = quotedRanges(onlyUsed(market, used));
  return { ranges, byExpiry: market.slices.map(({ T }) => quotedRangeAt(ranges, T)) };
}
const ofMarks = memoize(quotedOf);
const ofModel = memoize(quotedOf);

/** The marks rest on all the quotes in use. */
export const selectMarksQuoted = (state: State): Quoted => ofMarks(selectMarket(state), selectIncluded(state));

/** The model rests on those that it is fitted to. */
export const selectModelQuoted = (state: State): Quoted => ofModel(selectMarket(state), selectFitted(state));

export const selectSourceQuoted = (state: State): Quoted =>
  selectSourceKind(state) === 'model' ? selectModelQuoted(state) : selectMarksQuoted(state);
