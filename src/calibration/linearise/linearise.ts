/** The quotes' squared errors under the network, with their derivatives, for a batch of trials. */
import { sum } from 'd3-array';
import { gpuDevice } from '../../math/tensor-host';
import type { Network } from '../../network/network';
import { HostLineariser } from './on-host';
import { MOST_FOR_GPU, type Piece } from './piece';

export type Linearise = (pieces: readonly Piece[]) => Promise<void> | void;

/** With fewer expiries than this in all, the processor is done before a GPU could answer. */
const LEAST_FOR_GPU = 256;

const suitsGpu = ({ trial: { x }, targets }: Piece): boolean =>
  x.length > 0 && x.length <= MOST_FOR_GPU.coordinates && targets.length <= MOST_FOR_GPU.expiries;

const hosts = new WeakMap<Network, HostLineariser>();

export function lineariser(network: Network): Linearise {
  if (!hosts.has(network)) hosts.set(network, new HostLineariser(network));
  return (pieces) => {
    const device = gpuDevice();
    // The average over jumps runs only on the processor.
    const isForGpu =
      device &&
      !network.model.diffusion &&
      pieces.every(suitsGpu) &&
      sum(pieces, ({ targets }) => targets.length) >= LEAST_FOR_GPU;
    if (!isForGpu) return hosts.get(network)!.add(pieces);
    return import('./on-device').then(({ descendOnDevice }) => descendOnDevice(device, network, pieces));
  };
}

/** Lets fits that run side by side share their passes: each pass takes whatever they have asked for by then. */
export function shared(linearise: Linearise): Linearise {
  // The processor gains nothing by it.
  if (!gpuDevice()) return linearise;
  let next: { pieces: Piece[]; done: Promise<void> } | undefined;
  let running: Promise<unknown> = Promise.resolve();
  const schedule = (): NonNullable<typeof next> => {
    const pieces: Piece[] = [];
    // A timer fires only after every fit has run on to its next request.
    const done = running
      .then(() => new Promise((resolve) => setTimeout(resolve)))
      .then(() => {
        next = undefined;
        return linearise(pieces);
      });
    running = done.catch(() => undefined);
    return { pieces, done };
  };
  return (pieces) => {
    next ??= schedule();
    next.pieces.push(...pieces);
    return next.done;
  };
}

/** Fits in flight on a GPU. More would hold more memory and gain nothing. */
const SIDE_BY_SIDE = 256;

/** Runs a fit for each item: on a GPU many at once, which lets them share its passes, and else one after another. */
export async function sideBySide<Item, Result>(
  items: readonly Item[],
  fit: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const [results, queue] = [new Array<Result>(items.length), items.entries()];
  const lane = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await fit(item, index);
  };
  await Promise.all(Array.from({ length: gpuDevice() ? SIDE_BY_SIDE : 1 }, lane));
  return results;
}
