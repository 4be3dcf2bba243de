import type { Carry } from '../market/carry';
import { floatsAt } from '../machine/machine';
import { LIFE_SAMPLES, type Seen } from './observer';
import type { Payoff } from './payoff';

const UNREAD = new Float32Array();

/** Each path's payment, discounted to today. The arrays are in the processor's memory. */
export function settle(payoff: Payoff, seen: Seen, count: number, carry: (T: number) => Carry): Float64Array {
  const columns = (addresses: Seen['spots']): Float32Array[] => addresses.map((address) => floatsAt(address, count));
  const discounts = payoff.times.map((time) => carry(time).discount);
  const discount = discounts.at(-1)!;
  const [survivals = UNREAD, touches = UNREAD] = columns(seen.survivals);
  // By parts, a payment at the touch is worth 1 less the interest that is lost while the path survives, and less what is never paid.
  for (let i = 0; i < touches.length; i++) {
    touches[i] = 1 - ((1 - discount) * touches[i]) / LIFE_SAMPLES - discount * survivals[i];
  }
  const [variances = UNREAD, before = UNREAD] = columns(seen.variances);
  for (let i = 0; i < before.length; i++) variances[i] -= before[i];
  const payments = new Float64Array(count);
  payoff.pay(
    { spots: columns(seen.spots), discounts, survivals, touches, stops: columns(seen.stops)[0], variances },
    payments,
  );
  return payments;
}
