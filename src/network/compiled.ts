/**
 * A network as compiled loops for the processor. A fit makes many small passes, where TensorFlow.js's own bookkeeping
 * would take as long as the arithmetic.
 */
import { max } from 'd3-array';
import { instantiate, PAGE } from '../math/simd/instantiate';
import type * as Kernels from './kernels';
import code from './kernels/index.ts?assembly';
import type { LayerWeights } from './layers';
import type { Layers, Linearised } from './seam';

/** So many rows go through all the layers together, which keeps them in the cache. */
const BLOCK = 64;
const BYTES = Float32Array.BYTES_PER_ELEMENT;

const roundUp = (count: number, unit: number): number => unit * Math.ceil(count / unit);
/** The kernels take rows whose length is a multiple of eight, so rows are padded with zeros. */
const padded = (width: number): number => roundUp(width, 8);

/** A layer's padded widths, and the addresses of its arrays in the memory. */
interface Layer {
  readonly inputs: number;
  readonly outputs: number;
  readonly weights: number;
  readonly transposed: number;
  readonly bias: number;
  /** The activation function's slopes in the last pass forward. */
  readonly slopes: number;
}

/** Room in the memory for a block of padded rows, of which the first `width` numbers count. */
interface Block {
  readonly address: number;
  readonly width: number;
}

export class CompiledLayers implements Layers {
  readonly backend = 'wasm';
  readonly rowsAtOnce = BLOCK;
  private readonly layers: Layer[];
  private readonly kernels: typeof Kernels;
  private readonly floats: Float32Array;
  private readonly inputs: Block;
  private readonly outputs: Block;
  private readonly rows: Uint32Array;
  private readonly zeros: number;
  private readonly scratch: number[];
  /** The inputs whose slopes the memory holds. */
  private lastInputs?: Float32Array;

  constructor(weights: readonly LayerWeights[]) {
    let end = PAGE;
    const take = (count: number): number => (end += BYTES * count + 64) - BYTES * count;
    const blockOf = (width: number): Block => ({ address: take(BLOCK * padded(width)), width });
    this.layers = weights.map((layer) => {
      const inputs = padded(layer.inputs);
      const outputs = padded(layer.outputs);
      const matrices = { weights: take(inputs * outputs), transposed: take(inputs * outputs) };
      return { inputs, outputs, ...matrices, bias: take(outputs), slopes: take(BLOCK * outputs) };
    });
    const widest = max(this.layers, ({ inputs, outputs }) => Math.max(inputs, outputs))!;
    this.inputs = blockOf(weights[0].inputs);
    this.outputs = blockOf(weights.at(-1)!.outputs);
    this.zeros = take(widest);
    this.scratch = [take(BLOCK * widest), take(BLOCK * widest)];
    const rows = take(BLOCK);

    const memory = new WebAssembly.Memory({ initial: Math.ceil(end / PAGE) });
    this.kernels = instantiate(code, memory);
    this.rows = new Uint32Array(memory.buffer, rows, BLOCK);
    this.floats = new Float32Array(memory.buffer);
    weights.forEach((layer, i) => this.writeWeights(layer, this.layers[i]));
  }

  async forward(inputs: Float32Array): Promise<Float32Array> {
    return this.runForward(inputs);
  }

  async linearise(inputs: Float32Array): Promise<Linearised> {
    return {
      outputs: this.runForward(inputs),
      backward: (rows, byOutput, byInput) => {
        // Another job may have used the memory while this one waited.
        if (this.lastInputs !== inputs) this.runForward(inputs);
        this.runBackward(rows, byOutput, byInput);
      },
    };
  }

  private runForward(inputs: Float32Array): Float32Array {
    const { layers, kernels, scratch } = this;
    const total = inputs.length / this.inputs.width;
    const result = new Float32Array(total * this.outputs.width);
    for (let first = 0; first < total; first += BLOCK) {
      const count = Math.min(BLOCK, total - first);
      const rows = roundUp(count, 4);
      this.write(this.inputs, inputs, first, count);
      for (let i = 0, from = this.inputs.address; i < layers.length; i++) {
        const { inputs, outputs, weights, bias, slopes } = layers[i];
        const isLast = i === layers.length - 1;
        const to = isLast ? this.outputs.address : scratch[i % 2];
        kernels.multiply(rows, BYTES * inputs, BYTES * outputs, from, weights, bias, to);
        if (!isLast) kernels.activate(BYTES * rows * outputs, to, slopes);
        from = to;
      }
      this.read(this.outputs, result, first, count);
    }
    this.lastInputs = inputs;
    return result;
  }

  private runBackward(rows: Uint32Array, byOutput: Float32Array, byInput: Float32Array): void {
    const { layers, kernels, scratch } = this;
    for (let first = 0; first < rows.length; first += BLOCK) {
      const count = Math.min(BLOCK, rows.length - first);
      this.rows.set(rows.subarray(first, first + count));
      this.write(this.outputs, byOutput, first, count);
      for (let i = layers.length - 1, from = this.outputs.address; i >= 0; i--) {
        const { inputs, outputs, transposed } = layers[i];
        const to = i === 0 ? this.inputs.address : scratch[i % 2];
        kernels.multiply(roundUp(count, 4), BYTES * outputs, BYTES * inputs, from, transposed, this.zeros, to);
        if (i > 0) kernels.scale(count, BYTES * inputs, to, layers[i - 1].slopes, this.rows.byteOffset);
        from = to;
      }
      this.read(this.inputs, byInput, first, count);
    }
  }

  /** Copies `count` rows into a block, from row `first` on. It clears the padding, where a NaN may have been left. */
  private write({ address, width }: Block, values: Float32Array, first: number, count: number): void {
    const { floats } = this;
    const stride = padded(width);
    for (let row = 0, from = first * width, to = address / BYTES; row < count; row++)
      for (let i = 0; i < stride; i++) floats[to++] = i < width ? values[from++] : 0;
  }

  private read({ address, width }: Block, values: Float32Array, first: number, count: number): void {
    const { floats } = this;
    for (let row = 0, from = address / BYTES, to = first * width; row < count; row++, from += padded(width))
      for (let i = 0; i < width; i++) values[to++] = floats[from + i];
  }

  private writeWeights({ inputs, outputs, values }: LayerWeights, layer: Layer): void {
    const { floats } = this;
    floats.set(values.subarray(inputs * outputs), layer.bias / BYTES);
    for (let from = 0; from < inputs; from++) {
      for (let to = 0; to < outputs; to++) {
        const weight = values[from * outputs + to];
        floats[layer.weights / BYTES + from * layer.outputs + to] = weight;
        floats[layer.transposed / BYTES + to * layer.inputs + from] = weight;
      }
    }
  }
}
