/** The model as the path engine, the VIX and the hedge see it. */
import { pairs } from 'd3-array';
import { type Curve, varianceBetween } from '../../curves/curve';
import type { Address } from '../../machine/machine';
import { freshNormals } from '../../machine/noise';
import type { Params } from '../../math/parameter';
import { strayLoading } from '../laws/memory';
import type { Scheme, VarianceProcess } from '../laws/process';
import { exponentialKernel } from '../monte-carlo/kernel';
import { exactVix } from './exact-vix';
import { Factors, kernels } from './factors';
import { responseOf, startsAfter } from './response';

/** The engine halves its own steps to find their bias, but not their pieces, so those are as fine as the exact pricer's. */
const FINENESS = 2;

/** E[a²] is taken over the batch, as in the exact pricer, so the paths' mean variance is the curve's in every step. */
function schemeOf(params: Params, curve: Curve, times: readonly number[]): Scheme {
  const { trend, trendFast, trendSlow, trendShare } = params;
  const steps = pairs(times, (from, to) => ({ length: to - from, variance: varianceBetween(curve, from, to) }));
  // To first order, ln V moves with the spot's motion under this kernel.
  const kernel = exponentialKernel(
    { reversion: trendFast, volOfVol: 2 * trend * trendFast * (1 - trendShare) },
    { reversion: trendSlow, volOfVol: 2 * trend * trendSlow * trendShare },
  );
  return {
    motions: 1,
    biasOrder: 1,
    tilt: (step) => [strayLoading(kernel, steps[step].length), 0],
    start(batch, random) {
      const { combine, dot } = kernels();
      const { machine, count, bytes, moves, variances } = batch;
      const ones = machine.allocate(count, 1);
      const factors = new Factors(params, batch, moves, variances);
      const trial = new Factors(params, batch, machine.allocate(count), variances);
      const advance = (moved: Factors, step: number, normals: Address): void => {
        moved.stepper(steps[step].length, FINENESS)(normals, random);
        const scale = (count * steps[step].variance) / dot(bytes, variances, ones) || 0;
        combine(bytes, variances, 0, scale, variances, 0, ones);
        combine(bytes, moved.moves, 0, Math.sqrt(scale), moved.moves, 0, ones);
      };
      return {
        // The mean has no formula. A trial step on other normals has the same mean, which is all that a leverage reads.
        expect(step) {
          trial.arrays.forEach((array, i) => combine(bytes, array, 0, 1, factors.arrays[i], 0, ones));
          advance(trial, step, freshNormals(random));
        },
        take: (step, [normals]) => advance(factors, step, normals),
      };
    },
  };
}

export const processAt = (params: Params): VarianceProcess => ({
  needsWholeBatch: true,
  scheme: (curve, times) => schemeOf(params, curve, times),
  vix: (window) => exactVix(params, window),
  // This is the model with its trend R multiplied by the share.
  scaled: (share) => processAt({ ...params, trend: share * params.trend, rally: share ** 2 * params.rally }),
  response: (from, to, _, spotVol) => responseOf(params)(from, to) / spotVol,
  paramsAfter: (move, spotVol) => startsAfter(params, move / spotVol),
});
