/** A model's vols as a `VolSurface`. */
import { createCubicSplineInterpolator } from 'commons-math-interpolation';
import { totalVariance, type Curve } from '../curves/curve';
import { evenGrid } from '../math/interpolate';
import type { Params } from '../math/parameter';
import { transformPricer } from '../models/define';
import type { ExactOptions, Model } from '../models/model';
import { curveFor } from '../models/own-curve';
import type { Network } from '../network/network';
import { differencedSmile, type Smile, type VolPricer, type VolSurface } from '../surface/vol-surface';
import { priceByNetwork, priceExactly, priceStrips } from './price';

/** The strikes at which a Monte Carlo smile is simulated, in deviations. They are densest at the money. */
const SIMULATED_STRIKES = evenGrid(-3.6, 2.4, 41).map(Math.sinh);

/** A cubic spline through the vols that are known, and NaN beyond them. */
function splineThrough(logMoneyness: Float64Array, vols: Float64Array): (logMoneyness: Float64Array) => Float64Array {
  const [ks, known] = [logMoneyness, vols].map((values) => values.filter((_, i) => vols[i] > 0));
  const spline = ks.length > 2 ? createCubicSplineInterpolator(ks, known) : () => NaN;
  return (at) => at.map((k) => (k >= ks[0] && k <= ks.at(-1)! ? spline(k) : NaN));
}

/** The exact pricer's surface. Without a transform, each smile is a spline through priced vols. */
export function exactSurface(model: Model, params: Params, curve: Curve, options?: ExactOptions): VolSurface {
  const price: VolPricer = async (strips) =>
    (await priceExactly(model, params, curve, strips, options)).map(({ vols }) => vols);
  const deviationAt = (T: number): number => Math.sqrt(totalVariance(curveFor(model, params, curve), T));
  return {
    price,
    async smiles(expiries) {
      const transform = model.cumulant && transformPricer(model, params, curve);
      // A transform prices each strike when it is asked for, so its strips are empty and only check the arguments.
      const strikes = transform ? new Float64Array() : SIMULATED_STRIKES;
      const strips = expiries.map((T) => ({ T, logMoneyness: strikes.map((z) => z * deviationAt(T)) }));
      return (await price(strips)).map((vols, i) => {
        const { T, logMoneyness } = strips[i];
        return differencedSmile(
          T,
          deviationAt(T),
          transform ? (ks) => transform({ T, logMoneyness: ks }) : splineThrough(logMoneyness, vols),
        );
      });
    },
  };
}

/** The network alone, which is NaN outside its domain. */
export function networkSurface(network: Network, params: Params, curve: Curve): VolSurface {
  return {
    price: (strips) => priceByNetwork(network, params, curve, strips),
    smiles: (expiries) => network.smiles(params, curve, expiries),
  };
}

/** The network inside its domain, and outside it the exact pricer, if that is a transform. */
export function modelSurface(network: Network, params: Params, curve: Curve): VolSurface {
  return {
    price: async (strips) => (await priceStrips(network, params, curve, strips)).map(({ vols }) => vols),
    async smiles(expiries) {
      const learned = await network.smiles(params, curve, expiries);
      if (!network.model.cumulant) return learned;
      return (await exactSurface(network.model, params, curve).smiles(expiries)).map((exact, i) => {
        const sourceAt = (k: number): Smile => (learned[i].covers(k) ? learned[i] : exact);
        return {
          T: exact.T,
          covers: (k) => sourceAt(k).covers(k),
          vol: (k) => sourceAt(k).vol(k),
          strikeDerivatives: (k) => sourceAt(k).strikeDerivatives(k),
        };
      });
    },
  };
}
