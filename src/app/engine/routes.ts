import { type BackendName, JOB_KINDS, type JobKind } from './backend-names';

/** The back end that runs each kind of job. */
export type Routes = Readonly<Record<JobKind, BackendName>>;

/** WebGL has no compute shaders, which wide jobs and paths need. */
export const allOn = (backend: BackendName): Routes => ({
  wide: backend === 'webgl' ? 'wasm' : backend,
  paths: backend === 'webgl' ? 'wasm' : backend,
  monteCarlo: backend,
});

/** A GPU must be clearly faster, since a short measurement is noisy. */
const MARGIN = 1.25;

/** `time` gives a job's warm time. Once it fails, the kinds that are left stay on WASM. */
export async function chooseRoutes(
  gpu: BackendName,
  time: (kind: JobKind, backend: BackendName) => Promise<number>,
): Promise<Routes> {
  const routes = { ...allOn('wasm') };
  try {
    for (const kind of JOB_KINDS.filter((kind) => allOn(gpu)[kind] === gpu))
      if (MARGIN * (await time(kind, gpu)) < (await time(kind, 'wasm'))) routes[kind] = gpu;
  } catch {
    // A GPU that fails or runs out of time is not faster.
  }
  return routes;
}
