/**
 * A lognormal variance: ln V moves with ∫ k(t − s) dBₛ, where B has the correlation ρ with the spot. A rough or quick V
 * moves much within any step, so it is not sampled at a point. A step takes the expectations of V and of √V, given the
 * increments of B up to and including its own.
 */
import { mean, pairs, range, sum } from 'd3-array';
import { type Curve, decay, meanDecay, varianceBetween } from '../../curves/curve';
import { type Kernel, scaledKernel } from '../monte-carlo/kernel';
import { lognormalVix } from './lognormal-vix';
import { biasOrderOn, factorsOn, meanKernel, Memory, strayLoading, type Update } from './memory';
import type { Scheme, VarianceProcess } from './process';

export interface Lognormal extends Pick<VarianceProcess, 'growth' | 'elasticity'> {
  readonly rho: number;
  readonly kernel: Kernel;
}

export function lognormal(law: Lognormal): VarianceProcess {
  const { rho, kernel, growth = 0, elasticity = 0 } = law;
  const { share: calmShare = 0, ratio = 1 } = kernel.mixture ?? {};
  return {
    growth,
    elasticity,
    scheme: (curve, times) => schemeOf(law, curve, times),
    vix: (window, precision) => lognormalVix(law, window, precision),
    // Any elasticity would only be undone by the leverage.
    scaled: (share) =>
      lognormal({
        rho,
        kernel: { ...scaledKernel(kernel, share), mixture: kernel.mixture },
        growth: share ** 2 * growth,
      }),
    response: (from, to, _, spotVol) =>
      (rho * meanKernel(kernel, from, to) * (1 - calmShare + calmShare * ratio)) / spotVol + elasticity,
  };
}

interface Step {
  /** How the step's mean ln V rises with its own two normals. */
  readonly loading: number;
  readonly sideLoading: number;
  /** For each part of the mixture: its ∫V dt where the increments are 0, and the square of its E[√V] over its E[V]. */
  readonly main: Part;
  readonly calm: Part;
  readonly updates: readonly Update[];
}

interface Part {
  readonly logMean: number;
  readonly volShare: number;
}

function stepsOf({ kernel, growth = 0 }: Lognormal, curve: Curve, times: readonly number[]): Step[] {
  const { share = 0, ratio = 0 } = kernel.mixture ?? {};
  const factors = factorsOn(kernel, times);
  const lengths = pairs(times, (from, to) => to - from);
  let covariances = factors.map(() => factors.map(() => 0));
  let pastVariance = 0;
  return lengths.map((length, step) => {
    const from = times[step];
    const [loading, sideLoading] = [kernel.doubleIntegral, kernel.sideIntegral].map(
      (integral) => (integral?.(length) ?? 0) / length ** 1.5,
    );
    const resolved = pastVariance + loading ** 2 + sideLoading ** 2;
    const unresolved = Math.max(0, mean(range(0.5, 8), (i) => kernel.variance(from + (length * i) / 8))! - resolved);
    const part = (weight: number, scale: number): Part => ({
      logMean:
        Math.log(weight * varianceBetween(curve, from, times[step + 1])) +
        growth * (from + length / 2) -
        (scale * scale * resolved) / 2,
      volShare: Math.exp((-scale * scale * unresolved) / 4),
    });

    const updates = factors.map(({ reversion, volOfVol, angle = 0 }) => {
      const gain = Math.sqrt(length) * meanDecay(reversion * length);
      const weight = volOfVol * meanDecay(reversion * (lengths[step + 1] ?? 0));
      return {
        fade: decay(reversion * length),
        gain: gain * Math.cos(angle),
        sideGain: gain * Math.sin(angle),
        weight,
      };
    });
    covariances = updates.map((a, i) =>
      updates.map((b, j) => a.fade * b.fade * covariances[i][j] + a.gain * b.gain + a.sideGain * b.sideGain),
    );
    pastVariance = sum(updates, (a, i) => sum(updates, (b, j) => a.weight * b.weight * covariances[i][j]));
    return { loading, sideLoading, main: part(1 - share, 1), calm: part(share, ratio), updates };
  });
}

function schemeOf(law: Lognormal, curve: Curve, times: readonly number[]): Scheme {
  const { rho, kernel, elasticity = 0 } = law;
  const { share = 0, ratio = 0 } = kernel.mixture ?? {};
  const steps = stepsOf(law, curve, times);
  return {
    motions: kernel.sideIntegral ? 3 : 2,
    biasOrder: biasOrderOn(kernel, times),
    tilt(step) {
      const { main, calm } = steps[step];
      const weight = (1 - share) * Math.sqrt(main.volShare) + share * ratio * Math.sqrt(calm.volShare);
      return [rho * weight * strayLoading(kernel, times[step + 1] - times[step]), 0];
    },
    start({ machine, count, bytes, logSpots, moves, variances }) {
      const memory = new Memory(machine, steps[0].updates.length, count);
      return {
        expect(step) {
          const { loading, sideLoading, main, calm } = steps[step];
          const lift = (loading ** 2 + sideLoading ** 2) / 2;
          const logMeans = [main.logMean + lift, calm.logMean + ratio * ratio * lift] as const;
          machine.kernels.lognormalMean(bytes, memory.past, variances, ...logMeans, ratio);
        },
        take(step, normals) {
          const { loading, sideLoading, main, calm, updates } = steps[step];
          const arrays = [memory.past, logSpots, normals[0], normals[1], normals.at(-1)!, moves, variances] as const;
          const parts = [main.logMean, main.volShare, calm.logMean, calm.volShare] as const;
          machine.kernels.lognormalStep(bytes, ...arrays, loading, sideLoading, ...parts, ratio, elasticity, rho);
          memory.remember(updates, normals[0], normals[1]);
        },
      };
    },
  };
}
