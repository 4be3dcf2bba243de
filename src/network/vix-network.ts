import { InputError } from '../errors';
import type { Params } from '../math/parameter';
import type { LearnedVix, VixLaw, VixWindow } from '../models/laws/vix';
import { layersOf } from './choose-layers';
import type { NetworkFile } from './file';
import type { Layers } from './seam';

/** The VIX at one expiry, under these parameters. */
export interface VixRequest {
  readonly params: Params;
  readonly window: VixWindow;
}

/** The name of the weights of a model's VIX network. */
export const vixNetworkId = (modelId: string): string => `${modelId}-vix`;

/** A trained network for the VIX. */
export class VixNetwork {
  private readonly layers: () => Promise<Layers>;

  constructor(
    readonly file: NetworkFile,
    readonly meaning: LearnedVix,
  ) {
    if (file.layers[0]?.inputs !== meaning.inputs || file.layers.at(-1)?.outputs !== meaning.outputs)
      throw new InputError('bad-weights', `the weights of ${file.model} were trained for another version`);
    this.layers = layersOf(file.layers);
  }

  /** All the requests go through the network in one pass. */
  async laws(requests: readonly VixRequest[]): Promise<VixLaw[]> {
    if (requests.length === 0) return [];
    const { inputs: width, outputs: size, inputsOf, lawOf } = this.meaning;
    const inputs = new Float32Array(requests.length * width);
    requests.forEach(({ params, window }, row) => inputs.set(inputsOf(params, window), row * width));
    const outputs = await (await this.layers()).forward(inputs);
    return requests.map(({ window }, row) => lawOf(outputs.subarray(row * size, (row + 1) * size), window));
  }
}
