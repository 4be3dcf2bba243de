/** The worker's entry. It keeps nothing but networks, so a new worker can take over any job from a dead one. */
import { expose } from 'comlink';
import { type BackendName, GPU_FAILURE } from './backend-names';
import { type Backend, startBackend } from './backends';
import { CANCELLED, type JobName, Jobs } from './jobs';

const gpuFailure = (): Error =>
  Object.assign(new Error('This back end is not available, or its GPU was lost.'), { name: GPU_FAILURE });

let started: Promise<Backend>;
let jobs: Jobs;

const api = {
  /** Takes a lock for the worker's life. The page learns of its death, which fires no event, when the lock is freed. */
  holdLock: (name: string): Promise<void> =>
    new Promise((held) => void navigator.locks.request(name, () => new Promise(() => held()))),

  async start(name: BackendName, siteUrl: string, onLost: () => void): Promise<Omit<Backend, 'isLost' | 'trim'>> {
    started = startBackend(name, () => onLost()).catch((error) => {
      throw name === 'wasm' ? error : gpuFailure();
    });
    jobs = new Jobs(siteUrl);
    const { software, device } = await started;
    return { name, software, device };
  },

  async run(name: JobName, ...args: unknown[]): Promise<unknown> {
    try {
      const backend = await started;
      const result = await Reflect.apply(jobs[name], jobs, args);
      if (backend.isLost()) throw gpuFailure();
      backend.trim?.();
      return result;
    } catch (error) {
      const expected = error === CANCELLED || (error as Error).name === 'InputError';
      throw expected || (await started).name === 'wasm' ? error : gpuFailure();
    }
  },
};

export type WorkerApi = typeof api;
expose(api);
