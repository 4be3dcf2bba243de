/** The buckets of expiry and strike that every position's vega is split among, so that an exotic and its hedge meet. */
import { least, sum } from 'd3-array';
import type { Surface } from '../../market/surface';
import type { World } from '../../products/world';
import { type VolPricer, volsAtForward } from '../../surface/vol-surface';
import type { Shock } from '../valuation/shocks';

/** In years. The buckets are the listed expiries nearest to these. */
const TENORS = [1 / 12, 1 / 4, 1 / 2, 1, 2, 5];
/** In at-the-money deviations above the forward. */
export const BUCKET_STRIKES = [-2, -1, 0, 1];
export const BUCKET_LABELS = ['Far puts', 'Puts', 'At the money', 'Calls'];
/** As a share of the at-the-money vol. A bump of some strikes bends the smile, so a larger one would move the density a lot. */
const BUMP = 0.01;

export const bucketExpiries = ({ slices }: Surface): number[] => [
  ...new Set(TENORS.map((tenor) => least(slices, ({ T }) => Math.abs(Math.log(T / tenor)))!.T)),
];

/** How far a place lies from the bucket before this one towards it, from 0 to 1. It is 1 for the first bucket. */
function reached(buckets: readonly number[], bucket: number, place: number): number {
  if (bucket === 0 || bucket === buckets.length) return bucket === 0 ? 1 : 0;
  return Math.min(1, Math.max(0, (place - buckets[bucket - 1]) / (buckets[bucket] - buckets[bucket - 1])));
}

/** The share of a strike that belongs to a bucket or a higher one. It has no corners, as they would be spikes in the density. */
function atOrAbove(bucket: number, deviations: number): number {
  const share = reached(BUCKET_STRIKES, bucket, deviations);
  return share * share * (3 - 2 * share);
}

/** Adds a call's or put's vega to a table by expiry and strike. */
export function addVega(
  table: number[][],
  expiries: readonly number[],
  T: number,
  deviations: number,
  vega: number,
): void {
  table.forEach((row, e) => {
    const share = reached(expiries, e, T) - reached(expiries, e + 1, T);
    if (share === 0) return;
    for (let s = 0; s < row.length; s++)
      row[s] += share * vega * (atOrAbove(s, deviations) - atOrAbove(s + 1, deviations));
  });
}

/** The shocks that split the vega of products that rest on the whole surface. */
export class VegaShocks {
  /** By expiry and then by strike. One bucket alone could bring arbitrage, so each takes all later and higher ones along. */
  private readonly shocks: Shock[][];

  constructor(
    world: World,
    private readonly expiries: readonly number[],
    /** What is added to the vols. */
    private readonly bump: number,
  ) {
    const changes =
      (expiry: number, strike: number): VolPricer =>
      async (strips) => {
        const atTheMoney = await volsAtForward(
          world.vols,
          strips.map(({ T }) => T),
        );
        return strips.map(({ T, logMoneyness }, i) => {
          const size = bump * reached(expiries, expiry, T);
          const deviation = atTheMoney[i] * Math.sqrt(T);
          return logMoneyness.map((k) => size * atOrAbove(strike, k / deviation));
        });
      };
    this.shocks = expiries.map((_, e) => BUCKET_STRIKES.map((_, s) => ({ volChanges: changes(e, s) })));
  }

  static async of(world: World, expiries: readonly number[]): Promise<VegaShocks> {
    const [vol] = await volsAtForward(world.vols, expiries.slice(0, 1));
    return new VegaShocks(world, expiries, BUMP * vol);
  }

  /** Those that bear on a product that reads the surface up to a time. */
  upTo(T: number): Shock[] {
    return this.shocks.filter((_, e) => reached(this.expiries, e, T) > 0).flat();
  }

  /** From the gains under `upTo`'s shocks. What they leave of the whole vega, which is known better, is spread over them. */
  split(gains: readonly number[], vega: number): number[][] {
    const { length } = BUCKET_STRIKES;
    const beyond = (e: number, s: number): number => (s < length ? (gains[e * length + s] ?? 0) / this.bump : 0);
    const table = this.shocks.map((row, e) =>
      row.map((_, s) => beyond(e, s) - beyond(e + 1, s) - beyond(e, s + 1) + beyond(e + 1, s + 1)),
    );
    const spread = (vega - beyond(0, 0)) / sum(table.flat(), Math.abs) || 0;
    return table.map((row) => row.map((part) => (part === 0 ? 0 : part + spread * Math.abs(part))));
  }
}
