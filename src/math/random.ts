import { xoroshiro128plus } from 'pure-rand';

/** An invertible hash of 32 bits, in which each bit of the input flips about half the bits of the output. */
export function scramble(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** A seeded stream of random numbers. */
export class Random {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;

  /** Each pair of a seed and a stream number is independent of every other, so shards can be drawn in any order. */
  constructor(seed: number, stream = 0) {
    // The generator is linear, so states that differ in a few bits stay related for ever. Both numbers are therefore
    // hashed into all four words. Each round can be undone, so no two pairs share a state.
    const state = [seed | 0, (seed / 2 ** 32) | 0, stream | 0, 0];
    for (let round = 1; round <= 12; round++) {
      state[round % 4] ^= scramble(state[(round - 1) % 4] + Math.imul(round, 0x9e3779b1));
    }
    this.generator = xoroshiro128plus.fromState(state);
  }

  /** Uniform on the open interval. */
  uniform(low = 0, high = 1): number {
    return low + ((high - low) * ((this.generator.unsafeNext() >>> 0) + 0.5)) / 2 ** 32;
  }

  logUniform(low: number, high: number): number {
    return low * (high / low) ** this.uniform();
  }

  /** A whole number from 0 to `count` − 1. */
  index(count: number): number {
    return Math.floor(this.uniform(0, count));
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }
}
