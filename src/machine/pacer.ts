/** A worker hears a cancellation only between tasks, and WebAssembly's loops never end one. */
const PAUSE_EVERY_MS = 100;

/** Lets an abort arrive, and reports, a few times a second. */
export function pacer(signal: AbortSignal | undefined): (report?: () => void) => Promise<void> {
  let last = performance.now();
  return async (report) => {
    if (performance.now() - last > PAUSE_EVERY_MS) {
      report?.();
      await new Promise((resolve) => setTimeout(resolve));
      last = performance.now();
    }
    signal?.throwIfAborted();
  };
}
