import { beforeAll, describe, expect, it } from 'vitest';
import { gaussLegendre } from '../../math/gauss';
import { Random } from '../../math/random';
import { useWasm } from '../../node/wasm';
import { makeWaves } from './waves';
import { makeGrid } from './time-grid';
import { exponentialKernel, powerKernel } from './kernel';
import { Simulation } from './simulation';

beforeAll(useWasm);

/** From 0 to `end`, with nodes crowded towards a singularity at 0. */
function integrate(f, end) {
  const { nodes, weights } = gaussLegendre(60);
  return nodes.reduce((sum, y, i) => sum + weights[i] * 10 * y ** 9 * end * f(end * y ** 10), 0);
}

describe.each([
  ['a rough kernel', powerKernel(0.1, 1.9)],
  ['a nearly smooth kernel', powerKernel(0.45, 3)],
  ['a kernel that reverts', exponentialKernel({ reversion: 6, volOfVol: 5 })],
  ['a kernel that hardly reverts', exponentialKernel({ reversion: 1e-4, volOfVol: 2 })],
])('%s', (_, kernel) => {
  it('has closed forms that agree with quadrature of its values', () => {
    const [t, lag] = [0.9, 0.05];
    const variance = (end) => integrate((s) => kernel.value(s) ** 2, end);
    const variogram = variance(lag) + integrate((s) => (kernel.value(s + lag) - kernel.value(s)) ** 2, t);
    expect(kernel.variance(t)).toBeCloseTo(variance(t), 6);
    expect(kernel.doubleIntegral(t)).toBeCloseTo(
      integrate((s) => (t - s) * kernel.value(s), t),
      6,
    );
    expect(kernel.variogram(t, lag)).toBeCloseTo(variogram, 4);
  });

  it('has waves that are orthonormal, and convolve the increments with the loadings', () => {
    const grid = makeGrid(kernel, 16);
    const { increments, logVols } = makeWaves(grid);
    const row = (matrix, mode) => matrix.subarray(16 * mode, 16 * (mode + 1));
    for (let mode = 1; mode <= 16; mode++) {
      const wave = row(increments, mode);
      for (let other = 1; other <= 16; other++) {
        const product = row(increments, other).reduce((sum, value, i) => sum + value * wave[i], 0);
        expect(product).toBeCloseTo(other === mode ? 1 : 0, 5);
      }
      row(logVols, mode).forEach((logVol, i) => {
        const convolution = wave.subarray(0, i + 1).reduce((sum, value, j) => sum + value * grid.loadings[0][i - j], 0);
        expect(2 * logVol).toBeCloseTo(convolution, 5);
      });
    }
  });
});

describe('step bias', () => {
  it('leaves a Brownian step the variance of a bridge’s mean, to leading order', () => {
    const { unresolved } = makeGrid(exponentialKernel({ reversion: 0, volOfVol: 0.5 }), 64);
    expect(unresolved.varianceOfVariance / (0.25 / 64)).toBeCloseTo(1 / 12, 2);
    expect(unresolved.variance).toBeLessThan(1e-6);
  });

  // Left-point sums move the vol at the money by 50 bp from 256 to 512 steps here.
  it('is within a few bp at 32 steps where H is 0.03 and η is 3.2', async () => {
    const request = {
      rho: -0.9,
      curve: { kind: 'flat', level: 0.04 },
      T: 1,
      logMoneyness: Float64Array.of(-0.2, 0, 0.2),
    };
    const [coarse, fine] = await Promise.all(
      [32, 256].map(async (maxSteps) => {
        const simulation = new Simulation(powerKernel(0.03, 3.2), [request], { tolerance: 0, maxSteps });
        for (let batch = 0; batch < 16; batch++) await simulation.addBatch(4096, new Random(1, batch));
        return simulation.estimates()[0];
      }),
    );
    coarse.vols.forEach((vol, i) => {
      const sampling = 3 * Math.hypot(coarse.samplingErrors[i], fine.samplingErrors[i]);
      expect(sampling).toBeLessThan(1e-3);
      expect(Math.abs(vol - fine.vols[i])).toBeLessThan(sampling + coarse.stepErrors[i]);
    });
  });

  it('refines the grid for a curve whose variance lies in its first days', () => {
    const steps = (curve) => {
      const request = { rho: -0.5, curve, T: 1, logMoneyness: Float64Array.of(0) };
      return new Simulation(powerKernel(0.3, 1), [request], { tolerance: 2.5e-3, maxSteps: 512 }).steps;
    };
    expect(steps({ kind: 'flat', level: 0.04 })).toBe(32);
    expect(steps({ kind: 'piecewise', times: [0.02, 1], levels: [4, 0.04] })).toBe(256);
  });
});
