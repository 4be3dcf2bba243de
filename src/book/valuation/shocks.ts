/** A world after a shock. */
import { dividendValue } from '../../market/dividends';
import type { Carrying, World } from '../../products/world';
import type { VolPricer } from '../../surface/vol-surface';

/** The spot moves at once, and then stands still while any time passes. Each strike keeps its vol, and each expiry its rates. */
export interface Shock {
  /** The spot's relative move: −0.05 is a fall of 5%. */
  readonly spot?: number;
  /** What is added to every vol. A vol that would fall below 0 is 0. */
  readonly vol?: number;
  /** The years that pass. */
  readonly elapsed?: number;
  /** What is added to the interest rate, with the spot and the dividends held. */
  readonly rate?: number;
  /** What is added to the dividend yield. */
  readonly dividendYield?: number;
  /** What is added to each strike's vol besides, by its expiry and moneyness before the shock. */
  readonly volChanges?: VolPricer;
}

/** The carry to an expiry that was `T` years away before the shock. */
export function shockedCarry(world: Pick<World, 'spot' | 'dividends' | 'carry'>, shock: Shock, T: number): Carrying {
  const { spot: move = 0, elapsed = 0, rate = 0, dividendYield = 0 } = shock;
  const { spot, dividends } = world;
  const before = world.carry(T);
  const years = Math.max(0, T - elapsed);
  const left = elapsed === 0 ? 1 : years / T;
  // Cash dividends do not move with the spot, so it is the spot less their value that grows into the forward.
  const interest = T > 0 ? -Math.log(before.discount) / T : 0;
  const growth = (before.forward / (spot - dividendValue(dividends, interest, 0, T))) ** left;
  const rest = spot * (1 + move) - dividendValue(dividends, interest + rate, elapsed, T);
  return {
    forward: rest * growth * Math.exp((rate - dividendYield) * years),
    discount: before.discount ** left * Math.exp(-rate * years),
    yield: before.yield + dividendYield,
  };
}

/** What an expiry's vols are multiplied by as time passes. It is 1 unless the days that pass hold more or less variance than the rest. */
export function decayOf({ decayTimeOf }: World, elapsed: number, T: number): number {
  if (elapsed === 0 || elapsed >= T) return 1;
  return Math.sqrt(Math.max(0, 1 - decayTimeOf(elapsed) / decayTimeOf(T)) / (1 - elapsed / T));
}

export const dividendsAfter = ({ dividends }: World, elapsed: number): World['dividends'] =>
  elapsed === 0 ? dividends : dividends.flatMap(({ T, amount }) => (T > elapsed ? { T: T - elapsed, amount } : []));

/** A world's vols at the same strikes, by their distance from other forwards. */
export function volsAgainst({ carry, vols }: Pick<World, 'carry' | 'vols'>, other: World['carry']): VolPricer {
  return (strips) =>
    vols(
      strips.map(({ T, logMoneyness }) => {
        const shift = Math.log(other(T).forward / carry(T).forward);
        return { T, logMoneyness: logMoneyness.map((k) => k + shift) };
      }),
    );
}

/** Its times count from when the shock's time has passed. */
export function shocked(world: World, shock: Shock): World {
  const { spot: move = 0, vol: added = 0, elapsed = 0, volChanges } = shock;
  const changed: VolPricer = async (strips) => {
    const [vols, changes] = await Promise.all([world.vols(strips), volChanges?.(strips)]);
    return vols.map((found, i) => {
      const decay = decayOf(world, elapsed, strips[i].T);
      return found.map((vol, j) => decay * Math.max(0, vol + added + (changes ? changes[i][j] : 0)));
    });
  };
  const atStrikes = volsAgainst({ carry: world.carry, vols: changed }, (T) => shockedCarry(world, shock, T));
  const later = (timeOf: World['timeOf']): World['timeOf'] =>
    elapsed === 0 ? timeOf : (T) => timeOf(T + elapsed) - timeOf(elapsed);
  return {
    ...world,
    spot: world.spot * (1 + move),
    dividends: dividendsAfter(world, elapsed),
    carry: (T) => shockedCarry(world, shock, T + elapsed),
    vols: (strips) => atStrikes(strips.map(({ T, logMoneyness }) => ({ T: T + elapsed, logMoneyness }))),
    timeOf: later(world.timeOf),
    decayTimeOf: later(world.decayTimeOf),
  };
}
