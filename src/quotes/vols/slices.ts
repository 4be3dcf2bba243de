/** Chooses one quote for each strike, and turns it into vols. */
import { inPlay, midOf, type Quote, type Series } from '../chain/chain';
import type { Contract, Slice } from '../../market/surface';
import { discountOf, europeanVol, exerciseValue, premiumIn, timeValue } from '../../market/american';
import { inconsistentQuotes } from './arbitrage';
import { type Financing, shareBehind } from '../../market/dividends';

interface Point {
  readonly quote: Quote;
  readonly bid: number;
  readonly mid: number;
  readonly ask: number;
}

/** Prices within this share of the forward of each other may differ only by rounding to the tick. */
const ROUNDING = 2e-5;

/** An American option can be exercised against the spot, so that is its money. Its twin then has the smaller premium. */
function isInTheMoney({ side, strike }: Quote, financing: Financing): boolean {
  const money = financing.yield === undefined ? financing.forward : shareBehind(financing);
  return side === 'call' ? strike < money : side === 'put' && strike >= money;
}

/** Drops each quote in the money whose twin is sound. Returns the rest, each with its twin if it has one. */
function chooseSides({ quotes }: Series, financing: Financing, inPrices: boolean): { quote: Quote; twin?: Quote }[] {
  const chosen = [];
  for (let i = 0; i < quotes.length; i++) {
    const quote = quotes[i];
    if (!inPlay(quote)) continue;
    const other = quotes[quote.side === 'call' ? i + 1 : i - 1];
    const twin = other?.strike === quote.strike && isInTheMoney(quote, financing) ? other : undefined;
    if (inPrices && timeValue(quote.side!, quote.strike, financing, quote.ask) < 0) quote.dropped = 'below-intrinsic';
    else if (twin && inPlay(twin)) quote.dropped = 'in-the-money';
    else chosen.push({ quote, twin });
  }
  return chosen;
}

function invert(
  quote: Quote,
  twin: Quote | undefined,
  financing: Financing,
): (Point & { premium: number }) | undefined {
  const { strike, bid, ask } = quote;
  const side = quote.side!;
  const inTheMoney = isInTheMoney(quote, financing);
  const { vol: mid, premium } = premiumIn(side, strike, financing, midOf(quote));
  if (inTheMoney) {
    // A time value that is lost in the spread or the premium, or is above the twin's offer, says nothing about vol.
    const value = timeValue(side, strike, financing, midOf(quote) - (premium || 0));
    const worthOfWaiting = Math.min(value - (premium || 0), midOf(quote) - exerciseValue(side, strike, financing));
    const blurred =
      worthOfWaiting <= ask - bid + ROUNDING * financing.forward ||
      (financing.yield !== undefined && Number.isNaN(mid));
    if (blurred || (twin?.dropped === 'zero-bid' && twin.ask > 0 && value > twin.ask)) {
      quote.dropped = 'in-the-money';
      return undefined;
    }
  }
  const volAt = (price: number) => (bid === ask ? mid : europeanVol(side, strike, financing, price - premium));
  const point = { quote, premium, mid, bid: volAt(bid), ask: volAt(ask) };
  if (point.bid > 0 && point.ask > 0) return point;
  quote.dropped = point.ask > 0 ? 'zero-bid' : 'above-bound';
  return undefined;
}

function pricedPoints(series: Series, financing: Financing): Point[] {
  const discount = discountOf(financing);
  const puts = [];
  for (const { quote, twin } of chooseSides(series, financing, true)) {
    const point = invert(quote, twin, financing);
    if (!point) continue;
    const shift = (quote.side === 'call' ? quote.strike - financing.forward : 0) - point.premium / discount;
    puts.push({ point, strike: quote.strike, bid: quote.bid / discount + shift, ask: quote.ask / discount + shift });
  }
  const odd = inconsistentQuotes(puts, financing.forward, ROUNDING * financing.forward);
  for (const put of odd) put.point.quote.dropped = 'arbitrage';
  return puts.map(({ point }) => point).filter(({ quote }) => inPlay(quote));
}

/** Going out from the forward on each side, the strike at which two in a row have no bid. */
function lastBidStrikes({ quotes }: Series, financing: Financing): [low: number, high: number] {
  const outOfTheMoney = quotes.filter((quote) => !isInTheMoney(quote, financing) && quote.dropped !== 'duplicate');
  const endOf = (wing: readonly Quote[]) =>
    wing.find(({ dropped }, i) => dropped === 'zero-bid' && wing[i + 1]?.dropped === 'zero-bid')?.strike;
  const puts = outOfTheMoney.filter(({ side }) => side === 'put').reverse();
  return [endOf(puts) ?? 0, endOf(outOfTheMoney.filter(({ side }) => side === 'call')) ?? Infinity];
}

const contractOf = (
  { side, strike, bid, ask }: Quote,
  twin: Quote | undefined,
  [low, high]: readonly number[],
): Contract => ({
  side: side!,
  bid,
  ask,
  ...(twin && { twin: [twin.bid, twin.ask] }),
  ...((strike <= low || strike >= high) && { isPastBids: true }),
});

export function sliceOf(series: Series, financing: Financing, inPrices: boolean): Slice {
  const points = inPrices
    ? pricedPoints(series, financing)
    : chooseSides(series, financing, false).map(({ quote }) => ({
        quote,
        bid: quote.bid,
        mid: quote.midPlace ? quote.bid + quote.midPlace * (quote.ask - quote.bid) : midOf(quote),
        ask: quote.ask,
      }));
  const [strikes, bid, mid, ask] = [0, 1, 2, 3].map(() => new Float64Array(points.length));
  points.forEach((point, i) => {
    strikes[i] = point.quote.strike;
    bid[i] = point.bid;
    mid[i] = point.quote.vol = point.mid;
    ask[i] = point.ask;
  });
  const { T, expiry } = series;
  const twins = new Map(
    series.quotes.filter(({ dropped }) => dropped === 'in-the-money').map((twin) => [twin.strike, twin]),
  );
  const bidRange = lastBidStrikes(series, financing);
  const contracts = points.every(({ quote }) => quote.side)
    ? points.map(({ quote }): Contract =>
        inPrices ? contractOf(quote, twins.get(quote.strike), bidRange) : { side: quote.side! },
      )
    : undefined;
  return {
    T,
    forward: financing.forward,
    strikes,
    mid,
    bid,
    ask,
    ...(Number.isNaN(financing.rate) ? {} : { discount: discountOf(financing) }),
    ...(expiry && { expiry }),
    ...(contracts && { contracts }),
  };
}
