/** Calibrates a leverage function on one set of paths, and checks it on others. */
import { mean, range } from 'd3-array';
import { TENOR_DAYS, volsByDelta } from '../analytics/tenors';
import { noCarry } from '../market/carry';
import { impliedDeviation } from '../math/black';
import { evenGrid, interpolate } from '../math/interpolate';
import { meanOf, rms } from '../math/statistics';
import { SHIFT } from '../machine/kernels/leverage-table';
import { compensation } from '../models/jumps/parameters';
import type { Leverage } from '../paths/leverage';
import { nodesOf } from '../paths/leverage-target';
import { floatsAt } from '../machine/machine';
import type { Payoff } from '../paths/payoff';
import { pacer } from '../machine/pacer';
import type { PathOptions } from '../paths/simulate';
import { stepTimes } from '../paths/steps';
import { type Plan, planOf, walk } from '../paths/walk';
import { exercised } from '../products/fields';
import { processIn, withJumpsFor } from '../products/world';
import { type Pricing, worldOf } from './pricing';

/** Put deltas without their sign: 0.9 is the call's 0.1. */
const DELTAS = range(1, 10).map((i) => i / 10);
/** So many sets of so many particles each give a leverage, and the mean of their squares is taken. */
const [SYSTEMS, PARTICLES] = [3, 65_536];
const STEPS = 64;
/** In years. The jumps are those that a product of this term keeps. */
const JUMP_TERM = 0.5;
const FRESH = { paths: 2 ** 20, batch: 4096 };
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

/** One step's L at the nodes. */
interface LeverageStep {
  readonly width: number;
  readonly values: Float32Array;
}

function calibrateLeverage(plan: Plan, seed: number): LeverageStep[] {
  const systems = range(SYSTEMS).map((index) => {
    const steps: LeverageStep[] = [];
    const recorded: Leverage = (...start) => {
      const fit = plan.leverage!(...start);
      return (step) => {
        const { width, table } = fit(step);
        steps[step] = { width, values: floatsAt(table, SHIFT).slice() };
        return { width, table };
      };
    };
    walk({ plan: { ...plan, leverage: recorded }, payoffs: [], draw: { seed, index, paths: PARTICLES } });
    return steps;
  });
  return systems[0].map(({ width, values }, step) => ({
    width,
    values: values.map((_, node) => rms(systems.map((steps) => steps[step].values[node]))),
  }));
}

/** The tenors run from a week to two years, or to the first that reaches the market's last expiry. */
export async function repriceMarks(
  pricing: Pricing,
  { paths = FRESH.paths, seed = 1, signal }: Pick<PathOptions, 'paths' | 'seed' | 'signal'> = {},
): Promise<Repricing> {
  const started = performance.now();
  const world = await withJumpsFor(worldOf({ ...pricing, source: 'marks' }), JUMP_TERM);
  const model = { process: processIn(world), carry: noCarry, vols: world.vols };
  const lastExpiry = pricing.market.slices.at(-1)!.T;
  const tenors = Object.entries(TENOR_DAYS).filter((_, i, all) => i === 0 || all[i - 1][1] / 365 < lastExpiry);
  const expiries = tenors.map(([, days]) => days / 365);
  const smiles = await volsByDelta(model.vols, expiries, DELTAS);
  const payoffs = smiles.flatMap(({ logMoneyness }, i) =>
    logMoneyness.map((k, j): Payoff => {
      // The option's delta in the forward, whose mean is known, takes out much of the noise.
      const [option, delta] = [{ type: 'put', strike: Math.exp(k) } as const, DELTAS[j]];
      const intrinsic = exercised(option, 1);
      return {
        times: [expiries[i]],
        pay({ spots: [last] }, payments) {
          for (let path = 0; path < payments.length; path++)
            payments[path] = exercised(option, last[path]) + delta * (last[path] - 1) - intrinsic;
        },
      };
    }),
  );

  const plan = await planOf(model, stepTimes(payoffs, STEPS));
  const found = calibrateLeverage(plan, seed);
  const elapsedMs = performance.now() - started;

  // Fresh paths need no shift for noise, but only the drift that makes up for the jumps.
  const drift = plan.process.jumps ? compensation(plan.process.jumps) : 0;
  const tables = found.map(({ values }, step) =>
    Float32Array.of(...values, drift * (plan.clock[step + 1] - plan.clock[step])),
  );
  const leverage: Leverage =
    ({ machine }) =>
    (step) => ({ width: found[step].width, table: machine.constant(tables[step]) });
  const [fixed, pause] = [{ ...plan, leverage }, pacer(signal)];
  const batches: number[][] = [];
  while (batches.length * FRESH.batch < paths) {
    const payments = walk({
      plan: fixed,
      payoffs,
      draw: { seed, index: SYSTEMS + batches.length, paths: FRESH.batch },
    });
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
