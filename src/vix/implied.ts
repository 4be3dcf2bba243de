/** What a fit to the index says of the VIX, beside what the market says. */
import { InputError, orInputError } from '../errors';
import { type RunningClock, timeOn } from '../market/clock';
import type { Market } from '../market/surface';
import type { Setting } from '../models/setting';
import { cboeVix } from './cboe';
import { WINDOW } from './law';
import { vixSmiles } from './model';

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
  readonly futures: readonly { readonly T: number; readonly model: number; readonly market?: number }[];
}

export function impliedVix(
  setting: Setting,
  market: Market,
  vix: Market | undefined,
  clock?: RunningClock,
): ImpliedVix {
  const expiries = vixExpiries(market, vix);
  const strips = [NOW, ...expiries].map((T) => ({ T, strikes: new Float64Array() }));
  const smiles = orInputError(() => vixSmiles(setting, strips, timeOn(clock)));
  const [model = NaN, ...later] = smiles instanceof InputError ? [] : smiles.map(({ future }) => future);
  const futures = later.map((future, i) => ({ T: expiries[i], model: future, market: vix?.slices[i].forward }));
  return { cboe: cboeVix(market), model, futures, ...(smiles instanceof InputError && { fault: smiles.message }) };
}
