/**
 * The parts of the profit of calls and puts that live through a move. They are those of `explainEntries`, which would
 * value both days' books again. Here the values, vols and deltas are known, so three more values are enough.
 */
import { type Pricing, worldOf } from '../book/pricing';
import type { BookValue } from '../book/rows';
import { type ListedOption, shockedValuer, type Valuer } from '../book/valuation/listed';
import { decayOf } from '../book/valuation/shocks';

export type Parts = Record<'delta' | 'gamma' | 'time' | 'vol' | 'rest' | 'total', number>;

/** `places` are those of the options in both books. */
export function listedParts(
  earlier: Pricing,
  then: BookValue,
  now: BookValue,
  places: readonly number[],
  elapsed: number,
): Parts {
  const world = worldOf(earlier);
  const move = { elapsed, spot: now.spot / then.spot - 1 };
  const expiries = new Map<number, { waiting: Valuer; moving: Valuer; decay: number }>();
  const parts = { delta: 0, gamma: 0, time: 0, vol: 0, rest: 0, total: 0 };
  for (const place of places) {
    const before = then.rows[place];
    const after = now.rows[place];
    const option = before.product as ListedOption;
    const { T } = option;
    if (!expiries.has(T)) {
      const waiting = shockedValuer(world, { elapsed }, T);
      expiries.set(T, { waiting, moving: shockedValuer(world, move, T), decay: decayOf(world, elapsed, T) });
    }
    const { waiting, moving, decay } = expiries.get(T)!;
    const afterTime = before.size! * waiting(option, before.vol!);
    const afterSpot = before.size! * moving(option, before.vol!);
    const afterVol = before.size! * moving(option, after.vol! / decay);
    const delta = before.risk!.stickyStrikeDelta * (now.spot - then.spot);
    parts.time += afterTime - before.risk!.value;
    parts.delta += delta;
    parts.gamma += afterSpot - afterTime - delta;
    parts.vol += afterVol - afterSpot;
    parts.rest += after.risk!.value - afterVol;
    parts.total += after.risk!.value - before.risk!.value;
  }
  return parts;
}
