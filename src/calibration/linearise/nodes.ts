/** The model's vol at each of the quotes' nodes, with its derivatives in the network's outputs and in the jumps. */
import { impliedDeviation, logBlackVega } from '../../math/black';
import { JumpAverage } from '../../models/jumps/average';
import { JUMP_PARAMETERS, type Jumps } from '../../models/jumps/parameters';
import { QUICK_POINTS } from '../../models/jumps/smile';
import { LEAST_RATIO, OUTPUT_COUNT, type SmileShape } from '../../network/shape';
import type { Target } from '../targets';

export const JUMP_COUNT = JUMP_PARAMETERS.length;
/** A strike whose vol moves the node's by less than this share is left out of the derivative. */
const NEGLIGIBLE = 1e-4;

const gradient = new Float64Array(OUTPUT_COUNT);
const byJump = new Float64Array(JUMP_COUNT);

/**
 * Strikes beyond the domain follow the smile's straight wings here. That only guides the search: if any is still
 * outside at the end, the fit goes on with the exact pricer, or without those quotes.
 */
export class Nodes {
  readonly vols: Float64Array;
  /** Laid out as [node, output] and [node, jump parameter]. */
  readonly byOutput: Float32Array;
  readonly byJump: Float64Array;
  private filled = 0;

  constructor(count: number, hasJumps: boolean) {
    this.vols = new Float64Array(count);
    this.byOutput = new Float32Array(count * OUTPUT_COUNT);
    this.byJump = new Float64Array(hasJumps ? count * JUMP_COUNT : 0);
  }

  add({ T, logMoneyness }: Target, shape: SmileShape, variance: number): void {
    const zPerK = 1 / Math.sqrt(variance * T);
    for (let node = 0; node < logMoneyness.length; node++) {
      const vol = Math.sqrt(variance * Math.max(LEAST_RATIO, shape.gradient(logMoneyness[node] * zPerK, gradient)));
      this.addGradient(variance / (2 * vol));
      this.vols[this.filled++] = vol;
    }
  }

  addWithJumps({ T, logMoneyness }: Target, shape: SmileShape, variance: number, jumps: Jumps): void {
    const [total, root] = [variance * T, Math.sqrt(T)];
    const zPerK = 1 / Math.sqrt(total);
    const deviationAt = (k: number): number => Math.sqrt(total * Math.max(LEAST_RATIO, shape.ratio(k * zPerK)));
    const average = new JumpAverage(jumps, T, deviationAt, QUICK_POINTS);
    for (const k of logMoneyness) {
      const deviation = impliedDeviation(k, Math.log(average.price(k)));
      const vega = Math.exp(logBlackVega(k, deviation));
      for (let at = 0; at < average.count; at++) {
        if (!(average.vegas[at] > NEGLIGIBLE * vega)) continue;
        const ratio = Math.max(LEAST_RATIO, shape.gradient(average.strikes[at] * zPerK, gradient));
        this.addGradient(average.vegas[at] / (2 * vega * root * zPerK * Math.sqrt(ratio)));
      }
      average.derivatives(k, byJump);
      for (let j = 0; j < JUMP_COUNT; j++) this.byJump[this.filled * JUMP_COUNT + j] = byJump[j] / (vega * root);
      this.vols[this.filled++] = deviation / root;
    }
  }

  private addGradient(scale: number): void {
    const { byOutput } = this;
    for (let j = 0, at = this.filled * OUTPUT_COUNT; j < OUTPUT_COUNT; j++) byOutput[at + j] += scale * gradient[j];
  }
}
