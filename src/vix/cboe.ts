/** The VIX index from S&P 500 options, by the method that Cboe publishes. */
import { sum } from 'd3-array';
import { premium } from '../analytics/greeks';
import { quoteAt, sideOf } from '../analytics/listed';
import type { Market, Slice } from '../market/surface';
import { vixOf, WINDOW } from './law';

const FRIDAY = 5;

/**
 * σ²T = 2 Σ ΔK Q(K) / (K² × discount) − (F/K₀ − 1)², where K₀ is the last strike at or below the forward, and Q is the mid
 * price of the put below K₀, of the call above it, and the mean of both at it. Each wing ends where two strikes in a row have no bid.
 */
function varianceOf(slice: Slice): number {
  const { T, forward, discount = 1, strikes, mid } = slice;
  const centre = strikes.findLastIndex((strike) => strike <= forward);
  if (centre < 1 || centre === strikes.length - 1) return NaN;
  const midOf = (i: number, type = sideOf(slice, i)): number => {
    const { bid, ask, isQuoted } = quoteAt(slice, i, type);
    return isQuoted ? (bid + ask) / 2 : premium({ type, strike: strikes[i], T, forward, discount }, mid[i]);
  };
  const counted = (i: number): number | undefined => (slice.contracts?.[i]?.isPastBids ? undefined : strikes[i]);
  const total = sum(strikes, (strike, i) => {
    if (!counted(i)) return 0;
    const below = counted(i - 1);
    const above = counted(i + 1);
    const gap = below && above ? (above - below) / 2 : Math.abs((below ?? above ?? strike) - strike);
    const price = i === centre ? (midOf(i, 'put') + midOf(i, 'call')) / 2 : midOf(i, i < centre ? 'put' : 'call');
    return (gap * price) / strike ** 2;
  });
  return (2 * total) / discount - (forward / strikes[centre] - 1) ** 2;
}

/** Cboe takes Friday's expiries, and on a third Friday the morning's. */
function isComponent({ expiry }: Slice, i: number, slices: readonly Slice[]): boolean {
  const date = expiry?.slice(0, 10);
  return !!date && new Date(date).getUTCDay() === FRIDAY && !slices[i - 1]?.expiry?.startsWith(date);
}

/**
 * The variances of the two expiries around 30 days, interpolated to that term. They are Fridays' where the quotes have
 * such within a week of it, and else the nearest. It is NaN without an expiry on each side, with strikes on each side of its forward.
 */
export function cboeVix({ slices }: Market): number {
  const around = (among: readonly Slice[]) => [
    among.findLast(({ T }) => T <= WINDOW),
    among.find(({ T }) => T > WINDOW),
  ];
  const fridays = around(slices.filter(isComponent).filter(({ T }) => Math.abs(T - WINDOW) <= 7 / 365));
  const [near, next] = fridays.every(Boolean) ? fridays : around(slices);
  if (!near || !next) return NaN;
  const share = (WINDOW - near.T) / (next.T - near.T);
  return vixOf((1 - share) * varianceOf(near) + share * varianceOf(next));
}
