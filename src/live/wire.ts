/** How `smilefit serve --watch` and its page speak to each other. */
import type { NamedQuotes } from '../timeline/snapshot';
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

type Convert = (values: Float64Array) => ArrayLike<number>;

function convertQuotes<Q extends NamedQuotes>(quotes: Q, convert: Convert): Q {
  const slices = quotes.market.slices.map((slice) => {
    const { strikes, bid, mid, ask } = slice;
    return { ...slice, strikes: convert(strikes), bid: convert(bid), mid: convert(mid), ask: convert(ask) };
  });
  return { ...quotes, market: { ...quotes.market, slices } };
}

/** JSON has plain arrays in the place of typed ones. */
function convertArrays(state: FeedState, convert: Convert): FeedState {
  const { update } = state;
  const vix = update?.vix && convertQuotes(update.vix, convert);
  return { ...state, update: update && { ...convertQuotes(update, convert), vix } };
}

export const writeFeed = (state: FeedState): string =>
  JSON.stringify(convertArrays(state, (values) => Array.from(values)));

export const readFeed = (text: string): FeedState =>
  convertArrays(JSON.parse(text), (values) => new Float64Array(values));
