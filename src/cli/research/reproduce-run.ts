import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '../../errors';
import { EXPERIMENTS } from '../../methods/experiments/experiments';
import { FULL, type Lab, QUICK, type ExperimentSize } from '../../methods/experiments/lab';
import { EXPERIMENT_TITLES, type ExperimentName } from '../../methods/experiments/names';
import { formatReport, REPORT_FORMAT } from '../../methods/report';
import { rounded } from '../../text-table';
import { formatNetworkFile } from '../../network/file';
import { weightsLoader } from '../../network/loader';
import { Perceptron } from '../../network/perceptron';
import { loadNetwork } from '../../node/load';
import { useWasm } from '../../node/wasm';
import type { Surface } from '../../market/surface';
import { writeWhole } from '../../node/files';
import { pack } from '../../training/design';
import { Trainer } from '../../training/train';
import { quotesInUse } from '../../timeline/snapshot';
import { snapshotsOf } from '../quotes/timelines';
import { progressPrinter } from '../progress';

export interface ReproduceFlags {
  quick?: boolean;
  work: string;
  out?: string;
  quotes?: string[];
}

const SEED = 11;

/** Networks of the full budget are kept in `networks`, and all else in `work`, so that a stopped run resumes. */
function labOnDisk(size: ExperimentSize, networks: string, work: string): Lab {
  const onProgress = progressPrinter();
  // With one thread the order of sums, and so the weights, do not depend on the number of cores.
  const trainer = new Trainer({ seed: SEED, threads: 1, folder: work, onProgress });
  const pathOf = (id: string): string => join(networks, `${id}.json`);
  const load = weightsLoader(
    (file) => new Perceptron(file),
    (id) => readFile(pathOf(id), 'utf8'),
    useWasm,
  );
  return {
    size,
    loadNetwork,
    onProgress,
    examples: async (source, purpose, shards) => pack(await trainer.shards(source, purpose, shards)),
    async network(design, budget) {
      if (budget) return new Perceptron(await trainer.train(design, { ...size, ...budget }));
      const path = pathOf(design.id);
      if (!existsSync(path)) await writeWhole(path, formatNetworkFile(await trainer.train(design, size)));
      return load(design.id);
    },
  };
}

async function readMarkets(name: string, files: readonly string[]): Promise<Surface[]> {
  if (name !== 'curves' && name !== 'times')
    throw new InputError('bad-option', '--quotes is for curves and times only');
  const read = await Promise.all(files.map((file) => snapshotsOf(file, {})));
  const [failure] = read.flatMap(({ failures }) => failures);
  if (failure) throw new InputError('no-quotes', `${failure.name}: ${failure.problem}`);
  return read.flatMap(({ snapshots }) => snapshots.map(quotesInUse));
}

export async function reproduce(choice: ExperimentName | 'all', flags: ReproduceFlags): Promise<void> {
  const { quick, work, quotes } = flags;
  // A quick run must not replace the shipped results.
  const out = flags.out ?? (quick ? join(work, 'quick') : 'public/methods');
  const markets = quotes && (await readMarkets(choice, quotes));
  const lab = { ...labOnDisk(quick ? QUICK : FULL, join(out, quick ? 'quick-networks' : 'networks'), work), markets };
  await useWasm();
  for (const name of choice === 'all' ? (Object.keys(EXPERIMENTS) as ExperimentName[]) : [choice]) {
    const report = await EXPERIMENTS[name](lab);
    console.log(`# ${EXPERIMENT_TITLES[name]}${quick ? ', at the quick size' : ''}\n\n${formatReport(report)}\n`);
    if (quotes) continue;
    const path = join(out, `${name}.json`);
    const result = { format: REPORT_FORMAT, size: lab.size.name, ...report };
    const text = JSON.stringify(result, (_, value) => (typeof value === 'number' ? rounded(value) : value));
    await writeWhole(path, `${text}\n`);
    console.error(`wrote ${path}`);
  }
}
