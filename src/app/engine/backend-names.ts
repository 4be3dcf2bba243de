export const BACKEND_LABELS = { webgpu: 'WebGPU', webgl: 'WebGL', wasm: 'WASM' } as const;
export type BackendName = keyof typeof BACKEND_LABELS;

export const BACKEND_CHOICES = ['auto', 'webgpu', 'webgl', 'wasm'] as const;
export type BackendChoice = (typeof BACKEND_CHOICES)[number];

/** The name of the error by which a worker says that its GPU back end cannot go on. Its message says why. */
export const GPU_FAILURE = 'GpuFailure';

/** The kinds of job, each of which has a back end of its own. */
export const JOB_KINDS = {
  fit: 'drags and fits',
  wide: 'searches, bands and history',
  paths: 'exotics',
  monteCarlo: 'Monte Carlo',
} as const;
export type JobKind = keyof typeof JOB_KINDS;
export const ALL_KINDS = Object.keys(JOB_KINDS) as JobKind[];
