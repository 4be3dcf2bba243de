/** Values the same payoffs under several models on common random numbers, so that their differences have little noise. */
import { range, transpose } from 'd3-array';
import { meanOf } from '../math/statistics';
import { walkEach } from './batches';
import type { Payoff } from './payoff';
import { pacer, type PathOptions } from './simulate';
import { stepTimes } from './steps';
import { type PathModel, planOf, type Walk } from './walk';

/** Each round is an independent set of so many particles. */
const ROUND = 16_384;
const STEPS = 48;

/** The values of each round so far: by round, then by payoff, and then by model. */
export type Rounds = readonly (readonly (readonly number[])[])[];

export interface ScenarioOptions extends Omit<PathOptions, 'onProgress'> {
  onRound?(rounds: Rounds, done: number): void;
}

/** The models must have as many motions as each other. The steps' bias is left in, as differences mostly cancel it. */
export async function simulateScenarios(
  models: readonly PathModel[],
  payoffs: readonly Payoff[],
  { paths = 4 * ROUND, steps = STEPS, seed = 1, signal, onRound }: ScenarioOptions = {},
): Promise<Rounds> {
  if (payoffs.length === 0) return [[]];
  const [times, pause] = [stepTimes(payoffs, steps), pacer(signal)];
  const plans = await Promise.all(models.map((model) => planOf(model, times)));
  const count = Math.max(2, Math.ceil(paths / ROUND));
  const rounds: number[][][] = [];
  const walks = range(count).flatMap((index) => plans.map((plan): Walk => [plan, { seed, index, paths: ROUND }]));
  let means: number[][] = [];
  for await (const payments of walkEach(walks, payoffs)) {
    means.push(payments.map(meanOf));
    await pause();
    if (means.length < plans.length) continue;
    rounds.push(transpose(means));
    means = [];
    onRound?.(rounds, rounds.length / count);
  }
  return rounds;
}
