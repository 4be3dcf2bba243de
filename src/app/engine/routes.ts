import { ALL_KINDS, type BackendName, type JobKind } from './backend-names';

/** The back end that runs each kind of job. */
export type Routes = Readonly<Record<JobKind, BackendName>>;

/** WebGL has no compute shaders, which the paths of exotics need. */
export const allOn = (backend: BackendName): Routes => ({
  fit: backend,
  wide: backend,
  paths: backend === 'webgl' ? 'wasm' : backend,
  monteCarlo: backend,
});

/** A GPU must be clearly faster than WASM, since a short measurement is noisy. */
const MARGIN = 1.25;

/** The fastest back end for each kind of job. `time` gives a job's warm time, and rejects if the back end fails. */
export async function chooseRoutes(
  gpus: readonly BackendName[],
  time: (kind: JobKind, backend: BackendName) => Promise<number>,
): Promise<Routes> {
  const routes = { ...allOn('wasm') };
  for (const kind of ALL_KINDS) {
    let best = (await time(kind, 'wasm')) / MARGIN;
    for (const gpu of gpus.filter((gpu) => allOn(gpu)[kind] === gpu)) {
      const own = await time(kind, gpu).catch(() => Infinity);
      if (own < best) routes[kind] = gpu;
      best = Math.min(best, own);
    }
  }
  return routes;
}
