/**
 * The chance that the forward falls to a barrier before expiry under rough Bergomi, monitored continuously. It is the
 * undiscounted price of a digital down-and-in, and one less that of a down-and-out.
 */
import { type Curve, totalVariance } from '../../curves/curve';
import { InputError } from '../../errors';
import { noCarry } from '../../market/carry';
import { normalCdf } from '../../math/black';
import type { Params } from '../../math/parameter';
import { checkCase, checkExpiry } from '../../models/check';
import { roughBergomi } from '../../models/rbergomi';
import type { Payoff } from '../../paths/payoff';
import { processOf } from '../../paths/process';
import { type PathOptions, simulate } from '../../paths/simulate';

export interface BarrierCase {
  readonly params: Params;
  readonly curve: Curve;
  readonly T: number;
}

export interface Barriers extends BarrierCase {
  /** ln(B/F), each below 0. */
  readonly logBarriers: Float64Array;
}

export interface Hits {
  readonly probabilities: Float64Array;
  /** From a simulation: one standard error together with the step's bias. */
  readonly errors?: Float64Array;
}

/** √w, where w is the total variance to expiry. */
export const deviationOf = ({ curve, T }: BarrierCase): number => Math.sqrt(totalVariance(curve, T));

/** The chance of each hit under Black and Scholes with the same total variance, by the reflection principle. */
export function blackHits(barriers: Barriers): Float64Array {
  const deviation = deviationOf(barriers);
  return barriers.logBarriers.map((barrier) => {
    const distance = barrier / deviation;
    return normalCdf(distance + deviation / 2) + Math.exp(-barrier) * normalCdf(distance - deviation / 2);
  });
}

export function checkBarriers({ params, curve, T, logBarriers }: Barriers): void {
  checkCase(roughBergomi, params, curve);
  checkExpiry(T);
  if (logBarriers.every((barrier) => barrier < 0 && barrier > -Infinity)) return;
  throw new InputError('bad-barrier', 'A barrier must lie above 0 and below the forward.');
}

/** Noise can carry an estimate a little past 0 or 1. It is left there, so that means of estimates have no bias. */
export async function simulateHits(barriers: Barriers, options?: PathOptions): Promise<Required<Hits>> {
  checkBarriers(barriers);
  const { params, curve, T, logBarriers } = barriers;
  const payoffs = Array.from(logBarriers, (barrier): Payoff => ({
    times: [T],
    corridor: { lower: Math.exp(barrier) },
    pay: ({ survivals }, payments) => payments.set(survivals.map((survival) => 1 - survival)),
  }));
  const process = processOf({ model: roughBergomi.id, params, curve });
  const estimates = await simulate({ process, carry: noCarry }, payoffs, options);
  return {
    probabilities: Float64Array.from(estimates, ({ value }) => value),
    errors: Float64Array.from(estimates, ({ error }) => error),
  };
}
