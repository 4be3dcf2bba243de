/** The market as a book sees it, and the same after a shock. Times are calendar years from the quotes. */
import { americanFinancing } from '../market/american';
import { type Carry, carryAt } from '../market/carry';
import type { Dividend, Market } from '../market/surface';
import type { VolPricer } from '../surface/vol-surface';

/** What it costs to carry the underlying to one time. The yield tells an American option what waiting costs. */
export interface Carrying extends Carry {
  readonly yield: number;
}

export interface World {
  /** The time that has passed. Until then the spot stands still, nothing is discounted and no variance accrues. */
  readonly now: number;
  readonly spot: number;
  readonly dividends: readonly Dividend[];
  carry(T: number): Carrying;
  /** Total variance is vol² × T, also when time has passed. */
  readonly vols: VolPricer;
}

/** The reader takes a forward this near, in years, for a better guide to the share's price than a quoted spot. */
const SOON = 0.05;

/** The spot is the market's, or else its first forward. */
export const spotOf = ({ spot, slices }: Market): number => spot ?? slices[0].forward;

/** A market's world, but for its vols. */
export function worldOf(market: Market): Omit<World, 'vols'> {
  const [{ slices, dividends = [] }, spot] = [market, spotOf(market)];
  const [first] = slices;
  const isGuide = first.T < SOON && !(dividends[0]?.T <= first.T);
  const stock = { dividends, ...(isGuide ? { price: first.forward, T: first.T } : { price: spot, T: 0 }) };
  const carry = (T: number): Carrying => {
    const { discount, forward: listed } = carryAt(market, T);
    const forward = T < first.T ? spot * (listed / spot) ** (T / first.T) : listed;
    return { forward, discount, yield: americanFinancing(T, forward, -Math.log(discount) / T, stock).yield! };
  };
  return { now: 0, spot, dividends, carry };
}

/** Each strike keeps its vol, but for `vol`. Each expiry keeps its rates of interest and of carry. */
export interface Shock {
  /** The spot's relative move: −0.05 is a fall of 5%. */
  readonly spot?: number;
  /** What is added to the vols of each expiry. A vol that would fall below 0 is 0. */
  readonly vol?: number;
  /** With it, `vol` is phased in between these two expiries. */
  readonly phase?: readonly [from: number, to: number];
  /** The time that passes. */
  readonly elapsed?: number;
}

type TimeMap = (T: number) => number;

export function shockedCarry(carrying: Carrying, spot: number, shock: Shock, T: number): Carrying {
  const { spot: move = 0, elapsed = 0 } = shock;
  if (elapsed === 0) return { ...carrying, forward: carrying.forward * (1 + move) };
  const left = Math.max(0, 1 - elapsed / T);
  const forward = (1 + move) * spot * (carrying.forward / spot) ** left;
  return { yield: carrying.yield, forward, discount: carrying.discount ** left };
}

/** What becomes of one expiry's vols. `timeOf` is the clock on which variance accrues. */
export function shockedVol(
  { vol = 0, phase, elapsed = 0 }: Shock,
  timeOf: TimeMap,
  T: number,
): (vol: number) => number {
  const added = vol * (phase ? Math.min(1, Math.max(0, (T - phase[0]) / (phase[1] - phase[0]))) : 1);
  const left = elapsed === 0 ? 1 : Math.sqrt(Math.max(0, 1 - timeOf(elapsed) / timeOf(T)));
  return (before) => Math.max(0, before + added) * left;
}

/** A world's vols at the same strikes, by their distance from other forwards. */
export function volsAgainst({ carry, vols }: World, other: World['carry']): VolPricer {
  return (strips) =>
    vols(
      strips.map(({ T, logMoneyness }) => {
        const shift = Math.log(other(T).forward / carry(T).forward);
        return { T, logMoneyness: logMoneyness.map((k) => k + shift) };
      }),
    );
}

/** No time may have passed in the world that is shocked. */
export function shocked(world: World, shock: Shock, timeOf: TimeMap): World {
  const carry = (T: number): Carrying => shockedCarry(world.carry(T), world.spot, shock, T);
  const atStrikes = volsAgainst(world, carry);
  return {
    now: shock.elapsed ?? 0,
    spot: world.spot * (1 + (shock.spot ?? 0)),
    dividends: world.dividends,
    carry,
    vols: async (strips) =>
      (await atStrikes(strips)).map((vols, i) => vols.map(shockedVol(shock, timeOf, strips[i].T))),
  };
}

/** A later day's world, with its times counted from an earlier day. */
export function delayed({ spot, dividends, carry, vols }: World, now: number): World {
  return {
    now,
    spot,
    dividends: dividends.map(({ T, amount }) => ({ T: T + now, amount })),
    carry: (T) => carry(Math.max(0, T - now)),
    async vols(strips) {
      const left = strips.map(({ T }) => Math.max(0, T - now));
      const later = await vols(strips.map((strip, i) => ({ ...strip, T: left[i] || strip.T })));
      return later.map((found, i) => found.map((vol) => vol * Math.sqrt(left[i] / strips[i].T)));
    },
  };
}
