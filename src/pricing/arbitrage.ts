/** Static arbitrage in a network's surface. */
import { range } from 'd3-array';
import { type Curve, stepTimes } from '../curves/curve';
import type { Params } from '../math/parameter';
import type { Network } from '../network/network';
import { ABOVE, arbitrageOn, BELOW, surfaceArbitrage, TESTED_STRIKES, type Violation } from '../surface/arbitrage';
import { networkSurface } from './surfaces';

/** `surfaceArbitrage` of the network alone: points outside its domain are not tested. */
export function modelArbitrage(
  network: Network,
  params: Params,
  curve: Curve,
  lastExpiry?: number,
): Promise<Violation[]> {
  return surfaceArbitrage(networkSurface(network, params, curve), lastExpiry);
}

/** Whether `modelArbitrage` finds any on a tenth of its days: the first, a pair in each month, and those around the curve's steps. */
export async function showsArbitrage(network: Network, params: Params, curve: Curve): Promise<boolean> {
  const atSteps = new Set(stepTimes(curve).flatMap((time) => [0, 1, 2].map((days) => Math.floor(365 * time) + days)));
  const days = range(2, 913).filter((day) => day < 15 || day % 30 < 2 || day > 910 || atSteps.has(day));
  return (await arbitrageOn(networkSurface(network, params, curve).price, days)).length > 0;
}

/** A sentence about a list of violations that is sorted largest first. */
export function describeArbitrage(violations: readonly Violation[]): string {
  const [{ kind, T, logMoneyness, size }] = violations;
  const where = `T = ${+T.toPrecision(3)}, K/F = ${Math.exp(logMoneyness).toFixed(2)}`;
  return `The fitted surface has arbitrage in ${violations.length} spreads, at worst a ${kind} spread of −${size.toExponential(1)} of the forward at ${where}. The strikes tested run ${TESTED_STRIKES}.`;
}

/** From two days to 2.5 years, each a tenth longer than the last. */
const SCREEN_EXPIRIES = Array.from({ length: 66 }, (_, i) => (2 / 365) * 1.1 ** i);
const SCREEN_STRIKES = 24;
/**
 * From one expiry to the next, a strike's total variance normally grows by at least half the percentage that the
 * curve's does. Calendar arbitrage begins at no growth, and below this share it counts as near.
 */
const SAFE_GROWTH = 0.15;

/** A screen at a twentieth of the full check's cost: whether any calendar spread comes near to being free. */
export async function isNearCalendarArbitrage(network: Network, params: Params, curve: Curve): Promise<boolean> {
  const smiles = await network.smiles(params, curve, SCREEN_EXPIRIES);
  return smiles.slice(1).some((smile, i) => {
    const before = smiles[i];
    const least = 1 + SAFE_GROWTH * (smile.totalVariance / before.totalVariance - 1);
    for (let strike = 0; strike <= SCREEN_STRIKES; strike++) {
      const k = Math.log1p(Math.sqrt(smile.T) * (((ABOVE + BELOW) * strike) / SCREEN_STRIKES - BELOW));
      if (smile.vol(k) ** 2 * smile.T < least * before.vol(k) ** 2 * before.T) return true;
    }
    return false;
  });
}
