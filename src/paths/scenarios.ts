/** Values payoffs under many sets of vols and forwards on common random numbers, so that their differences have little noise. */
import { pairs, range } from 'd3-array';
import { InputError } from '../errors';
import { meanOf } from '../math/statistics';
import { MAX_FIXINGS } from './limits';
import type { Payoff } from './payoff';
import { pacer } from '../machine/pacer';
import type { PathOptions } from './simulate';
import { type PathModel, type Plan, planOf, walk } from './walk';

export interface Scenario extends Required<PathModel> {
  /** The years that have passed, by which its times fall short of the simulation's. */
  readonly elapsed: number;
  /** Whether a few rounds are enough for it. */
  readonly isRough?: boolean;
  readonly payoffs: readonly Payoff[];
  /** Called after each round, with an independent estimate of each payoff's value. */
  onRound(values: readonly number[]): void;
}

/** Scenarios that share their steps. */
export interface Simulation {
  /** A product of this term gets the steps that are asked for. */
  readonly term: number;
  /** Every time that a payoff reads, rising, before any time has passed. */
  readonly fixings: readonly number[];
  readonly scenarios: readonly Scenario[];
}

export interface ScenarioOptions extends Omit<PathOptions, 'onProgress'> {
  /** Called after each round, with the share of the work that is done. */
  onRound?(done: number): void;
}

const PATHS = 65_536;
/** Their scatter gives the errors. */
const ROUNDS = { fewest: 8, rough: 2 };
/** In one round. The leverage is fitted on them, so they must not be few. */
const PARTICLES = { fewest: 512, most: 16_384 };
const STEPS = 32;

/**
 * The steps are even in the root of time, as paths that start near a barrier are decided early. A period keeps its
 * number of steps as time passes, and so its random numbers.
 */
function stepTimesOf({ term, fixings }: Simulation, elapsed: number, steps: number): number[] {
  const periods = pairs([0, ...fixings.filter((time) => time > elapsed)], (from, to) => {
    const count = Math.max(1, Math.ceil((steps * (Math.sqrt(to) - Math.sqrt(from))) / Math.sqrt(term) - 0.25));
    const first = Math.sqrt(Math.max(0, from - elapsed));
    const length = (Math.sqrt(to - elapsed) - first) / count;
    return [...range(1, count).map((i) => (first + i * length) ** 2), to - elapsed];
  });
  return [0, ...periods.flat()];
}

export async function simulateScenarios(
  simulations: readonly Simulation[],
  { paths = PATHS, steps = STEPS, seed = 1, signal, onRound }: ScenarioOptions = {},
): Promise<void> {
  if (simulations.length === 0) return;
  const pause = pacer(signal);
  const fitting = 2 ** Math.floor(Math.log2(paths / ROUNDS.fewest));
  const particles = Math.min(PARTICLES.most, Math.max(PARTICLES.fewest, fitting));
  const rounds = Math.max(ROUNDS.fewest, Math.ceil(paths / particles));
  const plans = new Map<Scenario, Plan>();
  for (const simulation of simulations) {
    const { length } = simulation.fixings;
    if (length > MAX_FIXINGS) {
      throw new InputError('too-large', `${length} different fixing times are over the limit of ${MAX_FIXINGS}`);
    }
    for (const scenario of simulation.scenarios) {
      plans.set(scenario, await planOf(scenario, stepTimesOf(simulation, scenario.elapsed, steps)));
      await pause();
    }
  }
  for (let index = 0; index < rounds; index++) {
    for (const [scenario, plan] of plans) {
      if (scenario.isRough && index >= (rounds * ROUNDS.rough) / ROUNDS.fewest) continue;
      scenario.onRound(walk(plan, scenario.payoffs, { seed, index, paths: particles }).map(meanOf));
      await pause();
    }
    onRound?.((index + 1) / rounds);
  }
}
