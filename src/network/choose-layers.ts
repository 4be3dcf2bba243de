import { tensorHost } from '../math/tensor-host';
import { CompiledLayers } from './compiled';
import type { LayerWeights } from './layers';
import type { Layers } from './seam';

/** Returns a function that gives these layers on the present back end: TensorFlow.js's GPU if one is set, or else the processor. */
export function layersOf(weights: readonly LayerWeights[]): () => Promise<Layers> {
  let compiled: Layers | undefined;
  return async () => {
    if (!tensorHost().isGpu()) return (compiled ??= new CompiledLayers(weights));
    const [{ tensorLayers }] = await Promise.all([import('./layers'), tensorHost().start()]);
    return tensorLayers(weights);
  };
}
