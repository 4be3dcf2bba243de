/** One expiry's weighted residuals, with their derivatives in the network's outputs and in the jumps. */
import { impliedDeviation, logBlackVega } from '../../math/black';
import { JumpAverage } from '../../models/jumps/average';
import { JUMP_PARAMETERS, type Jumps } from '../../models/jumps/parameters';
import { QUICK } from '../../models/jumps/smile';
import { LEAST_RATIO, OUTPUT_COUNT, type SmileShape } from '../../network/shape';
import { MOST_NODES, type Target } from '../quotes/targets';

export const JUMP_COUNT = JUMP_PARAMETERS.length;
const WIDTH = OUTPUT_COUNT + JUMP_COUNT;
/** A strike whose vol moves the node's by less than this share is left out of the derivative. */
const NEGLIGIBLE = 1e-4;

const gradient = new Float64Array(OUTPUT_COUNT);
const byJump = new Float64Array(JUMP_COUNT);
/** Orthonormal combinations of the nodes, one after another, and what they make of the slopes. */
const basis = new Float64Array(MOST_NODES * MOST_NODES);
const combined = new Float64Array(MOST_NODES * WIDTH);

/**
 * Strikes beyond the domain follow the smile's straight wings here. That only guides the search: if any is still
 * outside at the end, the fit goes on with the exact pricer, or without those quotes.
 */
export class Nodes {
  count = 0;
  /** Each is times the root of its weight, and so are its slopes. */
  readonly residuals = new Float64Array(MOST_NODES);
  private readonly slopes = new Float64Array(MOST_NODES * WIDTH);
  private readonly roots = new Float64Array(MOST_NODES);
  /** The strikes with the wings drawn in, in which a smile's moves are close to polynomials. */
  private readonly places = new Float64Array(MOST_NODES);

  byOutput(node: number, output: number): number {
    return this.slopes[node * WIDTH + output];
  }

  byJump(node: number, jump: number): number {
    return this.slopes[node * WIDTH + OUTPUT_COUNT + jump];
  }

  load({ T, logMoneyness, vols, weights }: Target, shape: SmileShape, variance: number, jumps?: Jumps): void {
    this.count = logMoneyness.length;
    this.slopes.fill(0, 0, this.count * WIDTH);
    const zPerK = 1 / Math.sqrt(variance * T);
    const deviationAt = (k: number): number => Math.sqrt(Math.max(LEAST_RATIO, shape.ratio(k * zPerK))) / zPerK;
    const average = jumps && new JumpAverage(jumps, T, deviationAt, QUICK.points);
    for (let node = 0; node < this.count; node++) {
      const k = logMoneyness[node];
      const root = (this.roots[node] = Math.sqrt(weights[node]));
      const vol = average
        ? this.withJumps(node, k, T, shape, zPerK, average)
        : this.plain(node, k * zPerK, shape, variance);
      this.residuals[node] = root * (vol - vols[node]);
      this.places[node] = (k * zPerK) / Math.sqrt(3 + Math.abs(k * zPerK));
    }
  }

  private plain(node: number, z: number, shape: SmileShape, variance: number): number {
    const vol = Math.sqrt(variance * Math.max(LEAST_RATIO, shape.gradient(z, gradient)));
    this.addGradient(node, variance / (2 * vol));
    return vol;
  }

  private withJumps(
    node: number,
    k: number,
    T: number,
    shape: SmileShape,
    zPerK: number,
    average: JumpAverage,
  ): number {
    const deviation = impliedDeviation(k, Math.log(average.price(k)));
    const [vega, root] = [Math.exp(logBlackVega(k, deviation)), Math.sqrt(T)];
    for (let at = 0; at < average.count; at++) {
      if (!(average.vegas[at] > NEGLIGIBLE * vega)) continue;
      const ratio = Math.max(LEAST_RATIO, shape.gradient(average.strikes[at] * zPerK, gradient));
      this.addGradient(node, average.vegas[at] / (2 * vega * root * zPerK * Math.sqrt(ratio)));
    }
    average.derivatives(k, byJump);
    for (let j = 0; j < JUMP_COUNT; j++)
      this.slopes[node * WIDTH + OUTPUT_COUNT + j] = (this.roots[node] * byJump[j]) / (vega * root);
    return deviation / root;
  }

  private addGradient(node: number, scale: number): void {
    const [{ slopes }, weighted] = [this, scale * this.roots[node]];
    for (let j = 0; j < OUTPUT_COUNT; j++) slopes[node * WIDTH + j] += weighted * gradient[j];
  }

  /**
   * Replaces the nodes by so many combinations of them: the lowest polynomials in the strike, and what those leave of
   * the residuals. The cost and its gradient stay as they are.
   */
  combine(most: number): void {
    const { count, residuals, slopes, roots, places } = this;
    if (count <= most) return;
    for (let order = 0, at = 0; order < most; order++, at += count) {
      for (let i = 0; i < count; i++)
        basis[at + i] = order === most - 1 ? residuals[i] : order === 0 ? roots[i] : basis[at - count + i] * places[i];
      orthonormalise(order, count);
    }
    combined.fill(0, 0, most * WIDTH);
    const sums = gradient;
    for (let order = 0; order < most; order++) {
      sums[order] = 0;
      for (let i = 0; i < count; i++) {
        const share = basis[order * count + i];
        sums[order] += share * residuals[i];
        for (let j = 0; j < WIDTH; j++) combined[order * WIDTH + j] += share * slopes[i * WIDTH + j];
      }
    }
    for (let i = 0; i < most; i++) residuals[i] = sums[i];
    for (let i = 0; i < most * WIDTH; i++) slopes[i] = combined[i];
    this.count = most;
  }
}

/** Gram and Schmidt's step for one vector of the basis. One that adds nothing to those before it becomes zero. */
function orthonormalise(order: number, count: number): void {
  const at = order * count;
  let before = 0;
  for (let i = 0; i < count; i++) before += basis[at + i] * basis[at + i];
  for (let other = 0; other < at; other += count) {
    let overlap = 0;
    for (let i = 0; i < count; i++) overlap += basis[other + i] * basis[at + i];
    for (let i = 0; i < count; i++) basis[at + i] -= overlap * basis[other + i];
  }
  let left = 0;
  for (let i = 0; i < count; i++) left += basis[at + i] * basis[at + i];
  const scale = left < 1e-16 * before || left === 0 ? 0 : 1 / Math.sqrt(left);
  for (let i = 0; i < count; i++) basis[at + i] *= scale;
}
