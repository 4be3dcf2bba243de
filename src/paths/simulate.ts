/** Values payoffs on batches of paths, with an error that covers the sampling and the steps. */
import { mean, range } from 'd3-array';
import { pacer } from '../machine/pacer';
import { standardError } from '../math/statistics';
import { deviceFor, walkEach } from './batches';
import type { Payoff } from './payoff';
import { halvedTimes, stepTimes } from './steps';
import { type PathModel, type Plan, planOf } from './walk';

export interface Estimate {
  readonly value: number;
  /** One standard error together with the step's bias. It is 0 for a closed form. */
  readonly error: number;
}

export interface PathOptions {
  /** It is rounded up to whole batches. */
  readonly paths?: number;
  readonly seed?: number;
  /** The steps in each product's life. Without it there are as many as the error calls for. */
  readonly steps?: number;
  readonly signal?: AbortSignal;
  /** Called with the estimates so far, and the share of the paths that they rest on. */
  onProgress?(estimates: readonly Estimate[], done: number): void;
}

/** Particles need many paths at once, and have less noise. Other batches are kept small enough for the processor's cache. */
const SIZES = { plain: { paths: 2 ** 18, batch: 1024 }, particles: { paths: 2 ** 17, batch: 16_384 } };
/** Their scatter gives the error. */
const FEWEST_BATCHES = 8;
/** For each payoff's life. They are doubled, up to the most, while the steps' bias stands out from the noise. */
const STEPS = { first: 64, most: 512 };

/** Values that come in batches. */
class Sample {
  private readonly means: number[] = [];
  private count = 0;
  private squares = 0;

  /** Adds `values`, less any `others`. */
  add(values: Float64Array, others?: Float64Array): void {
    let [sum, squares] = [0, 0];
    for (let i = 0; i < values.length; i++) {
      const value = others ? values[i] - others[i] : values[i];
      sum += value;
      squares += value * value;
    }
    this.count += values.length;
    this.squares += squares;
    this.means.push(sum / values.length);
  }

  get mean(): number {
    return mean(this.means) ?? NaN;
  }

  /** The standard error that the mean of so many independent values would have. */
  plainError(count = this.count): number {
    return Math.sqrt(Math.max(0, this.squares / this.count - this.mean ** 2) / count);
  }

  get isAmple(): boolean {
    return this.means.length >= FEWEST_BATCHES;
  }

  /** A batch's paths are spread evenly on purpose, so the error is less than a plain one. The batches' scatter shows it. */
  get error(): number {
    return this.isAmple ? standardError(this.means) : this.plainError();
  }
}

/**
 * One payoff's results. Some batches are walked again on halved steps, and their gap gives the steps' bias, by
 * Richardson's rule. That is taken out. The rule holds only roughly, so one gap stays in the error.
 */
class Tally {
  readonly payments = new Sample();
  readonly gaps = new Sample();

  /** The bias is this many gaps. */
  constructor(private readonly factor: number) {}

  estimate(): Estimate {
    const { payments, gaps, factor } = this;
    const bias = Math.sqrt(Math.max(0, gaps.mean ** 2 - gaps.error ** 2));
    return { value: payments.mean + factor * gaps.mean, error: Math.hypot(payments.error, factor * gaps.error, bias) };
  }

  /** Both tests compare with the error that so many plain paths would have. */
  needsGap(paths: number): boolean {
    return !this.gaps.isAmple || this.factor * this.gaps.error > (2 / 3) * this.payments.plainError(paths);
  }

  needsSteps(paths: number): boolean {
    return Math.abs(this.gaps.mean) - 2 * this.gaps.error > this.payments.plainError(paths);
  }
}

/** All the payoffs share their paths. */
export async function simulate(
  model: PathModel,
  payoffs: readonly Payoff[],
  options: PathOptions = {},
): Promise<Estimate[]> {
  if (payoffs.length === 0) return [];
  const sizes = SIZES[model.vols || model.process.needsWholeBatch ? 'particles' : 'plain'];
  const { paths = sizes.paths, seed = 1, signal, onProgress } = options;
  const { batch } = deviceFor(model.process) ? SIZES.particles : sizes;
  const size = Math.max(16, Math.min(batch, 2 ** Math.floor(Math.log2(paths / FEWEST_BATCHES))));
  const batches = Math.max(FEWEST_BATCHES, Math.ceil(paths / size));
  const pause = pacer(signal);

  /** Gives up, with undefined, if the steps turn out too long and may be shortened. */
  async function run(whole: Plan, halves: Plan, mayGiveUp: boolean): Promise<Estimate[] | undefined> {
    const tallies = payoffs.map(() => new Tally(1 / (1 - 2 ** -whole.scheme.biasOrder)));
    const estimates = (): Estimate[] => tallies.map((tally) => tally.estimate());
    const [onWhole, onHalves] = [whole, halves].map((plan) =>
      walkEach(
        range(batches).map((index) => ({
          plan,
          payoffs,
          draw: { seed, index, paths: size, halvings: plan === halves ? 1 : 0 },
        })),
      ),
    );
    for (let index = 0, needsGap = true; index < batches; index++) {
      const payments = (await onWhole.next()).value!;
      tallies.forEach((tally, i) => tally.payments.add(payments[i]));
      if ((needsGap &&= tallies.some((tally) => tally.needsGap(paths)))) {
        const finer = (await onHalves.next()).value!;
        tallies.forEach(({ gaps }, i) => gaps.add(finer[i], payments[i]));
        if (mayGiveUp && index < batches / 4 && tallies.some((tally) => tally.needsSteps(paths))) return undefined;
      }
      await pause(() => onProgress?.(estimates(), (index + 1) / batches));
    }
    return estimates();
  }

  for (let steps = options.steps ?? STEPS.first; ; steps *= 2) {
    const times = stepTimes(payoffs, steps);
    const mayGiveUp = !options.steps && steps < STEPS.most;
    const found = await run(await planOf(model, times), await planOf(model, halvedTimes(times)), mayGiveUp);
    if (found) return found;
  }
}
