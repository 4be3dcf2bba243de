import { proxy, type Remote, wrap } from 'comlink';
import type { QuoteOptions } from '../../quotes/options';
import { loadMappings } from './mappings';
import type { Preview } from './preview';
import type { FileSnapshots, Source } from './snapshots';
import type { Reader } from './reader.worker';

function startReader(): { worker: Worker; reader: Remote<Reader>; failure: Promise<Preview> } {
  const worker = new Worker(new URL('./reader.worker.ts', import.meta.url), { type: 'module' });
  const problem = { message: 'The reader stopped. Reload the page and try again.', choices: [] };
  const failure = new Promise<Preview>((resolve) =>
    worker.addEventListener('error', () => resolve({ options: {}, problem })),
  );
  return { worker, reader: wrap(worker), failure };
}

const spares: ReturnType<typeof startReader>[] = [];

/** Starts the first file's worker ahead of time, and lets it practise on a made-up chain. */
export function prepareReader(): void {
  const spare = startReader();
  void spare.reader.practise().then(() => spares.push(spare));
}

/** One file in a worker of its own. Closing it stops the work at once, and its promises then never settle. */
export class OpenFile {
  private readonly own = spares.pop() ?? startReader();

  constructor(readonly file: File) {}

  get name(): string {
    return this.file.name;
  }

  /** Without options, the columns are read as the user last set them for this header. */
  read(onProgress: (share: number) => void, options?: QuoteOptions): Promise<Preview> {
    return Promise.race([
      this.own.reader.open(this.file, loadMappings(), proxy(onProgress), options),
      this.own.failure,
    ]);
  }

  revise(options: QuoteOptions): Promise<Preview> {
    return Promise.race([this.own.reader.revise(options), this.own.failure]);
  }

  readAll(
    options: QuoteOptions,
    corrected: readonly Source[],
    onProgress: (share: number) => void,
  ): Promise<FileSnapshots> {
    return this.own.reader.readAll(options, corrected, proxy(onProgress));
  }

  close(): void {
    this.own.worker.terminate();
  }
}
