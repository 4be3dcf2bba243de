/** Option prices as weighted means of Black's formula over the paths. */
import { quickCdf } from '../../math/tabulated';
import { controlledWeights } from './controls';
import type { PathBatch } from './paths';
import { conditionalLaw, type Lognormal, type PathSums, type StepTerms } from './conditional-law';

/**
 * Black's formula needs five numbers from each path. The first two are its weight, and its weight times its forward.
 * The others are d₁ at the money, how fast d₁ falls with ln(K/F), and d₁ − d₂.
 */
const TERMS = 5;
/** A smaller batch has too few paths to estimate the controls' slopes without bias. */
const LEAST_CONTROLLED = 4096;

/** The weighted sum of Black's formula, for calls if `side` is 1 and puts if it is −1. */
function sumOverPaths(terms: Float64Array, logStrike: number, side: number): number {
  let forwardLeg = 0;
  let strikeLeg = 0;
  for (let at = 0; at < terms.length; at += TERMS) {
    const distance = side * (terms[at + 2] - logStrike * terms[at + 3]);
    forwardLeg += terms[at + 1] * quickCdf(distance);
    strikeLeg += terms[at] * quickCdf(distance - side * terms[at + 4]);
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
  const terms = new Float64Array(TERMS * count);
  const [forwards, variances, moves] = [0, 0, 0].map(() => new Float64Array(count));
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
    terms[TERMS * row + 2] = law.logForward / law.deviation + law.deviation / 2;
    terms[TERMS * row + 3] = 1 / law.deviation;
    terms[TERMS * row + 4] = law.deviation;
  }
  const controls = [forwards.map((forward) => forward - 1), variances, moves];
  let meanForward = 0;
  (count < LEAST_CONTROLLED ? weights : controlledWeights(weights, controls)).forEach((weight, row) => {
    terms[TERMS * row] = weight;
    meanForward += terms[TERMS * row + 1] = weight * forwards[row];
  });
  // Scaling the forwards to a mean of exactly 1 makes puts and calls meet at the money.
  const logMean = Math.log(meanForward);
  return logMoneyness.map((k) => sumOverPaths(terms, k + logMean, k < 0 ? -1 : 1) / meanForward);
}
