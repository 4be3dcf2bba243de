/** The listed options that a roll holds. */
import { least } from 'd3-array';
import type { Position } from '../book/position';
import { parseIso } from '../market/days';
import { expiryAfter } from '../market/expiry-dates';
import { dayOf, quotesInUse, type Snapshot } from '../timeline/snapshot';
import { type Roll, USUAL_ROLL } from './terms';

function legsAt(snapshot: Snapshot, { roll, days, moneyness, quantity }: Required<Roll>): Position[] {
  const { market } = snapshot;
  const slice = least(quotesInUse(snapshot).slices, ({ T }) => Math.abs(Math.log((365 * T) / days)))!;
  const strike = least(slice.strikes, (listed) => Math.abs(listed - moneyness * slice.forward))!;
  const expiry = expiryAfter(market, slice.T);
  return (roll === 'straddle' ? ['call', 'put'] : [roll]).map((type) => ({
    type,
    strike,
    expiry,
    quantity,
    multiplier: 1,
  }));
}

/** Returns a function that gives what is held from each dated snapshot to the next, as the same list until it is rolled. */
export function roller({
  roll,
  days = USUAL_ROLL.days,
  moneyness = USUAL_ROLL.moneyness,
  every = USUAL_ROLL.every,
  quantity = USUAL_ROLL.quantity,
}: Roll): (snapshot: Snapshot) => readonly Position[] {
  let held: readonly Position[] = [];
  let due = -Infinity;
  return (snapshot) => {
    const { day } = parseIso(dayOf(snapshot)!);
    if (day >= due) {
      held = legsAt(snapshot, { roll, days, moneyness, every, quantity });
      due = Math.min(day + every, parseIso(String(held[0].expiry)).day);
    }
    return held;
  };
}
