/** A book's profit from one day to another, and where it came from. */
import { sum } from 'd3-array';
import { InputError } from '../errors';
import { expiryAfter, yearsToExpiry } from '../market/expiry-dates';
import { mergeLevels } from '../market/levels';
import type { World } from '../products/world';
import type { ProfitOptions } from './ladder';
import type { Position } from './position';
import { type Pricing, worldOf } from './pricing';
import { bumpsOf } from './risks/bumps';
import { parabola } from './risks/risk';
import { booked } from './trades/booking';
import { entriesOf, familyOf, type Holding, isHolding, liveAmong } from './trades/holdings';
import { dateAt } from './trades/times';
import { type Shock, shocked, volsAgainst } from './valuation/shocks';
import { meanValue } from './valuation/estimate';
import { estimatesIn, valuesUnder } from './valuation/values';

/** The time, the spot, the vols and the rest are moved in this order, and the position is valued anew after each. */
export interface ProfitParts {
  /** Theta: the time passing, with the spot standing still. */
  readonly time: number;
  /** The spot's move, with the fixings, touches and variance that it brought. It is `delta` plus `gamma`. */
  readonly spot: number;
  /** The earlier day's sticky-strike delta times the move. */
  readonly delta: number;
  /** All else that the move did. */
  readonly gamma: number;
  readonly vol: number;
  /** From rates, dividends, the forwards' own moves and the model's new fit. */
  readonly rest: number;
  /** The change in value plus `cash`. */
  readonly total: number;
  /** What was paid between the days. */
  readonly cash: number;
}

/** Those that add up to the total, and the total, as people read them. */
export const SHOWN_PARTS: readonly { readonly name: keyof ProfitParts; readonly label: string }[] = [
  { name: 'delta', label: 'Delta' },
  { name: 'gamma', label: 'Gamma' },
  { name: 'time', label: 'Theta' },
  { name: 'vol', label: 'Vol' },
  { name: 'rest', label: 'The rest' },
  { name: 'total', label: 'Total' },
  { name: 'cash', label: 'Of which cash' },
];

export interface Explained extends ProfitParts {
  /** Each position that was alive on the earlier day, with its row, from 1. */
  readonly rows: readonly (ProfitParts & { readonly row: number })[];
  /** The rows that were traded since, or that lack a value on either day or the cash between. */
  readonly leftOut: readonly number[];
}

/** Without a setting of its own, the earlier day's exotics take the later day's. */
export type EarlierDay = Pick<Pricing, 'market' | 'surface' | 'clock' | 'events' | 'vix'> &
  Partial<Pick<Pricing, 'setting' | 'network'>>;

/** Each holding's value, which is 0 once it has ended. */
async function valuesOf(
  world: World,
  holdings: readonly (Holding | undefined)[],
  options?: ProfitOptions,
): Promise<number[]> {
  const estimates = await estimatesIn(
    world,
    liveAmong(holdings).map(({ unit }) => unit),
    options,
  );
  let next = 0;
  return holdings.map((holding) => (!holding || holding.end ? 0 : estimates[next++].value));
}

/** Each holding's value, its slope in the spot's relative move, and its values after the time and then the move. */
async function earlierValues(world: World, holdings: readonly Holding[], move: Shock, options?: ProfitOptions) {
  const sizes = await bumpsOf(
    world,
    holdings.map(({ unit }) => unit),
  );
  const spotShocks = new Map(sizes.flatMap(({ bumps }) => bumps.spots).map((spot) => [spot, { spot }]));
  const still = {};
  const waiting = { elapsed: move.elapsed };
  const lists = new Map(
    sizes.map(({ bumps }) => [bumps, [still, ...bumps.spots.map((spot) => spotShocks.get(spot)!), waiting]]),
  );
  const requests = holdings.map((holding, i) => {
    const shocks = lists.get(sizes[i].bumps)!;
    return { unit: holding.unit, shocks: familyOf(holding) === 'vix' ? [...shocks, move] : shocks };
  });
  return (await valuesUnder(world, requests, options)).map(({ values }, i) => {
    const [value, atFirst, atSecond, afterTime, afterSpot] = values.map(meanValue);
    return { value, slope: parabola(value, sizes[i].bumps.spots, atFirst, atSecond).slope, afterTime, afterSpot };
  });
}

/** A position with no trade date is taken to have been booked on the earlier day. */
export async function explainProfit(
  pricing: Pricing,
  earlier: EarlierDay,
  positions: readonly Position[],
  options?: ProfitOptions,
): Promise<Explained> {
  const quoteTime = expiryAfter(pricing.market, 0);
  const elapsed = quoteTime === undefined ? undefined : yearsToExpiry(earlier.market, quoteTime);
  if (elapsed === undefined || elapsed < 0) {
    throw new InputError('bad-date', 'A profit is explained from an earlier day to a later one, and both need dates.');
  }
  const {
    market,
    surface,
    clock,
    events = pricing.events,
    vix,
    setting = pricing.setting,
    network = pricing.network,
  } = earlier;
  const before = worldOf({ ...pricing, market, surface, clock, events, vix, setting, network });
  const after = worldOf(pricing);
  const levels = mergeLevels([{ date: dateAt(market, 0)!, close: before.spot, isSampled: true }], pricing.levels ?? []);
  const held = positions.map((position) => booked(position, market));
  const thenEntries = entriesOf(held, market, levels);
  const nowEntries = entriesOf(held, pricing.market, levels);
  const then = thenEntries.filter(isHolding).filter(({ end, index }) => !end && isHolding(nowEntries[index]));
  const now = then.map(({ index }) => nowEntries[index] as Holding);

  const move = { elapsed, spot: after.spot / before.spot - 1 };
  const moved = shocked(before, move);
  const steps = await earlierValues(before, then, move, options);
  // The VIX has quotes of its own, so all that the spot leaves of its change counts as vol.
  const onIndex = now.map((holding) => (familyOf(holding) === 'vix' ? undefined : holding));
  const afterSpot = await valuesOf(moved, onIndex, options);
  const afterVol = await valuesOf({ ...moved, vols: volsAgainst(after, moved.carry) }, onIndex, options);
  const afterAll = await valuesOf(after, now, options);
  const dividends = sum(before.dividends, ({ T, amount }) => (T <= elapsed ? amount : 0));

  const rows = then.flatMap((holding, i) => {
    const { size, terms } = holding.trade;
    const { value, slope, afterTime } = steps[i];
    const paid = now[i].paid - holding.paid;
    const cash = paid + (terms.kind === 'share' ? dividends : 0);
    const isOnVix = familyOf(holding) === 'vix';
    const atSpot = isOnVix ? steps[i].afterSpot : afterSpot[i] + paid;
    const atVol = (isOnVix ? afterAll[i] : afterVol[i]) + paid;
    const parts: ProfitParts = {
      time: size * (afterTime - value),
      spot: size * (atSpot - afterTime),
      delta: size * slope * move.spot,
      gamma: size * (atSpot - afterTime - slope * move.spot),
      vol: size * (atVol - atSpot),
      rest: size * (afterAll[i] + cash - atVol),
      total: size * (afterAll[i] + cash - value),
      cash: size * cash,
    };
    return Object.values(parts).every(Number.isFinite) ? { row: holding.index + 1, ...parts } : [];
  });
  const explained = new Set(rows.map(({ row }) => row));
  const isAccountedFor = (index: number): boolean => {
    const entry = thenEntries[index];
    return explained.has(index + 1) || (isHolding(entry) ? !!entry.end : !entry && !nowEntries[index]);
  };
  const total = (part: keyof ProfitParts): number => sum(rows, (row) => row[part]);
  return {
    time: total('time'),
    spot: total('spot'),
    delta: total('delta'),
    gamma: total('gamma'),
    vol: total('vol'),
    rest: total('rest'),
    total: total('total'),
    cash: total('cash'),
    rows,
    leftOut: positions.flatMap((_, index) => (isAccountedFor(index) ? [] : index + 1)),
  };
}
