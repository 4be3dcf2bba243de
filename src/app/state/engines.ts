/** The workers, and the back end on which each kind of job runs. */
import { BACKEND_LABELS, type BackendChoice, type BackendName, JOB_KINDS, type JobKind } from '../engine/backend-names';
import { Engine, type EngineHost } from '../engine/engine';
import { allOn, chooseRoutes, type Routes } from '../engine/routes';
import { REFERENCE_SETTING, referenceBoard, timed, type Workloads, workloads } from '../engine/workloads';
import { dismiss, tell, warnLastingly } from './notices';
import { getState, setState } from './store';
import { wasmEngine } from '../engine/wasm-engine';

/** Small enough for WASM to get through every kind in a second or two. */
const TRIAL = { quotes: 1000, starts: 128, paths: 16_384 };
const WARM_UP_QUOTES = 4000;
const TRIAL_DEADLINE_MS = 20_000;

const hostFor = (kind: JobKind): EngineHost => ({
  backend: () => getState().routes[kind],
  onStarted: ({ software }) => setState({ isEmulated: software }),
  onGpuFailure() {
    const name = BACKEND_LABELS[getState().routes[kind]];
    warnLastingly('backend', `${name} was lost or is not available. The work carries on with WASM.`);
    setRoutes(allOn('wasm'));
  },
});

/** Marks, fits and prices. */
export const engine = new Engine({
  backend: () => 'wasm',
  onWorkerDied: () => tell('worker', 'The pricing engine stopped and is being restarted. No work was lost.'),
});

/** Long jobs have workers of their own, so that a drag never waits for one and cancelling can end it at once. */
export const engines: Record<JobKind, Engine> = {
  wide: new Engine(hostFor('wide')),
  paths: new Engine(hostFor('paths')),
  monteCarlo: new Engine(hostFor('monteCarlo')),
};

/** Checks each fit afterwards. */
export const checker = wasmEngine();

function setRoutes(routes: Routes): void {
  const before = getState().routes;
  setState({ routes });
  for (const kind of JOB_KINDS) if (routes[kind] !== before[kind]) engines[kind].restart();
}

/** Code that has run once runs twice as fast, so the user's first file is not the first of its size. */
export async function warmUp(): Promise<void> {
  const board = await referenceBoard(engine, WARM_UP_QUOTES);
  await engine.run('mark', board, {});
  await engine.run('fit', REFERENCE_SETTING.model, board, {});
}

/** Times a real GPU against WASM, in workers of its own. */
async function measureRoutes(gpu: BackendName, jobs: Workloads): Promise<Routes> {
  const [onGpu, onWasm] = [gpu, 'wasm' as const].map((name) => new Engine({ backend: () => name }));
  const stop = (): void => [onGpu, onWasm].forEach((rival) => rival.stop());
  const deadline = setTimeout(stop, TRIAL_DEADLINE_MS);
  const routes = await chooseRoutes(gpu, async (kind, backend) => {
    const job = (): Promise<unknown> => jobs[kind](backend === gpu ? onGpu : onWasm);
    await job();
    return timed(job, 5, 100);
  });
  clearTimeout(deadline);
  stop();
  return routes;
}

/**
 * Call it once the page is idle. It gives a real GPU the kinds of job that it is faster at, unless the user has chosen
 * a back end, and compiles the shaders of each kind that runs on it.
 */
export async function tuneBackends(): Promise<void> {
  const { backendChoice } = getState();
  const gpu = backendChoice === 'wasm' ? undefined : await checker.run('findGpu');
  if (!gpu) return;
  const jobs = workloads(await referenceBoard(checker, TRIAL.quotes), TRIAL.starts, TRIAL.paths);
  if (backendChoice === 'auto') {
    const routes = await measureRoutes(gpu, jobs);
    if (getState().backendChoice !== 'auto') return;
    setState({ measuredGpu: gpu });
    setRoutes(routes);
  }
  for (const kind of JOB_KINDS) if (getState().routes[kind] !== 'wasm') await jobs[kind](engines[kind]);
}

export function chooseBackend(backendChoice: BackendChoice): void {
  dismiss('backend');
  setState({ backendChoice, measuredGpu: undefined });
  setRoutes(allOn(backendChoice === 'auto' ? 'wasm' : backendChoice));
  // Tuning only ever makes things quicker, so its failure is no news.
  tuneBackends().catch(() => {});
}
