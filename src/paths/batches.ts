/** Walks many batches: in turn on the processor, or many at once on a GPU. */
import { gpuDevice } from '../math/tensor-host';
import type { Payoff } from './payoff';
import type { Process } from './process';
import { type Walk, walk } from './walk';

export const deviceFor = ({ jumps, needsWholeBatch }: Process): GPUDevice | undefined =>
  jumps || needsWholeBatch ? undefined : gpuDevice();

/** What `walk` gives for each, when it is asked for. */
export async function* walkEach(
  walks: readonly Walk[],
  payoffs: readonly Payoff[],
): AsyncGenerator<Float64Array[], void> {
  const device = walks.every(([{ process }]) => deviceFor(process)) && gpuDevice();
  if (device) yield* (await import('./device/walk-on-device')).walkOnDevice(device, walks, payoffs);
  else for (const [plan, draw] of walks) yield walk(plan, payoffs, draw);
}
