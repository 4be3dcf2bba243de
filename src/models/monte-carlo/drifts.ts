/**
 * Importance sampling. A far strike is reached by few paths, all near the likeliest one that gets there. For each wing,
 * the likeliest paths to prices further and further out are found. Each is a drift: some of the simulated paths are
 * centred on it, and all are then reweighted.
 */
import { sum } from 'd3-array';
import type { Waves } from './waves';
import type { TimeGrid } from './time-grid';
import { conditionalLaw, type Lognormal, type StepTerms } from './conditional-law';

/** Only so many waves of each motion drift. With more, the likeliest rough path is a spike that resembles few others. */
const DRIFTED_WAVES = 10;
/** A batch is cut into this many equal runs of paths, and each drift gets a whole number of them. */
export const RUNS = 256;
/** A wing's drifts lie this many standard deviations apart, so that the paths around neighbours overlap. */
const SPACING = 2;
/** Beyond this many standard deviations, a probability underflows. */
const MAX_RADIUS = 36;
/** A drift this near to another adds nothing. */
const NEAR = 1.2;
const ITERATIONS = 5;

export interface Drift {
  readonly shift: Float64Array;
  readonly runs: number;
}

/** The log price and its gradient at a point. A point lists the drifted coordinates, and then the price's own noise. */
interface Probe {
  readonly point: Float64Array;
  readonly value: number;
  readonly gradient: Float64Array;
}

/** Finds one set of drifts that reaches all the strikes, of which each process has a list. */
export function findDrifts(
  grid: TimeGrid,
  waves: Waves,
  processes: readonly StepTerms[],
  strikes: readonly Float64Array[],
): Drift[] {
  const drifted = 1 + DRIFTED_WAVES * grid.loadings.length;
  const shifts: Float64Array[] = [new Float64Array(drifted)];
  for (const [process, terms] of processes.entries()) {
    const probe = (point: Float64Array): Probe => logPrice(grid, waves, terms, point);
    for (const side of [-1, 1]) {
      const farthest = strikes[process].reduce((most, k) => Math.max(most, side * k), 0);
      let reached = probe(new Float64Array(drifted + 1));
      for (let radius = SPACING; radius <= MAX_RADIUS && side * reached.value < farthest; radius += SPACING) {
        const next = extremeOnSphere(probe, reached, radius, side);
        if (!(side * next.value > side * reached.value)) break;
        reached = next;
        // The price's own noise is integrated in closed form, so it needs no drift.
        const shift = reached.point.slice(0, drifted);
        if (shifts.every((other) => norm(other.map((x, i) => x - shift[i])) > NEAR)) shifts.push(shift);
      }
    }
  }
  return shareOutRuns(shifts.slice(0, RUNS / 2));
}

export function norm(vector: Float64Array): number {
  return Math.sqrt(vector.reduce((total, x) => total + x * x, 0));
}

/** Points on a sphere are equally likely. This climbs to the highest log price on it, or the lowest if `side` is −1. */
function extremeOnSphere(probe: (point: Float64Array) => Probe, start: Probe, radius: number, side: number): Probe {
  const step = ({ point, gradient }: Probe, length: number): Probe => {
    const pull = (side * length) / norm(gradient);
    const moved = point.map((x, i) => x + pull * gradient[i]);
    const shrink = radius / norm(moved);
    return probe(moved.map((x) => x * shrink));
  };
  let best = step(start, SPACING / 2);
  for (let iteration = 0, length = radius; iteration < ITERATIONS; iteration++) {
    const trial = step(best, length);
    if (side * trial.value > side * best.value) best = trial;
    else length /= 4;
  }
  return best;
}

/** Half of the paths have no drift. Far drifts get fewer than near ones, since far vols are less sensitive to price. */
function shareOutRuns([none, ...shifts]: readonly Float64Array[]): Drift[] {
  const shares = shifts.map((shift) => 1 / norm(shift) ** 2);
  const total = sum(shares);
  const spare = RUNS / 2 - shifts.length;
  const drifts = shifts.map((shift, i) => ({ shift, runs: 1 + Math.floor((spare * shares[i]) / total) }));
  return [{ shift: none, runs: RUNS - sum(drifts, ({ runs }) => runs) }, ...drifts];
}

/** A rough value and gradient will do: a poor drift costs variance, and adds no bias. */
function logPrice(
  { steps, resolvedVariance, calm }: TimeGrid,
  { increments, logVols }: Waves,
  terms: StepTerms,
  point: Float64Array,
): Probe {
  const { weights } = terms;
  const drifted = point.length - 1;
  const vols = new Float64Array(steps);
  // How the log of each vol rises with that of a mixture's main part.
  const rises = new Float64Array(steps).fill(1);
  const shocks = new Float64Array(steps);
  const sums = { move: 0, variance: 0, explained: 0, explainedSlope: 0, cube: 0, fourth: 0 };
  for (let i = 0; i < steps; i++) {
    // The coordinates that do not drift are averaged over, which leaves this mean for the log of the vol.
    let logVol = -resolvedVariance[i] / 8;
    for (let c = 1; c < drifted; c++) {
      const loading = logVols[c * steps + i];
      logVol += loading * (point[c] - loading / 2);
      shocks[i] += point[c] * increments[c * steps + i];
    }
    let vol = Math.exp(logVol);
    if (calm) {
      const main = (1 - calm.share) * vol * vol;
      const calmVariance =
        calm.share * Math.exp(calm.ratio * (2 * logVol + ((1 - calm.ratio) * resolvedVariance[i]) / 4));
      vol = Math.sqrt(main + calmVariance);
      rises[i] = (main + calm.ratio * calmVariance) / (main + calmVariance);
    }
    vols[i] = vol;
    const variance = vol * vol;
    sums.move += weights.move[i] * vol * shocks[i];
    sums.variance += weights.variance[i] * variance;
    sums.explained += weights.explained[i] * variance;
    sums.cube += weights.cube[i] * variance * vol;
    sums.fourth += weights.fourth[i] * variance * variance;
  }
  const law: Lognormal = { logForward: NaN, deviation: NaN };
  const noise = point[drifted];
  const at = (mixing: number): number => {
    conditionalLaw(terms, sums, mixing, law);
    return law.logForward + law.deviation * (noise - law.deviation / 2);
  };
  const nudged = at(point[0] + 0.01);
  const value = at(point[0]);

  const gradient = new Float64Array(drifted + 1);
  gradient[0] = (nudged - value) / 0.01;
  gradient[drifted] = law.deviation;
  const byVariance = (noise * law.deviation) / sums.variance - 1;
  for (let i = 0; i < steps; i++) {
    const byShock = weights.move[i] * vols[i];
    const byLogVol = rises[i] * (byShock * shocks[i] + byVariance * weights.variance[i] * vols[i] * vols[i]);
    for (let c = 1; c < drifted; c++) {
      gradient[c] += byShock * increments[c * steps + i] + byLogVol * logVols[c * steps + i];
    }
  }
  return { point, value, gradient };
}
