import { availableParallelism } from 'node:os';
import { InvalidArgumentError, type Command } from 'commander';
import { range } from 'd3-array';
import { writeWhole } from '../../node/files';
import { wholeNumber } from '../arguments';
import { progressPrinter } from '../progress';

interface Flags {
  seed: number;
  threads: number;
  work: string;
  out?: string;
  part?: [number, number];
  shards?: number;
  testShards?: number;
  steps?: number;
  hidden?: number[];
}

function parsePart(text: string): [number, number] {
  const [part, parts] = text.split('/').map(wholeNumber(1));
  if (part <= parts) return [part - 1, parts];
  throw new InvalidArgumentError('Write it as I/N, with I from 1 to N.');
}

async function train(model: string, { seed, threads, work, out, part, ...sizes }: Flags): Promise<void> {
  const [{ Trainer }, { recipeFor }, { formatNetworkFile }] = await Promise.all([
    import('../../training/train'),
    import('../../training/recipes'),
    import('../../network/file'),
  ]);
  const recipe = { ...recipeFor(model), ...sizes };
  const trainer = new Trainer({ seed, threads, folder: work, onProgress: progressPrinter() });
  try {
    const [job, jobs] = part ?? [0, 1];
    await trainer.makeShards(recipe.source, 'test', range(job, recipe.testShards, jobs));
    await trainer.makeShards(recipe.source, 'train', range(job, recipe.shards, jobs));
    if (part) return;
    const file = await trainer.train(recipe, recipe);
    const tests = await trainer.shards(recipe.source, 'test', recipe.testShards);
    const errors = await recipe.measure(file, tests.flat());
    const path = out ?? `public/networks/${model}.json`;
    await writeWhole(path, formatNetworkFile({ ...file, errors }));
    const bp = (error: number): string => (1e4 * error).toFixed(2);
    for (const { label, rmse, median, p99, worst } of errors) {
      console.log(`${label}: RMSE ${bp(rmse)} bp, median ${bp(median)}, 99% ${bp(p99)}, worst ${bp(worst)}`);
    }
    console.error(`wrote ${path}`);
  } finally {
    await trainer.close();
  }
}

export function addTrainCommand(program: Command): void {
  program
    .command('train')
    .description('make the data for a model’s network, train it and write its weights; run it again to resume')
    .argument('[model]', 'the model, or pdv-vix for the path-dependent model’s VIX', 'rheston')
    .option('--seed <n>', 'seeds the data, the initial weights and the batches', wholeNumber(0), 1)
    .option('--threads <n>', 'threads to use', wholeNumber(1, 256), availableParallelism())
    .option('--work <folder>', 'where shards and checkpoints are kept', '.training')
    .option('--out <file>', 'the weights file (default: public/networks/MODEL.json)')
    .option('--part <i/n>', 'only make the data, as job I of N', parsePart)
    .option('--shards <n>', 'shards to train on (default: the model’s recipe)', wholeNumber(1))
    .option('--test-shards <n>', 'shards to measure the error on (default: the model’s recipe)', wholeNumber(1))
    .option('--steps <n>', 'optimiser steps (default: the model’s recipe)', wholeNumber(1))
    .option('--hidden <widths>', 'hidden layers, as 96,96,96 (default: the model’s recipe)', (text) =>
      text.split(',').map(wholeNumber(1, 1024)),
    )
    .addHelpText('after', '\nExample:\n  smilefit train rheston')
    .action(train);
}
