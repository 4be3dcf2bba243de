/** A book's profit from one day to another, and where it came from. */
import { sum } from 'd3-array';
import { InputError } from '../errors';
import { expiryAfter, yearsToExpiry } from '../market/expiry-dates';
import { mergeLevels } from '../market/levels';
import type { Market } from '../market/surface';
import { productOf } from '../products/registry';
import { afterMove, type Unit } from '../products/unit';
import type { World } from '../products/world';
import type { VolPricer } from '../surface/vol-surface';
import type { ProfitOptions } from './ladder';
import type { Position } from './position';
import { type Pricing, worldOf } from './pricing';
import { bumpsOf } from './risks/bumps';
import { parabola } from './risks/risk';
import { inPlace } from './rows';
import { booked } from './trades/booking';
import { entriesOf, type Entry, familyOf, type Holding, isHolding, liveAmong } from './trades/holdings';
import { spotOf } from './trades/past';
import { dateAt } from './trades/times';
import { type Shock, shocked, volsAgainst } from './valuation/shocks';
import { gainOver, meanValue } from './valuation/estimate';
import { tabulated } from './valuation/tabulated';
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
  /** From rates, dividends, the forwards' own moves, the model's new fit and the paths' noise. */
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

/** Of one unit, on the earlier day. */
interface EarlierValue {
  readonly value: number;
  /** In the spot's relative move. */
  readonly slope: number;
  /** The gains from the time passing, and from that and the spot's move at once. */
  readonly waiting: number;
  readonly moving: number;
}

async function earlierValues(
  world: World,
  units: readonly Unit[],
  move: Shock,
  options?: ProfitOptions,
): Promise<EarlierValue[]> {
  const sizes = await bumpsOf(world, units);
  const shared = [{}, { elapsed: move.elapsed }, move];
  const bumped = new Map(sizes.flatMap(({ bumps }) => bumps.spots).map((spot) => [spot, { spot }]));
  const lists = new Map(
    sizes.map(({ bumps }) => [bumps, [...shared, ...bumps.spots.map((spot) => bumped.get(spot)!)]]),
  );
  const requests = units.map((unit, i) => ({ unit, shocks: lists.get(sizes[i].bumps)! }));
  return (await valuesUnder(world, requests, options)).map(({ values: [still, ...shockedValues] }, i) => {
    const [waiting, moving, atFirst, atSecond] = shockedValues.map((value) => gainOver(still, value));
    const { slope } = parabola(0, sizes[i].bumps.spots, atFirst, atSecond);
    return { value: meanValue(still), slope, waiting, moving };
  });
}

/** Of one unit as it stands on the later day: its value at the earlier vols and rates, what the later vols add, and its value then. */
interface LaterValue {
  readonly atSpot: number;
  readonly vol: number;
  readonly value: number;
}

const ENDED: LaterValue = { atSpot: 0, vol: 0, value: 0 };

/** `moved` is the earlier world after the time and the spot's move. */
async function laterValues(
  moved: World,
  after: World,
  units: readonly Unit[],
  options?: ProfitOptions,
): Promise<LaterValue[]> {
  const laterVols = volsAgainst(after, moved.carry);
  const volChanges: VolPricer = async (strips) => {
    const [from, to] = await Promise.all([moved.vols(strips), laterVols(strips)]);
    return to.map((vols, i) => vols.map((vol, j) => vol - from[i][j]));
  };
  const shocks = [
    {},
    { volChanges: after.source === 'model' && hasPaths(units) ? tabulated(volChanges, moved.vols) : volChanges },
  ];
  const between = await valuesUnder(
    moved,
    units.map((unit) => ({ unit, shocks })),
    options,
  );
  return (await estimatesIn(after, units, options)).map(({ value }, i) => {
    const [atSpot, atVols] = between[i].values;
    return { atSpot: meanValue(atSpot), vol: gainOver(atSpot, atVols), value };
  });
}

const hasPaths = (units: readonly Unit[]): boolean => units.some(({ terms }) => productOf(terms).family === 'exotic');

/** Whether the days between did just what one move of the spot would have done. */
function isOneMove(then: Holding, now: Holding, spot: number, elapsed: number): boolean {
  if (now.end || familyOf(now) !== 'exotic') return !now.end;
  const { state } = afterMove(then.unit, spot, elapsed);
  const { fixings, touched, realised } = now.unit.state;
  return (
    fixings.join() === state.fixings.join() &&
    (touched === undefined) === (state.touched === undefined) &&
    Math.abs((realised?.variance ?? 0) - (state.realised?.variance ?? 0)) < 1e-12
  );
}

function yearsBetween(earlier: Market, later: Market): number {
  const quoteTime = expiryAfter(later, 0);
  const elapsed = quoteTime === undefined ? undefined : yearsToExpiry(earlier, quoteTime);
  if (elapsed !== undefined && elapsed >= 0) return elapsed;
  throw new InputError('bad-date', 'A profit is explained from an earlier day to a later one, and both need dates.');
}

/** The same as `explainProfit`, from the book's entries on each of the days. */
export async function explainEntries(
  pricing: Pricing,
  earlier: EarlierDay,
  thenEntries: readonly Entry[],
  nowEntries: readonly Entry[],
  options?: ProfitOptions,
): Promise<Explained> {
  const elapsed = yearsBetween(earlier.market, pricing.market);
  const { market, surface, clock, vix } = earlier;
  const { events = pricing.events, setting = pricing.setting, network = pricing.network } = earlier;
  const before = worldOf({ ...pricing, market, surface, clock, events, vix, setting, network });
  const after = worldOf(pricing);
  const move = { elapsed, spot: after.spot / before.spot - 1 };
  const dividends = sum(before.dividends, ({ T, amount }) => (T <= elapsed ? amount : 0));

  const held = liveAmong(thenEntries).filter(({ index }) => isHolding(nowEntries[index]));
  const alive = liveAmong(held.map(({ index }) => nowEntries[index]));
  const ofEarlier = await earlierValues(
    before,
    held.map(({ unit }) => unit),
    move,
    options,
  );
  const ofLater = inPlace(
    alive,
    await laterValues(
      shocked(before, move),
      after,
      alive.map(({ unit }) => unit),
      options,
    ),
  );

  const rows = held.flatMap((then, i) => {
    const now = nowEntries[then.index] as Holding;
    const { size, terms } = then.trade;
    const { value, slope, waiting: time, moving } = ofEarlier[i];
    const later = ofLater[then.index] ?? ENDED;
    const paid = now.paid - then.paid;
    const cash = paid + (terms.kind === 'share' ? dividends : 0);
    const total = later.value + cash - value;
    // The VIX has quotes of its own, so all that the spot leaves of its change counts as vol.
    const isOnVix = familyOf(then) === 'vix';
    const spot = (isOnVix || isOneMove(then, now, after.spot, elapsed) ? moving : later.atSpot + paid - value) - time;
    const vol = isOnVix ? total - time - spot : later.vol;
    if (!Number.isFinite(total + time + spot + slope + vol)) return [];
    return {
      row: then.index + 1,
      time: size * time,
      spot: size * spot,
      delta: size * slope * move.spot,
      gamma: size * (spot - slope * move.spot),
      vol: size * vol,
      rest: size * (total - time - spot - vol),
      total: size * total,
      cash: size * cash,
    };
  });
  const explained = new Set(rows.map(({ row }) => row));
  const isAccountedFor = (entry: Entry, index: number): boolean =>
    explained.has(index + 1) || (isHolding(entry) ? !!entry.end : !entry && !nowEntries[index]);
  const totalOf = (part: keyof ProfitParts): number => sum(rows, (row) => row[part]);
  return {
    time: totalOf('time'),
    spot: totalOf('spot'),
    delta: totalOf('delta'),
    gamma: totalOf('gamma'),
    vol: totalOf('vol'),
    rest: totalOf('rest'),
    total: totalOf('total'),
    cash: totalOf('cash'),
    rows,
    leftOut: thenEntries.flatMap((entry, index) => (isAccountedFor(entry, index) ? [] : index + 1)),
  };
}

/** A position with no trade date is taken to have been booked on the earlier day. */
export async function explainProfit(
  pricing: Pricing,
  earlier: EarlierDay,
  positions: readonly Position[],
  options?: ProfitOptions,
): Promise<Explained> {
  const { market } = earlier;
  const seen = { date: dateAt(market, 0) ?? '', close: spotOf(market), isSampled: true };
  const levels = mergeLevels([seen], pricing.levels ?? []);
  const held = positions.map((position) => booked(position, market));
  return explainEntries(
    pricing,
    earlier,
    entriesOf(held, market, levels),
    entriesOf(held, pricing.market, levels),
    options,
  );
}
