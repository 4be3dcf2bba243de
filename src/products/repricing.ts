/** Calibrates a leverage function on one set of paths, and checks it on others. */
import { mean, range } from 'd3-array';
import { TENOR_DAYS, volsByDelta } from '../analytics/tenors';
import { noCarry } from '../market/carry';
import { impliedDeviation } from '../math/black';
import { evenGrid, interpolate } from '../math/interpolate';
import { meanOf, rms } from '../math/statistics';
import type { Leverage, LeverageStep } from '../paths/leverage';
import { nodesOf } from '../paths/leverage-target';
import type { Payoff } from '../paths/payoff';
import { pacer, type PathOptions } from '../paths/simulate';
import { stepTimes } from '../paths/steps';
import { planOf, walk } from '../paths/walk';
import { exercised } from './fields';
import type { Basis } from './product';
import { pathModelOf } from './value';

/** Put deltas without their sign: 0.9 is the call's 0.1. */
const DELTAS = range(1, 10).map((i) => i / 10);
const PARTICLES = 65_536;
const STEPS = 64;
const FRESH = { paths: 2 ** 19, batch: 4096 };
/** The leverage is given at these numbers of at-the-money deviations from the forward. */
const DEVIATIONS = evenGrid(-3, 2, 41);

export interface Repricing {
  readonly deltas: readonly number[];
  readonly deviations: Float64Array;
  readonly tenors: readonly {
    readonly tenor: string;
    /** At `deviations`: the root of the mean of L² since the tenor before. */
    readonly leverage: Float64Array;
    /** At `deltas`: the vol on fresh paths, less the surface's. */
    readonly errors: readonly number[];
  }[];
  readonly rmse: number;
  /** The calibration alone. */
  readonly elapsedMs: number;
}

/** The tenors run from a week to two years, or to the first that reaches `lastExpiry`. */
export async function repriceSurface(
  basis: Omit<Basis, 'carry'> & Required<Pick<Basis, 'surface'>>,
  { lastExpiry = Infinity, paths = FRESH.paths, seed = 1, signal }: PathOptions & { lastExpiry?: number } = {},
): Promise<Repricing> {
  const started = performance.now();
  const model = pathModelOf({ ...basis, carry: noCarry });
  const tenors = Object.entries(TENOR_DAYS).filter((_, i, all) => i === 0 || all[i - 1][1] / 365 < lastExpiry);
  const expiries = tenors.map(([, days]) => days / 365);
  const smiles = await volsByDelta(model.vols!, expiries, DELTAS);
  const payoffs = smiles.flatMap(({ logMoneyness }, i) =>
    logMoneyness.map((k): Payoff => {
      const option = { type: k < 0 ? 'put' : 'call', strike: Math.exp(k) } as const;
      return { times: [expiries[i]], pay: ({ spots }) => exercised(option, spots[0]) };
    }),
  );

  const plan = await planOf(model, stepTimes(payoffs, STEPS));
  const found: LeverageStep[] = [];
  const recorded: Leverage = (batch) => {
    const fit = plan.leverage!(batch);
    return (step) => (found[step] = fit(step));
  };
  walk({ ...plan, leverage: recorded }, [], { seed, index: 0, paths: PARTICLES });
  const elapsedMs = performance.now() - started;

  const [fixed, pause] = [{ ...plan, leverage: () => (step: number) => found[step] }, pacer(signal)];
  const batches: number[][] = [];
  while (batches.length * FRESH.batch < paths) {
    const payments = walk(fixed, payoffs, { seed, index: batches.length + 1, paths: FRESH.batch });
    batches.push(payments.map(meanOf));
    await pause();
  }

  const rows = smiles.map(({ atm, vols, logMoneyness }, i) => {
    const T = expiries[i];
    const errors = logMoneyness.map((k, j) => {
      const price = mean(batches, (prices) => prices[i * DELTAS.length + j])!;
      return impliedDeviation(k, Math.log(price)) / Math.sqrt(T) - vols[j];
    });
    const steps = found
      .filter((_, step) => plan.times[step] >= (expiries[i - 1] ?? T / 2) && plan.times[step] < T)
      .map(({ width, values }) => [nodesOf(width), values.subarray(1)]);
    const leverage = DEVIATIONS.map((z) =>
      rms(steps.map(([nodes, values]) => interpolate(nodes, values, z * atm * Math.sqrt(T)))),
    );
    return { tenor: tenors[i][0], leverage, errors };
  });
  const rmse = rms(rows.flatMap(({ errors }) => errors));
  return { deltas: DELTAS, deviations: DEVIATIONS, tenors: rows, rmse, elapsedMs };
}
