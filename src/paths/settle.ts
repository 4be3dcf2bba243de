import type { Carry } from '../market/carry';
import { addressesAt, doublesAt, floatsAt, type Machine } from '../machine/machine';
import type { Seen } from './observer';
import { expiryOf, type Payoff } from './payoff';

/** Each path's payment, discounted to today. The arrays are in the processor's memory. */
export function settle(
  processor: Machine,
  payoff: Payoff,
  { spots, survivals, variances }: Seen,
  count: number,
  carry: (T: number) => Carry,
): Float64Array {
  const { times, fixings = [] } = payoff;
  const { discount } = carry(expiryOf(payoff));
  const [list, row] = [processor.allocate(spots.length), processor.allocate(2 * times.length)];
  addressesAt(list, spots.length).set(spots);
  const path = {
    spots: doublesAt(row, times.length),
    // What fell due in the past is no part of the value.
    growths: times.map((time) => (time > 0 ? carry(time).discount / discount : 0)),
    survival: 1,
    variance: NaN,
  };
  path.spots.set(times.map((time, i) => fixings[i] ?? (time === 0 ? carry(0).forward : NaN)));
  const [chances, realised] = [survivals, variances].map((address) => address && floatsAt(address, count));
  const [{ readPath }, firstAhead] = [processor.kernels, row + 8 * (times.length - spots.length)];
  const payments = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    readPath(list, spots.length, i, firstAhead);
    if (chances) path.survival = chances[i];
    if (realised) path.variance = realised[i];
    payments[i] = discount * payoff.pay(path);
  }
  return payments;
}
