/** Prices of options on the spot from one batch of paths. */
import { pairs, range, sort } from 'd3-array';
import { type Curve, varianceBetween } from '../../curves/curve';
import type { Params } from '../../math/parameter';
import { Random } from '../../math/random';
import { freshProcessor } from '../../machine/machine';
import type { Strip } from '../../surface/vol-surface';
import { Factors, kernels, longestStep } from './factors';
import { type Draw, weightedNoise } from './weighted-noise';

export interface SmileRequest extends Strip {
  readonly curve: Curve;
}

export interface Prices {
  /** Of the options that are out of the money, on a forward of 1. */
  readonly prices: Float64Array;
  /** The number of equal payments that would make each price as certain as it is. */
  readonly payers: Float64Array;
}

/** However short the expiry, a smile's wings need this many steps. */
const FEWEST_STEPS = 16;

/** Cuts the time up to each of the `ends` into steps. */
export function spansTo(params: Params, ends: readonly number[]): { from: number; to: number; steps: number }[] {
  const times = sort(new Set(ends));
  return pairs([0, ...times], (from, to) => {
    const length = Math.min(longestStep(params), to / FEWEST_STEPS);
    return { from, to, steps: Math.ceil((to - from) / length) };
  });
}

/** E[a²], by which the model divides, is taken over the batch itself. That also takes noise out of the prices. */
export function priceBatch(params: Params, requests: readonly SmileRequest[], draw: Draw): Prices[] {
  const { dot, exponentiate, moveSpots, pay } = kernels();
  const paths = { machine: freshProcessor(), count: draw.paths };
  const bytes = 4 * paths.count;
  const spans = spansTo(
    params,
    requests.map(({ T }) => T),
  );
  const allSteps = spans.reduce((total, { steps }) => total + steps, 0);
  const { noise, weights } = weightedNoise(paths, allSteps, draw, () => 1);
  const forPieces = new Random(draw.random.index(2 ** 32));
  const factors = new Factors(params, paths);
  const logSpots = new Map(requests.map(({ curve }) => [curve, 0]));
  for (const curve of logSpots.keys()) logSpots.set(curve, paths.machine.allocate(paths.count));
  const spots = paths.machine.allocate(paths.count);
  const payments = paths.machine.allocate(paths.count);

  function settle({ curve, logMoneyness }: SmileRequest): Prices {
    exponentiate(bytes, spots, logSpots.get(curve)!);
    const forward = dot(bytes, spots, weights);
    const payers = new Float64Array(logMoneyness.length);
    const prices = logMoneyness.map((k, i) => {
      const price = pay(bytes, payments, spots, weights, k < 0 ? -1 : 1, forward * Math.exp(k));
      payers[i] = price > 0 ? price ** 2 / dot(bytes, payments, payments) : 0;
      return price / forward;
    });
    return { prices, payers };
  }

  const found: Prices[] = [];
  for (const { from, to, steps } of spans) {
    const count = draw.isHalved ? 2 * steps : steps;
    const length = (to - from) / count;
    const step = factors.stepper(length, draw.isHalved ? 2 : 1);
    const curves = new Set(requests.filter(({ T }) => T >= to).map(({ curve }) => curve));
    for (const i of range(count)) {
      step(noise()[0], forPieces);
      const mean = dot(bytes, factors.variances, weights);
      for (const curve of curves) {
        const variance = Math.max(0, varianceBetween(curve, from + i * length, from + (i + 1) * length));
        moveSpots(bytes, logSpots.get(curve)!, factors.moves, factors.variances, Math.sqrt(variance / mean));
      }
    }
    requests.forEach((request, i) => {
      if (request.T === to) found[i] = settle(request);
    });
  }
  return found;
}
