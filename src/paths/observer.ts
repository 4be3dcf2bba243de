/** Keeps what the payoffs read of a batch's paths. */
import type { Carry } from '../market/carry';
import type { Address } from '../machine/machine';
import { expiryOf, type Payoff } from './payoff';
import type { Batch, Scheme } from '../models/laws/process';

/** The arrays that one payoff reads. */
export interface Seen {
  /** One for each of its times that lie ahead. */
  readonly spots: readonly Address[];
  readonly survivals?: Address;
  readonly variances?: Address;
}

export class Observer {
  /** The realised variance of each path so far, if a payoff reads it. */
  readonly realised: Address | undefined;
  /** For each payoff. Its arrays are filled once it has expired. */
  readonly seen: readonly Seen[];
  private readonly tilts: Address | undefined;
  /** The paths' spots at each time that a payoff reads. */
  private readonly spots = new Map<number, Address>();

  constructor(
    private readonly payoffs: readonly Payoff[],
    private readonly carry: (T: number) => Carry,
    private readonly batch: Batch,
  ) {
    const array = (value?: number): Address => batch.machine.allocate(batch.count, value);
    const spotsAt = (time: number): Address => this.spots.get(time) ?? this.spots.set(time, array()).get(time)!;
    this.seen = payoffs.map(({ times, corridor, readsVariance }) => ({
      spots: times.filter((time) => time > 0).map(spotsAt),
      survivals: corridor && array(1),
      variances: readsVariance ? array() : undefined,
    }));
    this.realised = this.seen.some(({ variances }) => variances) ? array() : undefined;
    this.tilts = this.seen.some(({ survivals }) => survivals) ? array() : undefined;
  }

  /** Call it when the batch holds the model's own variances for a step. */
  tilt(scheme: Scheme, step: number): void {
    const { machine, bytes, variances } = this.batch;
    if (this.tilts) machine.kernels.findTilts(bytes, variances, this.tilts, ...scheme.tilt(step));
  }

  /** Call it when the batch holds a step's moves, before they are made. `drift` is what they will be made with. */
  during(from: number, to: number, drift: number): void {
    const { machine, bytes, logSpots, moves, variances } = this.batch;
    if (this.realised) machine.kernels.accumulate(bytes, this.realised, variances);
    this.payoffs.forEach((payoff, i) => {
      if (!payoff.corridor || to > expiryOf(payoff)) return;
      const arrays = [logSpots, moves, variances, this.tilts!, this.seen[i].survivals!] as const;
      [payoff.corridor.lower, payoff.corridor.upper].forEach((level, isUpper) => {
        if (!level) return;
        const [start, end] = [from, to].map((time) => Math.log(level / this.carry(time).forward));
        machine.kernels.watch(bytes, ...arrays, isUpper ? -1 : 1, start, end - drift);
      });
    });
  }

  /** Call it when the paths have reached a time. */
  at(time: number): void {
    const [spots, { machine, bytes, logSpots }] = [this.spots.get(time), this.batch];
    if (!spots) return;
    machine.kernels.readSpots(bytes, logSpots, spots, this.carry(time).forward);
    this.seen.forEach(({ variances }, i) => {
      if (variances && expiryOf(this.payoffs[i]) === time) machine.kernels.accumulate(bytes, variances, this.realised!);
    });
  }
}
