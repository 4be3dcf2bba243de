import { quoteCount } from '../../market/surface';
import { BACKEND_LABELS, type BackendName } from '../engine/backend-names';
import { Engine } from '../engine/engine';
import { allOn } from '../engine/routes';
import { REFERENCE_SETTING, referenceMarket, timed, WIDE_STARTS, workloads } from '../engine/workloads';
import { messageOf } from '../state/notices';
import type { ShownMarket } from '../workspace/shown-market';

const PATHS = 131_072;
const RUNS = 21;
const BUDGET_MS = 1000;

export const JOB_LABELS = {
  price: 'Price every quote',
  fit: 'Default fit',
  localVol: 'Local vol at every quote',
  wide: `Search from ${WIDE_STARTS} starts`,
  bands: 'Bootstrap of 200 refits',
  paths: 'A no-touch on 131,072 paths of local-stochastic vol',
  monteCarlo: 'Monte Carlo, 131,072 paths of one expiry',
};
export type BenchmarkJob = keyof typeof JOB_LABELS;

export interface Plan {
  readonly sizes: readonly number[];
  readonly jobs: readonly BenchmarkJob[];
}

export interface Timing {
  readonly backend: string;
  readonly job: string;
  readonly quotes?: number;
  /** The first run compiles shaders and warms the JIT. */
  readonly firstMs?: number;
  readonly medianMs?: number;
  readonly rmseBp?: number;
  readonly error?: string;
}

function jobsOn(shownMarket: ShownMarket): Record<BenchmarkJob, (engine: Engine) => Promise<unknown>> {
  const jobs = workloads(shownMarket, WIDE_STARTS, PATHS);
  let fitted: ReturnType<typeof jobs.fit> | undefined;
  return {
    ...jobs,
    localVol: (engine) => engine.run('localVols', REFERENCE_SETTING, shownMarket.slices),
    bands: async (engine) => engine.run('bands', shownMarket, await (fitted ??= jobs.fit(engine)), [], {}),
  };
}

const rounded = (value: number): number => +value.toPrecision(3);

export async function* measure(name: BackendName, { sizes, jobs }: Plan, signal: AbortSignal): AsyncGenerator<Timing> {
  let backend: string = BACKEND_LABELS[name];
  let fault: string | undefined;
  const engine = new Engine({
    backend: () => name,
    onStarted: ({ device }) => (backend = BACKEND_LABELS[name] + (device ? ` (${device})` : '')),
    onGpuFailure: (reason) => (fault = `${BACKEND_LABELS[name]} ${reason}`),
  });
  signal.addEventListener('abort', () => engine.stop());
  try {
    for (const size of sizes) {
      const shownMarket = await referenceMarket(engine, size);
      const runners = jobsOn(shownMarket);
      // Paths cost the same whatever the quotes.
      for (const job of jobs.filter((job) => !['paths', 'monteCarlo'].includes(job) || size === sizes[0])) {
        if (job === 'paths' && allOn(name).paths !== name) {
          yield { backend, job: JOB_LABELS[job], error: 'it needs compute shaders, so the app runs it on WASM' };
          continue;
        }
        const run = (): Promise<unknown> => runners[job](engine);
        let result: { rmse?: number } = {};
        const firstMs = rounded(await timed(async () => (result = (await run()) as object), 1, BUDGET_MS));
        const medianMs = rounded(await timed(run, RUNS, BUDGET_MS));
        const rmseBp = result.rmse && +(1e4 * result.rmse).toFixed(3);
        yield { backend, job: JOB_LABELS[job], quotes: quoteCount(shownMarket), firstMs, medianMs, rmseBp };
      }
    }
  } catch (error) {
    if (!signal.aborted) yield { backend, job: 'Stopped', error: fault ?? messageOf(error) };
  } finally {
    engine.stop();
  }
}
