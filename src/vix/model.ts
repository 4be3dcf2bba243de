/** What a model says of the VIX. */
import { varianceBetween } from '../curves/curve';
import { logContractRate } from '../models/jumps/parameters';
import type { Precision, VixWindow } from '../models/laws/vix';
import type { Network } from '../network/network';
import type { VixRequest } from '../network/vix-network';
import type { Setting } from '../models/setting';
import { type Process, processOf } from '../paths/process';
import { type VixLaw, volUnder, WINDOW } from './law';

export const FINE = 'fine';

/** `start` and `end` are on the model's clock. */
export function windowOf({ curve, jumps }: Pick<Process, 'curve' | 'jumps'>, start: number, end: number): VixWindow {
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

const smileOf = (law: VixLaw, { T, strikes }: VixStrip): VixSmile => ({
  future: law.future,
  vols: strikes.map((strike) => volUnder(law, T, strike)),
});

/** From the model itself, which for one on paths takes about a second an expiry. `timeOf` gives the years on the setting's clock. */
export function vixSmiles(setting: Setting, strips: readonly VixStrip[], timeOf?: Process['timeOf']): VixSmile[] {
  const process = processOf(setting, timeOf);
  return strips.map((strip) => smileOf(vixLaw(process, strip.T, 'quick'), strip));
}

/** From the model's VIX network where it has one that covers the window, and otherwise from the model itself. */
export async function quickLaws(
  { model, vix }: Network,
  requests: readonly VixRequest[],
  precision: Precision,
): Promise<VixLaw[]> {
  const isLearned = ({ window }: VixRequest): boolean => !!vix?.meaning.covers(window);
  const learned = (await vix?.laws(requests.filter(isLearned))) ?? [];
  const variances = new Map(
    Array.from(new Set(requests.map(({ params }) => params)), (params) => [params, model.variance(params)]),
  );
  let next = 0;
  return requests.map((request) =>
    isLearned(request) ? learned[next++] : variances.get(request.params)!.vix(request.window, precision),
  );
}

/** The same as `vixSmiles`, quickly enough to follow a drag under any model. */
export async function networkVixSmiles(
  network: Network,
  { params, curve }: Pick<Setting, 'params' | 'curve'>,
  strips: readonly VixStrip[],
  timeOf: Process['timeOf'] = (T) => T,
): Promise<VixSmile[]> {
  const process = processOf({ model: network.model.id, params, curve });
  const requests = strips.map(({ T }) => ({ params, window: windowOf(process, timeOf(T), timeOf(T + WINDOW)) }));
  return (await quickLaws(network, requests, 'quick')).map((law, i) => smileOf(law, strips[i]));
}
