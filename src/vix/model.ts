/** What a model says of the VIX. */
import { pairs } from 'd3-array';
import { meanDecay } from '../curves/curve';
import { InputError } from '../errors';
import { logContractRate } from '../models/jumps/parameters';
import type { Setting } from '../models/setting';
import { type Process, processOf, stepVariance } from '../paths/process';
import { type VixLaw, volUnder, WINDOW } from './law';
import { lognormalLaw, type Quadrature, quadrature, type Window } from './lognormal';
import { squareRootLaw } from './square-root';

export interface Precision {
  readonly quadrature: Quadrature;
  readonly steps: number;
}

/** For values, and for smiles that must follow a drag. */
export const FINE: Precision = { quadrature: quadrature(48, 0.05, 15), steps: 96 };
const QUICK: Precision = { quadrature: quadrature(16, 0.2, 7), steps: 24 };

/** `start` and `end` are on the model's clock. */
export function windowOf(process: Process, start: number, end: number, { ends }: Quadrature): Window {
  const [length, { growth = 0, jumps }] = [end - start, process];
  const masses = pairs(
    ends.map((share) => start + share * length),
    (from, to) =>
      stepVariance(process, from, to) * (growth ? Math.exp(growth * to) * meanDecay(growth * (to - from)) : 1),
  );
  return { start, length, masses, fromJumps: length * logContractRate(jumps) };
}

/** At an expiry in calendar years. Throws an InputError if the model has no VIX. */
export function vixLaw(process: Process, T: number, { quadrature, steps }: Precision): VixLaw {
  if (process.elasticity) {
    throw new InputError(
      'no-value',
      'the VIX is infinite where the spot can reach zero, as it can under SABR with β below 1',
    );
  }
  const window = windowOf(process, process.timeOf(T), process.timeOf(T + WINDOW), quadrature);
  return process.law === 'lognormal'
    ? lognormalLaw(process.kernel, window, quadrature)
    : squareRootLaw(process, window, steps);
}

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
    const law = vixLaw(process, T, QUICK);
    return { future: law.future, vols: strikes.map((strike) => volUnder(law, T, strike)) };
  });
}
