/** Takes one batch of paths through a grid of times. */
import type { Carry } from '../market/carry';
import { Random } from '../math/random';
import { compensation } from '../models/jumps/parameters';
import type { Scheme } from '../models/laws/process';
import type { VolPricer } from '../surface/vol-surface';
import { jumper } from './jumps';
import { type Leverage, levered, particleLeverage } from './leverage';
import { leverageTargets } from './leverage-target';
import { freshProcessor, type Machine } from '../machine/machine';
import { drawNoise, halved } from '../machine/noise';
import { Observer, type Seen } from './observer';
import type { Payoff } from './payoff';
import type { Process } from './process';
import { settle } from './settle';

/** What paths are drawn under. Times are calendar years. */
export interface PathModel {
  readonly process: Process;
  /** The forward and the discount factor, from the spot and 1 at time 0. */
  readonly carry: (T: number) => Carry;
  /** The vols that a leverage function makes the paths reprice. Without them the process runs as it is. */
  readonly vols?: VolPricer;
}

/** A path model made ready for one grid of times. */
export interface Plan extends Omit<PathModel, 'vols'> {
  readonly times: readonly number[];
  /** The same times on the model's clock. */
  readonly clock: readonly number[];
  readonly scheme: Scheme;
  readonly leverage?: Leverage;
}

export async function planOf({ process, carry, vols }: PathModel, times: readonly number[]): Promise<Plan> {
  const clock = times.map((time) => process.timeOf(time));
  const carries = new Map(times.map((time) => [time, carry(time)]));
  const leverage = vols && particleLeverage(await leverageTargets(vols, times));
  const scheme = process.scheme(process.curve, clock);
  return { process, carry: (time) => carries.get(time)!, times, clock, scheme, leverage };
}

/** Names a batch's random numbers. The same name gives the same numbers under any plan with as many steps. */
export interface Draw {
  readonly seed: number;
  readonly index: number;
  /** A power of two. */
  readonly paths: number;
  /** Whether the plan has each step halved. The paths then follow those that the same draw gives on whole steps. */
  readonly isHalved?: boolean;
}

export type Walk = readonly [plan: Plan, draw: Draw];

/** Takes every step, and returns what each payoff reads. The plan's times must include the payoffs'. Jumps need the processor. */
export function takeSteps(machine: Machine, plan: Plan, payoffs: readonly Payoff[], draw: Draw): readonly Seen[] {
  const { seed, index, paths: count, isHalved } = draw;
  const { process, times, clock, scheme, leverage } = plan;
  const [forNoise, forHalves, forJumps] = [0, 1, 2].map((use) => new Random(seed, 3 * index + use));
  const [logSpots, moves, variances] = [0, 0, 0].map(() => machine.allocate(count));
  const batch = { machine, count, bytes: 4 * count, logSpots, moves, variances };
  const whole = drawNoise(batch, (times.length - 1) / (isHalved ? 2 : 1), scheme.motions, forNoise);
  const noise = isHalved ? halved(whole, batch, scheme.motions, forHalves) : whole;
  const observer = new Observer(payoffs, plan.carry, batch);
  const { expect, take } = scheme.start(batch, new Random(seed, -1 - index));
  const takeAndTilt: typeof take = (step, normals) => {
    take(step, normals);
    observer.tilt(scheme, step);
  };
  const diffuse = leverage ? levered({ expect, take: takeAndTilt }, leverage, batch) : takeAndTilt;
  const jump = process.jumps && jumper(process.jumps, batch, observer.realised, forJumps);
  for (let step = 0; step + 1 < times.length; step++) {
    const drift = process.jumps ? compensation(process.jumps) * (clock[step + 1] - clock[step]) : 0;
    jump?.(clock[step + 1]);
    diffuse(step, noise());
    observer.during(times[step], times[step + 1], drift);
    machine.kernels.move(batch.bytes, logSpots, moves, variances, drift);
    observer.at(times[step + 1]);
  }
  return observer.seen;
}

/** Each payoff's discounted payments, by path, from the processor. */
export function walk(plan: Plan, payoffs: readonly Payoff[], draw: Draw): Float64Array[] {
  const processor = freshProcessor();
  const seen = takeSteps(processor, plan, payoffs, draw);
  return payoffs.map((payoff, i) => settle(payoff, seen[i], draw.paths, plan.carry));
}
