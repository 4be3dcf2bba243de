import * as tf from '@tensorflow/tfjs-core';
import { expect, test } from 'vitest';
import { Random } from '../math/random';
import { useWasm } from '../node/wasm';
import { CompiledLayers } from './compiled';
import { forward, pushForward, uploadLayer } from './layers';

test('the compiled loops give the values and derivatives of the tensor operations, at any widths', async () => {
  await useWasm();
  const random = new Random(1);
  const draw = (count) => Float32Array.from({ length: count }, () => random.normal() / 2);
  const widths = [5, 19, 16, 3];
  const weights = widths
    .slice(1)
    .map((outputs, i) => ({ inputs: widths[i], outputs, values: draw((widths[i] + 1) * outputs) }));
  const [rows, derivatives] = [7, 150];
  const [inputs, tangents, byOutput] = [draw(5 * rows), draw(5 * rows), draw(3 * derivatives)];
  const layers = weights.map(uploadLayer);
  const pass = forward(layers, tf.tensor2d(inputs, [rows, 5]));
  const [outputs, moves] = [pass.outputs, pushForward(layers, pass, tf.tensor2d(tangents, [rows, 5]))].map((each) =>
    each.arraySync(),
  );

  const compiled = new CompiledLayers(weights);
  for (let row = 0; row < rows; row++)
    compiled.inputs.set(inputs.subarray(5 * row, 5 * row + 5), row * compiled.inputStride);
  compiled.forward(rows);
  outputs.forEach((values, row) =>
    values.forEach((value, i) => expect(compiled.outputs[row * compiled.outputStride + i]).toBeCloseTo(value, 5)),
  );

  for (let at = 0; at < derivatives; at++) {
    compiled.owners[at] = at % rows;
    compiled.byOutput.set(byOutput.subarray(3 * at, 3 * at + 3), at * compiled.outputStride);
  }
  compiled.pull(derivatives);
  // A derivative taken backwards, along a tangent, is that tangent's move forwards in the same outputs.
  for (let at = 0; at < derivatives; at++) {
    const row = at % rows;
    const backwards = [0, 1, 2, 3, 4].reduce(
      (sum, i) => sum + compiled.byInput[at * compiled.inputStride + i] * tangents[5 * row + i],
      0,
    );
    expect(backwards).toBeCloseTo(
      moves[row].reduce((sum, move, i) => sum + move * byOutput[3 * at + i], 0),
      4,
    );
  }
});
