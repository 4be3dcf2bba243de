/** Which of a market's quotes a model is fitted to. */
import { InputError } from '../errors';
import { type Clock, clockStart, clockTime, retime } from './clock';
import { atTheMoney } from './skew';
import { logMoneyness, type Market, type Slice } from './surface';

/** Quotes outside these limits are left out. Days are calendar days, and moneyness is K/F. */
export interface Limits {
  readonly minDays?: number;
  readonly maxDays?: number;
  readonly minMoneyness?: number;
  readonly maxMoneyness?: number;
  /** At-the-money deviations from the forward, either way. */
  readonly maxDeviations?: number;
}

/** Why no quote could lie within these limits, if that is so. */
export function faultInLimits({
  minDays = 0,
  maxDays = Infinity,
  minMoneyness = 0,
  maxMoneyness = Infinity,
}: Limits): string | undefined {
  if (minDays > maxDays) return `The fewest days, ${minDays}, are more than the most, ${maxDays}.`;
  return minMoneyness > maxMoneyness ? 'The lowest strike lies above the highest.' : undefined;
}

/** The quotes' vol × √T near the forward: the unit in which strikes are near or far. It is the same on any clock. */
export function deviationOf({ T, mid }: Slice, ks: Float64Array): number {
  const { vol } = atTheMoney(ks, mid, T);
  return (vol > 0 ? vol : mid[ks[0] > 0 ? 0 : ks.findLastIndex((k) => k <= 0)]) * Math.sqrt(T);
}

/** As limits count them. Files round T, so 30 days may read as 29.99999. */
export const daysTo = (T: number): number => Math.round(T * 365 * 1000) / 1000;

/** For each expiry of a market in calendar time, 1 for every quote within the limits. */
export function withinLimits({ slices }: Market, limits: Limits): Uint8Array[] {
  const { minDays = 0, maxDays = Infinity, minMoneyness = 0, maxMoneyness = Infinity, maxDeviations } = limits;
  return slices.map((slice) => {
    const days = daysTo(slice.T);
    const reach = maxDeviations === undefined ? Infinity : maxDeviations * deviationOf(slice, logMoneyness(slice));
    const [low, high] = [Math.max(minMoneyness, Math.exp(-reach)), Math.min(maxMoneyness, Math.exp(reach))];
    const isWithin = (moneyness: number) => days >= minDays && days <= maxDays && moneyness >= low && moneyness <= high;
    // The strikes rise, so the outermost two often speak for all.
    const { strikes, forward } = slice;
    if (isWithin(strikes[0] / forward) && isWithin(strikes.at(-1)! / forward))
      return new Uint8Array(strikes.length).fill(1);
    return new Uint8Array(slice.strikes.map((strike) => Number(isWithin(strike / slice.forward))));
  });
}

/** The vols of the quotes that `used` marks with 1, without their contracts and without the slices that this empties. */
export function onlyUsed(market: Market, used: readonly Uint8Array[]): Market {
  const slices = market.slices.map(({ T, forward, discount, expiry, ...slice }, i) => {
    const [strikes, bid, mid, ask] = [slice.strikes, slice.bid, slice.mid, slice.ask].map((values) =>
      used[i].includes(0) ? values.filter((_, j) => used[i][j]) : values,
    );
    return { T, forward, discount, expiry, strikes, bid, mid, ask };
  });
  return { ...market, slices: slices.filter(({ strikes }) => strikes.length > 0) };
}

export function applyLimits(market: Market, limits: Limits): Market {
  const limited = onlyUsed(market, withinLimits(market, limits));
  if (limited.slices.length === 0)
    throw new InputError('no-quotes', 'no quote lies within the limits on expiry and strike');
  return limited;
}

/** How a user has tuned a fit, apart from the model. */
export interface Tuning {
  readonly limits: Limits;
  readonly clock: Clock;
}

export function checkClock(market: Market, clock: Clock): void {
  if (clock.trading && !clockStart(market, clock)) {
    throw new InputError('no-date', 'trading time needs the date of the quotes, and these have none');
  }
}

/** The quotes within the limits, on the clock. */
export function quotesToFit(market: Market, { limits, clock }: Tuning): Market {
  checkClock(market, clock);
  return retime(applyLimits(market, limits), clockTime(market, clock));
}
