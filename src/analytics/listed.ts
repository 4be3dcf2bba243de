import type { Side, Slice, Surface } from '../market/surface';
import { premium } from './greeks';

/** What the market shows for one option. */
export interface ListedQuote {
  readonly bid: number;
  readonly ask: number;
  readonly bidVol: number;
  readonly askVol: number;
  /** False where the prices follow from the vols: the file gives no sound prices for this option. The vols are those of the strike's kept option. */
  readonly isQuoted: boolean;
}

/** The side of a slice's quote. Where the file does not say, it is the option that is out of the money. */
export const sideOf = ({ contracts, strikes, forward }: Slice, quote: number): Side =>
  contracts?.[quote].side ?? (strikes[quote] < forward ? 'put' : 'call');

export function quoteAt(slice: Slice, quote: number, type = sideOf(slice, quote)): ListedQuote {
  const { T, forward, discount = 1, strikes, contracts } = slice;
  const [bidVol, askVol] = [slice.bid[quote], slice.ask[quote]];
  const contract = contracts?.[quote];
  const [bid, ask] = contract?.side === type ? [contract.bid, contract.ask] : (contract?.twin ?? []);
  const priceAt = (vol: number): number => premium({ type, strike: strikes[quote], T, forward, discount }, vol);
  return { bid: bid ?? priceAt(bidVol), ask: ask ?? priceAt(askVol), bidVol, askVol, isQuoted: bid !== undefined };
}

/** Undefined unless the strike is quoted at that expiry. */
export function listedQuote({ slices }: Surface, T: number, type: Side, strike: number): ListedQuote | undefined {
  const slice = slices.find((candidate) => candidate.T === T && candidate.strikes.includes(strike));
  return slice && quoteAt(slice, slice.strikes.indexOf(strike), type);
}
