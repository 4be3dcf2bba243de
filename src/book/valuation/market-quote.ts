import { listedQuote, type ListedQuote } from '../../analytics/listed';
import type { Market } from '../../market/surface';
import { type ListedOption, valuer } from './listed';
import { carryOf } from '../pricing';

/**
 * What the market shows for a call or put, if it lists one of that strike, expiry and style. Prices that follow from
 * the quoted vols include early exercise.
 */
export function marketQuote(market: Market, option: ListedOption, slices = market.slices): ListedQuote | undefined {
  const { kind, T, type, strike } = option;
  const quote = kind === (market.exercise ?? 'european') ? listedQuote({ slices }, T, type, strike) : undefined;
  if (!quote || quote.isQuoted || kind === 'european') return quote;
  const world = carryOf(market);
  const value = valuer(world, T, world.carry(T));
  return { ...quote, bid: value(option, quote.bidVol), ask: value(option, quote.askVol) };
}
