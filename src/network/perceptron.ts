/** A network whose outputs are used as they are, such as the papers'. Reading them at once needs WebAssembly. */
import * as tf from '@tensorflow/tfjs-core';
import type { NetworkFile } from './file';
import { forward, jacobian, type Layer, type Pass, pullBack, uploadLayer } from './layers';

/** The values are read outside `tidy`, which would walk through a returned array item by item. */
function readNow(compute: () => tf.Tensor[]): Float64Array[] {
  const tensors = tf.tidy(compute);
  const values = tensors.map((tensor) => new Float64Array(tensor.dataSync()));
  tf.dispose(tensors);
  return values;
}

export class Perceptron {
  private readonly layers: Layer[];
  private readonly width: number;

  constructor(readonly file: NetworkFile) {
    this.layers = file.layers.map(uploadLayer);
    this.width = file.layers[0].inputs;
  }

  /** The outputs for rows of inputs, whatever their domain: that is for the caller to check. */
  predict(rows: ArrayLike<number>): Float64Array {
    return readNow(() => [this.pass(rows).outputs])[0];
  }

  /**
   * The outputs, and the derivative of `values[index]` in each input of its row. It takes many rows if the network has
   * one output, and otherwise one row.
   */
  linearise(rows: ArrayLike<number>): { values: Float64Array; slope(index: number, input: number): number } {
    const { layers, width } = this;
    const [values, slopes] = readNow(() => {
      const pass = this.pass(rows);
      if (pass.outputs.shape[1] > 1) return [pass.outputs, tf.transpose(jacobian(layers, pass))];
      // A lone output's gradient costs one pass backwards, instead of one forwards for each input.
      const [bySum] = pullBack(layers, pass, tf.onesLike(pass.outputs));
      return [pass.outputs, tf.matMul(bySum, tf.transpose(layers[0].weights))];
    });
    return { values, slope: (index, input) => slopes[index * width + input] };
  }

  private pass(rows: ArrayLike<number>): Pass {
    const inputs = tf.tensor2d(new Float32Array(rows), [rows.length / this.width, this.width]);
    return forward(this.layers, inputs, this.file.activation);
  }
}
