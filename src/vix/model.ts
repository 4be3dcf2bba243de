/** What a model says of the VIX. */
import { varianceBetween } from '../curves/curve';
import { logContractRate } from '../models/jumps/parameters';
import type { Precision, VixWindow } from '../models/laws/vix';
import type { Setting } from '../models/setting';
import { type Process, processOf } from '../paths/process';
import { type VixLaw, volUnder, WINDOW } from './law';

export const FINE = 'fine';

/** `start` and `end` are on the model's clock. */
export function windowOf({ curve, jumps }: Process, start: number, end: number): VixWindow {
  const length = end - start;
  const variance = (from: number, to: number): number => varianceBetween(curve, from, to);
  return { start, length, variance, fromJumps: length * logContractRate(jumps) };
}

/** At an expiry in calendar years. Throws an InputError if the model has no VIX. */
export const vixLaw = (process: Process, T: number, precision: Precision): VixLaw =>
  process.vix(windowOf(process, process.timeOf(T), process.timeOf(T + WINDOW)), precision);

export interface VixStrip {
  /** In calendar years. */
  readonly T: number;
  /** In points. */
  readonly strikes: Float64Array;
}

export interface VixSmile {
  readonly future: number;
  /** Against that future, in calendar time. A strike that the model's VIX can hardly reach has NaN. */
  readonly vols: Float64Array;
}

/** `timeOf` gives the years on the setting's clock. */
export function vixSmiles(setting: Setting, strips: readonly VixStrip[], timeOf?: Process['timeOf']): VixSmile[] {
  const process = processOf(setting, timeOf);
  return strips.map(({ T, strikes }) => {
    const law = vixLaw(process, T, 'quick');
    return { future: law.future, vols: strikes.map((strike) => volUnder(law, T, strike)) };
  });
}
