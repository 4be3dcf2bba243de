/** Option prices as weighted means of Black's formula over the paths. */
import { range, sum } from 'd3-array';
import { quickCdf } from '../../math/tabulated';
import { controlledWeights } from './controls';
import type { PathBatch } from './paths';
import { conditionalLaw, type Lognormal, type PathSums, type StepTerms } from './conditional-law';

/** What Black's formula needs of each path. It is summed with a tabulated normal law, since every strike visits every path. */
interface Terms {
  readonly weights: Float64Array;
  readonly forwards: Float64Array;
  readonly deviations: Float64Array;
  /** d₁ at the money, and how fast it falls with ln(K/F). */
  readonly distances: Float64Array;
  readonly slopes: Float64Array;
}
/** A smaller batch has too few paths to estimate the controls' slopes without bias. */
const LEAST_CONTROLLED = 4096;

/** The weighted sum of Black's formula, for calls if `side` is 1 and puts if it is −1. */
function sumOverPaths(
  { weights, forwards, deviations, distances, slopes }: Terms,
  logStrike: number,
  side: number,
): number {
  let forwardLeg = 0;
  let strikeLeg = 0;
  for (let path = 0; path < weights.length; path++) {
    const distance = side * (distances[path] - logStrike * slopes[path]);
    forwardLeg += weights[path] * forwards[path] * quickCdf(distance);
    strikeLeg += weights[path] * quickCdf(distance - side * deviations[path]);
  }
  return side * (forwardLeg - Math.exp(logStrike) * strikeLeg);
}

/** Out-of-the-money prices for the process in column `column` of `sums`. */
export function priceStrikes(
  { count, dimensions, coordinates, weights }: PathBatch,
  sums: PathSums<Float32Array>,
  column: number,
  process: StepTerms,
  logMoneyness: Float64Array,
): Float64Array {
  const columns = sums.move.length / count;
  const [forwards, variances, moves, deviations, distances] = range(5).map(() => new Float64Array(count));
  const path = { move: NaN, variance: NaN, explained: NaN, explainedSlope: NaN, cube: NaN, fourth: NaN };
  const law: Lognormal = { logForward: NaN, deviation: NaN };
  for (let row = 0, at = column; row < count; row++, at += columns) {
    path.move = sums.move[at];
    path.variance = sums.variance[at];
    path.explained = sums.explained[at];
    path.explainedSlope = sums.explainedSlope[at];
    path.cube = sums.cube[at];
    path.fourth = sums.fourth[at];
    conditionalLaw(process, path, coordinates[row * dimensions], law);
    forwards[row] = Math.exp(law.logForward);
    variances[row] = path.variance / process.totalVariance - 1;
    moves[row] = path.move;
    distances[row] = law.logForward / law.deviation + law.deviation / 2;
    deviations[row] = law.deviation;
  }
  const controls = [forwards.map((forward) => forward - 1), variances, moves];
  const controlled = count < LEAST_CONTROLLED ? weights : controlledWeights(weights, controls);
  const terms = { weights: controlled, forwards, deviations, distances, slopes: deviations.map((each) => 1 / each) };
  const meanForward = sum(forwards, (forward, row) => controlled[row] * forward);
  // Scaling the forwards to a mean of exactly 1 makes puts and calls meet at the money.
  const logMean = Math.log(meanForward);
  return logMoneyness.map((k) => sumOverPaths(terms, k + logMean, k < 0 ? -1 : 1) / meanForward);
}
