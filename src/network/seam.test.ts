import * as tf from '@tensorflow/tfjs-core';
import { range } from 'd3-array';
import { describe, expect, test, vi } from 'vitest';
import { Random } from '../math/random';
import { useWasm } from '../node/wasm';
import { CompiledLayers } from './compiled';
import { tensorLayers } from './layers';

await useWasm();
const random = new Random(1);
const draw = (count) => Float32Array.from({ length: count }, () => random.normal() / 2);
const INPUTS = 5;
const OUTPUTS = 3;
const widths = [INPUTS, 19, 16, OUTPUTS];
const weights = widths
  .slice(1)
  .map((outputs, i) => ({ inputs: widths[i], outputs, values: draw((widths[i] + 1) * outputs) }));

/** One row's outputs, by plain sums in double precision. */
const byHand = (row) =>
  weights.reduce((before, { inputs, outputs, values }, layer) => {
    const sums = range(outputs).map((j) =>
      before.reduce((sum, x, i) => sum + x * values[i * outputs + j], values[inputs * outputs + j]),
    );
    return layer === weights.length - 1 ? sums : sums.map((sum) => sum / (1 + Math.exp(-sum)));
  }, row);
const rowOf = (values, row, width) => [...values.subarray(row * width, (row + 1) * width)];
const closeTo = (values, digits) => values.map((value) => expect.closeTo(value, digits));

describe.each([
  ['compiled loops', new CompiledLayers(weights)],
  ['tensor operations', tensorLayers(weights)],
])('%s', (_, layers) => {
  test.each([0, 1, 7, 4200])('give the outputs of %d rows', async (rows) => {
    const inputs = draw(rows * INPUTS);
    const outputs = await layers.forward(inputs);
    expect([...outputs]).toEqual(range(rows).flatMap((row) => closeTo(byHand(rowOf(inputs, row, INPUTS)), 4)));
  });

  test('give the derivatives that differences do, whatever ran in between', async () => {
    const inputs = draw(7 * INPUTS);
    const [{ outputs, backward }] = await Promise.all([inputs, draw(3 * INPUTS)].map((each) => layers.linearise(each)));
    await layers.forward(draw(9 * INPUTS).fill(NaN));
    expect(rowOf(outputs, 6, OUTPUTS)).toEqual(closeTo(byHand(rowOf(inputs, 6, INPUTS)), 4));

    const rows = Uint32Array.from(range(150), (i) => i % 7);
    const byOutput = draw(rows.length * OUTPUTS);
    const byInput = new Float32Array(rows.length * INPUTS);
    backward(rows, byOutput, byInput);
    rows.forEach((row, i) => {
      const x = rowOf(inputs, row, INPUTS);
      const quantity = (at) => byHand(at).reduce((sum, output, j) => sum + output * byOutput[i * OUTPUTS + j], 0);
      const slopes = x.map(
        (value, j) => (quantity(x.with(j, value + 1e-6)) - quantity(x.with(j, value - 1e-6))) / 2e-6,
      );
      expect(rowOf(byInput, i, INPUTS)).toEqual(closeTo(slopes, 4));
    });
  });
});

test('calls made side by side share one read-back, and leave no tensor behind', async () => {
  const requests = [2, 0, 5].map((rows) => draw(rows * INPUTS));
  const before = tf.memory().numTensors;
  const read = vi.spyOn(tf.backend(), 'read');
  const answers = await Promise.all(requests.map((request) => tensorLayers(weights).linearise(request)));
  expect(read).toHaveBeenCalledTimes(1);
  expect(tf.memory().numTensors).toBe(before);
  expect(answers.map(({ outputs }) => outputs.length / OUTPUTS)).toEqual([2, 0, 5]);
  expect(rowOf(answers[2].outputs, 0, OUTPUTS)).toEqual(closeTo(byHand(rowOf(requests[2], 0, INPUTS)), 4));
});
