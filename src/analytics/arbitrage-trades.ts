/** Arbitrage in the quotes as trades that could be sent: whole lots of listed options, at their prices. */
import { min, range, sum } from 'd3-array';
import type { Contract, Market, Side, Slice } from '../market/surface';
import { blackPrice, impliedDeviation } from '../math/black';
import { type Leg, quoteArbitrage, type QuoteViolation } from './arbitrage';

/** A quote that the reader dropped because it is out of line with its neighbours. Its bid and ask are prices. */
export interface InconsistentQuote {
  readonly T: number;
  readonly side: Side;
  readonly strike: number;
  readonly bid: number;
  readonly ask: number;
}

export interface TradeLeg extends Omit<Leg, 'quantity'> {
  /** Negative for the option that is sold. */
  readonly lots: number;
  /** The bid of that one, and the ask of the others. */
  readonly price: number;
}

export interface ArbitrageTrade {
  readonly legs: readonly TradeLeg[];
  /** What the trade takes in, and what is left of that at worst. Both are in the options' prices, before any multiplier. */
  readonly credit: number;
  readonly gain: number;
}

const intrinsicValue = ({ forward }: Slice, side: Side, strike: number): number =>
  Math.max(0, side === 'call' ? forward - strike : strike - forward);

/** The slice with the quotes that `included` marks with 1, and with those that the reader dropped. */
function tradableSlice(slice: Slice, included: Uint8Array, dropped: readonly InconsistentQuote[]): Slice {
  const { T, forward, discount = 1, strikes, bid, ask, contracts } = slice;
  const kept = range(strikes.length)
    .filter((i) => included[i])
    .map((i) => ({ strike: strikes[i], bid: bid[i], ask: ask[i], contract: contracts?.[i] }));
  const restored = dropped.map(({ side, strike, bid, ask }) => {
    const volAt = (price: number): number => {
      const timeValue = price / discount - intrinsicValue(slice, side, strike);
      return impliedDeviation(Math.log(strike / forward), Math.log(timeValue / forward)) / Math.sqrt(T);
    };
    return { strike, bid: volAt(bid) || 0, ask: volAt(ask), contract: { side, bid, ask } };
  });
  const quotes = kept.length > 0 ? [...kept, ...restored.filter(({ ask }) => ask > 0)] : [];
  quotes.sort((a, b) => a.strike - b.strike);
  const column = (name: 'strike' | 'bid' | 'ask'): Float64Array => Float64Array.from(quotes, (quote) => quote[name]);
  return {
    ...slice,
    strikes: column('strike'),
    bid: column('bid'),
    ask: column('ask'),
    contracts: contracts && quotes.map(({ contract }) => contract!),
  };
}

/** The quoted price where the file has this very option, and otherwise the one that its vol gives. */
function priceOf(slice: Slice, index: number, type: Side, quote: 'bid' | 'ask'): number {
  const { T, forward, discount = 1, strikes, contracts } = slice;
  const contract: Contract | undefined = contracts?.[index];
  const quoted = contract?.side === type ? contract[quote] : contract?.twin?.[quote === 'bid' ? 0 : 1];
  if (quoted !== undefined && quoted > 0) return quoted;
  const timeValue = forward * blackPrice(Math.log(strikes[index] / forward), slice[quote][index] * Math.sqrt(T));
  return discount * (timeValue + intrinsicValue(slice, type, strikes[index]));
}

const MOST_LOTS = 200;
/** The fewest lots are taken that keep this share of the gain for each lot sold. */
const KEPT_SHARE = 0.9;

/** Bought lots are rounded up, which only adds to the cover, so that rounding never lets the trade lose. */
function tradeOf(slices: readonly Slice[], { legs }: QuoteViolation): ArbitrageTrade {
  const placed = legs.map((leg) => {
    const slice = slices.find(
      ({ T, expiry, strikes }) => T === leg.T && expiry === leg.expiry && strikes.includes(leg.strike),
    )!;
    return { ...leg, slice, index: slice.strikes.indexOf(leg.strike) };
  });
  const [sold] = placed;
  const sides = new Set(placed.map(({ slice, index }) => slice.contracts?.[index].side));
  const type = (sides.size === 1 && [...sides][0]) || sold.type;
  const valueOf = ({ forward, discount = 1 }: Slice): number => forward * discount;
  // A vertical spread in the other side's options can cost the gap between its strikes at expiry.
  const gap = Math.abs(sold.strike / sold.slice.forward - placed[1].strike / placed[1].slice.forward);
  const owed = type !== sold.type && placed.length === 2 ? gap * valueOf(sold.slice) : 0;

  const inLots = (count: number): ArbitrageTrade => {
    const traded = placed.map(({ quantity, slice, index, strike, T, expiry }, i): TradeLeg => {
      const share = ((quantity / -sold.quantity) * valueOf(sold.slice)) / valueOf(slice);
      const lots = i === 0 ? -count : Math.ceil(count * share - 1e-9);
      return { lots, type, strike, T, expiry, price: priceOf(slice, index, type, i === 0 ? 'bid' : 'ask') };
    });
    const credit = -sum(traded, ({ lots, price }) => lots * price);
    return { legs: traded, credit, gain: credit - count * owed };
  };
  const enough = (KEPT_SHARE * inLots(MOST_LOTS).gain) / MOST_LOTS;
  let count = 1;
  while (count < MOST_LOTS && inLots(count).gain < count * enough) count++;
  return inLots(count);
}

/** Those that gain at the quoted prices, the largest gain for each lot sold first. The market is in calendar time. */
export function arbitrageTrades(
  market: Market,
  included: readonly Uint8Array[],
  dropped: readonly InconsistentQuote[] = [],
): ArbitrageTrade[] {
  const slices = market.slices
    .map((slice, i) =>
      tradableSlice(
        slice,
        included[i],
        dropped.filter(({ T }) => T === slice.T),
      ),
    )
    .filter(({ strikes }) => strikes.length > 0);
  const least = 1e-7 * (min(slices, ({ forward }) => forward) ?? 0);
  const gainPerLot = ({ gain, legs }: ArbitrageTrade): number => gain / -legs[0].lots;
  return quoteArbitrage({ slices })
    .map((violation) => tradeOf(slices, violation))
    .filter((trade) => gainPerLot(trade) > least)
    .sort((a, b) => gainPerLot(b) - gainPerLot(a));
}
