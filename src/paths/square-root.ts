/**
 * Steps of Heston's variance, rough or not, by Abi Jaber and Attal's implicit scheme. V itself is never drawn. A step's
 * ∫V dt is its expected value plus a multiple of its own ∫√V dB, which makes it the time at which a Brownian motion
 * meets a line. That time is inverse Gaussian, and so never negative.
 */
import { pairs, sum } from 'd3-array';
import { decay, meanDecay } from '../curves/curve';
import { inverseGaussianTable } from './inverse-gaussian';
import { factorsOn, Memory } from './memory';
import { type Process, type Scheme, stepVariance, strayLoading } from './process';

export function squareRootScheme(process: Process, times: readonly number[]): Scheme {
  const { kernel, rho } = process;
  const factors = factorsOn(kernel, times);
  const weightsOver = (length = 0): number[] =>
    factors.map(({ reversion, volOfVol }) => volOfVol * length * meanDecay(reversion * length));
  const lengths = pairs(times, (from, to) => to - from);
  const steps = lengths.map((length, step) => ({
    mean: stepVariance(process, times[step], times[step + 1]),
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
    tilt: (step) => [0, rho * strayLoading(process, lengths[step]) * Math.sqrt(lengths[step])],
    start({ machine, count, bytes, moves, variances }) {
      const memory = new Memory(machine, factors.length, count);
      const [{ past }, shocks] = [memory, machine.allocate(count)];
      return {
        expect: (step) => machine.kernels.squareRootMean(bytes, past, variances, steps[step].mean),
        take(step, [normals, own]) {
          const { mean, loading, updates } = steps[step];
          machine.kernels.squareRootStep(
            bytes,
            quantiles,
            past,
            normals,
            own,
            moves,
            variances,
            shocks,
            mean,
            loading,
            rho,
          );
          memory.remember(updates, shocks);
        },
      };
    },
  };
}
