/** One thread's share of a run of optimiser steps. All threads run it at once, over shared memory. */
import { pairs, range } from 'd3-array';
import { Random } from '../math/random';
import type { LayerWeights } from '../network/layers';
import type { Design, Examples } from './design';
import { batchLoss } from './gradient';
import { Soap } from './soap';

/** The number of examples in a step. */
export const BATCH = 512;
const WARM_UP_STEPS = 300;

/** What the threads are told. It is plain data, whose arrays lie in shared memory. */
export interface TrainingRun {
  readonly seed: number;
  readonly steps: number;
  readonly threads: number;
  readonly examples: Examples;
  /** Batches are drawn from this many of the first examples. */
  readonly trained: number;
  /** The number of inputs, and then of each layer's outputs. */
  readonly widths: readonly number[];
  /** The weights and all else that training changes. It starts empty, and the first `stateOf` fills it. */
  readonly memory: Float32Array[];
}

export interface StepTask extends TrainingRun {
  readonly from: number;
  readonly to: number;
  readonly thread: number;
  /** Counts the threads that have reached a meeting point. It starts at zero. */
  readonly arrivals: Int32Array;
}

export const sharedFloats = (length: number): Float32Array => new Float32Array(new SharedArrayBuffer(4 * length));

/** Each thread has a gradient for each layer. */
export function stateOf({ widths, threads, memory }: TrainingRun): {
  layers: LayerWeights[];
  optimisers: Soap[];
  gradients: Float32Array[][];
} {
  let used = 0;
  const allocate = (length: number): Float32Array => (memory[used++] ??= sharedFloats(length));
  const layers = pairs(widths, (inputs, outputs) => ({ inputs, outputs, values: allocate((inputs + 1) * outputs) }));
  const optimisers = layers.map(({ inputs, outputs }) => new Soap(inputs + 1, outputs, allocate));
  const gradients = range(threads).map(() => layers.map(({ values }) => allocate(values.length)));
  return { layers, optimisers, gradients };
}

/** The last layer starts near zero, which is a flat smile, or else the mean of the targets. */
export function initialiseWeights(layers: readonly LayerWeights[], seed: number): void {
  const random = new Random(seed + 2);
  for (const layer of layers) {
    const scale = (layer === layers.at(-1) ? 0.01 : 1) / Math.sqrt(layer.inputs);
    for (let i = 0; i < layer.inputs * layer.outputs; i++) layer.values[i] = scale * random.normal();
  }
}

/** Returns this thread's share of the mean loss of an example. */
export function runSteps(design: Design<unknown>, task: StepTask): number {
  const { seed, steps, from, to, thread, threads, arrivals } = task;
  const { layers, optimisers, gradients } = stateOf(task);
  let awaited = 0;
  const waitForAll = (): void => {
    awaited += threads;
    if (Atomics.add(arrivals, 0, 1) + 1 === awaited) Atomics.notify(arrivals, 0);
    for (let seen; (seen = Atomics.load(arrivals, 0)) < awaited;) Atomics.wait(arrivals, 0, seen);
  };

  let loss = 0;
  for (let step = from; step < to; step++) {
    // The batch depends on the step alone, so neither a resumed run nor the number of threads changes it.
    const random = new Random(seed + 1, step);
    const drawn = range(BATCH).map(() => random.index(task.trained));
    const rows = drawn.filter((_, i) => i % threads === thread);
    loss += batchLoss(design, layers, task.examples, rows, gradients[thread]);
    waitForAll();
    // The rate rises at first and then falls to zero, slowly at the end, where the last digits are won.
    const rate = design.rate * Math.min(1, (step + 1) / WARM_UP_STEPS) * (1 - step / steps) ** 2;
    for (let i = thread; i < layers.length; i += threads) {
      const total = gradients[0][i].slice();
      for (const other of gradients.slice(1)) for (let j = 0; j < total.length; j++) total[j] += other[i][j];
      optimisers[i].update(layers[i].values, total, step, rate);
    }
    waitForAll();
  }
  return loss / ((to - from) * BATCH);
}
