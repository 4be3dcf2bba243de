/**
 * In a table of vols, one quote says nothing about another. So rows that change only their vols can be put into the
 * market as the reader left it. Prices are different, since each of them moves its expiry's forward.
 */
import { bisectLeft } from 'd3-array';
import type { Market, Slice } from '../market/surface';
import { parseNumber } from '../quotes/cells/numbers';
import { isPlaceholder } from '../quotes/chain/scale';
import type { DecimalMark } from '../quotes/options';
import type { Layout } from '../quotes/table/layout';
import { quotesVols } from '../quotes/table/roles';
import type { Entry } from './contract-rows';

/** A vol that moves this many times may be in another unit, which only the whole table can show. */
const LARGEST_MOVE = 2;

const copyOf = (slice: Slice): Slice => ({
  ...slice,
  bid: slice.bid.slice(),
  mid: slice.mid.slice(),
  ask: slice.ask.slice(),
});

/** Undefined where a row changes anything else, or is not plainly sound. The reader must then read the whole table. */
export function withNewVols(
  market: Market,
  renewed: readonly Entry[],
  { legs, quoting, roles }: Layout,
  mark: DecimalMark,
): Market | undefined {
  // A strike by delta depends on its vol, and a stated mid on its spread.
  const { delta, iv } = legs[0].columns;
  const isPlain = legs.length === 1 && delta === undefined && (iv === undefined || quoting!.length === 1);
  if (!quotesVols(quoting!) || !isPlain) return undefined;
  const bidColumn = legs[0].columns[quoting![0]]!;
  const askColumn = legs[0].columns[quoting!.at(-1)!]!;
  const others = [...roles.keys()].filter((i) => roles[i] !== 'ignore' && i !== bidColumn && i !== askColumn);
  const slices = new Map(market.slices.map((slice) => [slice.T, copyOf(slice)]));
  if (slices.size < market.slices.length) return undefined;

  for (const { row, read } of renewed) {
    if (!read || read.quote.dropped) return undefined;
    if (row.length !== read.row.length) return undefined;
    for (const i of others) if (row[i] !== read.row[i]) return undefined;
    const { quote, writtenBid } = read;
    const slice = slices.get(quote.series!.T)!;
    const at = bisectLeft(slice.strikes, quote.strike);
    // It is 100 where the reader has found the vols to be in percent.
    const unit = Math.round(writtenBid / quote.bid);
    const bid = parseNumber(row[bidColumn], mark) / unit;
    const ask = parseNumber(row[askColumn], mark) / unit;
    const mid = (bid + ask) / 2;
    const move = mid / slice.mid[at];
    const isSound = bid > 0 && bid <= ask && !isPlaceholder(mid) && move < LARGEST_MOVE && move > 1 / LARGEST_MOVE;
    if (!isSound || slice.strikes[at + 1] === quote.strike) return undefined;
    slice.bid[at] = bid;
    slice.mid[at] = mid;
    slice.ask[at] = ask;
  }
  return { ...market, slices: [...slices.values()] };
}
