/**
 * What `layers.ts` does, as compiled loops for the processor. A fit makes many small passes, where TensorFlow.js's own
 * bookkeeping would take as long as the arithmetic. A test holds the two to the same results.
 */
import { max } from 'd3-array';
import { instantiate, PAGE } from '../math/simd/instantiate';
import type * as Kernels from './kernels';
import code from './kernels/index.ts?assembly';
import type { LayerWeights } from './layers';

/** The rows of one pass, and the derivatives that are taken back through it at once. */
export const MOST_ROWS = 64;
export const MOST_DERIVATIVES = 1344;
/** So many derivatives go through all the layers together, which keeps them in the cache. */
const BLOCK = 64;

const roundUp = (count: number, unit: number): number => unit * Math.ceil(count / unit);

/** Addresses in the memory. Widths are padded with zeros to multiples of eight. */
interface Layer {
  readonly inputs: number;
  readonly outputs: number;
  readonly weights: number;
  readonly transposed: number;
  readonly bias: number;
  readonly slopes: number;
}

/** Each array here is a view of the memory, which the next call overwrites. */
export class CompiledLayers {
  /** The padded lengths of a row of inputs and of a row of outputs. */
  readonly inputStride: number;
  readonly outputStride: number;
  readonly inputs: Float32Array;
  readonly outputs: Float32Array;
  /** For each derivative: the row that it belongs to, its values in the outputs, and the same in the inputs. */
  readonly owners: Uint32Array;
  readonly byOutput: Float32Array;
  readonly byInput: Float32Array;
  private readonly layers: Layer[];
  private readonly kernels: typeof Kernels;
  private readonly zeros: number;
  private readonly scratch: number[];

  constructor(weights: readonly LayerWeights[]) {
    let next = PAGE;
    const take = (count: number): number => (next += 4 * count + 64) - 4 * count;
    this.layers = weights.map((layer) => {
      const [inputs, outputs] = [layer.inputs, layer.outputs].map((width) => roundUp(width, 8));
      const [weights, transposed, bias, slopes] = [inputs, inputs, 1, MOST_ROWS].map((rows) => take(rows * outputs));
      return { inputs, outputs, weights, transposed, bias, slopes };
    });
    [this.inputStride, this.outputStride] = [this.layers[0].inputs, this.layers.at(-1)!.outputs];
    const widest = max(this.layers, ({ inputs, outputs }) => Math.max(inputs, outputs))!;
    this.zeros = take(widest);
    this.scratch = [take(BLOCK * widest), take(BLOCK * widest)];
    const [inputs, outputs, byInput, byOutput] = [MOST_ROWS, MOST_DERIVATIVES].flatMap((rows) =>
      [this.inputStride, this.outputStride].map((width) => [take(rows * width), rows * width] as const),
    );
    const owners = take(MOST_DERIVATIVES);

    const memory = new WebAssembly.Memory({ initial: Math.ceil(next / PAGE) });
    this.kernels = instantiate(code, memory);
    this.owners = new Uint32Array(memory.buffer, owners, MOST_DERIVATIVES);
    [this.inputs, this.outputs, this.byInput, this.byOutput] = [inputs, outputs, byInput, byOutput].map(
      (place) => new Float32Array(memory.buffer, ...place),
    );
    const floats = new Float32Array(memory.buffer);
    weights.forEach(({ inputs, outputs, values }, i) => {
      const layer = this.layers[i];
      floats.set(values.subarray(inputs * outputs), layer.bias / 4);
      for (let from = 0; from < inputs; from++) {
        floats.set(values.subarray(from * outputs, (from + 1) * outputs), layer.weights / 4 + from * layer.outputs);
        for (let to = 0; to < outputs; to++)
          floats[layer.transposed / 4 + to * layer.inputs + from] = values[from * outputs + to];
      }
    });
  }

  /** From the first `count` rows of `inputs` to those of `outputs`. */
  forward(count: number): void {
    const [{ layers, kernels, scratch }, rows] = [this, roundUp(count, 4)];
    for (let i = 0, from = this.inputs.byteOffset; i < layers.length; i++) {
      const { inputs, outputs, weights, bias, slopes } = layers[i];
      const isLast = i === layers.length - 1;
      const to = isLast ? this.outputs.byteOffset : scratch[i % 2];
      kernels.multiply(rows, 4 * inputs, 4 * outputs, from, weights, bias, to);
      if (!isLast) kernels.activate(4 * rows * outputs, to, slopes);
      from = to;
    }
  }

  /** From the first `count` rows of `byOutput` to those of `byInput`, through the last pass forward. */
  pull(count: number): void {
    const { layers, kernels, scratch } = this;
    for (let first = 0; first < count; first += BLOCK) {
      const rows = Math.min(BLOCK, count - first);
      for (let i = layers.length - 1, from = this.byOutput.byteOffset + 4 * first * this.outputStride; i >= 0; i--) {
        const { inputs, outputs, transposed } = layers[i];
        const to = i === 0 ? this.byInput.byteOffset + 4 * first * inputs : scratch[i % 2];
        kernels.multiply(roundUp(rows, 4), 4 * outputs, 4 * inputs, from, transposed, this.zeros, to);
        if (i > 0) kernels.scale(rows, 4 * inputs, to, layers[i - 1].slopes, this.owners.byteOffset + 4 * first);
        from = to;
      }
    }
  }
}
