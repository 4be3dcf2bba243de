/** What a fit to the index says of the VIX, beside what the market says. */
import { InputError } from '../errors';
import { type RunningClock, timeOn } from '../market/clock';
import type { Market } from '../market/surface';
import type { Setting } from '../models/setting';
import type { Network } from '../network/network';
import { cboeVix } from './cboe';
import { WINDOW } from './law';
import { vixErrorsByExpiry } from './misfit';
import { networkVixSmiles, type VixStrip } from './model';

/** A moment from now, when the VIX is as good as known. */
export const NOW = 1e-7;

/** The expiries of the VIX's quotes, or else each month that the index's quotes cover, up to half a year. */
export function vixExpiries({ slices }: Market, vix: Market | undefined): number[] {
  const months = [1, 2, 3, 4, 5, 6].map((month) => month * WINDOW);
  return vix?.slices.map(({ T }) => T) ?? months.filter((T, i) => i === 0 || T + WINDOW <= slices.at(-1)!.T);
}

export interface ImpliedVix {
  /** The index by Cboe's method from the quotes, and the model's. */
  readonly cboe: number;
  readonly model: number;
  /** Why the model has no VIX, if that is so. */
  readonly fault?: string;
  /** Where the VIX has quotes, each expiry has the market's future, and the median distance from its mid vols. */
  readonly futures: readonly {
    readonly T: number;
    readonly model: number;
    readonly market?: number;
    readonly volError?: number;
  }[];
}

export async function impliedVix(
  network: Network,
  setting: Setting,
  market: Market,
  vix: Market | undefined,
  clock?: RunningClock,
): Promise<ImpliedVix> {
  const withoutQuotes = (T: number): VixStrip => ({ T, strikes: new Float64Array() });
  const strips = vix?.slices ?? vixExpiries(market, vix).map(withoutQuotes);
  const cboe = cboeVix(market);
  try {
    const [now, ...smiles] = await networkVixSmiles(network, setting, [withoutQuotes(NOW), ...strips], timeOn(clock));
    const errors = vix && vixErrorsByExpiry(vix, smiles);
    const futures = smiles.map(({ future }, i) => ({
      T: strips[i].T,
      model: future,
      market: vix?.slices[i].forward,
      volError: errors?.[i],
    }));
    return { cboe, model: now.future, futures };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { cboe, model: NaN, futures: [], fault: error.message };
  }
}
