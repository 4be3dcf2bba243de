/** The quotes' squared errors under the network, with their derivatives. The sums are in float64 on every back end. */
import { range } from 'd3-array';
import { jumpsIn } from '../../models/jumps/parameters';
import type { Model } from '../../models/model';
import { ExpiryInputs, inputCount } from '../../network/inputs';
import type { Network } from '../../network/network';
import type { Linearised } from '../../network/seam';
import { OUTPUT_COUNT, SmileShape } from '../../network/shape';
import { MOST_NODES, type Target } from '../quotes/targets';
import { byCoordinate } from '../search/chain-rule';
import { domainPenalty } from './domain-penalty';
import { JUMP_COUNT, Nodes } from './nodes';
import type { Term, Trial } from './term';

/**
 * Each residual costs a pass back through the network. A smile moves only in smooth ways, so a few combinations of an
 * expiry's residuals hold all of its gradient and nearly all of its curvature. A fit to a few expiries keeps more.
 */
const COMBINATIONS = { least: 5, withJumps: 6, inAll: 40 };
/** The residuals of so many rows go back through the network together. */
const GROUP = 64;

/** One expiry of one trial, which is one row of the network's inputs. */
interface Row {
  readonly trial: Trial;
  readonly target: Target;
  readonly inputs: ExpiryInputs;
}

/** Adds rows to their trials' equations. It keeps its working space from one call to the next. */
class RowAdder {
  /** Inputs that no call is using. Making them anew at each step would slow a fit. */
  readonly spareInputs: ExpiryInputs[] = [];
  private readonly nodes = range(GROUP).map(() => new Nodes());
  private readonly shape = new SmileShape();
  private readonly penalise: ReturnType<typeof domainPenalty>;
  /** For each residual of a group: its row, and its slopes in the network's outputs and in its inputs. */
  private readonly rowOf = new Uint32Array(GROUP * MOST_NODES);
  private readonly byOutput = new Float32Array(GROUP * MOST_NODES * OUTPUT_COUNT);
  private readonly byInput: Float32Array;
  /** For one row's residuals: their slopes in the parameters, and in the fit's coordinates. */
  private byParameter = new Float64Array();
  private slopes = new Float64Array();

  constructor(private readonly model: Model) {
    this.penalise = domainPenalty(model);
    this.byInput = new Float32Array(GROUP * MOST_NODES * inputCount(model));
  }

  add(rows: readonly Row[], { outputs, backward }: Linearised, combinations: number): void {
    const { shape, rowOf, byOutput } = this;
    for (let first = 0; first < rows.length; first += GROUP) {
      const group = rows.slice(first, first + GROUP);
      let residuals = 0;
      for (let i = 0; i < group.length; i++) {
        const { trial, target, inputs } = group[i];
        const nodes = this.nodes[i];
        shape.load(outputs, (first + i) * OUTPUT_COUNT);
        nodes.load(target, shape, inputs.variance, this.model.diffusion && jumpsIn(trial.params));
        nodes.combine(combinations);
        for (let node = 0; node < nodes.count; node++, residuals++) {
          rowOf[residuals] = first + i;
          for (let j = 0; j < OUTPUT_COUNT; j++) byOutput[residuals * OUTPUT_COUNT + j] = nodes.byOutput(node, j);
        }
      }
      backward(rowOf.subarray(0, residuals), byOutput, this.byInput);
      for (let i = 0, at = 0; i < group.length; at += this.nodes[i++].count) this.addRow(group[i], this.nodes[i], at);
    }
  }

  private addRow({ trial, inputs }: Row, nodes: Nodes, firstResidual: number): void {
    const { derivatives, equations } = trial;
    const { jacobian, rows } = inputs;
    const { size } = equations;
    const width = inputs.values.length;
    if (this.byParameter.length < rows) this.byParameter = new Float64Array(2 * rows);
    if (this.slopes.length < MOST_NODES * size) this.slopes = new Float64Array(MOST_NODES * size);
    const { byInput, byParameter, slopes } = this;
    const firstJump = this.model.diffusion?.parameters.length;
    let active = 0;
    for (let node = 0; node < nodes.count; node++) {
      // Since vol² = variance × ratio(k/√w), a rise in ln(variance) acts as the same rise in the first output,
      // ln(level), together with half that fall in the second, ln(gain).
      const byVariance = nodes.byOutput(node, 0) - nodes.byOutput(node, 1) / 2;
      const from = (firstResidual + node) * width;
      for (let row = 0, at = 0; row < rows; row++, at += width + 1) {
        // Two sums run side by side, since each addition must wait for the one before it.
        let slope = byVariance * jacobian[at + width];
        let other = width % 2 === 1 ? byInput[from + width - 1] * jacobian[at + width - 1] : 0;
        for (let j = 1; j < width; j += 2) {
          slope += byInput[from + j - 1] * jacobian[at + j - 1];
          other += byInput[from + j] * jacobian[at + j];
        }
        byParameter[row] = slope + other;
      }
      if (firstJump) for (let j = 0; j < JUMP_COUNT; j++) byParameter[firstJump + j] = nodes.byJump(node, j);
      active = byCoordinate(derivatives, byParameter, rows, slopes.subarray(node * size, (node + 1) * size));
    }
    equations.addMany(nodes.residuals, nodes.count, slopes, active);
    this.penalise(trial, inputs);
  }
}

const adders = new WeakMap<Network, RowAdder>();

/** On a GPU, all the trials of a step go through the network in one pass. */
export function networkTerm(
  network: Network,
  targets: readonly Target[],
  leastCombinations = network.model.diffusion ? COMBINATIONS.withJumps : COMBINATIONS.least,
): Term {
  const { model } = network;
  if (!adders.has(network)) adders.set(network, new RowAdder(model));
  const adder = adders.get(network)!;
  const combinations = Math.max(leastCombinations, Math.ceil(COMBINATIONS.inAll / targets.length));
  const width = inputCount(model);
  return async (trials) => {
    const layers = await network.layers();
    const total = trials.length * targets.length;
    for (let first = 0; first < total; first += layers.rowsAtOnce) {
      const count = Math.min(layers.rowsAtOnce, total - first);
      const values = new Float32Array(count * width);
      const rows: Row[] = [];
      for (let row = first; row < first + count; row++) {
        const trial = trials[Math.floor(row / targets.length)];
        const target = targets[row % targets.length];
        const inputs = adder.spareInputs.pop() ?? new ExpiryInputs(model, true);
        values.set(inputs.load(trial.params, trial.curve, target.T).values, rows.length * width);
        rows.push({ trial, target, inputs });
      }
      adder.add(rows, await layers.linearise(values), combinations);
      // In this order each expiry gets its own back, which is of the right size already.
      for (const { inputs } of rows.reverse()) if (adder.spareInputs.length < GROUP) adder.spareInputs.push(inputs);
    }
  };
}
