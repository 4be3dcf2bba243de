/** What the Bergomi models have in common. Each adds its parameters and its kernel. */
import type { Params } from '../../math/parameter';
import { correlation, correlationInput } from '../correlation';
import { defineModel } from '../define';
import type { Model } from '../model';
import type { Kernel } from './kernel';

export const BERGOMI_NETWORK = {
  limits: { deviation: 3, zMin: -30, zMax: 8 },
  // The variance of the price is carried by ξ, and its skew by √ξ.
  shapePowers: [1, 0.5],
};

/** Completes a model that has one motion of variance with its correlation, its network's limits and its paths. */
export function bergomiModel(
  own: Pick<Model, 'id' | 'label' | 'parameters' | 'inputs'> & { kernel(params: Params, T: number): Kernel },
): Model {
  return defineModel({
    ...own,
    // With a positive correlation the price is not a martingale.
    parameters: [...own.parameters, { ...correlation(0), defined: [-0.999, 0] }],
    inputs: [...own.inputs, correlationInput(0)],
    ...BERGOMI_NETWORK,
    paths: (params) => ({ rho: params.rho, kernel: (T) => own.kernel(params, T) }),
  });
}
