/**
 * The model's VIX network. It gives the quantiles of the window's variance over its mean. The level of the curve and the
 * jumps then enter by formula, and the options are those of one distribution, so they have no arbitrage.
 */
import { range, sum } from 'd3-array';
import { normalDensity } from '../../math/black';
import { type LearnedVix, lawOnGrid, vixOf } from '../laws/vix';
import { INPUTS, RATES } from './inputs';
import { CELL_ENDS, massesOf } from './window-variance';

/** The range of the windows that it is trained on, in years. */
export const WINDOWS = { latestStart: 3, shortest: 0.06, longest: 0.125 };
/** The quantiles are those at these values of a normal variable. */
export const NORMALS = range(-3.5, 4.6, 0.5);
export const MEDIAN = NORMALS.indexOf(0);
/** The network sees the curve's shape as the shares of the variance in these parts of the window. */
const PART_ENDS = CELL_ENDS.filter((_, i) => i % 2 === 0);

/** The gaps between the quantiles' logarithms grow about like this with the expiry. */
export const spreadAt = (start: number): number => Math.sqrt(start / (start + 0.05));

/**
 * The output in the median's place is the median's logarithm over the square of the spread. Each other one is the
 * logarithm of a gap over the spread: of that between its own quantile and the next one inwards.
 */
export function logQuantilesOf(outputs: Float32Array, start: number): number[] {
  const spread = spreadAt(start);
  const logs = new Array<number>(NORMALS.length).fill(spread * spread * outputs[MEDIAN]);
  for (let i = MEDIAN + 1; i < logs.length; i++) logs[i] = logs[i - 1] + spread * Math.exp(outputs[i]);
  for (let i = MEDIAN - 1; i >= 0; i--) logs[i] = logs[i + 1] - spread * Math.exp(outputs[i]);
  return logs;
}

/** The law is summed on a grid twice as fine. */
const DENSITIES = Float64Array.from(range(-3.5, 4.6, 0.25), normalDensity);
const WEIGHTS = DENSITIES.map((density) => density / sum(DENSITIES.subarray(1)));

export const LEARNED_VIX: LearnedVix = {
  inputs: INPUTS.length + RATES.length + PART_ENDS.length,
  outputs: NORMALS.length,
  covers: ({ start, length }) =>
    start <= WINDOWS.latestStart && length >= WINDOWS.shortest && length <= WINDOWS.longest,
  inputsOf(params, window) {
    const inputs = INPUTS.map(({ value, knee }) => {
      const input = value(params, window.start, NaN);
      return knee ? Math.asinh(input / knee) : input;
    });
    for (const rate of RATES) inputs.push(Math.log(params[rate] * window.length));
    const masses = massesOf(window, PART_ENDS);
    const total = sum(masses);
    for (const mass of masses) inputs.push(Math.sqrt(mass / total));
    inputs.push(window.length);
    return inputs;
  },
  lawOf(outputs, { start, length, variance, fromJumps }) {
    const logs = logQuantilesOf(outputs, start);
    // The ratio's mean must be 1, which fixes the quantiles' level a second time. The two estimates err about equally
    // and in different ways, so the level is put halfway between them.
    let meanRatio = 0;
    for (let i = 0; i < logs.length; i++) meanRatio += 2 * WEIGHTS[2 * i] * Math.exp(logs[i]);
    const mean = variance(start, start + length) / Math.sqrt(meanRatio);
    const levels: number[] = [];
    for (let i = 0; i < logs.length; i++) {
      levels.push(vixOf(mean * Math.exp(logs[i]) + fromJumps));
      if (i === logs.length - 1) break;
      // Halfway to the next quantile, on the cubic through the four around it, or on a line at the ends.
      const inner = logs[i] + logs[i + 1];
      const outer = i > 0 && i < logs.length - 2 ? logs[i - 1] + logs[i + 2] : inner;
      levels.push(vixOf(mean * Math.exp((9 * inner - outer) / 16) + fromJumps));
    }
    return lawOnGrid(levels, WEIGHTS, [1]);
  },
};
