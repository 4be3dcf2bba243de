/** Gives a model its exact pricer, according to what it declares. */
import { totalVariance, type Curve } from '../curves/curve';
import type { Params } from '../math/parameter';
import { tensorHost } from '../math/tensor-host';
import type { Strip } from '../surface/vol-surface';
import { invertCumulant } from './fourier/invert';
import { lognormal } from './laws/lognormal';
import type { Model, ModelDefinition } from './model';
import { curveFor } from './own-curve';

/** A strike that the first mesh cannot resolve lies in the thin wing of a correlation near −1. Finer meshes do. */
const REFINEMENTS = 3;

/** Prices strips by Fourier inversion. The model must have a cumulant. */
export function transformPricer(model: ModelDefinition, params: Params, given: Curve): (strip: Strip) => Float64Array {
  const curve = curveFor(model, params, given);
  const cumulant = model.cumulant!(params, curve);
  return ({ T, logMoneyness }) => {
    const deviation = Math.sqrt(totalVariance(curve, T));
    const vols = new Float64Array(logMoneyness.length).fill(NaN);
    for (let refinement = 0; refinement < REFINEMENTS && vols.includes(NaN); refinement++) {
      const unpriced = logMoneyness.filter((_, i) => Number.isNaN(vols[i]));
      const found = invertCumulant(cumulant(T, refinement), { T, logMoneyness: unpriced }, deviation);
      for (let i = 0, next = 0; i < vols.length; i++) if (Number.isNaN(vols[i])) vols[i] = found[next++];
    }
    return vols;
  };
}

export function defineModel(definition: ModelDefinition): Model {
  return {
    variance(params) {
      const { rho, kernel } = definition.paths!(params);
      return lognormal({ rho, kernel: kernel(1) });
    },
    ...definition,
    async exact(params, curve, strips, options) {
      if (definition.exact) return definition.exact(params, curve, strips, options);
      if (definition.cumulant) return strips.map(transformPricer(definition, params, curve)).map((vols) => ({ vols }));
      if (definition.smile) {
        return strips.map((strip, done) => {
          options?.signal?.throwIfAborted();
          options?.onProgress?.(done / strips.length);
          return definition.smile!(params, strip);
        });
      }
      // Loaded on demand, with TensorFlow.js.
      const [{ priceByMonteCarlo }] = await Promise.all([import('./monte-carlo/price'), tensorHost().start()]);
      return priceByMonteCarlo(definition.paths!(params), curveFor(definition, params, curve), strips, options);
    },
  };
}
