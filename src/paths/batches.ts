/** Walks many batches: in turn on the processor, or many at once on a GPU. */
import { gpuDevice } from '../math/tensor-host';
import type { Process } from './process';
import { type Walk, walk } from './walk';

export const deviceFor = ({ jumps, needsWholeBatch }: Process): GPUDevice | undefined =>
  jumps || needsWholeBatch ? undefined : gpuDevice();

/** What `walk` gives for each, when it is asked for. */
export async function* walkEach(walks: readonly Walk[]): AsyncGenerator<Float64Array[], void> {
  const device = walks.every(({ plan }) => deviceFor(plan.process)) && gpuDevice();
  if (device) yield* (await import('./device/walk-on-device')).walkOnDevice(device, walks);
  else for (const each of walks) yield walk(each);
}
