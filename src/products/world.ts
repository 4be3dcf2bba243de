/** All that a product is valued under at one moment. Times are calendar years from that moment. */
import type { Carry } from '../market/carry';
import type { Dividend, Market } from '../market/surface';
import type { Setting } from '../models/setting';
import type { VolPricer, VolSurface } from '../surface/vol-surface';

/** What it costs to carry the underlying to one time. The yield tells an American option what waiting costs. */
export interface Carrying extends Carry {
  readonly yield: number;
}

export interface World {
  readonly spot: number;
  readonly dividends: readonly Dividend[];
  carry(T: number): Carrying;
  /** In calendar time. */
  readonly vols: VolPricer;
  /** Where the vols come from. A model's are slow to find at far strikes. */
  readonly source: 'marks' | 'model';
  /** The VIX's quotes and their marks. Without them VIX products are valued under the model. */
  readonly vix?: { readonly market: Market; readonly surface: VolSurface };
  /** The model that products on paths take. A leverage function holds it to the vols. */
  readonly setting: Setting;
  /** The share of the model's vol of vol that is kept. At 0 it is pure local vol. */
  readonly mixing: number;
  /** From calendar years to years on the clock that the setting is on. */
  timeOf(T: number): number;
  /** The same for the clock on which variance is used up as time passes, which knows of dated events. */
  decayTimeOf(T: number): number;
}

/** The vol of one strike. */
export async function volAt({ carry, vols }: World, T: number, strike: number): Promise<number> {
  const [[vol]] = await vols([{ T, logMoneyness: Float64Array.of(Math.log(strike / carry(T).forward)) }]);
  return vol;
}
