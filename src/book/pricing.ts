/** What a book is valued with. */
import { type RunningClock, timeOn } from '../market/clock';
import type { Market } from '../market/surface';
import type { Setting } from '../models/setting';
import type { Network } from '../network/network';
import { modelSurface } from '../pricing/surfaces';
import { spotResponse } from '../pricing/spot-response';
import type { Basis } from '../products/product';
import { inCalendarTime, type VolPricer, type VolSurface } from '../surface/vol-surface';
import { type World, worldOf } from './world';

export interface Pricing {
  /** Its spot, forwards and dates. */
  readonly market: Market;
  /** The marks. */
  readonly surface: VolSurface;
  /** The model, for exotics and for the minimum-variance delta, and its network. */
  readonly setting: Setting;
  readonly network: Network;
  /** The VIX's quotes of the same moment, and their marks. Without them VIX products are valued under the model. */
  readonly vix?: Pick<Pricing, 'market' | 'surface'>;
  /** The clock that the surface and the setting are on, if not the calendar. */
  readonly clock?: RunningClock;
  /** With `model`, every value is the model's alone. The default is `marks`, under which exotics take local-stochastic vol. */
  readonly source?: 'marks' | 'model';
  /** The share of the model's vol of vol in local-stochastic vol, from 0 to 1. The default is 1. */
  readonly mixing?: number;
}

/** The same, made ready. Vols are in calendar time. */
export interface Desk {
  readonly timeOf: (T: number) => number;
  /** With the source's vols, for calls and puts. */
  readonly listed: World;
  /** With the marks, for the risks of exotics. */
  readonly marked: World;
  /** For the values of exotics. */
  readonly basis: Basis;
  /** The change in each strike's vol that the model expects for each unit of a move in the log spot. */
  readonly response: VolPricer;
  readonly vix?: Pricing['vix'];
  /** The market's expiries. */
  readonly expiries: readonly number[];
}

export function deskOf({ market, surface, setting, network, vix, clock, source, mixing }: Pricing): Desk {
  const timeOf = timeOn(clock);
  const worldWith = ({ price }: VolSurface): World => ({ ...worldOf(market), vols: inCalendarTime(price, timeOf) });
  const marked = worldWith(surface);
  return {
    timeOf,
    listed: source === 'model' ? worldWith(modelSurface(network, setting.params, setting.curve)) : marked,
    marked,
    basis: { setting, timeOf, carry: marked.carry, mixing, surface: source === 'model' ? undefined : surface },
    response: inCalendarTime(spotResponse(network, setting), timeOf),
    vix: source === 'model' ? undefined : vix,
    expiries: market.slices.map(({ T }) => T),
  };
}
