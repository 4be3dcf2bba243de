/** The worker that reads the book's files. A workbook's unpacking starts workers of its own, which the page itself may not. */
import { type Remote, wrap } from 'comlink';
import type { PositionReader } from './positions.worker';

let running: { worker: Worker; reader: Remote<PositionReader>; failure: Promise<never> } | undefined;

function start(): NonNullable<typeof running> {
  const worker = new Worker(new URL('./positions.worker.ts', import.meta.url), { type: 'module' });
  const failure = new Promise<never>((_, reject) =>
    worker.addEventListener('error', () => {
      stopReader();
      reject(new Error('The reader stopped. Reload the page and try again.'));
    }),
  );
  return { worker, reader: wrap(worker), failure };
}

export function askReader<Answer>(question: (reader: Remote<PositionReader>) => Promise<Answer>): Promise<Answer> {
  running ??= start();
  return Promise.race([question(running.reader), running.failure]);
}

/** Stops the work at once. Its promises then never settle. */
export function stopReader(): void {
  running?.worker.terminate();
  running = undefined;
}
