import { InputError } from '../errors';
import type { Network } from '../network/network';
import type { Surface } from '../market/surface';
import { calibrate } from './calibrate';
import { sideBySide } from './side-by-side';
import type { CalibrationOptions, Fit } from './types';

export interface ManyOptions extends Omit<CalibrationOptions, 'onProgress'> {
  /** Called as each surface finishes, in no particular order. */
  readonly onResult?: (result: Fit | InputError, index: number) => void;
}

/**
 * Fits each surface by itself, sharing a GPU's passes among them. A surface that cannot be fitted gives its
 * InputError and does not stop the rest, and so does an InputError in a surface's place.
 * On a GPU each `elapsedMs` includes the time spent on the others meanwhile.
 */
export async function calibrateMany(
  network: Network,
  surfaces: readonly (Surface | InputError)[],
  { onResult, ...options }: ManyOptions = {},
): Promise<(Fit | InputError)[]> {
  return sideBySide(surfaces, async (surface, index) => {
    const fit = surface instanceof InputError ? Promise.reject(surface) : calibrate(network, surface, options);
    const result = await fit.catch((error: unknown) => {
      if (error instanceof InputError) return error;
      throw error;
    });
    onResult?.(result, index);
    return result;
  });
}
