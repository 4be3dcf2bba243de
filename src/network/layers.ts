/** The network itself, a perceptron, as TensorFlow.js operations for any back end. Call these within `tidy`. */
import * as tf from '@tensorflow/tfjs-core';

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

/** Exact directional derivatives of a pass: from [tangents, inputs] to [tangents, outputs], in blocks with one for each row. */
export function pushForward(layers: readonly Layer[], pass: Pass, tangents: tf.Tensor2D): tf.Tensor2D {
  let current = tf.matMul<tf.Tensor2D>(tangents, layers[0].weights);
  for (let i = 1; i < layers.length; i++) {
    const slope = pass.slope(i - 1);
    const scaled = tf.mul(tf.reshape(current, [-1, ...slope.shape]), slope);
    current = tf.matMul(tf.reshape(scaled, current.shape), layers[i].weights);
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
