import { range } from 'd3-array';
import { interpolate } from '../math/interpolate';
import { varianceSwap } from '../surface/variance-swap';
import { type VolPricer, volsAtForward } from '../surface/vol-surface';

/** In at-the-money deviations: every second strike that `varianceSwap` reads, out to 200 below the forward and 45 above. */
const STRIKES = Float64Array.from(range(-75, 57), (step) => Math.sinh(0.08 * step));

/** The total variance of the log contract of each expiry. It is NaN where the vols end at strikes that matter. */
export async function logContracts(vols: VolPricer, expiries: readonly number[]): Promise<number[]> {
  const atTheMoney = await volsAtForward(vols, expiries);
  const strips = expiries.map((T, i) => ({ T, logMoneyness: STRIKES.map((z) => z * atTheMoney[i] * Math.sqrt(T)) }));
  return (await vols(strips)).map((found, i) => {
    const { T, logMoneyness } = strips[i];
    return atTheMoney[i] === 0 ? 0 : varianceSwap({ T, vol: (k) => interpolate(logMoneyness, found, k) });
  });
}
