export const BACKEND_LABELS = { webgpu: 'WebGPU', webgl: 'WebGL', wasm: 'WASM' } as const;
export type BackendName = keyof typeof BACKEND_LABELS;

export const BACKEND_CHOICES = ['auto', 'webgpu', 'webgl', 'wasm'] as const;
export type BackendChoice = (typeof BACKEND_CHOICES)[number];

/** The name of the error by which a worker says that its GPU back end cannot go on. */
export const GPU_FAILURE = 'GpuFailure';

/** The jobs that may gain from a GPU. `wide` is a wide search, error bands or a history, and `paths` a book's exotics. All else runs on WASM. */
export const JOB_KINDS = ['wide', 'paths', 'monteCarlo'] as const;
export type JobKind = (typeof JOB_KINDS)[number];
