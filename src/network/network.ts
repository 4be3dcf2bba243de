import type { Curve } from '../curves/curve';
import { InputError } from '../errors';
import type { Params } from '../math/parameter';
import { checkCase, checkExpiry } from '../models/check';
import type { Model } from '../models/model';
import { modelById } from '../models/registry';
import { type NetworkFile, withDomain } from './file';
import { ExpiryInputs, inputCount } from './inputs';
import { layersOf } from './choose-layers';
import type { Layers } from './seam';
import { OUTPUT_COUNT, SmileShape } from './shape';
import { NetworkSmile } from './smile';
import { jumpsIn } from '../models/jumps/parameters';
import { JumpSmile } from './jump-smile';
import type { VixNetwork } from './vix-network';

/** A trained network. */
export class Network {
  /** Its limits are those of the weights file. */
  readonly model: Model;
  /** Its layers on the present back end. */
  readonly layers: () => Promise<Layers>;

  constructor(
    readonly file: NetworkFile,
    model: Model = modelById(file.model),
    /** For a model whose VIX has a network of its own. */
    readonly vix?: VixNetwork,
  ) {
    const trained = withDomain(model, file.domain);
    if (!trained || file.layers[0]?.inputs !== inputCount(model) || file.layers.at(-1)?.outputs !== OUTPUT_COUNT) {
      throw new InputError('bad-weights', `the weights for ${model.label} were trained for another version`);
    }
    this.model = trained;
    this.layers = layersOf(file.layers);
  }

  /** One smile for each expiry, in years. */
  async smiles(params: Params, given: Curve, expiries: readonly number[]): Promise<NetworkSmile[]> {
    const curve = checkCase(this.model, params, given);
    if (!Array.isArray(expiries)) throw new InputError('bad-expiry', 'expiries must be a plain array of years');
    expiries.forEach(checkExpiry);
    const expiry = new ExpiryInputs(this.model);
    const inputs = new Float32Array(expiries.length * expiry.values.length);
    const steepestFall = this.model.steepestFall?.(params) ?? Infinity;
    const scales = expiries.map((T, row) => {
      const { values, variance, outside, fall } = expiry.load(params, curve, T);
      inputs.set(values, row * values.length);
      return { T, variance, outside: fall > steepestFall ? 'the curve’s fall' : outside };
    });
    const outputs = await (await this.layers()).forward(inputs);
    return scales.map(({ T, variance, outside }, row) => {
      const shape = new SmileShape().load(outputs, row * OUTPUT_COUNT);
      const smile = [T, variance, shape, this.model.limits, outside] as const;
      return this.model.diffusion ? new JumpSmile(jumpsIn(params), ...smile) : new NetworkSmile(...smile);
    });
  }
}
