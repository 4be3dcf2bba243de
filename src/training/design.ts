/** What defines a network before it is trained: where its examples come from, its shape and its loss. */
import { sum } from 'd3-array';
import type { Random } from '../math/random';
import type { NetworkFile, RegionError } from '../network/file';
import type { LoadNetwork } from '../network/loader';
import type { Loss } from './losses';
import type { Scaling } from './scaling';

export interface ExampleRow {
  readonly inputs: ArrayLike<number>;
  readonly targets: ArrayLike<number>;
}

/** Examples packed row after row. A target that the pricer could not give is NaN. */
export interface Examples {
  readonly count: number;
  readonly inputs: Float32Array;
  readonly targets: Float32Array;
}

/** Test examples are never trained on, and a Monte Carlo pricer labels them with more paths. */
export type Purpose = 'train' | 'test';

/** Makes data in shards. Each is a few seconds' work that depends on `random` and its index alone. */
export interface ShardSource<Shard = Examples> {
  readonly id: string;
  /** Shards on disk are made anew when this changes. */
  readonly dependsOn?: unknown;
  shard(random: Random, purpose: Purpose, loadNetwork: LoadNetwork, index: number): Promise<Shard>;
}

export interface Design<Shard = Examples> {
  readonly id: string;
  readonly source: ShardSource<Shard>;
  /** Needed where a shard does not hold the examples as the network takes them. */
  rearrange?(shard: Shard): Examples;
  /** The hidden layers' widths. */
  readonly hidden: readonly number[];
  readonly activation?: NetworkFile['activation'];
  /** The number of outputs, if it is not one for each target. */
  readonly outputs?: number;
  /** One scale for all targets, so that their errors count alike. By default each is standardised by itself. */
  readonly targetScale?: number;
  readonly loss: Loss;
  /** The learning rate at its peak. */
  readonly rate: number;
  /** Holds out a tenth of the examples, and keeps the weights that do best on them. */
  readonly stopsEarly?: boolean;
  /** The ranges to record in the weights file, given the means and deviations of the inputs. */
  domain?(inputs: Scaling): NetworkFile['domain'];
}

/** How many shards a network is trained on, and for how many steps. */
export interface Budget {
  readonly shards: number;
  readonly steps: number;
}

/** All that the training command needs to make a shipped network. A shard is a list of labels. */
export interface Recipe<Label = unknown> extends Design<Label[]>, Budget {
  readonly testShards: number;
  measure(file: NetworkFile, tests: readonly Label[]): Promise<RegionError[]>;
}

/** Lays the arrays end to end, in memory from `allocate`. */
export function joined(
  arrays: readonly ArrayLike<number>[],
  allocate = (length: number): Float32Array => new Float32Array(length),
): Float32Array {
  const values = allocate(sum(arrays, ({ length }) => length));
  arrays.reduce((at, array) => (values.set(array, at), at + array.length), 0);
  return values;
}

/** Packs single examples, or whole shards of them, into one. */
export function pack(parts: readonly (ExampleRow | Examples)[], allocate?: (length: number) => Float32Array): Examples {
  const [inputs, targets] = [parts.map((part) => part.inputs), parts.map((part) => part.targets)];
  const count = sum(parts, (part) => ('count' in part ? part.count : 1));
  return { count, inputs: joined(inputs, allocate), targets: joined(targets, allocate) };
}

export function unpack({ count, inputs, targets }: Examples): { inputs: Float32Array; targets: Float32Array }[] {
  const row = (values: Float32Array, i: number): Float32Array =>
    values.subarray((i * values.length) / count, ((i + 1) * values.length) / count);
  return Array.from({ length: count }, (_, i) => ({ inputs: row(inputs, i), targets: row(targets, i) }));
}
