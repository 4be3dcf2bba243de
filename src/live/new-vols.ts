/**
 * In a table of vols, one quote says nothing about another. So a batch that only renews vols can be read by itself, and
 * put into the market as it stands. Prices are different, since each of them moves its expiry's forward.
 */
import { bisectLeft } from 'd3-array';
import type { Market, Slice } from '../market/surface';
import type { Reading } from '../quotes/reading';

/** A batch may be too small to show whether its vols are in percent. A vol that moves this many times needs the whole table. */
const LARGEST_MOVE = 2;

function sliceWith(slice: Slice, renewed: Slice): Slice | undefined {
  if (renewed.forward !== slice.forward || renewed.discount !== slice.discount) return undefined;
  const bid = slice.bid.slice();
  const mid = slice.mid.slice();
  const ask = slice.ask.slice();
  for (let i = 0, at = 0; i < renewed.strikes.length; i++, at++) {
    at = bisectLeft(slice.strikes, renewed.strikes[i], at);
    const isSame =
      slice.strikes[at] === renewed.strikes[i] && slice.contracts?.[at].side === renewed.contracts?.[i].side;
    const move = renewed.mid[i] / mid[at];
    if (!(isSame && move < LARGEST_MOVE && move > 1 / LARGEST_MOVE)) return undefined;
    bid[at] = renewed.bid[i];
    mid[at] = renewed.mid[i];
    ask[at] = renewed.ask[i];
  }
  return { ...slice, bid, mid, ask };
}

/** The market with a batch's vols. Undefined where the batch changes anything else, so that the whole table must be read. */
export function withNewVols(market: Market, { surface: batch, quotes, vix }: Reading): Market | undefined {
  const isSameMoment = batch.quoteTime === market.quoteTime && batch.spot === market.spot;
  if (!isSameMoment || batch.underlying !== market.underlying || vix) return undefined;
  if (quotes.some(({ dropped, untraded }) => dropped || untraded)) return undefined;
  const slices = [...market.slices];
  for (const renewed of batch.slices) {
    const at = slices.findIndex(({ T }) => T === renewed.T);
    const slice = at < 0 ? undefined : sliceWith(slices[at], renewed);
    if (!slice) return undefined;
    slices[at] = slice;
  }
  return { ...market, slices };
}
