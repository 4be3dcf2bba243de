/** Compares financings by how well they price one expiry's pairs. */
import { sum } from 'd3-array';
import type { Financing } from '../../../market/dividends';
import type { Pair } from '../parity';
import { explain, misfitOf, missesOf } from './misses';

export interface Verdict {
  /** The negative logarithm of the prices' likelihood, which is 0 where they are all met. */
  readonly surprise: number;
  /** How much further the prices would have the forward fall, as a logarithm, and the doubt in that. */
  readonly fall: number;
  readonly doubt: number;
}

/** A price that has no vol under a financing counts as a miss of this many errors. */
const NO_VOL = 10;

/**
 * Returns a function that judges `usual`, or a financing like it. Each may first move as `lowered` does, which has a
 * lower forward, and as `raised` does, which has a higher spot.
 */
export function judge(
  pairs: readonly Pair[],
  usual: Financing,
  lowered: Financing,
  raised?: Financing,
): (financing?: Financing) => Verdict {
  const misses = missesOf(pairs, usual);
  const errors = misses.map(({ error }) => error);
  const missesUnder = (financing: Financing) => (financing === usual ? misses : missesOf(pairs, financing));
  const risesTo = (moved: Financing) => missesUnder(moved).map(({ miss }, i) => (misses[i].miss - miss) / errors[i]);
  const product = (one: readonly number[], other: readonly number[]) => sum(one, (each, i) => each * other[i]);
  const fall = Math.log(usual.forward / lowered.forward);
  const byFall = risesTo(lowered).map((rise) => rise / fall);
  // Only the part of the spot's effect that the forward cannot imitate is left for it to explain.
  const rises = raised && risesTo(raised);
  const bySpot = rises?.map((rise, i) => rise - (byFall[i] * product(rises, byFall)) / product(byFall, byFall));
  const explained = (residuals: readonly number[], slopes: readonly number[]) =>
    explain(
      residuals.map((miss) => ({ miss, error: 1 })),
      slopes,
    );

  return (financing = usual) => {
    const first = explained(
      missesUnder(financing).map(({ miss }, i) => miss / errors[i]),
      byFall,
    );
    const { residuals } = bySpot ? explained(first.residuals, bySpot) : first;
    const misfit = misfitOf(residuals.map((residual) => (Number.isNaN(residual) ? NO_VOL : residual)));
    // Real prices miss by more than their spreads, so it is the ratio of two misfits that counts.
    const scatter = Math.sqrt(1 + (2 * misfit) / pairs.length);
    return {
      surprise: pairs.length * Math.log(scatter),
      fall: first.move,
      doubt: scatter / Math.sqrt(product(byFall, byFall)),
    };
  };
}
