/** Generated histories whose smiles move by a known skew-stickiness ratio. */
import { range } from 'd3-array';
import { isoDate, parseIso } from '../market/days';
import type { Market } from '../market/surface';
import { Random } from '../math/random';

export interface HistoryPlan {
  readonly days: number;
  readonly ratio: number;
  /** The deviation of a day's change in the three-month vol that the spot does not explain. */
  readonly noise?: number;
  readonly seed?: number;
}

/** The skew at the money is this over √T. */
export const SKEW = -0.2;
const RHO = -0.6;
const VOL = 0.25;
const TERMS = [10, 21, 45, 91, 182, 400];

/** Gatheral and Jacquier's SSVI, whose skew at the money does not depend on the level. */
export function smileVol(k: number, T: number, atTheMoney: number): number {
  const x = (((2 * SKEW) / RHO) * k) / (atTheMoney * Math.sqrt(T));
  return atTheMoney * Math.sqrt((1 + RHO * x + Math.hypot(x + RHO, Math.sqrt(1 - RHO ** 2))) / 2);
}

/** One market for each weekday from Monday 3 February 2025, with no rates. */
export function generatedMarkets({ days, ratio, noise = 0, seed = 1 }: HistoryPlan): Market[] {
  const random = new Random(seed);
  let logSpot = 0;
  let drift = 0;
  return range(days).map((i) => {
    const day = parseIso('2025-02-03').day + i + 2 * Math.floor(i / 5);
    if (i > 0) {
      // The spot is drawn back, so that the vols stay in a usual range.
      logSpot += -0.2 * logSpot + (VOL / Math.sqrt(261)) * random.normal();
      drift += (noise / 2) * random.normal();
    }
    const spot = 100 * Math.exp(logSpot);
    const slices = TERMS.map((term) => {
      const T = term / 365;
      const atTheMoney = VOL + (ratio * SKEW * logSpot + drift) / Math.sqrt(T);
      const ks = range(-3, 2.6, 0.5).map((z) => z * atTheMoney * Math.sqrt(T));
      const mid = Float64Array.from(ks, (k) => smileVol(k, T, atTheMoney));
      const strikes = Float64Array.from(ks, (k) => spot * Math.exp(k));
      const [bid, ask] = [-1e-4, 1e-4].map((half) => mid.map((vol) => vol + half));
      return { T, forward: spot, expiry: `${isoDate(day + term)}T16:00Z`, strikes, bid, mid, ask };
    });
    return { spot, quoteTime: `${isoDate(day)}T16:00Z`, slices };
  });
}

/** As a quote file. */
export function historyCsv(markets: readonly Market[]): string {
  const rows = markets.flatMap(({ quoteTime, spot, slices }) =>
    slices.flatMap(({ expiry, forward, strikes, bid, ask }) =>
      Array.from(strikes, (strike, i) => [
        quoteTime!.slice(0, 10),
        expiry!.slice(0, 10),
        spot,
        forward,
        strike,
        bid[i],
        ask[i],
      ]),
    ),
  );
  return ['quote_date,expiry,spot,forward,strike,bid_iv,ask_iv', ...rows].join('\n');
}
