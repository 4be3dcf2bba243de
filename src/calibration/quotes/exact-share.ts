/** Which of a fit's quotes the exact pricer prices: whole expiries, and the far strikes of others. */
import { extent } from 'd3-array';
import type { Target } from './targets';

/** The lowest and the highest ln(K/F). */
type StrikeRange = readonly [low: number, high: number];

const NO_STRIKE: StrikeRange = [Infinity, -Infinity];
const EVERY_STRIKE: StrikeRange = [-Infinity, Infinity];
const isWithin = (k: number, [low, high]: StrikeRange): boolean => k >= low && k <= high;

/** It only grows, so a fit cannot pass quotes to and fro between the pricers. */
export class ExactShare {
  /** By expiry, the strikes that are left to the network, unless that is all of them. */
  private readonly left = new Map<number, StrikeRange>();

  get isEmpty(): boolean {
    return this.left.size === 0;
  }

  hasWhole(expiry: number): boolean {
    return this.left.get(expiry) === NO_STRIKE;
  }

  takeWhole(expiry: number): void {
    this.left.set(expiry, NO_STRIKE);
  }

  /** Takes the strikes that `isOutside` marks with 1, and all beyond them. Returns whether any was new. */
  takeStrikes(expiry: number, logMoneyness: Float64Array, isOutside: Uint8Array): boolean {
    const before = this.left.get(expiry) ?? EVERY_STRIKE;
    const outside = logMoneyness.filter((k, i) => isOutside[i] && isWithin(k, before));
    if (outside.length === 0) return false;
    // With jumps a network can cover strikes beyond one that it does not.
    const isNearer = (k: number): boolean => outside.every((other) => (other < 0 ? k > other : k < other));
    const [low, high] = extent(logMoneyness.filter((k) => isWithin(k, before) && isNearer(k)));
    this.left.set(expiry, low === undefined ? NO_STRIKE : [low, high]);
    return true;
  }

  takeAllOf(other: ExactShare): void {
    for (const [expiry, range] of other.left) this.left.set(expiry, range);
  }

  /** Each pricer's part of the targets, of which there is one for each expiry. */
  split(targets: readonly Target[]): Record<'exact' | 'network', Target[]> {
    const share = (isExact: boolean): Target[] =>
      targets
        .flatMap((target, expiry) => {
          const range = this.left.get(expiry);
          if (!range) return isExact ? [] : target;
          const kept = (values: ArrayLike<number>): Float64Array =>
            Float64Array.from(values).filter((_, node) => isWithin(target.logMoneyness[node], range) !== isExact);
          const { logMoneyness, vols, weights } = target;
          return { ...target, logMoneyness: kept(logMoneyness), vols: kept(vols), weights: kept(weights) };
        })
        .filter(({ vols }) => vols.length > 0);
    return { exact: share(true), network: share(false) };
  }
}
