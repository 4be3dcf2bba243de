/**
 * All that prices and fits ask of a network. `compiled.ts` provides it on the processor, and `layers.ts` as
 * TensorFlow.js operations on a GPU. Every array holds its rows one after another.
 */
export interface Layers {
  /** Where the arithmetic runs: `wasm`, `webgl` or `webgpu`. */
  readonly backend: string;
  /** The most rows that `linearise` takes. */
  readonly rowsAtOnce: number;
  /** A row of outputs for each row of inputs. */
  forward(inputs: Float32Array): Promise<Float32Array>;
  linearise(inputs: Float32Array): Promise<Linearised>;
}

export interface Linearised {
  readonly outputs: Float32Array;
  /**
   * The chain rule. `byOutput[i]` holds some quantity's derivatives in the outputs of row `rows[i]`. This writes the
   * same quantity's derivatives in that row's inputs to `byInput[i]`.
   */
  backward(rows: Uint32Array, byOutput: Float32Array, byInput: Float32Array): void;
}
