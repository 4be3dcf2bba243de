/**
 * TensorFlow.js takes a quarter of a second to load, and only simulations and wide jobs on a GPU need it. Each platform
 * says here how to start it, and whoever needs it asks.
 */
export interface TensorHost {
  start(): Promise<unknown>;
  /** Whether its back end is a GPU's, and running. */
  isGpu(): boolean;
}

let host: TensorHost = { start: async () => {}, isGpu: () => false };

export const tensorHost = (): TensorHost => host;

export function setTensorHost(next: TensorHost): void {
  host = next;
}
