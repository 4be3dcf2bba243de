/** Standard input as a live source: a table that keeps coming, in which an empty line ends a batch. */
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { setImmediate } from 'node:timers/promises';
import { InputError, orInputError } from '../../errors';
import { RunningTable } from '../../live/running-table';
import type { Delivery } from '../../live/update';
import type { LiveOptions } from '../../quotes/chain/written';
import { MAX_BYTES } from '../../quotes/limits';

export const STANDARD_INPUT = 'standard input';

interface Batch {
  readonly text: string;
  readonly receivedAt: number;
}

/** The batches that have arrived and have not been taken yet. */
class Arrivals extends EventEmitter {
  readonly waiting: Batch[] = [];
  hasEnded = false;
  #lines: string[] = [];
  #size = 0;

  constructor() {
    super();
    createInterface({ input: process.stdin, crlfDelay: Infinity })
      .on('line', (line) => (line.trim() ? this.#addLine(line) : this.#endBatch('\n')))
      .on('close', () => {
        this.hasEnded = true;
        // The last line may have been cut short, which the reader looks for where a text has no line end.
        this.#endBatch('');
      });
  }

  #addLine(line: string): void {
    // A batch past the limit will be refused, so the rest of it need not be held.
    if (this.#size <= MAX_BYTES) this.#lines.push(line);
    this.#size += line.length + 1;
  }

  #endBatch(lineEnd: string): void {
    if (this.#lines.length > 0) this.waiting.push({ text: this.#lines.join('\n') + lineEnd, receivedAt: Date.now() });
    this.#lines = [];
    this.#size = 0;
    this.emit('change');
  }
}

/**
 * Gives one delivery for each batch. Once a batch has waited for `maxLagMs`, all that are waiting are taken together, and
 * each of them gets the same update.
 */
export async function* batches(options: LiveOptions, maxLagMs: number): AsyncGenerator<Delivery> {
  const table = new RunningTable(STANDARD_INPUT, options);
  const arrivals = new Arrivals();
  const { waiting } = arrivals;
  // The first answer is a cold start, and waiting for it does not count.
  let warmSince: number | undefined;
  while (waiting.length > 0 || !arrivals.hasEnded) {
    if (waiting.length === 0) {
      await once(arrivals, 'change');
      continue;
    }
    const lag = Date.now() - Math.max(waiting[0].receivedAt, warmSince ?? Date.now());
    const faults = waiting
      .splice(0, lag >= maxLagMs ? waiting.length : 1)
      .map(({ text, receivedAt }) => orInputError(() => table.add(text, receivedAt)));
    const update = faults.includes(undefined) ? orInputError(() => table.read()) : undefined;
    for (const fault of faults) {
      const outcome = fault ?? update!;
      yield outcome instanceof InputError ? { fault: outcome } : outcome;
    }
    warmSince ??= Date.now();
    // This lets in what has arrived meanwhile.
    await setImmediate();
  }
}
