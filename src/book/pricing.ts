/** What a caller values a book with, and the world that it makes. */
import { volResponse } from '../dynamics/response';
import type { SmileRule } from '../dynamics/rule';
import { carryCurve } from '../market/borrow';
import { DEFAULT_CLOCK, type RunningClock, timeOn, type TradingClock } from '../market/clock';
import { marksClock } from '../market/events';
import { expiryAfter } from '../market/expiry-dates';
import type { DailyLevel } from '../market/levels';
import type { Market } from '../market/surface';
import type { Setting } from '../models/setting';
import type { Network } from '../network/network';
import { spotResponse } from '../pricing/spot-response';
import { modelSurface } from '../pricing/surfaces';
import type { Carrying, World } from '../products/world';
import { inCalendarTime, type VolPricer, type VolSurface } from '../surface/vol-surface';
import { spotOf } from './trades/past';

export interface Pricing {
  /** Its spot, forwards and dates. */
  readonly market: Market;
  /** The marks. */
  readonly surface: VolSurface;
  /** The model, for exotics, and its network. */
  readonly setting: Setting;
  readonly network: Network;
  /** The VIX's quotes of the same moment, and their marks. Without them VIX products are valued under the model. */
  readonly vix?: World['vix'];
  /** The clock that the surface and the setting are on, if not the calendar. */
  readonly clock?: RunningClock;
  /** Days that hold more variance than others. Without a `clock` they still tell how much of it a passing day uses up. */
  readonly events?: TradingClock['events'];
  /** The underlying's past, for fixings, touches and realised variance. Days after the quotes are not looked at. */
  readonly levels?: readonly DailyLevel[];
  /** How vols follow the spot, for the minimum-variance delta. The default is the cautious prior. */
  readonly dynamics?: SmileRule;
  /** Whose vols everything is valued at. The default is `marks`. */
  readonly source?: World['source'];
  /** The share of the model's vol of vol that exotics take at the marks, from 0 to 1. The default is 1. */
  readonly mixing?: number;
}

/** A market's spot, dividends, forwards and discount factors. */
export function carryOf(market: Market): Pick<World, 'spot' | 'dividends' | 'carry'> {
  const { dividends = [] } = market;
  const spot = spotOf(market);
  const carryTo = carryCurve(market, spot);
  // Every scenario asks for the same times.
  const known = new Map<number, Carrying>();
  return { spot, dividends, carry: (T) => known.get(T) ?? known.set(T, carryTo(T)).get(T)! };
}

/** With events it is the clock that the marks follow, which puts each event's variance on its own day. */
function decayClockOf({ market, clock, events }: Pricing): RunningClock | undefined {
  const start = !clock && events?.length ? expiryAfter(market, 0) : undefined;
  if (!start) return clock;
  const { weekendWeight, events: known } = marksClock({ ...DEFAULT_CLOCK, events: events! });
  return known.length > 0 ? { start, underlying: market.underlying, weekendWeight, events: known } : undefined;
}

export function worldOf(pricing: Pricing): World {
  const { market, surface, setting, network, vix, clock, source = 'marks', mixing = 1 } = pricing;
  const timeOf = timeOn(clock);
  const isModel = source === 'model';
  const { price } = isModel ? modelSurface(network, setting.params, setting.curve) : surface;
  return {
    ...carryOf(market),
    vols: inCalendarTime(price, timeOf),
    source,
    vix: isModel ? undefined : vix,
    setting,
    mixing: isModel ? 1 : mixing,
    timeOf,
    decayTimeOf: timeOn(decayClockOf(pricing)),
  };
}

/** The change in each strike's vol that is expected for each unit of a move in the log spot. It makes the minimum-variance delta. */
export function responseOf({ dynamics, surface, network, setting, clock }: Pricing): VolPricer {
  const response = volResponse(dynamics, surface, () => spotResponse(network, setting));
  return inCalendarTime(response, timeOn(clock));
}
