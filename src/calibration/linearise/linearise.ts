/** The quotes' squared errors under the network, with exact derivatives, in one pass for all trials and expiries. */
import * as tf from '@tensorflow/tfjs-core';
import type { Network } from '../../network/network';
import { lineariseOnDevice } from './on-device';
import { lineariseOnHost } from './on-host';
import { Rows, type Piece } from './rows';

export type Linearise = (pieces: readonly Piece[]) => Promise<void>;

/**
 * Rows of the network's widest tensor in one pass. On the processor they should stay in cache. On a GPU they must stay
 * under the 128 MiB that every WebGPU device allows a buffer.
 */
const HOST_ROWS = 4096;
const DEVICE_ROWS = 200_000;
/** Each expiry counts for at least this many rows, since WebGPU batches at most 65,535 small products in a dispatch. */
const LEAST_COPIES = 4;

export function lineariser(network: Network): Linearise {
  return async (pieces) => {
    const isGpu = ['webgpu', 'webgl'].includes(tf.getBackend());
    const largest = pieces.reduce(
      (most, { trial, targets }) => Math.max(most, targets.length * Math.max(LEAST_COPIES, trial.x.length + 1)),
      1,
    );
    const batch = Math.max(1, Math.floor((isGpu ? DEVICE_ROWS : HOST_ROWS) / largest));
    for (let from = 0; from < pieces.length; from += batch) {
      const rows = new Rows(network.model, pieces.slice(from, from + batch));
      // A lone trial's Jacobian is small, and summing it here keeps the last steps of a fit in float64. The average
      // over jumps runs only here.
      const staysOnDevice = isGpu && pieces.length > 1 && rows.coordinates > 0 && !network.model.diffusion;
      await (staysOnDevice ? lineariseOnDevice : lineariseOnHost)(network, rows);
    }
  };
}

/** Lets fits that run side by side share their passes: each pass takes whatever they have asked for by then. */
export function shared(linearise: Linearise): Linearise {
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
