/**
 * A network as TensorFlow.js operations, for training, and for prices and fits on a GPU. Call the functions that return
 * tensors within `tidy`.
 */
import * as tf from '@tensorflow/tfjs-core';
import { range } from 'd3-array';
import { gatherCalls } from './gather-calls';
import type { Layers, Linearised } from './seam';

/** One dense layer: a row of weights for each input, and a last row of biases. */
export interface LayerWeights {
  readonly inputs: number;
  readonly outputs: number;
  readonly values: Float32Array;
}
export type Layer = { readonly weights: tf.Tensor2D; readonly bias: tf.Tensor1D };

export function uploadLayer({ inputs, outputs, values }: LayerWeights): Layer {
  return {
    weights: tf.tensor2d(values.slice(0, inputs * outputs), [inputs, outputs]),
    bias: tf.tensor1d(values.slice(inputs * outputs)),
  };
}

export interface Pass {
  readonly outputs: tf.Tensor2D;
  /** What went into each layer. */
  readonly activations: readonly tf.Tensor2D[];
  /** The derivative of each hidden layer's activation function. */
  slope(layer: number): tf.Tensor2D;
}

/** An activation function's value, and its derivative on demand. */
type Activation = (sum: tf.Tensor2D) => { value: tf.Tensor2D; slope(): tf.Tensor2D };

const ACTIVATIONS: Record<'silu' | 'elu', Activation> = {
  silu(sum) {
    const gate = tf.sigmoid(sum);
    const value = tf.mul<tf.Tensor2D>(sum, gate);
    return { value, slope: () => tf.sub(tf.add(gate, value), tf.mul(gate, value)) };
  },
  elu(sum) {
    const value = tf.elu(sum);
    return { value, slope: () => tf.add(tf.clipByValue(value, -1, 0), 1) };
  },
};

export function forward(
  layers: readonly Layer[],
  inputs: tf.Tensor2D,
  activation: keyof typeof ACTIVATIONS = 'silu',
): Pass {
  const activations = [inputs];
  const hidden: ReturnType<Activation>[] = [];
  const dense = (i: number): tf.Tensor2D =>
    tf.fused.matMul({ a: activations[i], b: layers[i].weights, bias: layers[i].bias }) as tf.Tensor2D;
  for (let i = 0; i < layers.length - 1; i++) {
    hidden.push(ACTIVATIONS[activation](dense(i)));
    activations.push(hidden[i].value);
  }
  return { outputs: dense(layers.length - 1), activations, slope: (i) => hidden[i].slope() };
}

/** The derivative of each output in each input, with the shape [inputs, rows, outputs]. */
export function jacobian(layers: readonly Layer[], pass: Pass): tf.Tensor3D {
  let current = tf.expandDims<tf.Tensor3D>(layers[0].weights, 1);
  for (let i = 1; i < layers.length; i++) {
    const scaled = tf.mul<tf.Tensor3D>(current, pass.slope(i - 1));
    const [inputs, rows, width] = scaled.shape;
    current = tf.reshape(tf.matMul(tf.reshape(scaled, [inputs * rows, width]), layers[i].weights), [inputs, rows, -1]);
  }
  return current;
}

/** Backpropagation: from a derivative in the outputs to those in each layer's sums, before its activation. */
export function pullBack(layers: readonly Layer[], pass: Pass, byOutput: tf.Tensor2D): tf.Tensor2D[] {
  const bySums = [byOutput];
  for (let i = layers.length - 1; i > 0; i--) {
    // A product with a transpose flag leaves the fast path, so the transpose is made first.
    bySums.unshift(tf.mul(tf.matMul(bySums[0], tf.transpose(layers[i].weights)), pass.slope(i - 1)));
  }
  return bySums;
}

/** The rows that go through the layers together. Their derivatives stay within the 128 MiB that any GPU allows a tensor. */
const BLOCK = 4096;

/** TensorFlow.js reuses memory only for a tensor of the same size, so batches are padded to a few sizes. */
function paddedRows(rows: number): number {
  const unit = Math.max(8, 2 ** (Math.floor(Math.log2(rows)) - 2));
  return unit * Math.ceil(rows / unit);
}

/** Calls that are made side by side share one pass and one read-back. */
class TensorLayers implements Layers {
  readonly backend = tf.getBackend();
  readonly rowsAtOnce = 4 * BLOCK;
  readonly forward = gatherCalls((requests: readonly Float32Array[]) => this.run(requests, false));
  private readonly withDerivatives = gatherCalls((requests: readonly Float32Array[]) => this.run(requests, true));
  private readonly layers: Layer[];
  private readonly inputs: number;
  private readonly outputs: number;

  constructor(weights: readonly LayerWeights[]) {
    this.layers = weights.map(uploadLayer);
    this.inputs = weights[0].inputs;
    this.outputs = weights.at(-1)!.outputs;
  }

  /** The GPU gives every derivative at once, so that `backward` needs no second trip to it. */
  async linearise(request: Float32Array): Promise<Linearised> {
    const { inputs, outputs } = this;
    const found = await this.withDerivatives(request);
    const rowLength = (1 + inputs) * outputs;
    const values = new Float32Array((request.length / inputs) * outputs);
    for (let row = 0; row * rowLength < found.length; row++)
      values.set(found.subarray(row * rowLength, row * rowLength + outputs), row * outputs);
    return {
      outputs: values,
      backward(rows, byOutput, byInput) {
        for (let i = 0; i < rows.length; i++) {
          for (let input = 0, at = rows[i] * rowLength + outputs; input < inputs; input++) {
            let slope = 0;
            for (let j = 0; j < outputs; j++) slope += byOutput[i * outputs + j] * found[at++];
            byInput[i * inputs + input] = slope;
          }
        }
      },
    };
  }

  /** Each row of an answer holds the outputs and then, if they are wanted, their derivatives in each input. */
  private async run(requests: readonly Float32Array[], withDerivatives: boolean): Promise<Float32Array[]> {
    const { layers, inputs } = this;
    let rows = 0;
    const firstRows = requests.map(({ length }) => (rows += length / inputs) - length / inputs);
    if (rows === 0) return [...requests];
    const all = new Float32Array(paddedRows(rows) * inputs);
    requests.forEach((request, i) => all.set(request, firstRows[i] * inputs));

    const runBlock = (block: Float32Array): tf.Tensor => {
      const pass = forward(layers, tf.tensor2d(block, [block.length / inputs, inputs]));
      if (!withDerivatives) return pass.outputs;
      return tf.transpose(tf.concat([tf.expandDims(pass.outputs), jacobian(layers, pass)]), [1, 0, 2]);
    };
    const size = BLOCK * inputs;
    const result = tf.tidy(() =>
      tf.concat(range(0, all.length, size).map((at) => tf.tidy(() => runBlock(all.slice(at, at + size))))),
    );
    const found = await result.data<'float32'>().finally(() => result.dispose());
    const rowLength = result.size / result.shape[0];
    return firstRows.map((first, i) => found.subarray(first * rowLength, (firstRows[i + 1] ?? rows) * rowLength));
  }
}

const uploaded = new WeakMap<tf.KernelBackend, WeakMap<readonly LayerWeights[], Layers>>();

/** The layers on TensorFlow.js's present back end, to which the weights are sent once. */
export function tensorLayers(weights: readonly LayerWeights[]): Layers {
  const known = uploaded.get(tf.backend()) ?? new WeakMap<readonly LayerWeights[], Layers>();
  if (!known.has(weights)) uploaded.set(tf.backend(), known.set(weights, new TensorLayers(weights)));
  return known.get(weights)!;
}
