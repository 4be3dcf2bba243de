/** A book's profit under shocks, and between two days. */
import { mean, pairs, range, sum } from 'd3-array';
import { InputError } from '../errors';
import { timeOn } from '../market/clock';
import { expiryAfter, yearsToExpiry } from '../market/expiry-dates';
import type { Rounds, ScenarioOptions } from '../paths/scenarios';
import { inCalendarTime } from '../surface/vol-surface';
import { exoticRounds } from './exotics';
import { listedValues } from './listed';
import { type Position, splitTrades, type Trade, tradesOf } from './position';
import { type Desk, deskOf, type Pricing } from './pricing';
import { contractOf, optionOf } from './rows';
import { vixSliceAt, vixValues } from './vix';
import { delayed, type Shock, shocked, volsAgainst, type World, worldOf } from './world';

export type ProfitOptions = Omit<ScenarioOptions, 'onRound'>;

/** Two rounds of particles, which is enough for moves that are large. */
const PATHS = 32_768;

/** The trades' total in each scenario, from values by trade and then by scenario. One without a value counts for nothing, as in the book. */
const totals = (trades: readonly Trade[], values: Rounds[number], count: number): number[] =>
  range(count).map((scenario) => sum(trades, ({ size }, i) => size * values[i][scenario]));

async function exoticTotals(
  desk: Desk,
  exotics: readonly Trade[],
  worlds: readonly World[],
  options?: ProfitOptions,
): Promise<number[]> {
  const products = exotics.map(({ product }) => product);
  const rounds = await exoticRounds(desk, products, worlds, { ...options, paths: options?.paths ?? PATHS });
  const each = rounds.map((round) => totals(exotics, round, worlds.length));
  return worlds.map((_, i) => mean(each, (found) => found[i])!);
}

/** The change in the book's value under each shock. Positions with a fault are left out. */
export async function bookProfits(
  pricing: Pricing,
  positions: readonly Position[],
  shocks: readonly Shock[],
  options?: ProfitOptions,
): Promise<number[]> {
  const [desk, all] = [deskOf(pricing), [{}, ...shocks]];
  const { listed, vix, exotics } = splitTrades(tradesOf(positions, pricing.market));
  const ofListed = totals(listed, await listedValues(desk.listed, listed.map(optionOf), all, desk.timeOf), all.length);
  const worlds = all.map((shock) => shocked(desk.marked, shock, desk.timeOf));
  const ofExotics = await exoticTotals(desk, exotics, worlds, options);
  const ofVix = totals(vix, await vixValues(desk, vix.map(contractOf), worlds), all.length);
  const [before, ...after] = all.map((_, i) => ofListed[i] + ofVix[i] + ofExotics[i]);
  return after.map((value) => value - before);
}

/** The profit from one day's marks to another's. The parts are taken in this order, each by valuing the book anew. */
export interface Explained {
  readonly time: number;
  readonly spot: number;
  readonly vol: number;
  /** From rates, dividends and the forwards' own moves. */
  readonly rest: number;
  readonly total: number;
  /** The rows, from 1, that are left out because they have a fault on the earlier day. */
  readonly leftOut: readonly number[];
}

/** `earlier` is the day before, and the book is taken to have been the same then. Both days' vols are their marks. */
export async function explainProfit(
  pricing: Pricing,
  earlier: Pick<Pricing, 'market' | 'surface' | 'clock' | 'vix'>,
  positions: readonly Position[],
  options?: ProfitOptions,
): Promise<Explained> {
  const quoteTime = expiryAfter(pricing.market, 0);
  const elapsed = quoteTime === undefined ? undefined : yearsToExpiry(earlier.market, quoteTime);
  if (elapsed === undefined || elapsed < 0) {
    throw new InputError('bad-date', 'A profit is explained from an earlier day to a later one, and both need dates.');
  }
  const desk = deskOf({ ...pricing, ...earlier, clock: earlier.clock, vix: earlier.vix, source: 'marks' });
  const today = { ...worldOf(pricing.market), vols: inCalendarTime(pricing.surface.price, timeOn(pricing.clock)) };
  const [before, after] = [desk.marked, delayed(today, elapsed)];
  const moved = shocked(before, { elapsed, spot: after.spot / before.spot - 1 }, desk.timeOf);
  const worlds = [
    before,
    shocked(before, { elapsed }, desk.timeOf),
    moved,
    { ...moved, vols: volsAgainst(after, moved.carry) },
    after,
  ];

  const trades = tradesOf(positions, earlier.market);
  const { listed, vix, exotics } = splitTrades(trades);
  const values = await Promise.all(worlds.map((world) => listedValues(world, listed.map(optionOf), [{}], desk.timeOf)));
  const ofExotics = await exoticTotals(desk, exotics, worlds, options);
  const vixSteps = await vixValues(desk, vix.map(contractOf), worlds);
  // Where both days list a VIX contract, its own later marks take the place of what the index's vols suggest.
  const later = deskOf({ ...pricing, source: 'marks' });
  for (const [i, contract] of vix.map(contractOf).entries()) {
    const T = contract.T - elapsed;
    if (!vixSliceAt(desk.vix?.market, contract.T) || !vixSliceAt(later.vix?.market, T)) continue;
    const [[value]] = await vixValues(later, [{ ...contract, T }], [later.marked]);
    vixSteps[i].fill(value, -2);
  }
  const ofVix = totals(vix, vixSteps, worlds.length);
  const steps = values.map((found, i) => totals(listed, found, 1)[0] + ofVix[i] + ofExotics[i]);
  const [time, spot, vol, rest] = pairs(steps, (from, to) => to - from);
  const leftOut = trades.flatMap((trade, i) => (trade instanceof InputError ? i + 1 : []));
  return { time, spot, vol, rest, total: time + spot + vol + rest, leftOut };
}
