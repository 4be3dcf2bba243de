/** Keeps what the payoffs read of a batch's paths. */
import type { Carry } from '../market/carry';
import type { Address } from '../machine/machine';
import type { Batch } from '../models/laws/process';
import { type Corridor, expiryOf, type Payoff } from './payoff';

/** The arrays that one payoff reads. A list is empty where the payoff does not read it. */
export type Seen = {
  /** One for each of its times. */
  readonly spots: readonly Address[];
  /** The chances of no touch by expiry, and then the sum of those chances at `LIFE_SAMPLES` times over its life. */
  readonly survivals: readonly Address[];
  readonly stops: readonly Address[];
  /** The variance realised by expiry, and then that by the time from which it counts, unless that is 0. */
  readonly variances: readonly Address[];
};

/** The same arrays at other addresses. */
export const movedSeen = ({ spots, survivals, stops, variances }: Seen, move: (address: Address) => Address): Seen => ({
  spots: spots.map(move),
  survivals: survivals.map(move),
  stops: stops.map(move),
  variances: variances.map(move),
});

/** They tell when a touch came, well enough to discount what is paid then. */
export const LIFE_SAMPLES = 16;

/** A corridor that some payoffs share, with each path's chance of having stayed within it so far. */
interface Watch extends Corridor {
  readonly survivals: Address;
  stops?: Address;
  until: number;
}

const keyOf = ({ lower, upper }: Corridor): string => `${lower} ${upper}`;

/** An array that is added to another once the paths reach a time. */
interface Copy {
  readonly time: number;
  readonly from: Address;
  readonly to: Address;
}

export class Observer {
  /** The realised variance of each path so far, if a payoff reads it. */
  readonly realised: Address | undefined;
  /** For each payoff. Its arrays are filled once it has expired. */
  readonly seen: readonly Seen[];
  /** The paths' spots at each time that a payoff reads. */
  private readonly spots = new Map<number, Address>();
  private readonly watches = new Map<string, Watch>();
  /** Those that are still to be made, the latest first. */
  private readonly copies: Copy[] = [];

  constructor(
    payoffs: readonly Payoff[],
    private readonly carry: (T: number) => Carry,
    private readonly batch: Batch,
    /** Each step's, if a payoff has a corridor. */
    private readonly tilts: Address | undefined,
  ) {
    this.realised = payoffs.some(({ varianceFrom }) => varianceFrom !== undefined) ? this.array() : undefined;
    this.seen = payoffs.map((payoff) => ({
      spots: payoff.times.map((time) => this.spots.get(time) ?? this.spots.set(time, this.array()).get(time)!),
      survivals: this.survivalsOf(payoff),
      stops: this.stopsOf(payoff),
      variances: this.variancesOf(payoff),
    }));
    this.copies.sort((a, b) => b.time - a.time);
  }

  private array(value?: number): Address {
    return this.batch.machine.allocate(this.batch.count, value);
  }

  /** A new array, which will hold the sum of another's values at some times. */
  private sumAt(times: readonly number[], from: Address): Address {
    const to = this.array();
    for (const time of times) this.copies.push({ time, from, to });
    return to;
  }

  private survivalsOf(payoff: Payoff): Address[] {
    const { corridor, paysAtTouch } = payoff;
    if (!corridor) return [];
    const key = keyOf(corridor);
    const watch = this.watches.get(key) ?? { ...corridor, survivals: this.array(1), until: 0 };
    this.watches.set(key, watch);
    const expiry = expiryOf(payoff);
    watch.until = Math.max(watch.until, expiry);
    const atExpiry = this.sumAt([expiry], watch.survivals);
    if (!paysAtTouch) return [atExpiry];
    const samples = Array.from({ length: LIFE_SAMPLES }, (_, i) => (expiry * (i + 0.5)) / LIFE_SAMPLES);
    return [atExpiry, this.sumAt(samples, watch.survivals)];
  }

  private stopsOf(payoff: Payoff): Address[] {
    if (!payoff.readsStops) return [];
    const watch = this.watches.get(keyOf(payoff.corridor!))!;
    return [this.sumAt([expiryOf(payoff)], (watch.stops ??= this.array()))];
  }

  private variancesOf(payoff: Payoff): Address[] {
    if (payoff.varianceFrom === undefined) return [];
    const times = [expiryOf(payoff), payoff.varianceFrom].filter((time) => time > 0);
    return times.map((time) => this.sumAt([time], this.realised!));
  }

  /** Call it when the batch holds a step's moves, before they are made. `drift` is what they will be made with. */
  during(from: number, to: number, drift: number): void {
    const { machine, bytes, logSpots, moves, variances } = this.batch;
    if (this.realised) machine.kernels.accumulate(bytes, this.realised, variances);
    for (const { lower, upper, survivals, stops, until } of this.watches.values()) {
      if (to > until) continue;
      const watch = (level: number, side: number): void => {
        const start = Math.log(level / this.carry(from).forward);
        const end = Math.log(level / this.carry(to).forward);
        const atTouch = Math.exp((start + end) / 2);
        if (stops) machine.kernels.addTimes(bytes, stops, survivals, atTouch);
        machine.kernels.watch(bytes, logSpots, moves, variances, this.tilts!, survivals, side, start, end - drift);
        if (stops) machine.kernels.addTimes(bytes, stops, survivals, -atTouch);
      };
      if (lower) watch(lower, 1);
      if (upper) watch(upper, -1);
    }
  }

  /** Call it when the paths have reached a time. */
  at(time: number): void {
    const { machine, bytes, logSpots } = this.batch;
    const spots = this.spots.get(time);
    if (spots) machine.kernels.readSpots(bytes, logSpots, spots, this.carry(time).forward);
    while (this.copies.length > 0 && this.copies.at(-1)!.time <= time) {
      const { from, to } = this.copies.pop()!;
      machine.kernels.accumulate(bytes, to, from);
    }
  }
}
