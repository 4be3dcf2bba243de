/** The sources that the page can follow. Each is asked for its newest when the page is ready, so nothing queues up. */
import { sleep } from '../../live/sleep';
import { FEED_PATH, readFeed } from '../../live/wire';
import type { QuoteOptions } from '../../quotes/options';
import { wasmEngine } from '../engine/wasm-engine';
import { TICKS_A_SECOND } from './demo';
import type { LiveJobs, News } from './jobs';

/** It waits until there is news. */
export type NextNews = () => Promise<News>;

type Run = <Name extends keyof LiveJobs>(name: Name, ...args: Parameters<LiveJobs[Name]>) => ReturnType<LiveJobs[Name]>;

/** A worker that ends with the session. */
export function liveWorker(signal: AbortSignal): Run {
  const engine = wasmEngine();
  signal.addEventListener('abort', () => engine.stop());
  return ((name, ...args) => {
    signal.throwIfAborted();
    return engine.run('live', name, ...args);
  }) as Run;
}

export function demoSource(signal: AbortSignal): NextNews {
  const run = liveWorker(signal);
  let due = 0;
  return async () => {
    await sleep(due - performance.now());
    due = performance.now() + 1000 / TICKS_A_SECOND;
    return run('nextTick');
  };
}

export function fileSource(handle: FileSystemFileHandle, options: QuoteOptions, signal: AbortSignal): NextNews {
  const run = liveWorker(signal);
  return () => run('nextFromFile', handle, options);
}

const RETRY_MS = 2000;

/** The source of the `smilefit serve --watch` that the page came from. */
export function serverSource(signal: AbortSignal): NextNews {
  let version = '';
  let hasFailed = false;
  return async () => {
    if (hasFailed) await sleep(RETRY_MS);
    try {
      const response = await fetch(`${FEED_PATH}?after=${version}`, { signal });
      const state = readFeed(await response.text());
      version = state.version;
      hasFailed = false;
      return state;
    } catch {
      version = '';
      hasFailed = true;
      return { fault: 'The server gives no quotes. It must be running as “smilefit serve --watch SOURCE”.' };
    }
  };
}
