/** Follows a source that holds the whole market and is looked at again and again: a file, a folder or an address. */
import { InputError } from '../errors';
import type { LiveOptions } from '../quotes/chain/written';
import { type Copy, CopyReader } from './copies';
import { sleep } from './sleep';
import type { Delivery } from './update';

export interface PolledSource {
  /** What the source holds now. It gives the very same object while that is unchanged, and throws an InputError if it fails. */
  look(): Promise<Copy>;
  readonly intervalMs: number;
  /** Whether it is someone else's server, which is asked less and less often while it fails. */
  readonly isRemote?: boolean;
}

/** A server's request to be left alone for a while. */
export class RateLimitError extends InputError {
  constructor(
    message: string,
    readonly waitMs: number,
  ) {
    super('rate-limit', message);
  }
}

/** A file is often caught while it is being written, which is no news unless it lasts. */
const GRACE_MS = 500;
const LONGEST_BACK_OFF_MS = 60_000;

function backOff(intervalMs: number, failures: number, error: InputError): number {
  const doubled = Math.min(intervalMs * 2 ** failures, LONGEST_BACK_OFF_MS);
  return Math.max(intervalMs, doubled, error instanceof RateLimitError ? error.waitMs : 0);
}

/**
 * Gives each change, each fault, and the last update again when a fault has passed without a change. It looks only when
 * it is asked for the next, so a slow reader gets the newest and nothing queues up.
 */
export async function* poll(
  source: PolledSource,
  options: LiveOptions,
  signal?: AbortSignal,
): AsyncGenerator<Delivery> {
  const reader = new CopyReader(options);
  let given: Delivery | undefined;
  let failures = 0;
  while (!signal?.aborted) {
    const began = Date.now();
    let waitMs = source.intervalMs;
    let delivery = given;
    try {
      delivery = await reader.read(await source.look());
      failures = 0;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures++;
      if (source.isRemote) {
        const retryMs = backOff(source.intervalMs, failures, error);
        waitMs = Date.now() - began + retryMs;
        delivery = { fault: error, retryMs };
      } else if (
        failures * waitMs >= GRACE_MS &&
        !(given && 'fault' in given && given.fault.message === error.message)
      ) {
        delivery = { fault: error };
      }
    }
    if (delivery && delivery !== given) yield (given = delivery);
    await sleep(began + waitMs - Date.now());
  }
}
