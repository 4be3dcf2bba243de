/** What an experiment needs from its host, which keeps examples and networks so that experiments share them. */
import type { Surface } from '../../market/surface';
import type { LoadNetwork } from '../../network/loader';
import type { Budget, Design, Examples, Purpose, ShardSource } from '../../training/design';
import type { Perceptron } from '../../network/perceptron';

/** Every network gets the same budget. */
export interface ExperimentSize extends Budget {
  readonly name: 'full' | 'quick';
  /** Scales a full experiment's count of surfaces or cases. */
  count(full: number): number;
}

export const FULL: ExperimentSize = { name: 'full', shards: 256, steps: 4000, count: (full) => full };

/** Enough to show that everything runs. Its figures mean nothing. */
export const QUICK: ExperimentSize = { name: 'quick', shards: 1, steps: 40, count: (full) => Math.ceil(full / 250) };

export interface Lab {
  readonly size: ExperimentSize;
  readonly loadNetwork: LoadNetwork;
  /** The user's quotes, for the experiments that otherwise fit generated ones. */
  readonly markets?: readonly Surface[];
  examples(source: ShardSource, purpose: Purpose, shards: number): Promise<Examples>;
  /** Returns the network, trained on the usual budget unless another is asked for. */
  network(design: Design, budget?: Partial<Budget>): Promise<Perceptron>;
  onProgress(stage: string, done: number, total: number): void;
}

/** Maps in turn, and reports after each item. */
export async function eachOf<Item, Result>(
  { onProgress }: Pick<Lab, 'onProgress'>,
  stage: string,
  items: readonly Item[],
  work: (item: Item) => Promise<Result> | Result,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) onProgress(stage, results.push(await work(item)), items.length);
  return results;
}
