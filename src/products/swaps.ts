/** Swaps on the variance that the log spot realises, watched continuously or from fixing to fixing. */
import erfcx from '@stdlib/math-base-special-erfcx';
import { range, sum } from 'd3-array';
import { meanDecay, totalVariance } from '../curves/curve';
import { Complex } from '../math/complex';
import { logContractRate, varianceRate } from '../models/jumps/parameters';
import { modelById } from '../models/registry';
import type { Setting } from '../models/setting';
import type { Paths } from '../paths/payoff';
import { type Process, processOf } from '../paths/process';
import { logContracts } from './log-contract';
import { EXPIRING, type Expiring } from './fields';
import type { Product, State, WholePayoff, Wording } from './product';
import { processIn } from './world';

export interface Swap extends Expiring {
  /** A vol. The default is 0. */
  readonly strike?: number;
  /** When the variance begins to count. The default is now. */
  readonly start?: number;
  /** The fixings after the start. Without them the spot is watched continuously, and in the past from close to close. */
  readonly times?: readonly number[];
  /** The highest vol that counts. */
  readonly cap?: number;
  /** The vol realised since the start, where it is given by hand. */
  readonly realised?: number;
}

/** The swap's variance a year, given the total that is still to come. */
const annual = ({ T, start = 0 }: Swap, { realised }: State, toCome: number): number =>
  (toCome + (realised?.variance ?? 0)) / (T - start);

/** Adds each path's squared log returns from one column to the next. */
function addSquaredReturns(spots: Paths['spots'], sums: Float64Array): void {
  for (let period = 1; period < spots.length; period++) {
    const starts = spots[period - 1];
    const ends = spots[period];
    for (let i = 0; i < sums.length; i++) sums[i] += Math.log(ends[i] / starts[i]) ** 2;
  }
}

function swapPayoff({ T, start = 0, times, cap = Infinity }: Swap, pay: (variance: number) => number): WholePayoff {
  const fixings = times && [start, ...times.filter((time) => time > start)];
  return {
    times: fixings ?? (start > 0 ? [start, T] : [T]),
    varianceFrom: fixings ? undefined : start,
    pay({ spots, discounts, variances }, payments) {
      if (fixings) addSquaredReturns(spots, payments);
      else payments.set(variances);
      const discount = discounts.at(-1)!;
      for (let i = 0; i < payments.length; i++) {
        payments[i] = discount * pay(Math.min(cap * cap, payments[i] / (T - start)));
      }
    },
  };
}

function realisedInWords({ T, start = 0, times }: Swap, say: Wording): string {
  return `a year realised from ${say.date(start)} ${times ? `over the returns to ${say.dates(times)}` : `to ${say.date(T)}`}`;
}

const SWAP: Pick<Product<Swap & { kind: string }>, 'family' | 'fields' | 'faultOf'> = {
  family: 'exotic',
  fields: {
    strike: { holds: 'number', label: 'Strike, as a vol', isOptional: true },
    ...EXPIRING,
    start: { holds: 'time', label: 'Start', isOptional: true },
    cap: { holds: 'number', label: 'Cap, as a vol', isOptional: true },
    times: { holds: 'times', label: 'Fixings', isOptional: true },
    realised: { holds: 'number', label: 'Vol realised so far', isOptional: true },
  },
  faultOf(terms) {
    const { T, start = Math.min(0, T), times, strike = 0, cap, realised } = terms;
    const odd = (['strike', 'cap', 'realised'] as const).find((name) => terms[name]! < 0 || terms[name]! >= 5);
    if (odd) return [odd, 'it must be a vol below 500%, such as 0.2 or 20%'];
    if (cap! <= strike) return ['cap', 'it must be a vol above the strike'];
    // Term sheets also give a cap as a multiple of the strike, which is mostly 2.5.
    if (cap! >= 2 && cap! > 5 * strike && strike > 0) {
      return ['cap', `it is a vol and no multiple, so ${cap} times the strike is ${+(cap! * strike).toPrecision(6)}`];
    }
    if (start >= T) return ['start', 'it must come before the expiry'];
    if (start > 0 && realised !== undefined) return ['realised', 'the swap has not started'];
    if (!times) return false;
    if (times[0] < start) return ['times', 'the first lies before the start'];
    if (realised !== undefined) return ['realised', 'a swap that fixes on dates takes its past from `fixings`'];
    return times.at(-1) !== T && ['times', 'the last must be the expiry'];
  },
};

/** Whether what is still to come counts in full, and is watched continuously. */
const isPlain = ({ times, cap }: Swap): boolean => !times && cap === undefined;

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
  return totalVariance(curve, T) * meanDecay(-growth * T) + T * varianceRate(process.jumps);
}

export const varianceSwap: Product<Swap & { kind: 'variance-swap' }> = {
  ...SWAP,
  kind: 'variance-swap',
  label: 'Variance swap',
  otherNames: ['var-swap', 'varswap'],
  pays: 'The realised variance a year, less the square of the strike.',
  describe(terms, say) {
    const cap = terms.cap ? `, up to the square of ${say.percent(terms.cap)}` : '';
    const strike = terms.strike ? `, less the square of ${say.percent(terms.strike)}` : '';
    return `Pays the variance ${realisedInWords(terms, say)}${cap}${strike}.`;
  },
  payoff: (terms) => swapPayoff(terms, (variance) => variance - (terms.strike ?? 0) ** 2),
  underModel(terms, state, setting, timeOf) {
    const { T, start = 0, strike = 0 } = terms;
    const process = processOf(setting);
    const total = meanVariance(process, timeOf(T));
    if (!isPlain(terms)) return total === Infinity && terms.cap === undefined ? total : undefined;
    return annual(terms, state, total - (start > 0 ? meanVariance(process, timeOf(start)) : 0)) - strike ** 2;
  },
  async replicated(terms, state, world) {
    if (!isPlain(terms)) return undefined;
    const { T, start = 0, strike = 0 } = terms;
    const [total, before = 0] = await logContracts(world.vols, start > 0 ? [T, start] : [T]);
    const sinceClose = state.realised ? Math.log(world.spot / state.realised.close) ** 2 : 0;
    // A jump adds its square to the variance, and something else to the log contract.
    const process = processIn(world);
    const years = world.timeOf(T) - world.timeOf(Math.max(0, start));
    const fromJumps = years * (varianceRate(process.jumps) - logContractRate(process.jumps));
    const value =
      world.carry(T).discount * (annual(terms, state, sinceClose + total - before + fromJumps) - strike ** 2);
    return Number.isNaN(value) ? undefined : value;
  },
};

/** ln E[e^(−sX)] for the realised variance X. With no correlation, E[Sᵖ] is that at s = (p − p²) / 2. */
function logLaplace({ model: id, params, curve }: Setting, process: Process, T: number): (s: number) => number {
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
const STEP = 0.5;
const REACH = 12;

export const volSwap: Product<Swap & { kind: 'vol-swap' }> = {
  ...SWAP,
  kind: 'vol-swap',
  label: 'Vol swap',
  otherNames: ['volatility-swap', 'volswap'],
  pays: 'The realised vol, less the strike.',
  describe(terms, say) {
    const cap = terms.cap ? `, up to ${say.percent(terms.cap)}` : '';
    const strike = terms.strike ? `, less ${say.percent(terms.strike)}` : '';
    return `Pays the vol ${realisedInWords(terms, say)}${cap}${strike}.`;
  },
  payoff: (terms) => swapPayoff(terms, (variance) => Math.sqrt(variance) - (terms.strike ?? 0)),
  // E[√Y] is ∫ (1 − E[e^(−sY)]) s^(−3/2) ds / 2√π. Only its gap to the root of the mean is integrated, which falls fast at both ends.
  underModel(terms, state, setting, timeOf) {
    const process = processOf(setting);
    const T = timeOf(terms.T);
    const mean = annual(terms, state, meanVariance(process, T));
    if (mean === Infinity && terms.cap === undefined) return mean;
    if (!isPlain(terms) || terms.start! > 0 || !modelById(setting.model).cumulant) return undefined;
    const past = annual(terms, state, 0);
    const weight = annual(terms, state, 1) - past;
    const transform = logLaplace(setting, process, T);
    const gaps = range(-REACH, REACH, STEP).map((x) => {
      const s = Math.exp(x) / mean;
      return (Math.exp(transform(s * weight) - s * past) - Math.exp(-s * mean)) / Math.sqrt(s);
    });
    if (gaps.some(Number.isNaN)) return undefined;
    return Math.sqrt(mean) - (STEP * sum(gaps)) / (2 * Math.sqrt(Math.PI)) - (terms.strike ?? 0);
  },
};
