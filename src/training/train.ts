/** From nothing to a weights file, for any design: make the missing shards, and optimise from the last checkpoint. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import Tinypool from 'tinypool';
import type { NetworkFile } from '../network/file';
import type { LayerWeights } from '../network/layers';
import { readValue, writeValue } from '../node/files';
import { useWasm } from '../node/wasm';
import { type Budget, type Design, type Examples, pack, type Purpose, type ShardSource } from './design';
import { batchLoss } from './gradient';
import { absorb, standardise } from './scaling';
import { BATCH, initialiseWeights, runSteps, sharedFloats, stateOf, type TrainingRun } from './steps';
import { writeShard } from './worker';

const STEPS_PER_CHECKPOINT = 1000;
/** The share of examples that is held out and the limit on epochs are those of the random-grids paper. */
const EARLY_STOPPING = { heldOut: 0.1, maxEpochs: 500, checks: 40, maxRowsChecked: 8192 };
/** The built name of ./worker.ts. */
const WORKER = './training-worker.js';

export interface TrainingOptions {
  readonly seed: number;
  /** Only the models' recipes can run on more than one. */
  readonly threads: number;
  /** Where shards and checkpoints are kept. */
  readonly folder: string;
  readonly onProgress: (stage: string, done: number, total: number, detail?: string) => void;
}

interface Checkpoint {
  readonly step: number;
  readonly memory: readonly Float32Array[];
  readonly best: { readonly loss: number; readonly layers: readonly LayerWeights[] };
}

const fingerprint = (...values: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(values)).digest('hex').slice(0, 8);

export class Trainer {
  private readonly pool?: Tinypool;

  constructor(private readonly options: TrainingOptions) {
    const { threads } = options;
    const filename = new URL(/* @vite-ignore */ WORKER, import.meta.url).href;
    if (threads > 1) this.pool = new Tinypool({ filename, minThreads: threads, maxThreads: threads });
  }

  /** Makes those of the shards that are missing, and returns the paths of all. */
  async makeShards(source: ShardSource<unknown>, purpose: Purpose, indices: readonly number[]): Promise<string[]> {
    const { seed, threads, onProgress } = this.options;
    const tasks = indices.map((index) => ({ seed, purpose, index, path: this.path(source, `${purpose}-${index}`) }));
    const missing = tasks.filter(({ path }) => !existsSync(path));
    let done = tasks.length - missing.length;
    const work = async (): Promise<void> => {
      for (let task; (task = missing.shift());) {
        await (this.pool?.run({ id: source.id, ...task }, { name: 'shard' }) ?? writeShard(source, task));
        onProgress(`${source.id}: ${purpose} shards`, ++done, tasks.length);
      }
    };
    await Promise.all(range(threads).map(work));
    return tasks.map(({ path }) => path);
  }

  async shards<Shard>(source: ShardSource<Shard>, purpose: Purpose, count: number): Promise<Shard[]> {
    const shards: Shard[] = [];
    for (const path of await this.makeShards(source, purpose, range(count))) shards.push(await readValue(path));
    return shards;
  }

  /** The file that it returns has no measured errors yet. */
  async train<Shard>(design: Design<Shard>, budget: Budget): Promise<NetworkFile> {
    const { seed, threads } = this.options;
    const shards: Examples[] = [];
    for (const path of await this.makeShards(design.source, 'train', range(budget.shards))) {
      shards.push(design.rearrange ? design.rearrange(await readValue(path)) : await readValue(path));
    }
    const examples = pack(shards, sharedFloats);
    const { count, inputs, targets } = examples;
    const [byInput, byTarget] = [standardise(inputs, count), standardise(targets, count, design.targetScale)];
    const widths = [byInput.length, ...design.hidden, design.outputs ?? byTarget.length];

    // The last rows are held out, not random ones: neighbours share their parameters, which would hide overfitting.
    const trained = design.stopsEarly ? Math.floor(count * (1 - EARLY_STOPPING.heldOut)) : count;
    const maxSteps = design.stopsEarly ? Math.ceil((EARLY_STOPPING.maxEpochs * trained) / BATCH) : Infinity;
    const steps = Math.min(budget.steps, maxSteps);
    const layers = await this.optimise(design, { seed, steps, threads, examples, trained, widths, memory: [] });
    return {
      format: 1,
      model: design.id,
      domain: design.domain?.(byInput) ?? {},
      training: { seed, smiles: count, steps, batch: BATCH },
      errors: [],
      activation: design.activation,
      layers: absorb(layers, byInput, byTarget),
    };
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }

  private path({ id, dependsOn }: ShardSource<unknown>, name: string): string {
    const { folder, seed } = this.options;
    return join(folder, `${id}-${fingerprint(seed, dependsOn)}`, `${name}.bin`);
  }

  private async optimise(design: Design<unknown>, run: TrainingRun): Promise<readonly LayerWeights[]> {
    const { steps, threads, examples, trained, memory } = run;
    const { count } = examples;
    const { layers } = stateOf(run);
    initialiseWeights(layers, run.seed);
    const path = this.path(design.source, `checkpoint-${fingerprint(design, count, steps)}`);
    const saved = existsSync(path) ? await readValue<Checkpoint>(path) : undefined;
    saved?.memory.forEach((values, i) => memory[i]?.set(values));
    let { step, best } = saved ?? { step: 0, best: { loss: Infinity, layers } };

    await useWasm();
    const heldOut = range(trained, count, Math.ceil((count - trained) / EARLY_STOPPING.maxRowsChecked));
    const stride = design.stopsEarly ? Math.ceil(steps / EARLY_STOPPING.checks) : STEPS_PER_CHECKPOINT;
    while (step < steps) {
      const arrivals = new Int32Array(new SharedArrayBuffer(4));
      const task = { ...run, id: design.id, from: step, to: Math.min(steps, step + stride), arrivals };
      const shares = range(threads).map(
        (thread) => this.pool?.run({ ...task, thread }, { name: 'steps' }) ?? runSteps(design, { ...task, thread }),
      );
      const loss = (await Promise.all(shares)).reduce((total, share) => total + share);
      if (!Number.isFinite(loss)) throw new Error(`training diverged between steps ${step} and ${task.to}`);
      step = task.to;
      // With nothing held out, the latest weights always count as the best.
      const score = design.stopsEarly ? batchLoss(design, layers, examples, heldOut) : 0;
      if (score <= best.loss) {
        best = { loss: score, layers: layers.map((layer) => ({ ...layer, values: layer.values.slice() })) };
      }
      await writeValue(path, { step, memory, best } satisfies Checkpoint);
      this.options.onProgress(`${design.id}: steps`, step, steps, `loss ${loss.toExponential(2)}`);
    }
    return best.layers;
  }
}
