/**
 * The VIX where forward variances are lognormal. The window is cut into cells, whose logarithms are jointly normal. Two
 * independent normals move them, which is exact for two factors, and the means over those are a quadrature.
 */
import { pairs, range } from 'd3-array';
import { meanDecay } from '../../curves/curve';
import { InputError } from '../../errors';
import { normalDensity } from '../../math/black';
import { gaussHermite, type GaussRule } from '../../math/gauss';
import { quickExp } from '../../math/tabulated';
import type { Kernel } from '../monte-carlo/kernel';
import { lawOnGrid, type Precision, type VixLaw, vixOf, type VixWindow } from './vix';

interface Quadrature {
  /** The cells' ends as shares of the window. They are closest at its start, where a kernel falls fastest. */
  readonly ends: readonly number[];
  /** Along the main normal a payoff has its kink, so the rule there is the trapezoid rule, from `LOWEST` on. */
  readonly step: number;
  readonly weights: Float64Array;
  readonly side: GaussRule;
}

const LOWEST = -4.8;
const HIGHEST = 7;

function quadrature(cells: number, step: number, sideNodes: number): Quadrature {
  const weights = Float64Array.from(range(LOWEST, HIGHEST, step), (x) => step * normalDensity(x));
  return { ends: range(cells + 1).map((i) => (i / cells) ** 2), step, weights, side: gaussHermite(sideNodes) };
}

/** The rough rule's vols are within about 0.2 points of the fine one's. */
const RULES = { fine: quadrature(48, 0.05, 15), quick: quadrature(16, 0.2, 7), rough: quadrature(6, 0.4, 3) };

interface Window extends VixWindow {
  /** The mean of each cell's variance. */
  readonly masses: readonly number[];
}

/**
 * How the log of each cell's variance moves with the two normals. The main one is the cells' weighted mean, and the other
 * is near the first principal component of the rest. What a rough kernel leaves beyond them is averaged over.
 */
function loadingsOf(kernel: Kernel, { start, length, masses }: Window, ends: readonly number[]): number[][] {
  const factors = kernel.asFactors((length * ends[1]) / 4, 30 * (start + length));
  const covariances = factors.map((a) =>
    factors.map(
      (b) => Math.cos((a.angle ?? 0) - (b.angle ?? 0)) * start * meanDecay((a.reversion + b.reversion) * start),
    ),
  );
  const exposures = masses.map((_, cell) => {
    const [from, width] = [length * ends[cell], length * (ends[cell + 1] - ends[cell])];
    return factors.map(
      ({ volOfVol, reversion }) => volOfVol * quickExp(-reversion * from) * meanDecay(reversion * width),
    );
  });
  /** The factors' covariances with the standard normal that is this mix of the cells. */
  const along = (mix: readonly number[]): number[] => {
    const direction = factors.map((_, a) => mix.reduce((sum, share, cell) => sum + share * exposures[cell][a], 0));
    const moves = covariances.map((row) => dot(row, direction));
    const variance = dot(moves, direction);
    return moves.map((move) => (variance > 0 ? move / Math.sqrt(variance) : 0));
  };
  const ofCells = (moves: readonly number[]): number[] => exposures.map((exposure) => dot(exposure, moves));

  const main = along(masses);
  if (factors.length === 1) return [ofCells(main), masses.map(() => 0)];
  covariances.forEach((row, a) => row.forEach((_, b) => (row[b] -= main[a] * main[b])));
  const ofFirstCell = ofCells(along([1]));
  return [
    ofCells(main),
    factors.length === 2 ? ofFirstCell : ofCells(along(masses.map((mass, cell) => mass * ofFirstCell[cell]))),
  ];
}

function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The VIX at each node: a row along the main normal for each node of the other. */
function levelsOf(kernel: Kernel, window: Window, { ends, step, weights, side }: Quadrature): number[] {
  const [main, other] = loadingsOf(kernel, window, ends);
  const { share = 0, ratio = 1 } = kernel.mixture ?? {};
  const [count, rows] = [weights.length, side.nodes.length];
  const levels = new Array<number>(count * rows).fill(window.fromJumps);
  const across = new Array<number>(rows).fill(0);
  const add = (mass: number, a: number, b: number): void => {
    // With so few nodes, a cell whose variance moves much would lose part of its mean. Scaling keeps it.
    let mean = 0;
    for (let row = 0; row < rows; row++) mean += side.weights[row] * (across[row] = quickExp(b * side.nodes[row]));
    const [first, growth] = [(mass * quickExp(a * (LOWEST - a / 2))) / mean, Math.exp(a * step)];
    for (let row = 0; row < rows; row++) {
      let value = first * across[row];
      for (let i = row * count, end = i + count; i < end; i++, value *= growth) levels[i] += value;
    }
  };
  window.masses.forEach((mass, cell) => {
    add((1 - share) * mass, main[cell], other[cell]);
    if (share > 0) add(share * mass, ratio * main[cell], ratio * other[cell]);
  });
  for (let i = 0; i < levels.length; i++) levels[i] = vixOf(levels[i]);
  return levels;
}

export function lognormalVix(
  { kernel, growth = 0, elasticity }: { kernel: Kernel; growth?: number; elasticity?: number },
  window: VixWindow,
  precision: Precision,
): VixLaw {
  if (elasticity) {
    const reason = 'the VIX is infinite where the spot can reach zero, as it can under SABR with β below 1';
    throw new InputError('no-value', reason);
  }
  const { ends, weights, side } = RULES[precision];
  const masses = pairs(
    ends.map((share) => window.start + share * window.length),
    (from, to) => window.variance(from, to) * (growth ? Math.exp(growth * to) * meanDecay(growth * (to - from)) : 1),
  );
  return lawOnGrid(levelsOf(kernel, { ...window, masses }, RULES[precision]), weights, side.weights);
}
