import * as tf from '@tensorflow/tfjs-core';
import type { Curve } from '../curves/curve';
import { InputError } from '../errors';
import type { Params } from '../math/parameter';
import { checkCase, checkExpiry } from '../models/check';
import type { Model } from '../models/model';
import { modelById } from '../models/registry';
import { type NetworkFile, withDomain } from './file';
import { ExpiryInputs, inputCount } from './inputs';
import { forward, pullToInputs, pushForward, uploadLayer, type Layer } from './layers';
import { OUTPUT_COUNT, SmileShape } from './shape';
import { NetworkSmile } from './smile';
import { jumpsIn } from '../models/jumps/parameters';
import { JumpSmile } from './jump-smile';

export function readAndDispose(tensor: tf.Tensor): Promise<Float32Array> {
  return tensor.data<'float32'>().finally(() => tensor.dispose());
}

/** A trained network, with its weights on the TensorFlow.js back end that was active when it was made. */
export class Network {
  /** Its limits are those of the weights file. */
  readonly model: Model;
  private readonly layers: Layer[];
  private readonly transposed: tf.Tensor2D[];

  constructor(
    readonly file: NetworkFile,
    model: Model = modelById(file.model),
  ) {
    const trained = withDomain(model, file.domain);
    if (!trained || file.layers[0]?.inputs !== inputCount(model) || file.layers.at(-1)?.outputs !== OUTPUT_COUNT) {
      throw new InputError('bad-weights', `the weights for ${model.label} were trained for another version`);
    }
    this.model = trained;
    this.layers = file.layers.map(uploadLayer);
    this.transposed = this.layers.map(({ weights }) => tf.transpose(weights));
  }

  /** One smile for each expiry, in years, from one pass. */
  async smiles(params: Params, given: Curve, expiries: readonly number[]): Promise<NetworkSmile[]> {
    const curve = checkCase(this.model, params, given);
    if (!Array.isArray(expiries)) throw new InputError('bad-expiry', 'expiries must be a plain array of years');
    expiries.forEach(checkExpiry);
    if (expiries.length === 0) return [];
    const expiry = new ExpiryInputs(this.model);
    const inputs = new Float32Array(expiries.length * expiry.values.length);
    const steepestFall = this.model.steepestFall?.(params) ?? Infinity;
    const scales = expiries.map((T, row) => {
      const { values, variance, outside, fall } = expiry.load(params, curve, T);
      inputs.set(values, row * values.length);
      return { variance, outside: fall > steepestFall ? 'the curve’s fall' : outside };
    });
    const { outputs } = await this.run(inputs);
    return scales.map(({ variance, outside }, row) => {
      const shape = new SmileShape().load(outputs, row * OUTPUT_COUNT);
      const smile = [expiries[row], variance, shape, this.model.limits, outside] as const;
      return this.model.diffusion ? new JumpSmile(jumpsIn(params), ...smile) : new NetworkSmile(...smile);
    });
  }

  /**
   * The raw outputs for rows of `ExpiryInputs.values`, whatever their domain. `tangents` holds blocks shaped like
   * `inputs`, or else one tangent for each row named in `owners`. `derivatives` then holds the outputs' derivative along
   * each. Call it within `tidy`.
   */
  apply(
    inputs: Float32Array,
    tangents?: Float32Array,
    owners?: Int32Array,
  ): { outputs: tf.Tensor2D; derivatives?: tf.Tensor2D } {
    const width = inputCount(this.model);
    const rows = (values: Float32Array): tf.Tensor2D => tf.tensor2d(values, [values.length / width, width]);
    const pass = forward(this.layers, rows(inputs));
    return {
      outputs: pass.outputs,
      derivatives: tangents?.length ? pushForward(this.layers, pass, rows(tangents), owners) : undefined,
    };
  }

  /** `apply`, read back in one piece. */
  async run(
    inputs: Float32Array,
    tangents?: Float32Array,
    owners?: Int32Array,
  ): Promise<{ outputs: Float32Array; derivatives: Float32Array }> {
    const joined = tf.tidy(() => {
      const { outputs, derivatives } = this.apply(inputs, tangents, owners);
      return derivatives ? tf.concat([outputs, derivatives]) : outputs;
    });
    const values = await readAndDispose(joined);
    const split = (inputs.length / inputCount(this.model)) * OUTPUT_COUNT;
    return { outputs: values.subarray(0, split), derivatives: values.subarray(split) };
  }

  /** For each row of `byOutput`, a derivative in the outputs of the row of `inputs` that `owners` names: the same in its inputs. */
  pull(inputs: Float32Array, byOutput: Float32Array, owners: Int32Array): Promise<Float32Array> {
    const width = inputCount(this.model);
    return readAndDispose(
      tf.tidy(() => {
        const pass = forward(this.layers, tf.tensor2d(inputs, [inputs.length / width, width]));
        return pullToInputs(this.transposed, pass, tf.tensor2d(byOutput, [owners.length, OUTPUT_COUNT]), owners);
      }),
    );
  }

  dispose(): void {
    tf.dispose([this.layers, this.transposed]);
  }
}
