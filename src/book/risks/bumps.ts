/** Sizes each unit's bumps by its own terms, so that its risks do not depend on what else the book holds. */
import { productOf, termOf } from '../../products/registry';
import { isOutside, type Unit, wholePayoffOf } from '../../products/unit';
import type { World } from '../../products/world';
import { volsAtForward } from '../../surface/vol-surface';
import { WINDOW } from '../../vix/law';
import type { Bumps } from './risk';

/** The spot's bump is a share of its deviation, and the vols' a share of the at-the-money vol. On paths, smaller ones would drown in noise. */
const SHARES = {
  listed: { spot: 0.02, vol: 0.02, dividendYield: 1e-4 },
  others: { spot: 0.15, vol: 0.07, dividendYield: 0.01 },
};
/** However near a note's next fixing is, its bump is that of this share of its term. */
const SOONEST = 1 / 64;
/** No vol bears on shares, futures and cash, so any bumps will do. */
const LINEAR: Bumps = { spots: [1 / 64, -1 / 64], vol: 0.01, dividendYield: 1e-4 };

/** Units whose bumps are nearly the same then have just the same, and share their scenarios. */
const rounded = (bump: number): number => 2 ** Math.round(Math.log2(bump));

/** The time over which the spot's moves decide what a unit pays. */
function horizonOf({ terms }: Unit): number {
  const { family } = productOf(terms);
  const T = termOf(terms);
  if (family !== 'exotic') return family === 'vix' ? T + WINDOW : T;
  const { times, resets, watchTimes } = wholePayoffOf(terms)!;
  const next = (watchTimes ?? (resets ? times : [])).find((time) => time > 0) ?? T;
  return Math.max(next, SOONEST * T);
}

/** A bump must not touch a barrier, so beside one both go away from it. */
function spotBumps({ terms, state }: Unit, spot: number, size: number): Bumps['spots'] {
  const { corridor, watchTimes } = wholePayoffOf(terms) ?? {};
  if (!corridor || watchTimes || state.touched !== undefined) return [size, -size];
  const isClear = (move: number): boolean => !isOutside(corridor, spot * (1 + move));
  for (let move = size; ; move /= 2) {
    if (isClear(move) && isClear(-move)) return [move, -move];
    const away = [move, -move].find(isClear);
    if (away !== undefined) return [away / 2, away];
  }
}

export interface Sized {
  /** Units with the same bumps get the same object. */
  readonly bumps: Bumps;
  /** The at-the-money vol that they were sized by. */
  readonly atTheMoney: number;
}

export async function bumpsOf(world: World, units: readonly Unit[]): Promise<Sized[]> {
  const horizons = units.map((unit) => (productOf(unit.terms).family === 'linear' ? 0 : horizonOf(unit)));
  const distinct = [...new Set(horizons)].filter(Boolean);
  const found = distinct.length > 0 ? await volsAtForward(world.vols, distinct) : [];
  const vols = new Map(distinct.map((T, i) => [T, found[i]]));
  const ofExpiry = new Map<number, Sized>();
  const shared = new Map<string, Bumps>();
  return units.map((unit, i) => {
    const T = horizons[i];
    const isListed = productOf(unit.terms).family === 'listed';
    if (isListed && ofExpiry.has(T)) return ofExpiry.get(T)!;
    const atTheMoney = vols.get(T) ?? NaN;
    if (!(atTheMoney > 0)) return { bumps: LINEAR, atTheMoney };
    const { spot, vol, dividendYield } = SHARES[isListed ? 'listed' : 'others'];
    const size = Math.min(0.25, rounded(spot * atTheMoney * Math.sqrt(T)));
    const bumps = { spots: spotBumps(unit, world.spot, size), vol: rounded(vol * atTheMoney), dividendYield };
    const key = JSON.stringify(bumps);
    const sized = { bumps: shared.get(key) ?? shared.set(key, bumps).get(key)!, atTheMoney };
    if (isListed) ofExpiry.set(T, sized);
    return sized;
  });
}
