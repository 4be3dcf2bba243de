/**
 * TensorFlow.js takes a quarter of a second to load, and only simulations and work on a GPU need it. Each platform
 * says here how to start it, and whoever needs it asks.
 */
export interface TensorHost {
  start(): Promise<unknown>;
  /** Whether its back end is a GPU's, and running. */
  isGpu(): boolean;
  /** Its device, if that back end is WebGPU. Paths run their own shader on it. */
  device?(): GPUDevice | undefined;
}

let host: TensorHost = { start: async () => {}, isGpu: () => false };

export const tensorHost = (): TensorHost => host;

export const gpuDevice = (): GPUDevice | undefined => host.device?.();

export function setTensorHost(next: TensorHost): void {
  host = next;
}
