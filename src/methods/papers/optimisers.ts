/** The rivals of Levenberg–Marquardt in "Deep Learning Volatility" that no maintained JavaScript library offers. */
import { minIndex, range, sum } from 'd3-array';
import { Matrix } from 'ml-matrix';
import type { Bounds } from '../../calibration/solver/levenberg-marquardt';
import type { Random } from '../../math/random';

const MAX_ITERATIONS = 1000;
const ARMIJO = 1e-4;

/** Unbounded BFGS with backtracking. It stops when the cost has fallen by under `tolerance` of itself twice running. */
export function bfgs(
  evaluate: (x: number[]) => { cost: number; gradient: number[] },
  start: number[],
  tolerance: number,
): number[] {
  let [x, here] = [start, evaluate(start)];
  let inverse = Matrix.eye(x.length);
  for (let iteration = 0, idle = 0; iteration < MAX_ITERATIONS && idle < 2; iteration++) {
    const gradient = Matrix.columnVector(here.gradient);
    // Nothing is known of the curvature at first, so the first step is simply a short one.
    const step = inverse.mmul(gradient).mul(iteration === 0 ? -0.1 / gradient.norm('frobenius') : -1);
    const trial = (): number[] => x.map((value, i) => value + step.get(i, 0));
    let next = evaluate(trial());
    for (let halvings = 0; !(next.cost <= here.cost + ARMIJO * step.dot(gradient)); halvings++) {
      if (halvings === 20) return x;
      step.div(2);
      next = evaluate(trial());
    }

    const change = Matrix.columnVector(next.gradient).sub(gradient);
    const curvature = change.dot(step);
    if (curvature > 0) {
      if (iteration === 0) inverse.mul(curvature / change.dot(change));
      const turn = Matrix.eye(x.length).sub(step.mmul(change.transpose()).div(curvature));
      inverse = turn.mmul(inverse).mmul(turn.transpose()).add(step.mmul(step.transpose()).div(curvature));
    }
    idle = here.cost - next.cost < tolerance * here.cost ? idle + 1 : 0;
    [x, here] = [trial(), next];
  }
  return x;
}

const MAX_SIMPLEX_STEPS = 5000;

/** Unbounded Nelder–Mead from a simplex of edge `size`. It stops when the vertices' costs are within `tolerance`. */
export function nelderMead(cost: (x: number[]) => number, start: number[], size: number, tolerance: number): number[] {
  const vertex = (x: number[]): { x: number[]; cost: number } => ({ x, cost: cost(x) });
  const between = (from: number[], to: number[], share: number): ReturnType<typeof vertex> =>
    vertex(from.map((value, i) => value + share * (to[i] - value)));
  let simplex = [start, ...start.map((value, i) => start.with(i, value + size))].map(vertex);
  for (let step = 0; ; step++) {
    simplex.sort((a, b) => a.cost - b.cost);
    const [best, worst, kept] = [simplex[0], simplex.at(-1)!, simplex.slice(0, -1)];
    if (step === MAX_SIMPLEX_STEPS || worst.cost - best.cost < tolerance) return best.x;

    const centroid = start.map((_, i) => sum(kept, ({ x }) => x[i]) / kept.length);
    const reflected = between(centroid, worst.x, -1);
    if (reflected.cost < kept.at(-1)!.cost) {
      const expanded = reflected.cost < best.cost ? between(centroid, worst.x, -2) : reflected;
      simplex = [...kept, expanded.cost < reflected.cost ? expanded : reflected];
    } else {
      const better = reflected.cost < worst.cost ? reflected : worst;
      const contracted = between(centroid, better.x, 0.5);
      const shrunk = (): typeof simplex => [best, ...simplex.slice(1).map(({ x }) => between(best.x, x, 0.5))];
      simplex = contracted.cost < better.cost ? [...kept, contracted] : shrunk();
    }
  }
}

const MEMBERS_PER_DIMENSION = 15;
const CROSSOVER = 0.7;

/**
 * Storn and Price's best/1/bin, with a dithered weight. `costs` takes a whole generation at once. It stops when the
 * population's mean cost is within `tolerance` of its best, as a share of that.
 */
export function differentialEvolution(
  costs: (points: number[][]) => number[],
  { lower, upper }: Bounds,
  tolerance: number,
  random: Random,
): number[] {
  const anywhere = (i: number): number => random.uniform(lower[i], upper[i]);
  const members = range(MEMBERS_PER_DIMENSION * lower.length).map(() => lower.map((_, i) => anywhere(i)));
  const scores = costs(members);
  for (let generation = 0; generation < MAX_ITERATIONS; generation++) {
    const leader = minIndex(scores);
    if (sum(scores) / scores.length <= (1 + tolerance) * scores[leader]) break;
    const weight = random.uniform(0.5, 1);
    const trials = members.map((member) => {
      const [a, b] = [0, 0].map(() => members[random.index(members.length)]);
      const forced = random.index(member.length);
      return member.map((value, i) => {
        if (i !== forced && random.uniform() > CROSSOVER) return value;
        const mutant = members[leader][i] + weight * (a[i] - b[i]);
        return mutant >= lower[i] && mutant <= upper[i] ? mutant : anywhere(i);
      });
    });
    costs(trials).forEach((score, i) => {
      if (score <= scores[i]) [members[i], scores[i]] = [trials[i], score];
    });
  }
  return members[minIndex(scores)];
}
