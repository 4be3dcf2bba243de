/** Swaps on the variance that the log spot realises, watched continuously. */
import erfcx from '@stdlib/math-base-special-erfcx';
import { range, sum } from 'd3-array';
import { meanDecay, totalVariance } from '../curves/curve';
import { Complex } from '../math/complex';
import { modelById } from '../models/registry';
import { type Process, processOf } from '../paths/process';
import { varianceSwap as logContract } from '../surface/variance-swap';
import { EXPIRY } from './fields';
import { type Basis, defineProduct, type Product } from './product';

interface Swap {
  readonly T: number;
  /** A vol. The default is 0. */
  readonly strike?: number;
  /** For a swap that is running: when it began, and the vol realised since. */
  readonly start?: number;
  readonly realised?: number;
}

/** The swap's variance a year, given the total that is still to come. */
const annual = ({ T, start = 0, realised = 0 }: Swap, toCome: number): number =>
  (toCome - start * realised * realised) / (T - start);

function swap(pay: (variance: number, strike: number) => number): Pick<Product<Swap>, 'fields' | 'faultOf' | 'payoff'> {
  return {
    fields: {
      strike: { holds: 'number', label: 'Strike, as a vol', isOptional: true },
      T: EXPIRY,
      start: { holds: 'time', label: 'Running since', isOptional: true },
      realised: { holds: 'number', label: 'Vol realised so far', isOptional: true },
    },
    faultOf({ start = 0, realised, strike = 0 }) {
      if (start > 0) return ['start', 'it must not lie ahead'];
      if (start < 0 && realised === undefined) return ['realised', 'a running swap needs the vol realised so far'];
      const vols = { strike, realised: realised ?? 0 };
      const odd = (['strike', 'realised'] as const).find((name) => vols[name] < 0 || vols[name] >= 5);
      return odd && [odd, 'it must be a vol below 500%, such as 0.2 or 20%'];
    },
    payoff: (terms) => ({
      times: [terms.T],
      readsVariance: true,
      pay: ({ variance }) => pay(annual(terms, variance), terms.strike ?? 0),
    }),
  };
}

/** The number of jumps a year and their mean size, each way. */
const sidesOf = ({ jumps }: Process): [rate: number, size: number][] =>
  jumps
    ? [
        [jumps.downRate, jumps.downSize],
        [jumps.upRate, jumps.upSize],
      ]
    : [];

/** It is infinite where the spot can reach zero, as it can when its vol rises without bound on the way down. */
function meanVariance(process: Process, T: number): number {
  const { curve, growth = 0, elasticity = 0 } = process;
  if (elasticity < 0) return Infinity;
  const fromJumps = sum(sidesOf(process), ([rate, size]) => 2 * rate * T * size * size);
  return totalVariance(curve, T) * meanDecay(-growth * T) + fromJumps;
}

export const varianceSwap = defineProduct<Swap>({
  kind: 'variance-swap',
  label: 'Variance swap',
  pays: 'The realised variance a year, less the square of the strike.',
  ...swap((variance, strike) => variance - strike * strike),
  async closedForm(terms, { setting, surface, timeOf }) {
    const T = timeOf(terms.T);
    const total = surface ? logContract((await surface.smiles([T]))[0]) : meanVariance(processOf(setting), T);
    return total >= 0 ? annual(terms, total) - (terms.strike ?? 0) ** 2 : undefined;
  },
});

/** ln E[e^(−sX)] for the realised variance X. With no correlation, E[Sᵖ] is that at s = (p − p²) / 2. */
function logLaplace(
  { model: id, params, curve }: Basis['setting'],
  process: Process,
  T: number,
): (s: number) => number {
  const model = modelById(id);
  const cumulant = (model.diffusion ?? model).cumulant!({ ...params, rho: 0 }, curve)(T, 0);
  const out = new Complex();
  return (s) => {
    const root = Math.sqrt(Math.abs(1 / 4 - 2 * s));
    if (s < 1 / 8) cumulant((2 * s) / (1 / 2 + root), 0, out);
    else cumulant(1 / 2, root, out);
    const fromJumps = sum(sidesOf(process), ([rate, size]) => {
      const x = 1 / (2 * size * Math.sqrt(s));
      return size > 0 ? rate * T * (Math.sqrt(Math.PI) * x * erfcx(x) - 1) : 0;
    });
    return out.re + fromJumps;
  };
}

/** The trapezoid rule's step in ln s, and its reach either side of 1 / E[X]. */
const [STEP, REACH] = [0.5, 12];

export const volSwap = defineProduct<Swap>({
  kind: 'vol-swap',
  label: 'Vol swap',
  pays: 'The realised vol, less the strike.',
  ...swap((variance, strike) => Math.sqrt(variance) - strike),
  // E[√Y] is ∫ (1 − E[e^(−sY)]) s^(−3/2) ds / 2√π. Only its gap to the root of the mean is integrated, which falls fast at both ends.
  closedForm(terms, { setting, surface, timeOf }) {
    const [process, T] = [processOf(setting), timeOf(terms.T)];
    const mean = annual(terms, meanVariance(process, T));
    if (surface || !modelById(setting.model).cumulant) return !surface && mean === Infinity ? mean : undefined;
    const [past, weight] = [annual(terms, 0), annual(terms, 1) - annual(terms, 0)];
    const transform = logLaplace(setting, process, T);
    const gaps = range(-REACH, REACH, STEP).map((x) => {
      const s = Math.exp(x) / mean;
      return (Math.exp(transform(s * weight) - s * past) - Math.exp(-s * mean)) / Math.sqrt(s);
    });
    if (gaps.some(Number.isNaN)) return undefined;
    return Math.sqrt(mean) - (STEP * sum(gaps)) / (2 * Math.sqrt(Math.PI)) - (terms.strike ?? 0);
  },
});
