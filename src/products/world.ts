/** All that a product is valued under at one moment. Times are calendar years from that moment. */
import type { Carry } from '../market/carry';
import type { Dividend, Market } from '../market/surface';
import type { Setting } from '../models/setting';
import { jumpRoom, type JumpShares, scaledJumps } from '../paths/jump-room';
import { diffusionOf, type Process, processOf } from '../paths/process';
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
  /** The shares of the model's jumps that are kept. They depend on a product's term, and are 0 until they have been found. */
  readonly jumpShares?: JumpShares;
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

/** The world with as many of its model's jumps as its vols have room for at a term. They fade with the vol of vol. */
export async function withJumpsFor(world: World, term: number): Promise<World> {
  const process = processOf(world.setting, world.timeOf);
  if (!process.jumps) return world;
  const { down, up } = await jumpRoom(process, world.vols, term);
  return { ...world, jumpShares: { down: Math.min(world.mixing, down), up: Math.min(world.mixing, up) } };
}

/** What the leverage is put on. */
export function processIn({ setting, timeOf, mixing, jumpShares }: World): Process {
  const process = processOf(setting, timeOf);
  return {
    ...diffusionOf(process, mixing),
    jumps: jumpShares && mixing > 0 ? scaledJumps(process.jumps!, jumpShares) : undefined,
  };
}
