/** The tasks of a training thread. Functions cannot be sent to it, so it finds a model's recipe by its id. */
import { Random } from '../math/random';
import { writeValue } from '../node/files';
import { loadNetwork } from '../node/load';
import { useWasm } from '../node/wasm';
import type { Purpose, ShardSource } from './design';
import { recipeFor } from './recipes';
import { runSteps, type StepTask } from './steps';

export interface ShardTask {
  readonly path: string;
  readonly seed: number;
  readonly purpose: Purpose;
  readonly index: number;
}

export async function writeShard(
  source: ShardSource<unknown>,
  { path, seed, purpose, index }: ShardTask,
): Promise<void> {
  await useWasm();
  // Test shards take the negative streams, so they stay unseen whatever the number of training shards.
  const random = new Random(seed, purpose === 'train' ? index : -1 - index);
  await writeValue(path, await source.shard(random, purpose, loadNetwork, index));
}

export function shard({ id, ...task }: ShardTask & { id: string }): Promise<void> {
  return writeShard(recipeFor(id).source, task);
}

export async function steps({ id, ...task }: StepTask & { id: string }): Promise<number> {
  await useWasm();
  return runSteps(recipeFor(id), task);
}
