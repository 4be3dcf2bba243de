import { least } from 'd3-array';
import type { HeldRatios } from '../terms/ratio-term';

const bp = (vol: number): string => `${(1e4 * vol).toFixed(1)} bp`;

/** The place of the target that lies nearest to three months, which stands for the rest. */
export const leadingTarget = (targets: readonly { readonly T: number }[]): number =>
  least(targets.keys(), (i) => Math.abs(Math.log(4 * targets[i].T))) ?? -1;

/** How near a held fit came to the market's ratio, and at what cost, in two sentences. */
export function describeHeld({ targets, ratios, freeRatios, error, freeError }: HeldRatios): string {
  const i = leadingTarget(targets);
  const { T, ratio, error: doubt } = targets[i];
  const market = `${ratio.toFixed(2)} ± ${doubt.toFixed(2)}`;
  return (
    `At ${Math.round(365 * T)} days the model’s skew-stickiness ratio goes from ${freeRatios[i].toFixed(2)} to ${ratios[i].toFixed(2)}, against the market’s ${market}. ` +
    `The fit error goes from ${bp(freeError)} to ${bp(error)}.`
  );
}
