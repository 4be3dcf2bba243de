/** How the model's forward variance moves with the spot. */
import { pairs, range } from 'd3-array';
import memoize from 'memoize-one';
import { freshProcessor } from '../../machine/machine';
import { drawNoise } from '../../machine/noise';
import { interpolate } from '../../math/interpolate';
import type { Params } from '../../math/parameter';
import { Random } from '../../math/random';
import { Factors, kernels } from './factors';
import { startingVol } from './inputs';

/** The parameters just after the spot's motion W has moved by `shock`. */
export function startsAfter(params: Params, shock: number): Params {
  const { fastStart, slowStart, trendFast, trendSlow } = params;
  const move = Math.abs(startingVol(params)) * shock;
  return { ...params, fastStart: fastStart + trendFast * move, slowStart: slowStart + trendSlow * move };
}

/** About a third of a day's move. */
const SHOCK = 0.02;
const PATHS = 2048;
/** In years. The steps do not depend on the parameters, so the response is smooth in those. */
const STEP = 1 / 256;
/** The response is found for runs of steps, which end after so many. */
const ENDS = [0, ...new Set(range(28).map((i) => Math.round(2 ** (i / 3))))];

/** E[∫a² dt] over each run. */
function meanTotals(params: Params): number[] {
  const paths = { machine: freshProcessor(), count: PATHS };
  const random = new Random(1);
  const noise = drawNoise(paths, ENDS.at(-1)!, 1, random);
  const factors = new Factors(params, paths);
  const weights = paths.machine.allocate(PATHS, 1 / PATHS);
  const step = factors.stepper(STEP, 0);
  return pairs(ENDS, (from, to) => {
    let total = 0;
    for (let i = from; i < to; i++) {
      step(noise()[0], random);
      total += kernels().dot(4 * PATHS, factors.variances, weights);
    }
    return total;
  });
}

/** Returns the rise in the log of E[a²] between two times, for each unit of a shock to W today. */
export const responseOf = memoize((params: Params): ((from: number, to: number) => number) => {
  const [down, up] = [-SHOCK, SHOCK].map((shock) => meanTotals(startsAfter(params, shock)));
  const rises = up.map((total, i) => Math.log(total / down[i]) / (2 * SHOCK));
  const middles = pairs(ENDS, (from, to) => (STEP * (from + to)) / 2);
  return (from, to) => {
    const time = Math.max(middles[0], (from + to) / 2);
    // Beyond the last run, what is left fades with the slow trend.
    const beyond = Math.max(0, time - middles.at(-1)!);
    return interpolate(middles, rises, Math.min(time, middles.at(-1)!)) * Math.exp(-params.trendSlow * beyond);
  };
});
