/** Takes one batch of paths through a grid of times. */
import type { Carry } from '../market/carry';
import { Random } from '../math/random';
import { compensation } from '../models/jumps/parameters';
import type { Batch, Scheme } from '../models/laws/process';
import type { VolPricer } from '../surface/vol-surface';
import { jumper } from './jumps';
import { type Leverage, levered, particleLeverage } from './leverage';
import { leverageTargets } from './leverage-target';
import { type Address, freshProcessor, type Machine } from '../machine/machine';
import { drawNoise, halved } from '../machine/noise';
import { Observer, type Seen } from './observer';
import type { Payoff } from './payoff';
import type { Process } from './process';
import { type ModelSteps, type Tape, taped } from './model-steps';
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

/** `made` is the process's scheme for these times, if there is one already. */
export async function planOf(
  { process, carry, vols }: PathModel,
  times: readonly number[],
  made?: Scheme,
): Promise<Plan> {
  const clock = times.map((time) => process.timeOf(time));
  const carries = new Map(times.map((time) => [time, carry(time)]));
  const leverage = vols && particleLeverage(await leverageTargets(vols, times, process));
  const scheme = made ?? process.scheme(process.curve, clock);
  return { process, carry: (time) => carries.get(time)!, times, clock, scheme, leverage };
}

/** Names a batch's random numbers. The same name gives the same numbers under any plan with as many steps. */
export interface Draw {
  readonly seed: number;
  readonly index: number;
  /** A power of two. */
  readonly paths: number;
  /** How often the plan has each step halved. The paths then follow those that the same draw gives on whole steps. */
  readonly halvings?: number;
}

export interface Walk {
  readonly plan: Plan;
  readonly draw: Draw;
  /** The plan's times must include theirs. */
  readonly payoffs: readonly Payoff[];
  /** For walks on the processor that have the same draw and scheme, and differ in their leverage. */
  readonly tape?: Tape;
}

/** Draws the model's own steps. */
function modelSteps({ plan: { scheme, times }, draw }: Walk, batch: Batch, tilts: Address | undefined): ModelSteps {
  const { seed, index, halvings = 0 } = draw;
  const { machine, bytes, variances } = batch;
  let noise = drawNoise(batch, (times.length - 1) / 2 ** halvings, scheme.motions, new Random(seed, 3 * index));
  const forHalves = new Random(seed, 3 * index + 1);
  for (let i = 0; i < halvings; i++) noise = halved(noise, batch, scheme.motions, forHalves);
  const { expect, take } = scheme.start(batch, new Random(seed, -1 - index));
  return {
    expect,
    take(step) {
      take(step, noise());
      if (tilts) machine.kernels.findTilts(bytes, variances, tilts, ...scheme.tilt(step));
    },
  };
}

/** Takes every step, and returns what each payoff reads. Jumps need the processor. */
export function takeSteps(machine: Machine, walk: Walk): readonly Seen[] {
  const { plan, draw, payoffs, tape } = walk;
  const { process, times, clock, leverage } = plan;
  const count = draw.paths;
  const [logSpots, moves, variances] = [0, 0, 0].map(() => machine.allocate(count));
  const batch = { machine, count, bytes: 4 * count, logSpots, moves, variances };
  const tilts = tape || payoffs.some(({ corridor }) => corridor) ? machine.allocate(count) : undefined;
  const drawn = (): ModelSteps => modelSteps(walk, batch, tilts);
  const steps = tape ? taped(tape, drawn, batch, tilts!) : drawn();
  const diffuse = leverage ? levered(steps, leverage, batch) : steps.take;
  const observer = new Observer(payoffs, plan.carry, batch, tilts);
  const forJumps = new Random(draw.seed, 3 * draw.index + 2);
  const jump = process.jumps && jumper(process.jumps, batch, observer.realised, forJumps, !!leverage);
  // A leverage keeps the paths' mean at the forward by itself.
  const driftRate = process.jumps && !leverage ? compensation(process.jumps) : 0;
  for (let step = 0; step + 1 < times.length; step++) {
    const drift = driftRate * (clock[step + 1] - clock[step]);
    jump?.(clock[step + 1]);
    diffuse(step);
    observer.during(times[step], times[step + 1], drift);
    machine.kernels.move(batch.bytes, logSpots, moves, variances, drift);
    observer.at(times[step + 1]);
  }
  return observer.seen;
}

/** Each payoff's discounted payments, by path, from the processor. */
export function walk(given: Walk): Float64Array[] {
  const seen = takeSteps(freshProcessor(), given);
  return given.payoffs.map((payoff, i) => settle(payoff, seen[i], given.draw.paths, given.plan.carry));
}
