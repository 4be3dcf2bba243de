/** Adds the quotes' squared errors to each trial, on the processor. The sums are in float64. */
import { jumpsIn } from '../../models/jumps/parameters';
import { type CompiledLayers, MOST_DERIVATIVES, MOST_ROWS } from '../../network/compiled';
import { ExpiryInputs } from '../../network/inputs';
import type { Network } from '../../network/network';
import { OUTPUT_COUNT, SmileShape } from '../../network/shape';
import { byCoordinate } from '../search/chain-rule';
import { MOST_NODES, type Target } from '../quotes/targets';
import type { Trial } from '../terms/term';
import { domainPenalty } from './domain-penalty';
import type { Piece } from './piece';
import { JUMP_COUNT, Nodes } from './nodes';

/**
 * Each residual costs a pass back through the network. A smile moves only in smooth ways, so a few combinations of an
 * expiry's residuals hold all of its gradient and nearly all of its curvature. A fit to a few expiries keeps more.
 */
const COMBINATIONS = { least: 5, withJumps: 6, inAll: 40 };

/** One expiry of one trial, on its way through a pass. */
class Row {
  trial!: Trial;
  target!: Target;
  readonly nodes = new Nodes();

  constructor(readonly inputs: ExpiryInputs) {}
}

/** It keeps its working space from one call to the next. */
export class HostLineariser {
  private readonly rows: Row[] = [];
  private readonly shape = new SmileShape();
  private readonly penalise: ReturnType<typeof domainPenalty>;
  /** For one expiry's residuals: their slopes by row of the parameters, and by coordinate. */
  private byRow = new Float64Array();
  private slopes = new Float64Array();

  constructor(
    private readonly network: Network,
    private readonly leastCombinations = network.model.diffusion ? COMBINATIONS.withJumps : COMBINATIONS.least,
  ) {
    this.penalise = domainPenalty(network.model);
  }

  add(pieces: readonly Piece[]): void {
    const { layers, model } = this.network;
    let count = 0;
    const combinations: number[] = [];
    for (const { trial, targets } of pieces) {
      for (const target of targets) {
        const row = (this.rows[count] ??= new Row(new ExpiryInputs(model, true)));
        [row.trial, row.target] = [trial, target];
        layers.inputs.set(row.inputs.load(trial.params, trial.curve, target.T).values, count * layers.inputStride);
        combinations[count] = Math.max(this.leastCombinations, Math.ceil(COMBINATIONS.inAll / targets.length));
        if (++count < Math.min(MOST_ROWS, Math.floor(MOST_DERIVATIVES / MOST_NODES))) continue;
        this.pass(layers, count, combinations);
        count = 0;
      }
    }
    if (count > 0) this.pass(layers, count, combinations);
  }

  private pass(layers: CompiledLayers, count: number, combinations: readonly number[]): void {
    const { rows, shape } = this;
    const hasJumps = !!this.network.model.diffusion;
    layers.forward(count);
    let derivatives = 0;
    for (let i = 0; i < count; i++) {
      const { trial, target, inputs, nodes } = rows[i];
      shape.load(layers.outputs, i * layers.outputStride);
      nodes.load(target, shape, inputs.variance, hasJumps ? jumpsIn(trial.params) : undefined);
      nodes.combine(combinations[i]);
      for (let node = 0; node < nodes.count; node++, derivatives++) {
        layers.owners[derivatives] = i;
        for (let j = 0; j < OUTPUT_COUNT; j++)
          layers.byOutput[derivatives * layers.outputStride + j] = nodes.byOutput(node, j);
      }
    }
    layers.pull(derivatives);
    for (let i = 0, first = 0; i < count; first += rows[i++].nodes.count) this.addRow(rows[i], layers, first);
  }

  private addRow({ trial, inputs, nodes }: Row, { byInput, inputStride }: CompiledLayers, first: number): void {
    const { links, equations } = trial;
    const { jacobian, rows } = inputs;
    const [width, { size }] = [inputs.values.length, equations];
    if (this.byRow.length < rows) this.byRow = new Float64Array(2 * rows);
    if (this.slopes.length < MOST_NODES * size) this.slopes = new Float64Array(MOST_NODES * size);
    const { byRow, slopes } = this;
    const firstJump = this.network.model.diffusion?.parameters.length;
    let active = 0;
    for (let node = 0; node < nodes.count; node++) {
      // Since vol² = variance × ratio(k/√w), a rise in ln(variance) acts as the same rise in the first output,
      // ln(level), together with half that fall in the second, ln(gain).
      const byVariance = nodes.byOutput(node, 0) - nodes.byOutput(node, 1) / 2;
      const from = (first + node) * inputStride;
      for (let row = 0, at = 0; row < rows; row++, at += width + 1) {
        // Two sums run side by side, since each addition must wait for the one before it.
        let slope = byVariance * jacobian[at + width];
        let other = width % 2 === 1 ? byInput[from + width - 1] * jacobian[at + width - 1] : 0;
        for (let j = 1; j < width; j += 2) {
          slope += byInput[from + j - 1] * jacobian[at + j - 1];
          other += byInput[from + j] * jacobian[at + j];
        }
        byRow[row] = slope + other;
      }
      if (firstJump) for (let j = 0; j < JUMP_COUNT; j++) byRow[firstJump + j] = nodes.byJump(node, j);
      active = byCoordinate(links, byRow, rows, slopes.subarray(node * size, (node + 1) * size));
    }
    equations.addMany(nodes.residuals, nodes.count, slopes, active);
    this.penalise(trial, inputs);
  }
}
