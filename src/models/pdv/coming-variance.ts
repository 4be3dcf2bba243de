/**
 * The variance that each path expects over a window ahead, given its state. A few of the states are simulated onwards,
 * all on the same normals, and a polynomial through their results serves the rest.
 */
import { cross, max, min, range, sum } from 'd3-array';
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import type { Params } from '../../math/parameter';
import { Random } from '../../math/random';
import { type Address, floatsAt, type Paths } from '../../machine/machine';
import { Factors, kernels, longestStep, type State } from './factors';
import { type Draw, weightedNoise } from './weighted-noise';

const STATES = 128;
/** Each term multiplies an earlier one by a variable. They are all those of the first two degrees, and the cubes in the fast variables. */
const FAST = [0, 2, 4];
const TERMS: readonly (readonly number[])[] = [
  [],
  ...range(5).map((i) => [i]),
  ...cross(range(5), range(5)).filter(([i, j]) => i <= j),
  ...cross(FAST, FAST, FAST, (...term: number[]) => term).filter(([i, j, k]) => i <= j && j <= k),
];
/** Shortly after today all paths lie near a line, and many terms say the same. */
const RIDGE = 1e-6;

/** For each state, the mean of ∫a² dt over each cell. */
function simulateOnwards(
  params: Params,
  states: readonly State[],
  cells: readonly number[],
  paths: Paths,
  draw: Draw,
): number[][] {
  const { combine, dot } = kernels();
  const bytes = 4 * paths.count;
  const fineness = draw.isHalved ? 2 : 1;
  const counts = cells.map((length) => fineness * Math.ceil(length / longestStep(params)));
  const { noise, weights } = weightedNoise(paths, sum(counts) / fineness, draw, (share) => 1 - share);
  const factors = new Factors(params, paths);
  const steppers = cells.map((length, cell) => factors.stepper(length / counts[cell], fineness));
  const normals = counts.map((count) =>
    range(count).map(() => {
      const [drawn] = noise();
      const kept = paths.machine.allocate(paths.count);
      combine(bytes, kept, 0, 1, drawn, 0, drawn);
      return kept;
    }),
  );
  const seed = draw.random.index(2 ** 32);
  return states.map((state) => {
    const forPieces = new Random(seed);
    factors.restart(state);
    return steppers.map((step, cell) =>
      sum(normals[cell], (each) => {
        step(each, forPieces);
        return dot(bytes, factors.variances, weights);
      }),
    );
  });
}

/** Picks paths evenly, but those with unusual variables more often, since the polynomial must not stray at any. */
function pickPaths(variables: readonly Address[], { machine, count }: Paths): { path: number; score: number }[] {
  const { combine, multiply } = kernels();
  const scores = machine.allocate(count, variables.length);
  const squares = machine.allocate(count);
  for (const variable of variables) {
    multiply(4 * count, squares, variable, variable);
    combine(4 * count, scores, 0, 1, scores, 1, squares);
  }
  multiply(4 * count, scores, scores, scores);
  // No path may take up the place of several.
  const most = (variables.length ** 2 * count) / 16;
  const values = floatsAt(scores, count).map((score) => Math.min(score, most));
  const spacing = sum(values) / STATES;
  const picked: { path: number; score: number }[] = [];
  for (let path = 0, passed = spacing / 2; path < count; path++) {
    passed += values[path];
    if (passed < spacing) continue;
    picked.push({ path, score: values[path] });
    passed %= spacing;
  }
  return picked;
}

/** An array for each of the window's `cells`, which are lengths in years. This uses up the factors. */
export function comingVariances(
  params: Params,
  factors: Factors,
  paths: Paths,
  cells: readonly number[],
  onwards: Draw,
): Address[] {
  const { combine, describeStates, dot, multiply, toFourthPower } = kernels();
  const { base, trend, activity, rally, trendShare, activityShare } = params;
  const { machine, count } = paths;
  const bytes = 4 * count;
  const states = factors.arrays.map((array) => floatsAt(array, count).slice());
  const ones = machine.allocate(count, 1);
  const variables = [...factors.arrays, machine.allocate(count)];
  describeStates(
    bytes,
    variables[0],
    variables[1],
    variables[2],
    variables[3],
    variables[4],
    base,
    trend,
    activity,
    rally,
    trendShare,
    activityShare,
  );
  for (const variable of variables) {
    combine(bytes, variable, -dot(bytes, variable, ones) / count, 1, variable, 0, ones);
    combine(bytes, variable, 0, 1 / Math.sqrt(dot(bytes, variable, variable) / count + 1e-8), variable, 0, ones);
  }
  const terms = new Map([['', ones]]);
  for (const term of TERMS.slice(1)) {
    const product = machine.allocate(count);
    multiply(bytes, product, terms.get(term.slice(0, -1).join())!, variables[term.at(-1)!]);
    terms.set(term.join(), product);
  }

  const picked = pickPaths(variables, paths);
  const pickedStates = picked.map(({ path }): State => [
    states[0][path],
    states[1][path],
    states[2][path],
    states[3][path],
  ]);
  const means = simulateOnwards(params, pickedStates, cells, { machine, count: onwards.paths }, onwards);
  // Fourth roots are nearly linear in the variables. Dividing each row by its size makes the errors relative ones.
  const roots = means.map((row) => row.map((mean) => mean ** 0.25));
  const sizes = means.map((row, i) => (sum(row) * picked[i].score ** 2) ** 0.25);
  const columns = Array.from(terms.values(), (term) => floatsAt(term, count));
  const byTerm = new Matrix(columns.map((column) => picked.map(({ path }, i) => column[path] / sizes[i])));
  const products = byTerm.mmul(byTerm.transpose());
  for (let i = 1; i < TERMS.length; i++) products.set(i, i, products.get(i, i) + RIDGE * products.get(0, 0));
  const coefficients = new CholeskyDecomposition(products).solve(byTerm.mmul(new Matrix(roots).divColumnVector(sizes)));

  return cells.map((_, cell) => {
    const values = machine.allocate(count);
    [...terms.values()].forEach((term, i) => combine(bytes, values, 0, 1, values, coefficients.get(i, cell), term));
    toFourthPower(bytes, values, 0.8 * min(roots, (row) => row[cell])!, 1.1 * max(roots, (row) => row[cell])!);
    return values;
  });
}
