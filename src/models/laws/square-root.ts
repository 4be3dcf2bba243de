/**
 * Heston's variance, rough or not: V − ξ is ∫ k(t − s) √Vₛ dBₛ, where B has the correlation ρ with the spot.
 * Its steps follow Abi Jaber and Attal's implicit scheme. V itself is never drawn. A step's
 * ∫V dt is its expected value plus a multiple of its own ∫√V dB, which makes it the time at which a Brownian motion
 * meets a line. That time is inverse Gaussian, and so never negative.
 */
import { pairs, sum } from 'd3-array';
import { type Curve, decay, meanDecay, varianceBetween } from '../../curves/curve';
import { type Kernel, scaledKernel } from '../monte-carlo/kernel';
import { inverseGaussianTable } from './inverse-gaussian';
import { biasOrderOn, factorsOn, meanKernel, Memory, strayLoading } from './memory';
import type { Scheme, VarianceProcess } from './process';
import { squareRootVix } from './square-root-vix';

export const squareRoot = (rho: number, kernel: Kernel): VarianceProcess => ({
  scheme: (curve, times) => schemeOf(rho, kernel, curve, times),
  vix: (window, precision) => squareRootVix(kernel, window, precision === 'fine' ? 96 : 24),
  scaled: (share) => squareRoot(rho, scaledKernel(kernel, share)),
  response: (from, to, level) => (rho * meanKernel(kernel, from, to)) / level,
});

function schemeOf(rho: number, kernel: Kernel, curve: Curve, times: readonly number[]): Scheme {
  const factors = factorsOn(kernel, times);
  const weightsOver = (length = 0): number[] =>
    factors.map(({ reversion, volOfVol }) => volOfVol * length * meanDecay(reversion * length));
  const lengths = pairs(times, (from, to) => to - from);
  const steps = lengths.map((length, step) => ({
    mean: varianceBetween(curve, times[step], times[step + 1]),
    // The shock is found by dividing by it.
    loading: Math.max(sum(weightsOver(length)), 1e-9 * length),
    updates: weightsOver(lengths[step + 1]).map((weight, i) => {
      const fade = decay(factors[i].reversion * length);
      return { fade, gain: fade, sideGain: 0, weight };
    }),
  }));
  const quantiles = inverseGaussianTable();

  return {
    motions: 2,
    biasOrder: biasOrderOn(kernel, times),
    tilt: (step) => [0, rho * strayLoading(kernel, lengths[step]) * Math.sqrt(lengths[step])],
    start({ machine, count, bytes, moves, variances }) {
      const memory = new Memory(machine, factors.length, count);
      const [{ past }, shocks] = [memory, machine.allocate(count)];
      return {
        expect: (step) => machine.kernels.squareRootMean(bytes, past, variances, steps[step].mean),
        take(step, [normals, own]) {
          const { mean, loading, updates } = steps[step];
          const arrays = [past, normals, own, moves, variances, shocks] as const;
          machine.kernels.squareRootStep(bytes, quantiles, ...arrays, mean, loading, rho);
          memory.remember(updates, shocks);
        },
      };
    },
  };
}
