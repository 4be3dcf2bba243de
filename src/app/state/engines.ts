/** The workers, and the back end on which each kind of job runs. */
import { ALL_KINDS, BACKEND_LABELS, type BackendChoice, type BackendName, type JobKind } from '../engine/backend-names';
import { Engine, type EngineHost } from '../engine/engine';
import { allOn, chooseRoutes, type Routes } from '../engine/routes';
import { wasmEngine } from '../engine/wasm-engine';
import { REFERENCE_SETTING, referenceMarket, timed, type Workloads, workloads } from '../engine/workloads';
import { dismiss, tell, warnLastingly } from './notices';
import { getState, setState } from './store';

/** Small enough for WASM to get through every kind in a second or two. */
const TRIAL = { quotes: 1000, starts: 128, paths: 16_384 };
const WARM_UP_QUOTES = 4000;
/** A back end that takes longer than this over one kind's trial has lost it. */
const TRIAL_DEADLINE_MS = 5000;

const hostFor = (kind: JobKind): EngineHost => ({
  backend: () => getState().routes[kind],
  onStarted: ({ software }) => software && setState({ isEmulated: true }),
  onGpuFailure(reason) {
    warnLastingly('backend', `${BACKEND_LABELS[getState().routes[kind]]} ${reason}. The work carries on with WASM.`);
    setState({ measuredGpu: undefined });
    setRoutes(allOn('wasm'));
  },
});

/** Marks, fits and prices. */
export const engine = new Engine({
  ...hostFor('fit'),
  onWorkerDied: () => tell('worker', 'The pricing engine stopped and is being restarted. No work was lost.'),
});

/** Long jobs have workers of their own, so that a drag never waits for one and cancelling can end it at once. */
export const engines: Record<JobKind, Engine> = {
  fit: engine,
  wide: new Engine(hostFor('wide')),
  paths: new Engine(hostFor('paths')),
  monteCarlo: new Engine(hostFor('monteCarlo')),
};

/** Checks each fit afterwards. */
export const checker = wasmEngine();

function setRoutes(routes: Routes): void {
  const before = getState().routes;
  setState({ routes });
  for (const kind of ALL_KINDS) if (routes[kind] !== before[kind]) engines[kind].restart();
}

/** Code that has run once runs twice as fast, so the user's first file is not the first of its size. */
export async function warmUp(): Promise<void> {
  if (getState().routes.fit !== 'wasm') return;
  const shownMarket = await referenceMarket(engine, WARM_UP_QUOTES);
  await engine.run('mark', shownMarket, {});
  await engine.run('fit', REFERENCE_SETTING.model, shownMarket, {});
}

/** Times real GPUs against WASM, in workers of their own. */
async function measureRoutes(gpus: readonly BackendName[], jobs: Workloads): Promise<Routes> {
  const rivals = new Map([...gpus, 'wasm' as const].map((name) => [name, new Engine({ backend: () => name })]));
  const time = async (kind: JobKind, backend: BackendName): Promise<number> => {
    const rival = rivals.get(backend)!;
    const deadline = backend === 'wasm' ? undefined : setTimeout(() => rival.stop(), TRIAL_DEADLINE_MS);
    const job = (): Promise<unknown> => jobs[kind](rival);
    return job()
      .then(() => timed(job, 5, 100))
      .finally(() => clearTimeout(deadline));
  };
  return chooseRoutes(gpus, time).finally(() => rivals.forEach((rival) => rival.stop()));
}

/**
 * Call it once the page is idle. It gives a real GPU the kinds of job that it is fastest at, unless the user has chosen
 * a back end, and compiles the shaders of each kind that runs on it.
 */
export async function tuneBackends(): Promise<void> {
  const { backendChoice } = getState();
  const gpus = backendChoice === 'wasm' ? [] : await checker.start().api.findGpus();
  if (!gpus.some((gpu) => backendChoice === 'auto' || backendChoice === gpu)) return;
  const jobs = workloads(await referenceMarket(checker, TRIAL.quotes), TRIAL.starts, TRIAL.paths);
  if (backendChoice === 'auto') {
    const routes = await measureRoutes(gpus, jobs);
    if (getState().backendChoice !== 'auto') return;
    setState({ measuredGpu: gpus[0] });
    setRoutes(routes);
  }
  for (const kind of ALL_KINDS) if (getState().routes[kind] !== 'wasm') await jobs[kind](engines[kind]);
}

export function chooseBackend(backendChoice: BackendChoice): void {
  dismiss('backend');
  setState({ backendChoice, measuredGpu: undefined, isEmulated: false });
  setRoutes(allOn(backendChoice === 'auto' ? 'wasm' : backendChoice));
  // A back end that is not available says so at once, and not at the next drag.
  engine.start();
  // Tuning only ever makes things quicker, so its failure is no news.
  tuneBackends().catch(() => {});
}
