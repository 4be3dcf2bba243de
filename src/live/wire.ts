/** How `smilefit serve --watch` and its page speak to each other. */
import type { Market, Slice } from '../market/surface';
import type { Update } from './update';

/** The page asks here, with `?after=` the last version that it has. The answer waits until there is a newer one. */
export const FEED_PATH = 'live';

export interface FeedState {
  /** It changes with every update and fault, and no two runs of the server share one. */
  readonly version: string;
  readonly source: string;
  /** The last good quotes. */
  readonly update?: Update;
  readonly fault?: string;
}

function mapSlices<M extends Market | undefined>(market: M, change: (slice: Slice) => object): M {
  return market && { ...market, slices: market.slices.map(change) };
}

function mapState(state: FeedState, change: (slice: Slice) => object): FeedState {
  const { update } = state;
  return {
    ...state,
    update: update && { ...update, market: mapSlices(update.market, change), vix: mapSlices(update.vix, change) },
  };
}

function withArrays(slice: Slice, convert: (values: Float64Array) => ArrayLike<number>): object {
  const { strikes, bid, mid, ask } = slice;
  return { ...slice, strikes: convert(strikes), bid: convert(bid), mid: convert(mid), ask: convert(ask) };
}

export const writeFeed = (state: FeedState): string =>
  JSON.stringify(mapState(state, (slice) => withArrays(slice, (values) => Array.from(values))));

export const readFeed = (text: string): FeedState =>
  mapState(JSON.parse(text), (slice) => withArrays(slice, (values) => Float64Array.from(values)));
