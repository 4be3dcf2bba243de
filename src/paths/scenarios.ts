/** Values payoffs under many sets of vols and forwards on common random numbers, so that their differences have little noise. */
import { range } from 'd3-array';
import { pacer } from '../machine/pacer';
import { meanOf } from '../math/statistics';
import { walkEach } from './batches';
import type { Tape } from './model-steps';
import type { Payoff } from './payoff';
import type { PathOptions } from './simulate';
import { gradedTimes, type Grading, halvedTimes } from './steps';
import { type PathModel, type Plan, planOf } from './walk';

export interface Scenario extends Required<PathModel> {
  /** The years that have passed, by which its times fall short of the simulation's. */
  readonly elapsed: number;
  /** The share of the rounds that it takes part in: the first ones. */
  readonly share: number;
  readonly payoffs: readonly Payoff[];
  /** Called after each round, with an independent estimate of each payoff's value on the simulation's steps. */
  onRound(values: readonly number[]): void;
  /** With it, each round is walked again on finer steps, and this gets what must be added to take out the steps' bias. */
  onCorrections?(corrections: readonly number[]): void;
}

/** Scenarios that share their fixings and their process. In the first, no time has passed. */
export interface Simulation extends Grading {
  readonly scenarios: readonly Scenario[];
}

export interface ScenarioOptions extends Omit<PathOptions, 'onProgress'> {
  /** Called after each round, with the share of the work that is done. */
  onRound?(done: number): void;
}

const PATHS = 65_536;
/** Their scatter gives the errors. */
const FEWEST_ROUNDS = 16;
/** In one round. The leverage is fitted on them, so they must not be few. */
const PARTICLES = { fewest: 512, most: 4096 };
const STEPS = 32;
/** The finer steps are halved so many times. */
const HALVINGS = 2;
/**
 * While no more than this share of the term has passed, a scenario takes the model's own steps from the first. Drawing
 * them anew would bring more noise than the ageing of the vol of vol is worth.
 */
const SOON = 1 / 8;

/** One scenario on one grid of times. */
interface Run {
  readonly scenario: Scenario;
  readonly plan: Plan;
  readonly halvings: number;
  onValues(values: number[]): void;
}

/** In groups that share the model's own steps. */
async function runsOf(simulation: Simulation, steps: number, pause: () => Promise<void>): Promise<Run[][]> {
  const grids = new Map<number, number[]>();
  const groups = new Map<number, Run[]>();
  const finer: Run[][] = [];
  for (const scenario of simulation.scenarios) {
    const { elapsed, onRound, onCorrections } = scenario;
    const times = grids.get(elapsed) ?? grids.set(elapsed, await gradedTimes(simulation, elapsed, steps)).get(elapsed)!;
    const isSoon = elapsed < SOON * simulation.term && times.length === grids.get(0)?.length;
    const key = isSoon ? 0 : elapsed;
    const group = groups.get(key) ?? groups.set(key, []).get(key)!;
    const plan = await planOf(scenario, times, group[0]?.plan.scheme);
    let coarse: number[] = [];
    group.push({ scenario, plan, halvings: 0, onValues: (values) => onRound((coarse = values)) });
    if (onCorrections) {
      const fine = await planOf(scenario, range(HALVINGS).reduce<readonly number[]>(halvedTimes, times));
      // Richardson's rule.
      const factor = 1 / (1 - 2 ** -(HALVINGS * plan.scheme.biasOrder));
      const onValues = (values: number[]): void =>
        onCorrections(values.map((value, i) => factor * (value - coarse[i])));
      finer.push([{ scenario, plan: fine, halvings: HALVINGS, onValues }]);
    }
    await pause();
  }
  return [...groups.values(), ...finer];
}

export async function simulateScenarios(
  simulations: readonly Simulation[],
  { paths = PATHS, steps = STEPS, seed = 1, signal, onRound }: ScenarioOptions = {},
): Promise<void> {
  if (simulations.length === 0) return;
  const pause = pacer(signal);
  const fitting = 2 ** Math.floor(Math.log2(paths / FEWEST_ROUNDS));
  const particles = Math.min(PARTICLES.most, Math.max(PARTICLES.fewest, fitting));
  const rounds = Math.max(FEWEST_ROUNDS, Math.ceil(paths / particles));
  const groups: Run[][] = [];
  for (const simulation of simulations) groups.push(...(await runsOf(simulation, steps, pause)));

  const walks = range(rounds).flatMap((index) =>
    groups.flatMap((group) => {
      const runs = group.filter(({ scenario }) => index < scenario.share * rounds);
      const tape: Tape | undefined = runs.length > 1 ? [] : undefined;
      return runs.map(({ scenario: { payoffs }, plan, halvings, onValues }) => {
        return { plan, payoffs, draw: { seed, index, paths: particles, halvings }, tape, onValues };
      });
    }),
  );
  let done = 0;
  for await (const payments of walkEach(walks)) {
    const { draw, tape, onValues } = walks[done++];
    onValues(payments.map(meanOf));
    if (tape && walks[done]?.tape !== tape) tape.length = 0;
    if (walks[done]?.draw.index !== draw.index) onRound?.(done / walks.length);
    await pause();
  }
}
