/** Keeps what the payoffs read of a batch's paths, and pays each at its expiry. */
import type { Carry } from '../market/carry';
import { type Address, addressesAt, allocate, doublesAt, floatsAt, kernels } from './machine';
import { expiryOf, type Payoff } from './payoff';
import type { Batch, Scheme } from './process';

export class Observer {
  /** The realised variance of each path so far, if a payoff reads it. */
  readonly realised: Address | undefined;
  /** For each payoff, once it has expired: each path's payment, discounted to today. */
  readonly payments: Float64Array[] = [];
  private readonly survivals: (Address | undefined)[];
  private readonly tilts: Address | undefined;
  /** The paths' spots at each time that a payoff reads. */
  private readonly spots = new Map<number, Address>();

  constructor(
    private readonly payoffs: readonly Payoff[],
    private readonly carry: (T: number) => Carry,
    private readonly batch: Batch,
  ) {
    const { count } = batch;
    this.realised = payoffs.some(({ readsVariance }) => readsVariance) ? allocate(count) : undefined;
    this.survivals = payoffs.map(({ corridor }) => corridor && allocate(count, 1));
    this.tilts = this.survivals.some(Boolean) ? allocate(count) : undefined;
    for (const time of payoffs.flatMap(({ times }) => times)) {
      if (time > 0 && !this.spots.has(time)) this.spots.set(time, allocate(count));
    }
  }

  /** Call it when the batch holds the model's own variances for a step. */
  tilt(scheme: Scheme, step: number): void {
    if (this.tilts) kernels().findTilts(this.batch.bytes, this.batch.variances, this.tilts, ...scheme.tilt(step));
  }

  /** Call it when the batch holds a step's moves, before they are made. `drift` is what they will be made with. */
  during(from: number, to: number, drift: number): void {
    const { bytes, logSpots, moves, variances } = this.batch;
    if (this.realised) kernels().accumulate(bytes, this.realised, variances);
    this.payoffs.forEach((payoff, i) => {
      if (!payoff.corridor || to > expiryOf(payoff)) return;
      [payoff.corridor.lower, payoff.corridor.upper].forEach((level, isUpper) => {
        if (!level) return;
        const [start, end] = [from, to].map((time) => Math.log(level / this.carry(time).forward));
        const side = isUpper ? -1 : 1;
        kernels().watch(bytes, logSpots, moves, variances, this.tilts!, this.survivals[i]!, side, start, end - drift);
      });
    });
  }

  /** Call it when the paths have reached a time. */
  at(time: number): void {
    const spots = this.spots.get(time);
    if (!spots) return;
    kernels().readSpots(this.batch.bytes, this.batch.logSpots, spots, this.carry(time).forward);
    this.payoffs.forEach((payoff, i) => {
      if (expiryOf(payoff) === time) this.payments[i] = this.settle(payoff, this.survivals[i]);
    });
  }

  private settle(payoff: Payoff, survivals: Address | undefined): Float64Array {
    const { times, fixings = [] } = payoff;
    const { count } = this.batch;
    const { discount } = this.carry(expiryOf(payoff));
    const ahead = times.filter((time) => time > 0).map((time) => this.spots.get(time)!);
    const [list, row] = [allocate(ahead.length), allocate(2 * times.length)];
    addressesAt(list, ahead.length).set(ahead);
    const seen = {
      spots: doublesAt(row, times.length),
      // What fell due in the past is no part of the value.
      growths: times.map((time) => (time > 0 ? this.carry(time).discount / discount : 0)),
      survival: 1,
      variance: NaN,
    };
    seen.spots.set(times.map((time, i) => fixings[i] ?? (time === 0 ? this.carry(0).forward : NaN)));
    const [chances, variances] = [survivals, this.realised].map((address) => address && floatsAt(address, count));
    const [{ readPath }, firstAhead] = [kernels(), row + 8 * (times.length - ahead.length)];
    const payments = new Float64Array(count);
    for (let path = 0; path < count; path++) {
      readPath(list, ahead.length, path, firstAhead);
      if (chances) seen.survival = chances[path];
      if (variances) seen.variance = variances[path];
      payments[path] = discount * payoff.pay(seen);
    }
    return payments;
  }
}
