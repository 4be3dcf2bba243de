import { proxy, type Remote, wrap } from 'comlink';
import { type BackendName, GPU_FAILURE } from './backend-names';
import type { JobName, JobResult, Jobs } from './jobs';
import type { WorkerApi } from './worker';

export interface EngineHost {
  /** Asked whenever a worker starts. */
  backend(): BackendName;
  onStarted?(backend: { software: boolean; device?: string }): void;
  /** The host should answer `wasm` from now on. The reason follows the back end's name, as in "was lost". */
  onGpuFailure?(reason: string): void;
  onWorkerDied?(): void;
}

/** The name of the error with which a job ends when its worker does. */
const INTERRUPTED = 'Interrupted';
const ATTEMPTS = 3;

/** Runs jobs in a worker, which it starts on demand. A job that loses its worker or its GPU runs again in a new one. */
export class Engine {
  private current?: { worker: Worker; api: Remote<WorkerApi> };
  private readonly waiting = new Set<(reason: Error) => void>();

  constructor(private readonly host: EngineHost) {}

  async run<Name extends JobName>(name: Name, ...args: Parameters<Jobs[Name]>): Promise<JobResult<Name>> {
    for (let attempt = 1; ; attempt++) {
      const { worker, api } = this.start();
      try {
        return (await this.untilEnded(api.run(name, ...args))) as JobResult<Name>;
      } catch (error) {
        const { name: kind, message } = error as Error;
        if (kind === GPU_FAILURE) this.fail(worker, () => this.host.onGpuFailure?.(message));
        if (attempt === ATTEMPTS || (kind !== GPU_FAILURE && kind !== INTERRUPTED)) throw error;
      }
    }
  }

  /** Starts the worker, unless it runs already. */
  start(): { worker: Worker; api: Remote<WorkerApi> } {
    if (this.current) return this.current;
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const api = wrap<WorkerApi>(worker);
    const died = (): void => this.fail(worker, this.host.onWorkerDied);
    const gpuFailed = (reason: string): void => this.fail(worker, () => this.host.onGpuFailure?.(reason));
    worker.addEventListener('error', died);
    if (navigator.locks) {
      const lock = crypto.randomUUID();
      void api.holdLock(lock).then(() => navigator.locks.request(lock, died));
    }
    api.start(this.host.backend(), document.baseURI, proxy(gpuFailed)).then(this.host.onStarted, (error: Error) => {
      if (error.name === GPU_FAILURE) gpuFailed(error.message);
      else died();
    });
    return (this.current = { worker, api });
  }

  /** Ends the worker. Its jobs run again in a new one, on the back end that the host then names. */
  restart(): void {
    this.end(Object.assign(new Error('The pricing engine could not be started.'), { name: INTERRUPTED }));
  }

  /** Ends the worker and aborts its jobs. */
  stop(): void {
    this.end(new DOMException('Stopped.', 'AbortError'));
  }

  private end(reason: Error): void {
    this.current?.worker.terminate();
    this.current = undefined;
    for (const reject of this.waiting) reject(reason);
    this.waiting.clear();
  }

  private fail(worker: Worker, report?: () => void): void {
    if (worker !== this.current?.worker) return;
    report?.();
    this.restart();
  }

  /** `Promise.race` against one long-lived promise would keep every result alive. */
  private untilEnded(job: Promise<unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      job.then(resolve, reject).finally(() => this.waiting.delete(reject));
    });
  }
}
