/** What the book takes from the state. Each result keeps its identity until its inputs change. */
import memoize from 'memoize-one';
import { shallow } from 'zustand/shallow';
import { type Position, splitTrades, type Trade, tradesOf } from '../../book/position';
import { optionOf, quotesOf } from '../../book/rows';
import type { InputError } from '../../errors';
import { clockRecord } from '../../market/clock';
import type { Market } from '../../market/surface';
import type { ProductTerms } from '../../products/product';
import { selectMarksSource, selectSourceKind } from '../state/source';
import type { State } from '../state/store';
import type { BookInputs } from './jobs';
import type { ListedOption } from '../../book/listed';
import type { ListedQuote } from '../../analytics/listed';
import { selectMarkedVix, selectVix } from '../state/vix';

const NO_POSITIONS: readonly Position[] = [];
const NO_QUOTES = new Float64Array();

export const selectMarket = ({ workspace }: State): Market => workspace.market.surface;
export const selectPositions = ({ workspace }: State): readonly Position[] => workspace.book ?? NO_POSITIONS;
export const selectMixing = ({ workspace }: State): number => workspace.mixing ?? 1;

/** The positions on the open market. */
export interface Holdings extends Record<'listed' | 'vix' | 'exotics', readonly Trade[]> {
  readonly positions: readonly Position[];
  readonly trades: readonly (Trade | InputError)[];
  readonly quotes: readonly (ListedQuote | undefined)[];
  readonly options: readonly ListedOption[];
  /** It keeps its identity while the exotics' terms stay, so that other edits do not start their paths anew. */
  readonly products: readonly ProductTerms[];
}

const productsIn = memoize((json: string): ProductTerms[] => JSON.parse(json));

const holdingsOf = memoize((positions: readonly Position[], market: Market, ofVix?: Market): Holdings => {
  const trades = tradesOf(positions, market);
  const { listed, vix, exotics } = splitTrades(trades);
  const products = productsIn(JSON.stringify(exotics.map(({ product }) => product)));
  return {
    positions,
    trades,
    listed,
    vix,
    exotics,
    products,
    quotes: quotesOf(market, trades, ofVix),
    options: listed.map(optionOf),
  };
});

export const selectHoldings = (state: State): Holdings =>
  holdingsOf(selectPositions(state), selectMarket(state), selectVix(state));

/** The market without its quotes, which a worker would be sent on every frame of a drag. */
const termsOf = memoize((market: Market): Market => {
  const none = { strikes: NO_QUOTES, bid: NO_QUOTES, mid: NO_QUOTES, ask: NO_QUOTES, contracts: undefined };
  return { ...market, slices: market.slices.map((slice) => ({ ...slice, ...none })) };
});
const clockOf = memoize(clockRecord);
const inputsOf = memoize(
  (inputs: BookInputs) => inputs,
  ([a], [b]) => shallow(a, b),
);

/** Undefined while the marks or the fit are being made. Quotes that have no marks take the model for them. */
export function selectBookInputs(state: State): BookInputs | undefined {
  const { setting, fitStatus, clock } = state.workspace;
  const [market, marks] = [selectMarket(state), selectMarksSource(state) ?? (state.marksFault && setting)];
  if (!marks || fitStatus === 'due') return undefined;
  const [source, mixing] = [selectSourceKind(state), selectMixing(state)];
  return inputsOf({
    market: termsOf(market),
    marks,
    vix: selectMarkedVix(state),
    setting,
    clock: clockOf(market, clock),
    source,
    mixing,
  });
}
