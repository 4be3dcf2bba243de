/** The worker's entry. It keeps nothing but networks, so a new worker can take over any job from a dead one. */
import { expose } from 'comlink';
import { type BackendName, GPU_FAILURE } from './backend-names';
import { type Backend, BACKENDS, findGpus } from './backends';
import { type JobName, Jobs } from './jobs';

function throwGpuFailure(reason: string): never {
  throw Object.assign(new Error(reason), { name: GPU_FAILURE });
}

let started: Promise<Backend>;
let jobs: Jobs;

const api = {
  /** Takes a lock for the worker's life. The page learns of its death, which fires no event, when the lock is freed. */
  holdLock: (name: string): Promise<void> =>
    new Promise((held) => void navigator.locks.request(name, () => new Promise(() => held()))),

  findGpus,

  async start(
    name: BackendName,
    siteUrl: string,
    onFault: (reason: string) => void,
  ): Promise<Pick<Backend, 'software' | 'device'>> {
    started = BACKENDS[name]((reason) => onFault(reason)).catch(() => throwGpuFailure('is not available'));
    jobs = new Jobs(siteUrl);
    const { software, device } = await started;
    return { software, device };
  },

  /** A job's own error passes through as it is. The GPU is blamed only if it says so itself, and then no result stands. */
  async run(name: JobName, ...args: unknown[]): Promise<unknown> {
    const backend = await started;
    try {
      return await Reflect.apply(jobs[name], jobs, args);
    } finally {
      const fault = await backend.fault();
      if (fault) throwGpuFailure(fault);
      backend.trim?.();
    }
  },
};

export type WorkerApi = typeof api;
expose(api);
